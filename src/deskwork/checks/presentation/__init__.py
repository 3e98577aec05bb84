"""`presentable()`: the checkpoint that every office task has, and the sentence that announces it."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import islice

from deskwork.checks.base import Check, expect
from deskwork.checks.changes import changes
from deskwork.checks.find import Locator
from deskwork.checks.find.locator import look
from deskwork.checks.find.relations import located
from deskwork.checks.presentation.faults import Fault, faint, leftovers, misfits, small
from deskwork.checks.presentation.overlaps import overlaps
from deskwork.checks.scene import Scene, scene_of
from deskwork.scoring.rubric import Checkpoint, CheckType, Finding, Mechanism, Unmet, checkpoint
from deskwork.tasks.evidence import Evidence
from deskwork.tasks.task import FIT_TO_HAND_IN

PRESENTABLE = FIT_TO_HAND_IN["document"]
"""For any prompt. A task whose deliverable is a workbook or a deck rewords it."""


def presentable(
    *after: Check, may_overlap: Sequence[Locator] = (), prompts: Sequence[str] = ()
) -> Checkpoint[Evidence]:
    """Five checks, which an empty or untouched deliverable fails, and which count only `after` any that are given.

    What `may_overlap` finds may lie on or under anything. `prompts` are a template's own words, which must be gone.
    """

    def free_of(name: str, type: CheckType, mechanism: Mechanism, faults: Callable[[Scene], Iterable[Fault]]) -> Check:
        @located(name, type, mechanism)
        def test(scene: Scene, evidence: Evidence) -> Finding:
            require_work(evidence)
            found = list(islice(faults(scene), 20))
            if not found:
                return Finding(True, "found no fault")
            first, spots = found[0], dict.fromkeys(spot for fault in found for spot in fault.spots)
            more = f", and {'at least ' * (len(found) == 20)}{len(found) - 1} more" if len(found) > 1 else ""
            return expect(False, first.expected, first.found + more, *spots, where=first.where)

        return test.after(*after)

    return checkpoint(
        "Presentable",
        free_of("Nothing overlaps by accident", "spatial", "geometric", lambda scene: overlaps(scene, may_overlap)),
        free_of("Nothing overflows or leaves the page", "spatial", "geometric", misfits),
        free_of("No text is too small", "formatting", "tolerance", small),
        free_of("No text is too faint", "formatting", "tolerance", faint),
        free_of("No placeholder text remains", "content", "exact", lambda scene: leftovers(scene, prompts)),
    )


def require_work(evidence: Evidence) -> None:
    """Fail the running check if the deliverable is empty, or as it was given."""
    scene = look(evidence)
    surfaces = scene.surfaces.values()
    has_text = any(b.text.strip() and not (b.owner and b.is_furniture) for each in surfaces for b in each.blocks)
    if not has_text and not any(d.kind in ("picture", "chart") and not d.inherited for s in surfaces for d in s.seen):
        raise Unmet("expected a deliverable with content, found an empty one")
    if evidence.original and _is_untouched(scene_of(evidence.original, evidence.blobs), scene):
        raise Unmet("expected work on the deliverable, found it as it was given")


@lru_cache(maxsize=1)
def _is_untouched(given: Scene, scene: Scene) -> bool:
    return not any(changes(given, scene))
