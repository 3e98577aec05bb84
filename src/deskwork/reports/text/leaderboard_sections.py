"""The leaderboard: a table for each contest."""

from collections.abc import Iterator, Sequence

from deskwork.reports.analysis.leaderboard import Contest, Standing
from deskwork.reports.analysis.measures import EFFORT, METRICS
from deskwork.reports.text import notices
from deskwork.reports.text.formats import amount, counted, estimate, shortened
from deskwork.reports.text.layout import Section

_SPENT = {"steps": "steps", "seconds": "time", "cost_usd": "cost"}


def leaderboard_sections(contests: Sequence[Contest]) -> Iterator[Section]:
    yield from map(_contest, contests)
    apart = ["Runs in different tables did different work, and are ranked apart."] * (len(contests) > 1)
    yield Section(
        lines=[
            "Metrics are in %. Brackets hold the 95% interval for these tasks.",
            *apart,
            "A rank is no proof of a difference: `deskwork compare` tests two runs.",
        ]
    )


def _contest(contest: Contest) -> Section:
    others = [name for name in METRICS if name != contest.primary]
    spent = [name for name in _SPENT if any(each.effort[name].known for each in contest.standings)]

    def row(each: Standing) -> list[str]:
        found = each.overall.metrics
        return [
            str(each.rank or "–"),
            " ".join(filter(None, [shortened(each.agent, 60), each.switches, f"({each.folder})"])),
            estimate(found[contest.primary], 1) if found else "no score",
            *(f"{100 * found[name].value:.1f}" if found else "" for name in others),
            *(amount(each.effort[name].mean, EFFORT[name].unit) for name in spent),
        ]

    suites = ", ".join(sorted({task.partition("/")[0] for task in contest.tasks}))
    return Section(
        ", ".join([f"{suites}: {counted(len(contest.tasks), 'task')}", *contest.labels]),
        ["#", "agent (run)"],
        [*(METRICS[name].label for name in (contest.primary, *others)), *(_SPENT[name] for name in spent)],
        [row(each) for each in contest.standings],
        lines=[*_gaps(contest), *(f"Warning: {warning}" for warning in contest.warnings)],
    )


def _gaps(contest: Contest) -> Iterator[str]:
    for each in contest.standings:
        if each.unscored or each.outstanding:
            yield f"{each.folder} has no rank. Attempts with no score: {each.unscored}. Not made: {each.outstanding}."
        if each.abandoned:
            yield f"In {each.folder}, {notices.abandoned(each.abandoned)}."
        if each.agent_errors:
            yield f"In {each.folder}, {counted(each.agent_errors, 'attempt')} ended in an agent error."
