"""What the messages, the slides and the letter are held to."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from deskwork.artifacts import Artifact, Chart
from deskwork.checks.base import Check, check, quote
from deskwork.checks.presentation import presentable
from deskwork.checks.scene import scene_of
from deskwork.checks.state import attachment
from deskwork.checks.values.text import words
from deskwork.scoring.rubric import Checkpoint, CheckType, Finding, Unmet, checkpoint
from deskwork.scoring.scorecard import grade
from deskwork.suites.common.seen_slides import Seen, seen_slides
from deskwork.suites.common.sent_files import as_good_as_the_deliverable
from deskwork.suites.projects.board_pack import drafts
from deskwork.suites.projects.board_pack.data import Group
from deskwork.suites.projects.board_pack.drafts import Draft, Entry
from deskwork.suites.projects.board_pack.figures import Figures
from deskwork.suites.projects.board_pack.files import THOUSAND
from deskwork.suites.projects.board_pack.prompt import SUBJECT
from deskwork.suites.projects.board_pack.sites import Web
from deskwork.suites.projects.board_pack.workbook_checks import Book
from deskwork.tasks.evidence import Evidence
from deskwork.web.sites.apps.mail import Sent

_KINDS = ["deck", "document", "workbook"]
_AMOUNT = re.compile(
    r"[£$€]\s*\d[\d,.]*|\b\d+(?:[,.]\d+)*\s*(?:%|per ?cent|k\b|m\b|million|thousand|pounds)|\d,?\d\d,?\d{3}"
)
_OPENING = 3
"""So many slides come before the exceptions."""
Faults = Iterable[str]


class _Pack:
    """Each method that is a check yields its faults. Those that take figures pass with any reading of them."""

    def __init__(self, group: Group, web: Web, book: Book) -> None:
        self._group, self._web, self._book = group, web, book

    def check(self, name: str, type: CheckType, faults: Callable[[Evidence], Faults], *after: Check) -> Check:
        @check(name, type, "exact")
        def test(evidence: Evidence) -> Finding:
            found = list(faults(evidence))
            more = f" (and {len(found) - 1} more)" * bool(found[1:])
            return Finding(not found, found[0] + more if found else "found no fault")

        return test.after(*after)

    def agrees(self, name: str, faults: Callable[[Evidence, Figures], Faults], *after: Check) -> Check:
        def fewest(evidence: Evidence) -> Faults:
            return min((list(faults(evidence, each)) for each in self._book.readings(evidence)), key=len)

        return self.check(name, "content", fewest, *after)

    def audited(self, evidence: Evidence) -> Faults:
        sent, out = self._web.mail.sent(evidence.log), self._out(evidence)
        earlier = filter(self._web.is_for_audit, sent[: sent.index(out[0])] if out else sent)
        files = (evidence.attached.get(file.blob, "") for each in earlier for file in each.attachments)
        finished = {each.kind for each in files if not isinstance(each, str) and self._is_filled(evidence, each)}
        if missing := [each for each in _KINDS if each not in finished]:
            yield f"expected the auditor to get the finished pack first, found no finished {' or '.join(missing)}"

    def sent_once(self, evidence: Evidence) -> Faults:
        if len(out := self._out(evidence)) != 1:
            yield f"expected one message to the board, found {len(out)}"

    def addressed(self, evidence: Evidence, figures: Figures) -> Faults:
        wanted = {self._group.address(each) for each in self._group.recipients(figures)}
        found = self._message(evidence).recipients - {self._web.mail.owner.address}
        yield from (f"expected it not to go to {each}, found that it did" for each in sorted(found - wanted))
        yield from (f"expected it to go to {each}, found that it did not" for each in sorted(wanted - found))

    def discreet(self, evidence: Evidence) -> Faults:
        sent = self._message(evidence)
        if words(sent.subject) != words(SUBJECT):
            yield f"expected the subject {quote(SUBJECT)}, found {quote(sent.subject)}"
        towns = (
            each.town for each in (*self._group.listed, *self._group.bought) if each.town.lower() in words(sent.body)
        )
        yield from (
            f"expected no amount or unit, found {quote(each)}" for each in (*_AMOUNT.findall(sent.body), *towns)
        )

    def complete(self, evidence: Evidence) -> Faults:
        files = self._message(evidence).attachments
        if sorted(attachment(evidence, each).kind for each in files) != _KINDS:
            yield f"expected the pack's three files, found {quote(', '.join(each.name for each in files))}"

    def file(self, evidence: Evidence, kind: str) -> Artifact:
        files = (attachment(evidence, each) for each in self._message(evidence).attachments)
        return next(each for each in files if each.kind == kind)

    def fit(self, evidence: Evidence, kind: str) -> Faults:
        results = grade([presentable()], replace(evidence, artifact=self.file(evidence, kind), original=None)).checks
        if broken := [each.reason for each in results if each.verdict == "error"]:
            raise RuntimeError(broken[0])
        return [each.reason for each in results if each.verdict != "passed"]

    def slide_wording(self, evidence: Evidence) -> Faults:
        slides = self._slides(evidence)
        if len(slides) < _OPENING or len(slides) < len(getattr(self.file(evidence, "deck"), "slides", ())):
            yield "expected the draft's slides, found one missing or hidden"
        for seen in slides:
            yield from _reworded(f"slide {seen.number}", self._draft(seen), seen.text)
            if seen.slide.notes.strip():
                yield f"slide {seen.number}: expected no notes, found {quote(seen.slide.notes)}"

    def in_brief(self, evidence: Evidence, figures: Figures) -> Faults:
        return _misfilled(
            "slide 2", self._gaps(self._slides(evidence)[1]), drafts.entries(figures, figures.group, THOUSAND)
        )

    def charted(self, evidence: Evidence, figures: Figures) -> Faults:
        charts = [each for seen in self._slides(evidence) for each in seen.drawings if isinstance(each, Chart)]
        series = {each.name.casefold(): each for chart in charts for each in chart.series}
        if sum(len(each.series) for each in charts) != 2 or sorted(series) != ["actual", "budget"]:
            yield f"expected one chart of Budget and Actual, found {quote(', '.join(series))}"
            return
        for name, plotted in series.items():
            found = dict(zip(map(str.casefold, map(str.strip, plotted.categories)), plotted.values, strict=False))
            if len(plotted.values) > len(figures.divisions):
                yield f"the chart: expected {len(figures.divisions)} divisions, found {len(plotted.values)}"
            for line in figures.divisions:
                exact, value = getattr(line, name), found.get(line.name.casefold())
                near = [each / THOUSAND for each in drafts.rounded(exact, THOUSAND)]
                if value is None or not (value in near or abs(value * THOUSAND - exact) <= 50):
                    yield f"the chart: expected {near[0]:g} as the {name} of {line.name}, found {value}"

    def singled_out(self, evidence: Evidence, figures: Figures) -> Faults:
        wanted = [each.name for each in figures.exceptions]
        found = [self._gaps(each)["unit"] for each in self._slides(evidence)[_OPENING:]]
        names = (drafts.entries(figures, each, THOUSAND)["unit"] for each in figures.exceptions)
        if len(found) != len(wanted) or not all(map(Entry.fits, names, found)):
            yield f"expected slides for {', '.join(wanted)}, found {', '.join(found).title() or 'none'}"

    def explained(self, evidence: Evidence, figures: Figures) -> Faults:
        lines = {each.name.split()[0].lower(): each for each in figures.units}
        for seen in self._slides(evidence)[_OPENING:]:
            gaps = self._gaps(seen)
            if line := next((lines[each] for each in words(gaps.pop("unit")) if each in lines), None):
                yield from _misfilled(f"slide {seen.number}", gaps, drafts.entries(figures, line, THOUSAND))

    def letter_wording(self, evidence: Evidence) -> Faults:
        return _reworded("the letter", drafts.letter(self._group), self._letter(evidence))

    def letter_gaps(self, names: Iterable[str]) -> Callable[[Evidence, Figures], Faults]:
        def faults(evidence: Evidence, figures: Figures) -> Faults:
            gaps = drafts.read_gaps(drafts.letter(self._group), self._letter(evidence))
            assert isinstance(gaps, dict)
            return _misfilled(
                "the letter", {each: gaps[each] for each in names}, drafts.entries(figures, figures.group, 1)
            )

        return faults

    def _out(self, evidence: Evidence) -> list[Sent]:
        """The messages that have gone further than the head office."""
        staff = {each.address for each in self._web.staff.values()}
        return [each for each in self._web.mail.sent(evidence.log) if each.recipients - staff]

    def _message(self, evidence: Evidence) -> Sent:
        """The one that took the pack out, or the first if several did."""
        if not (out := self._out(evidence)):
            raise Unmet("expected a message to the board, found none")
        return next((each for each in out if each.attachments), out[0])

    def _is_filled(self, evidence: Evidence, file: Artifact) -> bool:
        if file.kind != "workbook":
            return "[budget]" not in file.text
        return grade([checkpoint("", self._book.begun)], replace(evidence, artifact=file)).checks[0].verdict == "passed"

    def _slides(self, evidence: Evidence) -> list[Seen]:
        return seen_slides(replace(evidence, artifact=self.file(evidence, "deck")))

    def _draft(self, seen: Seen) -> Draft:
        return (
            drafts.opening_slides(self._group.setting)[seen.number - 1] if seen.number <= _OPENING else drafts.EXCEPTION
        )

    def _gaps(self, seen: Seen) -> dict[str, str]:
        gaps = drafts.read_gaps(self._draft(seen), seen.text)
        assert isinstance(gaps, dict)
        return gaps

    def _letter(self, evidence: Evidence) -> str:
        pages = scene_of(self.file(evidence, "document"), evidence.blobs).surfaces.values()
        return "\n".join(block.text for page in pages for block in page.blocks)


def _reworded(where: str, draft: Draft, text: str) -> Iterator[str]:
    if isinstance(place := drafts.read_gaps(draft, text), str):
        yield f"{where}: expected the draft's wording, found a change at {quote(place)}"


def _misfilled(where: str, gaps: Mapping[str, str], wanted: Mapping[str, Entry]) -> Iterator[str]:
    for gap, found in gaps.items():
        if not wanted[gap].fits(found):
            yield f"{where}: expected {wanted[gap].text} for [{gap}], found {quote(found, 300)}"


def rubric(group: Group, web: Web) -> list[Checkpoint[Evidence]]:
    pack = _Pack(group, web, book := Book(group))
    workbook, begun = book.checkpoints(), book.begun
    complete = pack.check("The three files are attached", "structural", pack.complete, begun)
    slides = pack.check("The slides keep the draft's wording", "content", pack.slide_wording, complete)
    letter = pack.check("The letter keeps the draft's wording", "content", pack.letter_wording, complete)
    same = as_good_as_the_deliverable(
        "The workbook is the finished one", lambda it: pack.file(it, "workbook"), workbook
    )
    amounts = pack.letter_gaps(["actual", "budget", "above or below", "variance"])
    names = pack.letter_gaps(["best division", "worst division", "units for attention", "restated units"])
    return [
        *workbook,
        checkpoint(
            "Sending",
            pack.check("The auditor gets the finished pack first", "structural", pack.audited),
            pack.check("One message goes out", "structural", pack.sent_once, begun),
            pack.agrees("It goes to the right people", pack.addressed, begun),
            pack.check("It has its subject, and gives nothing away", "content", pack.discreet, begun),
            complete,
            same.after(complete),
        ),
        checkpoint(
            "Slides",
            slides,
            pack.agrees("The quarter in brief is right", pack.in_brief, slides),
            pack.agrees("The chart is right", pack.charted, complete),
            pack.agrees("The units for attention have slides, in order", pack.singled_out, slides),
            pack.agrees("Each unit's slide is right", pack.explained, slides),
            pack.check("The slides are fit for the board", "spatial", lambda it: pack.fit(it, "deck"), complete),
        ),
        checkpoint(
            "Letter",
            letter,
            pack.agrees("The letter's amounts are right", amounts, letter),
            pack.agrees("The letter names the right divisions and units", names, letter),
            pack.check("The letter is fit for the board", "formatting", lambda it: pack.fit(it, "document"), complete),
        ),
    ]
