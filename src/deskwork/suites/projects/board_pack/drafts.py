"""The wording of the deck and the letter, with gaps in square brackets, and what belongs in each gap."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from deskwork.checks.values import Money, Number
from deskwork.checks.values.text import fold, words
from deskwork.suites.office.names import long_date
from deskwork.suites.projects.board_pack.data import QUARTER_END, TODAY, Group
from deskwork.suites.projects.board_pack.figures import Figures, Line, pounds
from deskwork.suites.projects.board_pack.settings import Setting

_GAP = re.compile(r"\[(.+?)\]")
_EDGES = " \n.,:;"
_SIDES = {"above": ("above", "over"), "below": ("below", "under")}
Draft = Sequence[str]
"""Paragraphs. A slide's first is its title."""
EXCEPTION: Draft = (
    "For attention: [unit]",
    "Division: [division]",
    "Budget: [budget]",
    "Actual: [actual]",
    "That is [above or below] budget by [variance]",
)


@dataclass(frozen=True)
class Entry:
    """What belongs in a gap. It may be any of `forms`, or have `optional` words beside its own."""

    text: str
    forms: Sequence[Money | Number] = ()
    names: Sequence[str] = ()
    optional: str = ""

    def fits(self, found: str) -> bool:
        """Whether the text says this, and no more."""
        if "[" in found or "]" in found:
            return False
        if self.forms:
            return any(each.means(found) for each in self.forms)
        needed, said = {*words(" ".join(self.names))}, {*words(found)}
        return bool(said) and needed <= said <= {*needed, *words(self.optional)}


def opening_slides(setting: Setting) -> list[Draft]:
    """Those before the exceptions. The last has the chart."""
    return [
        (setting.group, "Board pack for the third quarter"),
        (
            "The quarter in brief",
            f"Group {setting.measure}: [actual]",
            "Group budget: [budget]",
            "That is [above or below] budget by [variance]",
            "Best division against budget: [best division]",
            "Number of units for attention: [number]",
        ),
        (f"{setting.measure.capitalize()} by division, in thousands of pounds",),
    ]


def letter(group: Group) -> Draft:
    """The paragraphs that have gaps follow one another."""
    return (
        group.setting.group,
        long_date(TODAY),
        "Dear colleagues,",
        f"I enclose the pack for the third quarter, which ended on {long_date(QUARTER_END)}.",
        f"Across the group, {group.setting.measure} came to [actual], against a budget of [budget]. That is "
        "[above or below] budget by [variance].",
        "The division with the best result against its budget was [best division], and the one with the worst was "
        "[worst division]. The slides draw your attention to [units for attention].",
        "Restatements that are in force have changed the figure returned by [restated units].",
        "Yours sincerely,",
        group.cast["Finance Director"].name,
        "Finance Director",
    )


def entries(figures: Figures, line: Line, step: int) -> dict[str, Entry]:
    """By gap, for a text about this unit or the group whose amounts are rounded to so many pounds."""
    side, noun = "above" if line.variance > 0 else "below", figures.setting.unit
    restated = [each.name for each in figures.units if each.restated]
    doubtful = " ".join(each.name for each in figures.units if each.restated is None)
    divisions = {"division": line.division, "best division": figures.ranking[0], "worst division": figures.ranking[-1]}
    amounts = {"budget": line.budget, "actual": line.actual, "variance": abs(line.variance)}
    return {
        **{gap: _amount(amount, step) for gap, amount in amounts.items()},
        **{gap: Entry(name, names=[name], optional="the division") for gap, name in divisions.items()},
        "above or below": Entry(side, optional=" ".join(_SIDES[side])),
        "number": Entry(str(len(figures.exceptions)), [Number(len(figures.exceptions))]),
        "unit": _units([line.name], noun),
        "units for attention": _units([each.name for each in figures.exceptions], noun),
        "restated units": _units(restated, noun, doubtful),
    }


def rounded(amount: float, step: int) -> list[int]:
    """The nearest multiple of the step. There are two for an amount that lies halfway."""
    below = int(amount // step * step)
    return [each for each in (below + step, below) if 2 * abs(each - amount) <= step]


def filled(draft: Draft, by_gap: Mapping[str, Entry]) -> list[str]:
    """The paragraphs with their gaps filled."""
    return [_GAP.sub(lambda gap: by_gap[gap[1]].text, each) for each in draft]


def read_gaps(draft: Draft, text: str) -> dict[str, str] | str:
    """What a text has in each of the draft's gaps. If the rest is not the draft's, the words at which it differs."""
    pieces, rest, found = _GAP.split("\n".join(draft)), fold(text), dict[str, str]()
    for gap, fixed in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        pattern = r"\W+".join(re.findall(r"\w+", fold(fixed)))
        if not (match := re.search(rf"\b{pattern}\b" if pattern else "$", rest)):
            return fixed.strip(_EDGES)
        found[gap], rest = rest[: match.start()].strip(_EDGES), rest[match.end() :]
    return extra if words(extra := found.pop("") + rest) else found


def _amount(amount: float, step: int) -> Entry:
    near = rounded(amount, step)
    return Entry(pounds(near[0] / step) + "k" * (step > 1), [Money(each, "GBP") for each in near])


def _units(names: Sequence[str], noun: str, doubtful: str = "") -> Entry:
    text = " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]])) or "none"
    optional = f"the and {noun} {noun.removesuffix('y')}{'ies' if noun.endswith('y') else 's'} {doubtful}"
    return Entry(text, names=[each.partition(" ")[0] for each in names], optional=optional + " none" * (not names))
