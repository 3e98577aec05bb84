"""Checks of how things are arranged: on a tab, under a table, in a grid, at one size, or in pairs."""

from collections.abc import Sequence
from itertools import pairwise, permutations
from math import dist

from deskwork.artifacts import Box
from deskwork.checks.base import Check, counted, expect, quote
from deskwork.checks.find import Locator
from deskwork.checks.find.locator import look
from deskwork.checks.find.relations import box_of, label, listed, located
from deskwork.checks.geometry import is_above, is_left_of
from deskwork.checks.scene import Part, Scene
from deskwork.checks.tables import Layout
from deskwork.checks.tables.layout import is_named
from deskwork.checks.tables.rows import Found
from deskwork.checks.tables.seen import grids
from deskwork.scoring.rubric import Finding
from deskwork.tasks.evidence import Evidence

# Shares of a thing's own side, for what was placed and sized by eye.
IN_LINE = 0.2
SAME_SIZE = 0.15


def on_tab(table: Layout, number: int, name: str) -> Check:
    """The table is on the sheet with this name and this place among those that show, from 1."""
    expected = f"the table on tab {number}, named {quote(name)}"

    def test(found: Found, evidence: Evidence) -> Finding:
        place = sum(grid.page <= found.grid.page for grid in grids(evidence))
        named = found.grid.sheet.name if found.grid.sheet else ""
        return expect(place == number and is_named(found.grid, name), expected, f"it on tab {place}, {quote(named)}")

    return table.check(f"The {name} table is on tab {number}, which is so named", "structural", "tree_query", test)


def under_table(things: Locator, table: Layout) -> Check:
    """All that is found is on the table's sheet or page, lower than its last row and not off to its side."""
    expected = f"{things} below the table"

    def test(found: Found, evidence: Evidence) -> Finding:
        scene, last = look(evidence), [Box(*spot.box) for field in found.rows[-1].fields for spot in field.spots]
        parts = things.require(scene)
        if not last:
            return expect(False, expected, "a table with no place on the page")
        astray = [p for p in parts if p.page != found.grid.page or box_of(p).top < last[0].bottom - 6]
        astray += parts if all(box_of(part).left >= last[-1].right for part in parts) else []
        part = (astray or parts)[0]
        seen = f"{label(part)} {'elsewhere' if astray else 'there'}"
        return expect(not astray, expected, seen, *part.spots, where=scene.place_of(part))

    return table.check(expected[:1].upper() + expected[1:], "spatial", "geometric", test)


def in_grid(things: Locator, rows: int, columns: int) -> Check:
    """They stand in so many rows and columns, in line by an edge or by their middles."""
    expected = f"{things} in {counted(rows, 'rows')} of {columns}"

    @located(expected, "spatial", "geometric")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        parts = things.require(scene)
        boxes = sorted(map(box_of, parts), key=lambda box: box.center[1])
        lines = [sorted(boxes[at : at + columns]) for at in range(0, len(boxes), columns)]
        if len(parts) != rows * columns or len({part.page for part in parts}) > 1:
            fault = f"{len(parts)} on {listed(dict.fromkeys(scene.where(part.page) for part in parts))}"
        elif not all(_in_line([(box.top, box.height) for box in line]) for line in lines):
            fault = "a row out of line"
        elif not all(_in_line([(box.left, box.width) for box in line]) for line in zip(*lines, strict=True)):
            fault = "a column out of line"
        else:
            spread = all(is_left_of(*pair) for pair in pairwise(lines[0]))
            fault = "" if spread and all(is_above(a[0], b[0]) for a, b in pairwise(lines)) else "them in a heap"
        spots = (spot for part in parts[:20] for spot in part.spots)
        return expect(not fault, expected, fault or "such a grid", *spots, where=scene.place_of(parts[0]))

    return test


def same_size(things: Locator) -> Check:
    """There are two or more, much the same in width and in height."""
    expected = f"{things} at one size"

    @located(expected, "formatting", "geometric")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        parts = sorted(things.require(scene), key=lambda part: box_of(part).area)
        sides = zip(*((box.width, box.height) for box in map(box_of, parts)), strict=True)
        holds = len(parts) > 1 and all(min(each) >= (1 - SAME_SIZE) * max(each) for each in sides)
        sizes = listed((f"{box.width:.0f} by {box.height:.0f}" for box in map(box_of, (parts[0], parts[-1]))), " to ")
        return expect(holds, expected, f"{len(parts)}, from {sizes} pt", *parts[0].spots, *parts[-1].spots)

    return test


def paired(name: str, things: Sequence[Locator], *partners: Sequence[Locator]) -> Check:
    """Each thing goes with its own in each list of partners, as portraits do with names: no other pairing is closer.

    A partner that is found more than once counts where it is nearest to any of the things.
    """

    @located(name, "spatial", "geometric")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        parts = [thing.require(scene)[0] for thing in things]
        for wanted in partners:
            found = [min(each.require(scene), key=lambda x: min(_gap(x, part) for part in parts)) for each in wanted]
            best = min(permutations(found), key=lambda order: sum(map(_gap, parts, order)))
            for part, own, nearest in zip(parts, found, best, strict=True):
                if own is not nearest:
                    expected = f"{label(part)} with {label(own)}"
                    return expect(False, expected, f"it with {label(nearest)}", *part.spots, where=scene.place_of(part))
        return Finding(True, "found each with its own")

    return test


def _gap(one: Part, other: Part) -> float:
    """Squared, so that along a line the closest pairing is the one that keeps the order."""
    return dist(box_of(one).center, box_of(other).center) ** 2


def _in_line(extents: Sequence[tuple[float, float]]) -> bool:
    """Whether stretches, each a start and a length, begin together, end together or share a middle."""
    slack = IN_LINE * min(length for _, length in extents)
    edges = ([start + share * length for start, length in extents] for share in (0, 0.5, 1))
    return any(max(each) - min(each) <= slack for each in edges)
