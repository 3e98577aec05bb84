"""Checks of swatches and palettes. A fill may follow the code that was typed, so that a wrong code costs once."""

import re
from dataclasses import dataclass
from itertools import product

from deskwork.checks.base import Check, artifact, expect, quote
from deskwork.checks.colours import Colour
from deskwork.checks.tables import ExpectedTable
from deskwork.checks.tables.grid import Field
from deskwork.checks.tables.layout import RIGHT, all_of
from deskwork.checks.tables.marks import fill_of
from deskwork.checks.tables.rows import Found, Row
from deskwork.checks.values import Text
from deskwork.scoring.rubric import Finding, Unmet
from deskwork.suites.common.shades import EXACTLY, Shade
from deskwork.suites.office.wedding_palette.data import PALETTES, ROLES, Wedding, tone
from deskwork.tasks.evidence import Evidence


@dataclass(frozen=True)
class Palettes:
    wedding: Wedding
    shades: ExpectedTable
    palettes: ExpectedTable

    def swatches(self) -> Check:
        def test(found: Found, evidence: Evidence) -> Finding:
            return all_of(self._filled(row["Swatch"], self._shade(row["Shade"]), evidence) for row in found.rows)

        return self.shades.check("Every Swatch is filled with its shade", "visual", "tolerance", test)

    def has_rows(self) -> Check:
        asked = self.wedding.wishes.palettes

        def test(found: Found, _: Evidence) -> Finding:
            rows = [row for row in found.rows if Text(*PALETTES).found_in(row.text("Palette")) or _has_shades(row)]
            once = all(sum(bool(Text(name).found_in(row.text("Palette"))) for row in rows) == 1 for name in asked)
            seen = quote(", ".join(row.text("Palette") for row in rows))
            where = found.header["Palette"].where
            return expect(once and len(rows) == len(asked), f"just {', '.join(asked)}", seen, where=where)

        return self.palettes.check("Has the three palettes, once each, and no others", "structural", "exact", test)

    def follows_recipe(self, name: str) -> Check:
        def test(found: Found, _: Evidence) -> Finding:
            rows = [row for row in found.rows if Text(name).found_in(row.text("Palette"))]
            if not rows:
                return found.header["Palette"].wrong(f"a row for {name}", "none")
            for row, (role, wanted) in product(rows, zip(ROLES, self.wedding.recipes[name], strict=True)):
                if tone(shade := self._shade(row[role])) != wanted:
                    return row[role].wrong(f"a {', '.join(wanted)} shade", f"{shade.name} ({', '.join(tone(shade))})")
            return Finding(True, f"{rows[0]['Palette'].where}: found the three tones")

        return self.palettes.check(f"{name} follows its recipe", "retrieval", "exact", test)

    def from_the_list(self) -> Check:
        def test(found: Found, evidence: Evidence) -> Finding:
            listed = self.shades.found(evidence).rows
            names = "\n".join(row.text("Shade") for row in listed)
            return all_of(
                (
                    RIGHT if self._name(self._shade(field)).found_in(names) else field.wrong("one of the listed shades")
                    for field in self._cells(found)
                ),
                "cells",
            )

        return self.palettes.check("The palettes use only listed shades", "content", "exact", test)

    def filled(self) -> Check:
        def test(found: Found, evidence: Evidence) -> Finding:
            return all_of((self._filled(field, self._shade(field), evidence) for field in self._cells(found)), "cells")

        return self.palettes.check("Every palette cell is filled with its shade", "formatting", "tolerance", test)

    def _name(self, shade: Shade) -> Text:
        return Text(*self.wedding.names(shade))

    def _shade(self, field: Field) -> Shade:
        named = [each.shade for each in self.wedding.products if self._name(each.shade).found_in(field.text)]
        if len(named) != 1:
            raise Unmet(field.wrong("the name of one shade").reason)
        return named[0]

    def _filled(self, field: Field, shade: Shade, evidence: Evidence) -> Finding:
        found = self.shades.find(artifact(evidence))
        rows = found.rows if found and {"Shade", "Hex code"} <= set(found.places) else []
        own = " ".join(row.text("Hex code") for row in rows if self._name(shade).found_in(row.text("Shade")))
        codes = [shade.code, *re.findall(r"(?i)\b[0-9a-f]{6}\b", own)[:1]]
        holds = any(Colour(code, EXACTLY).matches(field.fill) for code in codes)
        return RIGHT if holds else field.wrong(f"a fill of {shade.code}, for {shade.name}", fill_of(field))

    def _cells(self, found: Found) -> list[Field]:
        """Of the palettes that were asked for. A note or the recipes' address may stand right under them."""
        asked = Text(*self.wedding.wishes.palettes)
        cells = [row[role] for row in found.rows if asked.found_in(row.text("Palette")) for role in ROLES]
        if not cells:
            raise Unmet(found.header["Palette"].wrong(f"a row for {asked}", "none").reason)
        return cells


def _has_shades(row: Row) -> bool:
    """Unlike a note, a palette has something of its own in each role."""
    return len({row[role] for role in ROLES if not row[role].blank}) == len(ROLES)
