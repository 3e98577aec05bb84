"""Checks of pictures. Whether the right one is there is `present(find.picture(...))`."""

import math
from collections.abc import Sequence
from itertools import combinations

from deskwork.artifacts import Picture
from deskwork.checks import find
from deskwork.checks.base import Check, expect
from deskwork.checks.find import Locator
from deskwork.checks.find.relations import label, listed, located, relation
from deskwork.checks.pictures.match import Bitmap, same, share_shown, size
from deskwork.checks.pictures.sources import Source, drawn
from deskwork.checks.scene import Part, Scene
from deskwork.checks.scene.paint import bitmap_of
from deskwork.checks.sources import NO_HISTORY, page_pictures, why_not_served
from deskwork.checks.values import Expected
from deskwork.checks.wording import present
from deskwork.scoring.rubric import Finding, Unmet
from deskwork.tasks.evidence import Evidence

MOST_STRETCH = 1.1


def undistorted(picture: Locator) -> Check:
    """It keeps its proportions to within a tenth, given its crop."""

    def rule(scene: Scene, parts: Sequence[Part]) -> tuple[bool, str]:
        shown = _picture(parts[0])
        left, top, right, bottom = shown.crop
        width, height = shown.pixels[0] * (1 - left - right), shown.pixels[1] * (1 - top - bottom)
        if min(width, height) <= 0:  # A fill, or a vector drawing.
            width, height = size(bitmap_of(shown, scene.blobs)) or (0, 0)
        if not width:
            return False, "a drawing whose proportions cannot be read"
        stretch = (shown.box.width / shown.box.height) / (width / height)
        if 1 / MOST_STRETCH <= stretch <= MOST_STRETCH:
            return True, f"{label(parts[0])} in proportion"
        fault = "wide" if stretch > 1 else "narrow"
        return False, f"{label(parts[0])} {abs(stretch - 1):.0%} too {fault} for its height"

    return relation(f"{picture} in proportion", "formatting", "tolerance", [picture], rule)


def legible(picture: Locator, centimetres: float) -> Check:
    """It is at least so wide, for a map or a diagram whose lettering must be read."""

    def rule(scene: Scene, parts: Sequence[Part]) -> tuple[bool, str]:
        width = _picture(parts[0]).box.width / 72 * 2.54
        return width >= 0.95 * centimetres, f"it {width:.1f} cm wide"

    return relation(f"{picture} at least {centimetres:g} cm wide", "formatting", "tolerance", [picture], rule)


def described(picture: Locator, saying: Expected | None = None) -> Check:
    """It has alt text, which states this value if one is given. A file's name is no alt text."""
    alt_text = find.alt_text().inside(picture)
    return present(alt_text if saying is None else find.text(saying).inside(alt_text))


def all_different(pictures: Locator, known: Sequence[Source] = ()) -> Check:
    """There are two or more, and none is a copy or a crop of another.

    The `known` pictures are different from each other, so their very files need not be compared.
    """
    expected = f"no repeats among {pictures}"

    @located(expected, "visual", "tolerance")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        parts, files = pictures.require(scene), {drawn(each).sha256 for each in known}
        shown = [(part, bitmap_of(_picture(part), scene.blobs)) for part in parts]
        for (one, first), (other, second) in combinations(shown, 2):
            if len({first.sha256, second.sha256} & files) == 2:
                continue
            if first.sha256 == second.sha256 or max(share_shown(first, second), share_shown(second, first)) > 0.3:
                found = f"{label(one)} again on {scene.where(other.page)}"
                return expect(False, expected, found, *one.spots, *other.spots, where=scene.place_of(one))
        return expect(len(parts) > 1, expected, f"{len(parts)} different")

    return test


def came_from(picture: Locator, page: str | Locator) -> Check:
    """It was served with this page, or with one that is cited in this place, on the picture's own page or slide."""
    expected = f"{picture} from {page if isinstance(page, str) else f'the page cited in {page}'}"

    def decide(scene: Scene, evidence: Evidence, part: Part) -> Finding:
        cited = [page] if isinstance(page, str) else _cited(scene, page, part)
        opened = [url for url in cited if not why_not_served(evidence, url)]
        if not opened:
            reason = why_not_served(evidence, cited[0]) if cited else f"expected {expected}, found no address"
            return Finding(False, f"{scene.place_of(part)}: {reason}", part.spots)
        shown = bitmap_of(_picture(part), scene.blobs)
        served = [Bitmap(v.body, evidence.blobs[v.body]) for url in opened for v in page_pictures(evidence, url)]
        holds = any(each.sha256 == shown.sha256 for each in served) or any(same(shown, each) for each in served)
        holds = holds or any(share_shown(shown, each) > 0.3 for each in served)
        found = f"{'it' if holds else 'nothing like it'} among the {len(served)} served with {listed(opened)}"
        return expect(holds, expected, found, *part.spots, where=scene.place_of(part))

    @located(expected, "web_visit", "visit_log")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        if evidence.visits is None:
            raise Unmet(NO_HISTORY)
        findings = [decide(scene, evidence, part) for part in picture.require(scene)]
        return next((each for each in findings if each.passed != picture.every), findings[0])

    return test


def _cited(scene: Scene, place: Locator, picture: Part) -> list[str]:
    places = [each for each in place.require(scene) if each.page == picture.page]
    # Its alt text, and not its neighbour's. The two boxes are worked out apart, so they may differ by a rounding.
    own = [each for each in places if each.box and picture.box and math.dist(each.box, picture.box) < 0.01]
    return [url for each in own or places for link in find.link().parts(scene, each) for url in link.addresses]


def _picture(part: Part) -> Picture:
    if part.drawings and isinstance(part.drawings[0], Picture):
        return part.drawings[0]
    raise Unmet(f"expected a picture, found {label(part)}")
