"""That the figures on a slide have labels, and their own."""

from collections.abc import Sequence

from deskwork.checks import find
from deskwork.checks.base import Check, expect
from deskwork.checks.find import Locator
from deskwork.checks.find.relations import label, located
from deskwork.checks.pairing import pairs
from deskwork.checks.scene import Scene
from deskwork.checks.values import Expected
from deskwork.scoring.rubric import Finding
from deskwork.tasks.evidence import Evidence


def labelled(slides: Locator, labels: Sequence[Expected], cases: Sequence[tuple[Locator, Sequence[Expected]]]) -> Check:
    """Each of the slides has every label, and no two figures stand under labels that are not theirs.

    A case is a slide that may be there, and its figures in the order of the labels.
    """
    everywhere = find.all_of(*map(find.text, labels)).inside(slides.each())

    def crossed(slide: Locator, figures: Sequence[Expected]) -> list[Check]:
        turns = ([*figures[by:], *figures[:by]] for by in range(1, len(figures)))
        return [check for turn in turns for check in pairs(slide, list(zip(labels, turn, strict=True)))]

    @located(f"The figures in {slides} are labelled", "structural", "tree_query")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        for slide, figures in cases:
            if not find.all_of(*map(find.text, figures)).inside(slide).optional(scene):
                continue  # A wrong figure costs its own check, and leaves its label without a partner.
            findings = (check.test(evidence) for check in crossed(slide, figures))
            wrong = [each for each in findings if isinstance(each, Finding) and each.passed]
            if len(wrong) > 1:
                where = scene.place_of(slide.require(scene)[0])
                found = f"{len(wrong)} with another's label"
                return expect(False, "each figure with its own label", found, *wrong[0].spots, where=where)
        first = everywhere.require(scene)[0]
        return expect(True, str(everywhere), label(first), *first.spots, where=scene.place_of(first))

    return test
