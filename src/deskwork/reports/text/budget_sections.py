"""Score against budget, for the terminal and Markdown."""

from collections.abc import Iterator, Mapping

from deskwork.reports.analysis.budgets import UNTOLD, AtBudget, Curve
from deskwork.reports.analysis.measures import AXES, Axis
from deskwork.reports.analysis.summary import Summary
from deskwork.reports.text.formats import estimate, shortened
from deskwork.reports.text.layout import Section

_MOST_BREAKS = 10


def budget_words(budget: float, axis: Axis) -> str:
    """A round budget with its unit, such as “30 steps” or “$0.5”."""
    number = f"{budget:,.10f}".rstrip("0").removesuffix(".")
    return {"steps": f"{number} steps", "seconds": f"{number} s", "dollars": f"${number}"}[axis]


def budget_notes(run: Summary) -> Iterator[str]:
    """Which attempts the curves leave out, or know only the end of."""
    histories = run.histories or {}
    for (task, repeat), history in histories.items():
        if history.problem:
            yield f"The curves leave out {task} #{repeat}: {history.problem}"
    graded = [history for history in histories.values() if history.points]
    if ends := sum(not history.moments for history in graded):
        yield f"{ends} of {len(graded)} attempts have no snapshots, and count as 0 until they end."
    for axis in AXES:
        if (known := run.curves[axis].attempts if axis in run.curves else 0) < len(graded):
            yield f"The {axis} of {len(graded) - known} of {len(graded)} attempts are unknown."


def run_budget_sections(run: Summary, full: bool) -> Iterator[Section]:
    """The run's table of budgets, and the checks that broke on the way."""
    rows = [[budget_words(at.budget, axis), *_figures(at)] for axis, c in run.curves.items() for at in c.table]
    title = "Score within a budget: % with 95% intervals"
    yield Section(title, ["budget"], ["SR", "SF"], rows, lines=[UNTOLD, *budget_notes(run)])
    breaks = [
        f"{task} #{repeat}{'' if each.step is None else f', by step {each.step}'}: {each.check}: {each.reason}"
        for (task, repeat), history in (run.histories or {}).items()
        for each in history.milestones
        if each.event == "broke"
    ]
    shown = breaks if full else [shortened(each, 240) for each in breaks[:_MOST_BREAKS]]
    if breaks:
        more = [f"and {len(breaks) - len(shown):,} more: --full lists them"] * (len(breaks) > len(shown))
        yield Section("Checks that passed and then broke", items=[*shown, *more])


def compared_budget_sections(before: Mapping[Axis, Curve], after: Mapping[Axis, Curve]) -> Iterator[Section]:
    """Both runs at the budgets of steps, if both know their steps."""
    if "steps" in before and "steps" in after:
        pairs = zip(before["steps"].table, after["steps"].table, strict=True)
        rows = [[budget_words(old.budget, "steps"), *_figures(old), *_figures(new)] for old, new in pairs]
        headings = ["SR before", "SF before", "SR after", "SF after"]
        yield Section("Score within a budget: % with 95% intervals", ["budget"], headings, rows, lines=[UNTOLD])


def _figures(at: AtBudget) -> list[str]:
    return [estimate(at.sr), estimate(at.sf)]
