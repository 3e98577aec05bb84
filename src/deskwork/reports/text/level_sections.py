"""Success by level, and the reach, for the terminal and Markdown."""

from deskwork.reports.analysis.levels import AtLevel, Levels
from deskwork.reports.text.formats import UNKNOWN, amount, estimate
from deskwork.reports.text.layout import Section
from deskwork.scoring.reach import Reach

_BAR = 10


def reach_words(reach: Reach) -> str:
    """As in `2.6 (95% interval 2.2 to 3.1)`, or `above 4 (95% interval 3.7 or more)`."""
    level = f"{reach.level:.1f}" if reach.side == "within" else f"{reach.side} {reach.level:g}"
    match reach.interval:
        case None, None:
            return f"{level} (too few attempts for an interval)"
        case least, None:
            return f"{level} (95% interval {least:.1f} or more)"
        case None, most:
            return f"{level} (95% interval {most:.1f} or less)"
        case least, most:
            return f"{level} (95% interval {least:.1f} to {most:.1f})"


def against_par(row: AtLevel) -> str:
    """As in `1.4×`. Only a success has one."""
    return "–" if row.steps_against_par is None else f"{row.steps_against_par:.1f}×"


def level_section(levels: Levels) -> Section:
    """The table, with a bar for each level's success."""
    costs = any(row.cost_usd is not None for row in levels.table)
    rows = [
        [
            str(row.level),
            ("█" * round(_BAR * row.metrics["sr"].value)).ljust(_BAR, "·"),
            str(row.attempts),
            *(estimate(row.metrics[name]) for name in ("sr", "sf")),
            *(UNKNOWN if count is None else f"{count:,.0f}" for count in (row.par_steps, row.steps)),
            against_par(row),
            *[amount(row.cost_usd, "dollars")] * costs,
        ]
        for row in levels.table
    ]
    reach = (
        f"Reach: {reach_words(levels.reach)}. That is the level at which success falls to a half."
        if levels.reach
        else "The reach needs two levels or more, as with --level 1-4."
    )
    title = "By level: % with 95% intervals, and a success's steps against par"
    headings = ["n", "SR", "SF", "par", "steps", "of par", *["cost"] * costs]
    return Section(title, ["level", "success"], headings, rows, lines=[reach], spare=["SF", "steps"])
