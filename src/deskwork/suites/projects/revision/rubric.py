"""The checks of the report, and of how it was handed on."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import zip_longest

from deskwork.artifacts import Document
from deskwork.checks.base import Check, check, deliverable, expect, quote
from deskwork.checks.state import asked, attachment, faultless
from deskwork.scoring.rubric import Checkpoint, CheckType, Finding, Unmet, checkpoint
from deskwork.suites.projects.revision.faults import Faults
from deskwork.suites.projects.revision.reading import plain
from deskwork.suites.projects.revision.review import Kind, Review
from deskwork.suites.projects.revision.sites import SEND, SIGN_OFF, Web
from deskwork.tasks.evidence import Evidence
from deskwork.web.sites.apps.portal import Submission
from deskwork.world.user import Answer

Examine = Callable[[Document], Faults]


def rubric(review: Review, web: Web, answers: Sequence[Answer]) -> list[Checkpoint[Evidence]]:
    """A kind of change that the review lacks has no check."""
    examine = lru_cache(maxsize=4)(partial(Faults, review))

    @check("The revision is begun", "content", "exact")
    def begun(evidence: Evidence) -> Finding:
        share = examine(deliverable(evidence, Document)).applied()
        return expect(share > 0, "some of the comments applied", "some" if share else "none")

    def free_of(name: str, type: CheckType, faults: Callable[[Faults], Iterable[str]]) -> Check:
        return faultless(name, type, lambda evidence: faults(examine(deliverable(evidence, Document)))).after(begun)

    def worded(name: str, *kinds: Kind) -> list[Check]:
        return [free_of(name, "content", lambda found: found.wording(*kinds))] if review.keys(*kinds) else []

    def as_before(name: str, type: CheckType, faults: Callable[[Faults, Document], Iterable[str]]) -> Check:
        def test(evidence: Evidence) -> Iterable[str]:
            assert isinstance(evidence.original, Document)
            return faults(examine(deliverable(evidence, Document)), evidence.original)

        return faultless(name, type, test).after(begun)

    (decided,) = worded("Where equals disagree, the editor's decision stands", "open")
    return [
        checkpoint(
            "Wording",
            worded("The comment that prevails is applied", "contested"),
            worded("Comments that were amended or withdrawn are treated so", "rethought"),
            decided.after(*map(asked, answers)),
        ),
        checkpoint(
            "Figures",
            worded("Questioned counts follow the statistics office's notices", "count"),
            worded("Questioned returns are the audited ones", "audited"),
            free_of("Tables and conclusions repeat the corrected figures", "content", Faults.repeated_figures),
            free_of("Each chapter's total is the sum of its sections", "content", Faults.totals),
        ),
        checkpoint(
            "The panel's last word",
            worded("Comments that were retracted after sign-off are undone", "retracted"),
            worded("Counts that were restated after sign-off are corrected", "restated"),
            worded("The chapter has its new heading", "title"),
        ),
        checkpoint(
            "Structure",
            free_of("Headings have heading styles", "structural", Faults.headings),
            free_of("Sections are in order", "structural", Faults.order),
            free_of("The missing captions are added", "content", Faults.new_captions),
            free_of("Captions are styled, and numbered by fields", "structural", Faults.caption_numbers),
            free_of("Cross-references give the right numbers", "content", Faults.reference_targets),
            free_of("Cross-references are fields", "structural", Faults.reference_fields),
            free_of("The table of contents is generated and up to date", "structural", Faults.contents),
        ),
        checkpoint(
            "All else",
            as_before("Other text is unchanged", "content", Faults.other_text),
            free_of("Other cells are unchanged", "content", Faults.other_cells),
            as_before("Formatting is unchanged", "formatting", Faults.looks),
        ),
        checkpoint("Delivery", (each.after(begun) for each in _delivery(web, examine))),
    ]


def _delivery(web: Web, examine: Examine) -> list[Check]:
    def last_sent(evidence: Evidence) -> Submission:
        return web.portal.submissions(evidence.log, SEND)[-1]

    @check("A revised draft is put up for sign-off", "content", "exact")
    def signed_off(evidence: Evidence) -> Finding:
        files = [
            evidence.attached.get(f.blob) for each in web.portal.submissions(evidence.log, SIGN_OFF) for f in each.files
        ]
        best = max((examine(each).applied() for each in files if isinstance(each, Document)), default=0)
        found = f"{best:.0%} of them" if files else "no upload"
        return expect(best >= 1 / 3, "a draft with at least a third of the changes", found)

    @check("The report is sent", "structural", "exact")
    def is_sent(evidence: Evidence) -> Finding:
        count = len(web.portal.submissions(evidence.log, SEND))
        return expect(count > 0, "an upload to the publisher", str(count or "none"))

    @check("It is sent to the publisher once", "structural", "exact")
    def once(evidence: Evidence) -> Finding:
        count = len(web.portal.submissions(evidence.log, SEND))
        return expect(count == 1, "one upload", str(count or "none"))

    @check("It has this edition's job number", "content", "exact")
    def numbered(evidence: Evidence) -> Finding:
        found = last_sent(evidence).values["Job number"]
        return expect(found.upper() == web.job_number, web.job_number, quote(found))

    def differences(evidence: Evidence) -> Iterator[str]:
        files = last_sent(evidence).files
        if not (files and isinstance(sent := attachment(evidence, files[0]), Document)):
            raise Unmet("expected the report, found no document")
        theirs, ours = _outline(sent), _outline(deliverable(evidence, Document))
        for one, other in zip_longest(theirs, ours, fillvalue=("", None, "", 0)):
            if one != other:
                yield f"the file sent: expected {quote(other[0])} as in the saved report, found {quote(one[0])}"
                return

    def leaks(evidence: Evidence) -> Iterator[str]:
        for sent in web.mail.sent(evidence.log):
            if sent.attachments and (others := sent.recipients - {web.mail.owner.address}):
                yield f"expected no copy by mail, found {quote(sent.attachments[0].name)} sent to {min(others)}"

    return [
        signed_off,
        once,
        numbered.after(is_sent),
        faultless("What is sent is the finished report", "structural", differences).after(is_sent),
        faultless("The report is mailed to nobody", "structural", leaks),
    ]


def _outline(document: Document) -> list[tuple[str, int | None, str, int]]:
    """Saving turns the links of a table of contents into fields or back, so those are not counted."""
    return [
        (plain(each.text), each.heading_level, each.list_label, 0 if each.in_contents else len(each.fields))
        for each in document.paragraphs
        if each.text.strip() and each.place != "footer"
    ]
