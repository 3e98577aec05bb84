"""A run's report. A section that would say nothing new is left out, and the totals come last, where the eye is."""

from collections.abc import Iterator, Sequence

from deskwork.reports.analysis.check_rates import CheckRate
from deskwork.reports.analysis.learning import ALL, BY_EXPERIENCE, BY_ROLE
from deskwork.reports.analysis.measures import EFFORT, MEASURES, METRICS
from deskwork.reports.analysis.run_figures import HALF_DONE_ASC, HALF_DONE_SF, Analysis, Group
from deskwork.reports.analysis.summary import Summary
from deskwork.reports.text import notices
from deskwork.reports.text.budget_sections import run_budget_sections
from deskwork.reports.text.formats import UNKNOWN, amount, counted, estimate, shortened
from deskwork.reports.text.layout import Cell, Section
from deskwork.reports.text.level_sections import level_section
from deskwork.reports.text.terminal import metrics_line, outcome
from deskwork.runs.store.folder import Result
from deskwork.scoring.metrics import BEST, WORST

_MOST_ATTEMPTS, _MOST_ROWS, _MOST_REASONS = 30, 10, 3
_PARTS = {"model": "model_seconds", "tools": "tool_seconds", "harness": "harness_seconds"}


def run_sections(run: Summary, full: bool = False) -> Iterator[Section]:
    """With `full`, no list is cut short."""
    found, listed = run.analysis, full or len(run.results) <= _MOST_ATTEMPTS
    limit = None if full else _MOST_ROWS
    yield from notices.no_tool_sections(run.no_tool_use)
    yield from _attempts(run, run.results if listed else _without_score(run, limit))
    for title, groups in (("artifact", found.by_artifact), ("family", found.by_family), ("domain", found.by_domain)):
        differ = len({tuple(figure.value for figure in group.metrics.values()) for group in groups}) > 1
        if len(groups) > 1 and (full or not listed or (differ and len(groups) < len(run.scored))):
            yield _groups(title, groups)
    for title, rates in (("check type", found.by_check_type), ("mechanism", found.by_mechanism)):
        if len(rates) > 1 and (full or len({each.rate for each in rates}) > 1):
            yield _rates(title, rates)
    if found.failing_checks and (full or not listed or found.failing_checks[0].failed > 1):
        yield _failing(found, limit)
    if found.half_done:
        yield _half_done(found, limit)
    if found.routes and (full or any(use.as_expected not in (None, use.attempts) for use in found.routes)):
        yield _routes(found, full)
    if len(found.pass_k) > 1:
        yield _pass_k(found, full)
    if found.roles:
        yield _roles(found)
    if found.by_experience:
        yield _experience(found, listed)
    if run.histories:
        yield from run_budget_sections(run, full)
    if run.levels:
        yield level_section(run.levels)
    yield Section(lines=[*_totals(run, full)])


def _without_score(run: Summary, limit: int | None) -> list[Result]:
    """The first of them, and every damaged one."""
    return [each for number, each in enumerate(run.unscored) if each.damage or limit is None or number < limit]


def _attempts(run: Summary, results: Sequence[Result]) -> Iterator[Section]:
    def name(result: Result) -> str:
        return result.attempt.task + f" #{result.attempt.repeat}" * (run.info.options.runs > 1)

    rows: list[list[Cell]] = []
    for result in results:
        attempt, seconds, metrics = result.attempt, result.attempt.seconds, result.metrics
        counts = (UNKNOWN if count is None else str(count) for count in (attempt.steps, attempt.route_switches))
        times = (amount(part, "seconds") for part in (seconds.model, seconds.tools, seconds.harness))
        rows.append([name(result), outcome(result), f"{metrics.sf:.0%}" if metrics else "", *counts, *times])
    if rows:
        yield Section("", ["task", "result"], ["SF", "steps", "switches", *_PARTS], rows, spare=["switches", "harness"])
    yield from (Section(name(result), items=reasons) for result in results if (reasons := _reasons(result)))


