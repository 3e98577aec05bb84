"""A comparison's report. The verdict comes last, where the eye is."""

from collections.abc import Iterator, Mapping, Sequence

from rich.text import Text

from deskwork.reports.analysis.comparison import LABELLED, Comparison, Contender, Flip
from deskwork.reports.text import notices
from deskwork.reports.text.budget_sections import compared_budget_sections
from deskwork.reports.text.formats import amount, counted, estimate, shortened, signed
from deskwork.reports.text.layout import Cell, Section
from deskwork.reports.text.level_sections import against_par, reach_words
from deskwork.scoring.intervals import ALPHA
from deskwork.scoring.paired import Change

_STYLES = {"better": "green", "worse": "red", "unclear": "none"}
_MOST_FLIPS = 16


def comparison_sections(found: Comparison, full: bool = False) -> Iterator[Section]:
    """With `full`, no list is cut short."""
    yield from no_tool_sections(found)
    yield Section(lines=[_contender("Before:", found.before), _contender("After: ", found.after)])
    for name, flips in (("Tasks", found.flipped_tasks), ("Checks", found.flipped_checks)):
        if flips:
            yield _flips(name, flips, full)
    yield from compared_budget_sections(found.before.curves, found.after.curves)
    yield from _levels(found)
    tasks, solved = len(found.tasks), len(found.solved_tasks)
    yield _measures(f"All attempts at {counted(tasks, 'task')}", found.measures, tasks)
    if solved:
        title = f"Successful attempts at the {counted(solved, 'task')} that both runs solved"
        yield _measures(title, found.solved_measures, solved)
    else:
        yield Section(lines=["No task was solved by both runs, so less effort may only mean giving up."])
    if warnings := cautions(found):
        yield Section(lines=warnings)
    yield Section(lines=[*_verdict(found)])
    if found.gate:
        yield Section(lines=gate_lines(found))


def no_tool_sections(found: Comparison) -> Iterator[Section]:
    for name, run in (("before", found.before), ("after", found.after)):
        yield from notices.no_tool_sections(run.no_tool_use, f"The {name} run's agent")


def cautions(found: Comparison) -> list[str]:
    return [f"Warning: {caution}" for caution in (*found.warnings, *_gaps(found), *mishaps(found))]


def mishaps(found: Comparison) -> Iterator[str]:
    """The agent errors and the abandoned tries of each run."""
    for name, run in (("before", found.before), ("after", found.after)):
        if run.agent_errors:
            cause = f", such as: {shortened(run.agent_error, 300)}" if run.agent_error else "."
            yield f"In the {name} run, {counted(run.agent_errors, 'attempt')} ended in an agent error{cause}"
        if run.abandoned:
            yield f"In the {name} run, {notices.abandoned(run.abandoned)}."


def gate_lines(found: Comparison) -> list[str]:
    if not found.gate:
        return []
    return ["The gate passes." if found.gate.passed else "The gate does not pass.", *found.gate.reasons]


def _contender(side: str, run: Contender) -> str:
    agent = f"{run.agent} {run.switches}".rstrip()
    return f"{side} {agent} ({', '.join([run.folder, counted(run.attempts, 'attempt'), *run.labels])})"


def _levels(found: Comparison) -> Iterator[Section]:
    before, after = found.before.levels, found.after.levels
    if before and after and before.reach and after.reach:
        rows = [
            [str(old.level), estimate(old.metrics["sr"]), estimate(new.metrics["sr"]), *map(against_par, (old, new))]
            for old, new in zip(before.table, after.table, strict=True)
        ]
        lines = [f"Reach before: {reach_words(before.reach)}.", f"Reach after:  {reach_words(after.reach)}."]
        if {before.reach.side, after.reach.side} != {"within"}:
            lines.append("In the test, a reach beyond these levels counts as the nearest of them.")
        headings = ["SR before", "SR after", "of par before", "of par after"]
        yield Section("By level: % with 95% intervals", ["level"], headings, rows, lines=lines)


