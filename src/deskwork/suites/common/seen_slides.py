"""A deck's slides as their audience sees them, for checks that go through them one by one."""

from typing import NamedTuple

from deskwork.artifacts import Deck, Drawing, Role, Slide
from deskwork.checks.base import deliverable, expect
from deskwork.checks.scene import Block, scene_of
from deskwork.scoring.rubric import Finding, Spot
from deskwork.tasks.evidence import Evidence


class Seen(NamedTuple):
    number: int
    slide: Slide
    blocks: list[Block]
    """Its own paragraphs in which something can be seen."""
    shapes: list[Drawing]
    """Its own, from back to front."""
    drawings: list[Drawing]
    """Those of them that can be seen."""

    @property
    def text(self) -> str:
        return "\n".join(each.text for each in self.blocks)

    def held_by(self, role: Role) -> list[Block]:
        """The paragraphs in its placeholders of this kind."""
        return [each for each in self.blocks if each.owner and each.owner.role == role]

    def said_in(self, role: Role) -> str:
        """Their text."""
        return "\n".join(each.text for each in self.held_by(role))

    def expect(self, holds: object, expected: str, found: str) -> Finding:
        """A finding about this slide."""
        if holds:
            return Finding(True, "")
        return expect(False, expected, found, Spot(self.number, (0, 0, 960, 540)), where=f"slide {self.number}")


def seen_slides(evidence: Evidence) -> list[Seen]:
    """Those of the deliverable that are not hidden. If it is no deck, the running check fails."""
    deck = deliverable(evidence, Deck)
    return [
        Seen(
            number,
            deck.slides[number - 1],
            [each for each in surface.blocks if each.text.strip() and not each.is_furniture],
            [each for each in surface.drawings if not each.inherited],
            [each for each in surface.seen if not each.inherited],
        )
        for number, surface in scene_of(deck, evidence.blobs).surfaces.items()
    ]
