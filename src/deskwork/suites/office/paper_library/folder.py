"""Checks of the PDFs on disk. A file is known by its content, whatever its name."""

import hashlib
import re

from deskwork.checks.base import Check, check, expect, quote
from deskwork.checks.sources import why_not_served
from deskwork.checks.tables import ExpectedTable
from deskwork.checks.tables.facts import Join
from deskwork.checks.tables.layout import RIGHT, all_of
from deskwork.checks.tables.rows import Found, Row
from deskwork.scoring.rubric import Finding, Unmet
from deskwork.suites.common.papers import Paper, Version
from deskwork.suites.office.paper_library.data import Library
from deskwork.suites.office.paper_library.sites import Web
from deskwork.tasks.evidence import Evidence
from deskwork.tasks.task import Probe

_LATEST = "its latest PDF in the folder"
PROBES = {
    name: Probe(f"cd /home/user/{path} && find . -type f ! -name '.*' -exec sha256sum -z {{}} + | sort -z")
    for name, path in (("Papers", "Documents/Papers"), ("Downloads", "Downloads"))
}


class Folder:
    def __init__(self, library: Library, web: Web, table: ExpectedTable, rows: Join[Paper]) -> None:
        self._library, self._web, self._table, self._rows = library, web, table, rows
        self._owned = [shelf.owned for shelf in library.shelves]

    def has_added(self) -> Check:
        """It goes by the agent's own rows, so that a wrong choice of paper is one mistake."""

        def test(found: Found, evidence: Evidence) -> Finding:
            held = [digest for name, digest in _files(evidence, "Papers").items() if "/" not in name]
            rows = self._added(found)
            return all_of(
                RIGHT if self._digest(paper, paper.latest) in held else row["Title"].wrong(_LATEST, "no such file")
                for row, paper in rows
            )

        return self._table.check("Each added paper's latest PDF is in the folder", "retrieval", "exact", test)

    def downloaded(self) -> Check:
        def test(found: Found, evidence: Evidence) -> Finding:
            for _, paper in self._added(found):
                reasons = [why_not_served(evidence, self._web.pdf_url(paper, each)) for each in paper.versions]
                if all(reasons):
                    return Finding(False, reasons[-1])
            return Finding(True, "all were served")

        return self._table.check("Fetched each added paper's PDF", "web_visit", "visit_log", test)

    def named(self) -> Check:
        """A file that was left in Downloads, or is of an old version, has cost its point already."""

        def right(row: Row, evidence: Evidence) -> Finding:
            paper, said = self._rows.thing(row), _stem(row.text("File"))
            files = _files(evidence, "Downloads") | _files(evidence, "Papers")
            named = {digest for name, digest in files.items() if _stem(name) == said}
            if any(self._digest(paper, each) in named for each in (paper.latest, *paper.versions)):
                return RIGHT
            versions = [self._digest(paper, each) for each in paper.versions]
            names = [name for name, digest in files.items() if digest in versions]
            return row["File"].wrong(" or ".join(map(quote, names)) or "the name of a file that holds this paper")

        def test(found: Found, evidence: Evidence) -> Finding:
            return all_of(right(row, evidence) for row in found.rows)

        return self._table.check("Every File entry names its paper's PDF", "retrieval", "exact", test)

    def kept(self) -> Check:
        @check("The folder keeps its files", "structural", "exact")
        def test(evidence: Evidence) -> Finding:
            files = _files(evidence, "Papers")
            for shelf in self._library.shelves:
                if files.get(shelf.file_name) != self._digest(shelf.owned, shelf.owned.latest):
                    return expect(False, f"{quote(shelf.file_name)} as it was", "it changed or gone")
            return Finding(True, "found all three as they were")

        return test

    def tidy(self) -> Check:
        @check("The folder has no more than six files", "structural", "exact")
        def test(evidence: Evidence) -> Finding:
            files = _files(evidence, "Papers")
            return expect(len(files) <= len(self._library.wanted), "at most six files", quote(", ".join(files)))

        return test

    def _added(self, found: Found) -> list[tuple[Row, Paper]]:
        papers = ((row, self._rows.thing(row)) for row in found.rows)
        if added := [(row, paper) for row, paper in papers if paper not in self._owned]:
            return added
        raise Unmet("expected rows for added papers, found none")

    def _digest(self, paper: Paper, version: Version) -> str:
        return hashlib.sha256(self._web.pdf(paper, version).content()).hexdigest()


def _files(evidence: Evidence, folder: str) -> dict[str, str]:
    """The SHA-256 of each, by name."""
    if folder not in evidence.probes:
        raise Unmet(f"the folder {folder} was not seen, since the work was done elsewhere")
    return {name: digest for digest, name in re.findall(r"(\w{64})  \./([^\0]+)", evidence.probes[folder])}


def _stem(name: str) -> str:
    return name.rpartition("/")[2].strip().casefold().removesuffix(".pdf")