def _flips(name: str, flips: Sequence[Flip], full: bool) -> Section:
    lost = [flip for flip in flips if flip.change < 0]
    gained = sorted((flip for flip in flips if flip.change > 0), key=lambda flip: -flip.change)
    limit = None if full or len(flips) <= _MOST_FLIPS else _MOST_FLIPS // 2
    rows: list[list[Cell]] = [
        [
            flip.task,
            *([] if flip.check is None else [f"{flip.checkpoint}: {flip.check}"]),
            f"{flip.before.passed}/{flip.before.of}",
            Text(f"{flip.after.passed}/{flip.after.of}", _STYLES["better" if flip.change > 0 else "worse"]),
        ]
        for flip in lost[:limit] + gained[:limit]
    ]
    more = [f"and {len(flips) - len(rows):,} more: --full lists them"] * (len(flips) > len(rows))
    title = f"{name} that flipped: {len(lost):,} lost, {len(gained):,} gained"
    return Section(title, ["task", "check"][: len(rows[0]) - 2], ["before", "after"], rows, lines=more)


def _measures(title: str, changes: Mapping[str, Change], tasks: int) -> Section:
    rows = [_row(name, change) for name, change in changes.items() if change.tasks]
    partly: dict[int, list[str]] = {}
    for name, change in changes.items():
        if change.tasks < tasks:
            partly.setdefault(change.tasks, []).append(LABELLED[name].label)
    lines = [
        f"{f'Known on only {known} of them' if known else 'Unknown'}: {', '.join(labels)}."
        for known, labels in partly.items()
    ]
    return Section(title, ["measure"], ["before", "after", "change", "95% interval", "p", "verdict"], rows, lines=lines)


def _row(name: str, change: Change) -> list[Cell]:
    unit = LABELLED[name].unit
    return [
        LABELLED[name].label,
        amount(change.before, unit),
        amount(change.after, unit),
        signed(change.change or 0, unit),
        _interval(name, change),
        _p(change),
        Text(change.verdict, _STYLES[change.verdict]),
    ]


def _interval(name: str, change: Change) -> str:
    return " to ".join(signed(end, LABELLED[name].unit) for end in change.interval) if change.interval else "too few"


def _p(change: Change) -> str:
    p = change.p or 0
    # Rounding must not carry a value across the line that decides.
    return "<0.001" if p < 0.001 else f"{max(p, ALPHA + 0.001) if p > ALPHA else p:.3f}"


def _gaps(found: Comparison) -> Iterator[str]:
    before, after = found.before, found.after
    if before.unscored or after.unscored:
        yield f"Attempts with no score are left out: {before.unscored} before, {after.unscored} after." + (
            f" With them the change in {LABELLED[found.primary].label} is {signed(ends.worst, 'fraction')} points "
            f"at worst, and {signed(ends.best, 'fraction')} at best."
            if (ends := found.unscored)
            else ""
        )
    if before.outstanding or after.outstanding:
        yield f"Attempts that have not been made: {before.outstanding} before, {after.outstanding} after."


def _verdict(found: Comparison) -> Iterator[Cell]:
    measure, change = LABELLED[found.primary], found.measures[found.primary]
    unit = {"fraction": " points", "seconds": " s", "dollars": " dollars", "count": "", "levels": " levels"}[
        measure.unit
    ]
    families = counted(found.families, "family", "families")
    about = "these tasks" if found.scope == "fixed" else f"tasks like these ({families})"
    interval = f"95% interval {_interval(found.primary, change)}, " if change.interval else ""
    yield Text.assemble(
        (f"{found.verdict.capitalize()}:", f"bold {_STYLES[found.verdict]}".removesuffix(" none")),
        f" {measure.label} {signed(change.change or 0, measure.unit)}{unit} ({interval}p {_p(change)}).",
    )
    yield f"The test is about {about}. Other measures only describe."
    if needed := found.needed:
        more = (
            f"{counted(needed.more, 'more repeat')} of each task in each run"
            if needed.unit == "repeats"
            else counted(needed.more, "more family", "more families")
        )
        yield (
            f"If the true change is as large as it looks, about {more} would show it 4 times in 5. "
            "It may well be smaller, or nothing."
        )
    elif found.verdict == "unclear" and abs(change.change or 0) < 1e-9:
        yield "No change was seen, so there is no telling how many repeats would show one."