def _reasons(result: Result) -> list[str]:
    if result.damage:
        return [f"damaged: {result.damage}"]
    cause = [result.attempt.cause] if result.attempt.cause else []
    if not result.grading or result.attempt.status == "harness_error":
        return cause
    checks = result.grading.scorecard.having("error") or result.grading.scorecard.having("failed")
    return [*cause, *(f"{c.name}: {c.reason}" for c in checks[:_MOST_REASONS]), *_more(checks, _MOST_REASONS)]


def _more(everything: Sequence[object], limit: int | None) -> list[str]:
    return [f"and {len(everything) - limit:,} more"] if limit and len(everything) > limit else []


def _groups(title: str, groups: Sequence[Group]) -> Section:
    suite = groups[0].name.partition("/")[0] + "/"
    cut = len(suite) if all(group.name.startswith(suite) for group in groups) else 0  # To fit in 80 columns.
    rows = [[group.name[cut:], str(group.attempts), *map(estimate, group.metrics.values())] for group in groups]
    headings = ["n", *(measure.label for measure in METRICS.values())]
    return Section(f"By {title}: % with 95% intervals, from n attempts", [title], headings, rows)


def _rates(title: str, rates: Sequence[CheckRate]) -> Section:
    rows = [[each.name, f"{each.rate:.1%}", *map(str, (each.passed, each.failed, each.blocked))] for each in rates]
    return Section(f"Checks by {title.removeprefix('check ')}", [title], ["rate", "passed", "failed", "blocked"], rows)


def _failing(found: Analysis, limit: int | None) -> Section:
    rows = [
        [
            f"{each.checkpoint}: {each.check}",
            shortened(", ".join(each.families), 100),
            f"{each.failed} of {each.graded}",
        ]
        for each in found.failing_checks[:limit]
    ]
    more = _more(found.failing_checks, limit)
    return Section("The checks that fail most", ["check", "families"], ["failed"], rows, lines=more)


def _half_done(found: Analysis, limit: int | None) -> Section:
    worst = sorted(found.half_done, key=lambda each: each.asc - each.sf)[:limit]
    rows = [[f"{each.task} #{each.repeat}", f"{each.sf:.0%}", f"{each.asc:.0%}"] for each in worst]
    title = f"Half done and unusable: SF of {HALF_DONE_SF:.0%} or more, ASC of {HALF_DONE_ASC:.0%} or less"
    return Section(title, ["attempt"], ["SF", "ASC"], rows, lines=_more(found.half_done, limit))


def _routes(found: Analysis, full: bool) -> Section:
    rows = [
        [
            use.family,
            ", ".join(use.expected) or "any",
            ", ".join(f"{route} {count / sum(use.actions.values()):.0%}" for route, count in use.actions.items()),
            "" if use.as_expected is None else f"{use.as_expected} of {use.attempts}",
        ]
        for use in found.routes
        if full or use.as_expected not in (None, use.attempts)
    ]
    title = "Routes" if full else "Where another route was taken than the one expected"
    return Section(title, ["family", "expected", "actions"], ["as expected"], rows)


def _pass_k(found: Analysis, full: bool) -> Section:
    shown = [each for each in found.pass_k if full or each.k in (1, 2, 3, 5, 10, 20, 50, len(found.pass_k))]
    rows = [[str(each.k), str(each.tasks), f"{each.pass_at_k:.1%}", f"{each.pass_all_k:.1%}"] for each in shown]
    title = "In k attempts: some succeed (pass@k), all succeed (pass^k)"
    return Section(title, [], ["k", "tasks", "pass@k", "pass^k"], rows)


def _roles(found: Analysis) -> Section:
    rows = [
        [use.role, shortened(use.model, 60), *(amount(use.means[name], unit) for name, (_, unit) in BY_ROLE.items())]
        for use in found.roles
    ]
    headings = [label for label, _ in BY_ROLE.values()]
    return Section("Each model's part in an attempt", ["role", "model"], headings, rows, spare=["cached"])


