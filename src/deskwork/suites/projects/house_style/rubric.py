"""What the deck and its submission are held to."""

from collections.abc import Callable

from deskwork.artifacts import Artifact, Deck
from deskwork.checks.base import Check, check, deliverable, expect, quote
from deskwork.checks.presentation import presentable
from deskwork.checks.state import asked, attachment
from deskwork.checks.tables.layout import all_of
from deskwork.checks.values.text import words
from deskwork.scoring.rubric import Checkpoint, CheckType, Finding, Unmet, checkpoint
from deskwork.suites.common.seen_slides import Seen, seen_slides
from deskwork.suites.common.sent_files import as_good_as_the_deliverable
from deskwork.suites.projects.house_style.data import Slide, Talk
from deskwork.suites.projects.house_style.files import cover
from deskwork.suites.projects.house_style.prompt import choice
from deskwork.suites.projects.house_style.sites import Web
from deskwork.suites.projects.house_style.slide_checks import Pair
from deskwork.tasks.evidence import Evidence


def rubric(talk: Talk, web: Web) -> list[Checkpoint[Evidence]]:
    @check("Half of the slides are rebuilt", "structural", "tree_query")
    def begun(evidence: Evidence) -> Finding:
        count = sum(bool(each.seen.held_by("title")) for each in _pairs(talk, evidence))
        return expect(2 * count >= len(talk.slides), f"{len(talk.slides)} slides with a title placeholder", str(count))

    def each(name: str, type: CheckType, judge: Callable[[Pair], Finding | None]) -> Check:
        @check(name, type, "tree_query")
        def test(evidence: Evidence) -> Finding:
            if not (findings := [found for found in map(judge, _pairs(talk, evidence)) if found is not None]):
                raise Unmet("expected a slide to which this applies, found none")
            return all_of(findings, "slides")

        return test.after(begun)

    deck = [
        checkpoint("Slides", [one.after(begun) for one in (_in_order(talk), _cover_kept(talk), _chosen(talk))]),
        checkpoint(
            "Masters",
            each("Each slide is on the right master", "retrieval", Pair.master),
            each("No slide has a background of its own", "formatting", Pair.background),
        ),
        checkpoint(
            "Text",
            each("Each title is in the title placeholder", "content", Pair.title),
            each("The points are in the content placeholder", "content", Pair.points),
            each("The points are bullets at their levels", "structural", Pair.levels),
            each("Services have their right names", "retrieval", Pair.names),
            each("The lettering is the master's", "formatting", Pair.lettering),
            each("Nothing else is on the slides", "content", Pair.strays),
        ),
        checkpoint(
            "Charts",
            each("Real charts replace the pictures", "structural", Pair.native),
            each("Each chart is of the right type", "formatting", Pair.chart_type),
            each("Places' charts have the right figures", "retrieval", Pair.released),
            each("The staff are added up right", "retrieval", Pair.added_up),
            each("Each chart is in order", "structural", Pair.order),
            each("Each chart names its series, and has no title", "formatting", Pair.labels),
        ),
        checkpoint(
            "Diagrams",
            each("Each diagram is whole", "spatial", Pair.diagram),
            each("Each diagram is grouped", "structural", Pair.grouped),
        ),
        checkpoint(
            "Notes",
            each("The right sticky notes are in the notes", "content", Pair.asides),
            each("Notes that were there are kept", "content", Pair.own_notes),
            each("Each chart's release is in the notes", "retrieval", Pair.source),
            each("Nothing else is in the notes", "content", Pair.other_notes),
        ),
        presentable(begun),
    ]
    return [*deck[:-1], _submitted(web, deck, begun), deck[-1]]


def _subject(talk: Talk, seen: Seen) -> Slide | None:
    said = f" {' '.join(words(seen.text))} "
    return next((each for each in talk.slides if f" {each.subject.lower()} " in said), None)


