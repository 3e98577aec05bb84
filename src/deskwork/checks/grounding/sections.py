"""A section or a slide that quotes, pictures and cites its subject."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from deskwork.checks import find
from deskwork.checks.base import Check, check, expect, quote
from deskwork.checks.find import Locator
from deskwork.checks.find.relations import label, listed, located
from deskwork.checks.grounding.pages import page_about
from deskwork.checks.grounding.quotations import says, sentences, tokens
from deskwork.checks.images import came_from
from deskwork.checks.scene import Part, Scene
from deskwork.checks.sources import page_text
from deskwork.checks.values.urls import find_urls
from deskwork.scoring.rubric import Finding, Unmet
from deskwork.tasks.evidence import Evidence

FEWEST_WORDS = 6
"""Of a sentence that counts."""
# So few words beside a name or an address are a label, and claim nothing.
_LABEL_WORDS = 3
_SOURCE = re.compile(r"\b(?:sources?|references?)\s*:|^\W*sources?\s*(?:[-–—]\s|$)", re.IGNORECASE)


def grounded(place: Locator, subject: str, *, at_least: int) -> list[Check]:
    """Three checks: the place cites pages on the subject that were served, and its text and pictures are from them."""

    def pages(scene: Scene, evidence: Evidence) -> list[str]:
        parts = place.require(scene)
        if not (links := [link for part in parts for link in _citations(scene, part)]):
            raise Unmet(f"{scene.place_of(parts[0])}: expected a source for {subject}, found no address")
        return [page_about(evidence, link.addresses, subject) for link in links]

    @located(f"Cites pages about {subject} that were opened", "web_visit", "visit_log")
    def cites(scene: Scene, evidence: Evidence) -> Finding:
        return Finding(True, f"{listed(pages(scene, evidence))} was served")

    @located(f"Has {at_least} sentences, and all of its text is on a cited page", "retrieval", "visit_log")
    def quotes(scene: Scene, evidence: Evidence) -> Finding:
        texts = [page_text(evidence, url) for url in pages(scene, evidence)]
        claims = [claim for part in place.require(scene) for claim in _claims(scene, part, [subject])]
        for sentence, part in claims:
            if not any(says(text, sentence) for text in texts):
                found = f"{quote(sentence)}, which is on none"
                return expect(False, "the words of a cited page", found, *part.spots, where=scene.place_of(part))
        runs = {" ".join(words) for sentence, _ in claims if len(words := tokens(sentence)) >= FEWEST_WORDS}
        count = sum(not any(run in other for other in runs - {run}) for run in runs)
        return expect(count >= at_least, f"{at_least} different sentences about {subject}", str(count))

    @located("Has a picture, and each is from a cited page", "web_visit", "visit_log")
    def pictures(scene: Scene, evidence: Evidence) -> Finding:
        urls = pages(scene, evidence)
        for part in find.pictures().inside(place).require(scene):
            findings = [came_from(_just(part), url).test(evidence) for url in urls]
            if not any(isinstance(each, Finding) and each.passed for each in findings):
                found = f"{label(part)}, which was not served with it"
                return expect(
                    False, f"a picture from {listed(urls, ' or ')}", found, *part.spots, where=scene.place_of(part)
                )
        return Finding(True, "each was served with a cited page")

    return [cites, quotes.after(cites), pictures.after(cites)]


def one_is_cited(subjects: Sequence[Sequence[Check]]) -> Check:
    """What checks of layout need, so that work with no research earns nothing. It takes what `grounded` gave."""

    @check("Some subject has its source", "web_visit", "visit_log")
    def test(evidence: Evidence) -> Finding:
        for cites, *_ in subjects:
            with suppress(Unmet):
                if isinstance(finding := cites.test(evidence), Finding) and finding.passed:
                    return finding
        return Finding(False, "expected a subject that cites an opened page about it, found none")

    return test


def nothing_else(places: Sequence[Locator], *, titles: Sequence[str]) -> Check:
    """Outside these places there are only the titles, so that nothing is claimed or shown without a source."""

    @located("Has no other claims or pictures", "content", "tree_query")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        inside = [part for place in places for part in place.optional(scene)]
        blocks = {passage.block for part in inside for passage in part.passages}
        drawings = [drawing for part in inside for drawing in part.drawings]
        strays = [
            part
            for root in scene.roots
            for sentence, part in _claims(scene, root, titles)
            if part.passages[0].block not in blocks and len(tokens(sentence)) > _LABEL_WORDS
        ]
        strays += [part for part in find.pictures().optional(scene) if part.drawings[0] not in drawings]
        if not strays:
            return Finding(True, "found none")
        return expect(False, "nothing else", label(strays[0]), *strays[0].spots, where=scene.place_of(strays[0]))

    return test


def _just(part: Part) -> Locator:
    return Locator(label(part), lambda scene, place: [part]).nth(1)


def _citations(scene: Scene, place: Part) -> Iterator[Part]:
    """Addresses that are written out or follow `Source:`. Text that is pasted from a page brings other links along."""
    for link in find.link().parts(scene, place):
        block, start, _ = link.passages[0] if link.passages else (None, 0, 0)
        if block and (any(find_urls(link.text)) or _SOURCE.search(block.text[:start].rpartition("\n")[2] + link.text)):
            yield link


def _claims(scene: Scene, place: Part, titles: Sequence[str]) -> Iterator[tuple[str, Part]]:
    """Each sentence with its paragraph, but for titles and for what names a source."""
    heads = [each for locator in (find.title(), find.headings()) for each in locator.optional(scene, place)]
    blocks = {passage.block for head in heads for passage in head.passages}
    for part in find.paragraphs().parts(scene, place):
        said = " ".join(tokens(part.text))
        rests = (said.replace(name, "") for title in titles if (name := " ".join(tokens(title))) in said)
        if any(len(rest.split()) <= (_LABEL_WORDS if part.passages[0].block in blocks else 0) for rest in rests):
            continue
        for line in part.text.splitlines():
            yield from ((sentence, part) for sentence in sentences(_without_source(line)))


def _without_source(line: str) -> str:
    addresses = [(start, end) for start, end in find_urls(line) if "/" in line[start:end]]
    if mark := _SOURCE.search(line):
        return line[: mark.start()] + "\n" + (line[addresses[-1][1] :] if addresses else "")
    for start, end in reversed(addresses):
        line = f"{line[:start]}\n{line[end:]}"
    return "" if addresses and len(tokens(line)) <= _LABEL_WORDS else line