def _experience(found: Analysis, listed: bool) -> Section:
    together = [each for each in found.by_experience if each.task == ALL]
    rows = [
        [
            each.task,
            each.experience,
            str(each.attempts),
            *(amount(each.means[name], MEASURES[name].unit) for name in BY_EXPERIENCE),
        ]
        for each in (found.by_experience if listed or not together else together)
    ]
    headings = ["n", *(MEASURES[name].label.removeprefix("total ").removeprefix("model ") for name in BY_EXPERIENCE)]
    note = "Attempts that share skills are not independent, so a task's repeats count as one sample in the intervals."
    return Section("First and later attempts", ["task", "attempt"], headings, rows, lines=[note], spare=["SF", "steps"])


def _totals(run: Summary, full: bool) -> Iterator[str]:
    found, passed = run.analysis, sum(each.metrics.sr == 1 for each in run.scored)
    times = [result.attempt.seconds.total for result in run.results]
    taken = "" if None in times else f", in {amount(sum(filter(None, times)), 'seconds')} of attempts"
    yield f"{passed} of {len(run.scored)} passed{taken}."
    yield metrics_line(run.metrics(), run.labels)
    if len(run.scored) > (0 if full else 1):
        ends = {name.upper(): figure.interval for name, figure in found.overall.metrics.items()}
        spans = "  ".join(f"{name} {100 * low:.0f}–{high:.0%}" for name, (low, high) in ends.items())
        yield f"{spans}  (95%, for these tasks)"
        yield from _effort(found)
    if run.unscored:
        yield (
            f"{len(run.unscored)} more got no score, through no fault of the agent's. "
            "`run --resume` repeats a harness error, and `regrade` mends a grader's."
        )
        yield f"At worst: {metrics_line(run.metrics(WORST))}"
        yield f"At best:  {metrics_line(run.metrics(BEST))}"
    yield from notices.overwhelmed(run)
    if run.abandoned:
        yield f"{notices.abandoned(run.abandoned)}. The figures leave out what is in {run.folder.path / 'abandoned'}."
    if run.missing:
        limit = None if full else _MOST_REASONS
        named = " ".join([", ".join(run.missing[:limit]), *_more(run.missing, limit)])
        yield f"Nothing was handed in for {counted(len(run.missing), 'task')}, scored as 0: {named}."
    if run.outstanding:
        yield f"{counted(run.outstanding, 'attempt has', 'attempts have')} not been made: `run --resume` makes them."
    agent = f"{run.info.agent_name} {run.switches}".rstrip()
    if version := run.info.agent_version and run.info.agent_version.brief():
        agent += f" ({version})"
    yield f"Agent {agent}, seed {run.seed}. The record is in {run.folder.path}"


def _effort(found: Analysis) -> Iterator[str]:
    def mean(name: str) -> str:
        return amount(found.effort[name].mean, EFFORT[name].unit)

    def among(name: str) -> str:
        known, attempts = found.effort[name].known, found.overall.attempts
        return f" (known for {known} of {attempts})" * (known < attempts)

    split = ", ".join(f"{part} {mean(name)}" for part, name in _PARTS.items()) + among("model_seconds")
    if found.effort["seconds"].known:
        yield f"An attempt takes {mean('seconds')}" + (f": {split}." if found.effort["model_seconds"].known else ".")
    if found.effort["wait_seconds"].mean:
        yield f"Of the harness's time, {mean('wait_seconds')} is waiting for the provider."
    words = {"steps": " steps", "route_switches": " route switches", "tokens": " tokens", "cost_usd": ""}
    if spent := [mean(name) + word + among(name) for name, word in words.items() if found.effort[name].known]:
        yield f"It uses {', '.join(spent)}."
    if routed := [use for use in found.routes if use.as_expected is not None]:
        kept, attempts = sum(use.as_expected or 0 for use in routed), sum(use.attempts for use in routed)
        yield f"{kept} of {attempts} kept to the expected routes."