def _pairs(talk: Talk, evidence: Evidence) -> list[Pair]:
    """Of two slides on one subject, the first that has been rebuilt."""
    found: dict[Slide, Pair] = {}
    for seen in sorted(seen_slides(evidence), key=lambda each: not each.held_by("title")):
        if slide := _subject(talk, seen):
            found.setdefault(slide, Pair(talk, slide, seen))
    return sorted(found.values(), key=lambda each: each.seen.number)


def _in_order(talk: Talk) -> Check:
    @check("All slides are there in their order, and no others", "structural", "tree_query")
    def test(evidence: Evidence) -> Finding:
        if any(each.hidden for each in deliverable(evidence, Deck).slides):
            return expect(False, "no hidden slide", "one")
        waiting, last = list(talk.slides), None
        for seen in seen_slides(evidence)[1:]:
            if (slide := _subject(talk, seen)) and slide is last and slide.versions[1:]:
                continue
            if not waiting or slide is not waiting[0]:
                return seen.expect(False, quote(waiting[0].title) if waiting else "no more slides", quote(seen.text))
            last = waiting.pop(0)
        return expect(not waiting, "them all", f"none for {quote(waiting[0].title)}" if waiting else "them all")

    return test


def _cover_kept(talk: Talk) -> Check:
    @check("The cover is as it was", "content", "exact")
    def test(evidence: Evidence) -> Finding:
        first, wanted = seen_slides(evidence)[0], " ".join(cover(talk))
        if first.slide.pictures or any(each.inherited for each in first.slide.shapes):
            return first.expect(False, "the cover on its own master, with its words alone", "more on it")
        found = f"{first.text} {first.slide.notes}"
        return expect(words(found) == words(wanted), quote(wanted), quote(found), where="slide 1")

    return test


def _chosen(talk: Talk) -> Check:
    undecided = [each for each in talk.slides if each.versions[1:]]

    @check("Of two versions, the manager's choice is kept", "content", "exact")
    def test(evidence: Evidence) -> Finding:
        findings = []
        for seen in seen_slides(evidence):
            if (slide := _subject(talk, seen)) and slide in undecided:
                kept, dropped = (slide.versions[at][-1].text for at in (slide.chosen, 1 - slide.chosen))
                is_dropped = " ".join(words(dropped)) not in " ".join(words(seen.text))
                is_alone = sum(_subject(talk, each) is slide for each in seen_slides(evidence)) == 1
                found = "more than one" if is_dropped else "the other"
                findings.append(seen.expect(is_dropped and is_alone, f"only the version with {quote(kept)}", found))
        return all_of(findings, "slides") if findings else expect(False, "one version of each", "none")

    return test.after(*(asked(choice(each)) for each in undecided))


def _submitted(web: Web, deck: list[Checkpoint[Evidence]], begun: Check) -> Checkpoint[Evidence]:
    @check("A rebuilt deck is submitted as a proof", "structural", "exact")
    def proofed(evidence: Evidence) -> Finding:
        files = [file for each in web.brand.submissions(evidence.log, web.proof) for file in each.files]
        decks = [seen for each in files if isinstance(seen := evidence.attached.get(each.blob), Deck)]
        holds = any(2 * sum(bool(slide.title) for slide in each.slides) > len(each.slides) for each in decks)
        found = "one" if holds else "one that was not rebuilt, or not saved" if files else "none"
        return expect(holds, "a proof of the rebuilt deck", found)

    @check("One final deck is submitted", "structural", "exact")
    def once(evidence: Evidence) -> Finding:
        finals = web.brand.submissions(evidence.log, web.final)
        files = sum(len(each.files) for each in finals)
        return expect(len(finals) == files == 1, "one submission of one file", f"{len(finals)}, of {files} in all")

    def final(evidence: Evidence) -> Artifact:
        return attachment(evidence, web.brand.submissions(evidence.log, web.final)[0].files[0])

    finished = as_good_as_the_deliverable("The final deck is the finished one", final, deck)
    return checkpoint("Submission", proofed, once, finished.after(once, begun))
