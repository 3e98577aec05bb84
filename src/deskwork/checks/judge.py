"""Checks that only meaning can decide, such as tone, audience and whether a picture fits. A model answers them."""

from collections.abc import Callable, Sequence
from io import BytesIO

from deskwork.artifacts import Picture
from deskwork.checks.base import Check, artifact, check
from deskwork.checks.scene import scene_of
from deskwork.scoring.rubric import CheckType, Question, Unmet
from deskwork.tasks.evidence import Evidence

MOST_CHARACTERS = 30_000
MOST_PICTURES = 12


def all_text(evidence: Evidence) -> str:
    """What can be seen, so that words in white or off the page do not reach the judge."""
    surfaces = scene_of(artifact(evidence), evidence.blobs).surfaces.values()
    return "\n".join(line for surface in surfaces for block in surface.blocks if (line := block.text.strip()))


def all_pictures(evidence: Evidence) -> Sequence[Picture]:
    surfaces = scene_of(artifact(evidence), evidence.blobs).surfaces.values()
    return [each for surface in surfaces for each in surface.seen if isinstance(each, Picture) and not each.inherited]


def judged(name: str, ask: str, text: Callable[[Evidence], str] = all_text, *, type: CheckType = "content") -> Check:
    """Passes if the judge says yes to `ask`, a narrow question about the deliverable's text or the part of it given."""

    @check(name, type, "model")
    def test(evidence: Evidence) -> Question:
        return Question(ask, _material(text(evidence)))

    return test


def judged_pictures(
    name: str,
    ask: str,
    pictures: Callable[[Evidence], Sequence[Picture]] = all_pictures,
    text: Callable[[Evidence], str] | None = None,
) -> Check:
    """The same for pictures, and perhaps the text that they illustrate. The judge must be a vision model."""

    @check(name, "visual", "model")
    def test(evidence: Evidence) -> Question:
        chosen = pictures(evidence)
        if not 1 <= len(chosen) <= MOST_PICTURES:
            raise Unmet(f"expected from 1 to {MOST_PICTURES} pictures to judge, found {len(chosen)}")
        material = _material(text(evidence)) if text else ""
        return Question(ask, material, tuple(_as_seen(picture, evidence) for picture in chosen))

    return test


def _material(text: str) -> str:
    if not text.strip():
        raise Unmet("expected text to judge, found none")
    # Judging only the start would let the rest say anything.
    if len(text) > MOST_CHARACTERS:
        raise Unmet(f"expected at most {MOST_CHARACTERS:,} characters to judge, found {len(text):,}")
    return text.strip()


def _as_seen(picture: Picture, evidence: Evidence) -> bytes:
    """A PNG of what the crop leaves, small enough for any model."""
    from PIL import Image

    try:
        image = Image.open(BytesIO(evidence.blobs.get(picture.sha256, b""))).convert("RGBA")
        left, top, right, bottom = picture.crop
        width, height = image.size
        image = image.crop(
            (max(left, 0) * width, max(top, 0) * height, min(1 - right, 1) * width, min(1 - bottom, 1) * height)
        )
        image.thumbnail((1024, 1024))
        png = BytesIO()
        Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB").save(png, "PNG")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise Unmet(f"page {picture.page}: expected a bitmap picture, found one that cannot be shown") from error
    return png.getvalue()
