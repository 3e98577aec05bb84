"""The HTML report: one file that opens offline, with a folder beside it if the runs are large."""

from collections.abc import Sequence
from pathlib import Path

from deskwork.box.engine import Engine
from deskwork.reports.analysis.comparison import Comparison
from deskwork.reports.analysis.leaderboard import leaderboard
from deskwork.reports.analysis.summary import Summary


def write_report(summaries: Sequence[Summary], path: Path, engine: Engine | None = None) -> None:
    """Report on one run, or rank several. Without `engine`, one is looked for if a deliverable has to be drawn."""
    from deskwork.reports.html import page

    agents = [summary.info.agent_name for summary in summaries]
    names = agents if len(set(agents)) == len(agents) else [str(summary.folder.path) for summary in summaries]
    contests = leaderboard(summaries) if summaries[1:] else []
    page.write(path, "runs.html", list(zip(names, summaries, strict=True)), {"contests": contests}, engine)


def write_comparison(
    before: Summary, after: Summary, comparison: Comparison, path: Path, engine: Engine | None = None
) -> None:
    from deskwork.reports.html import page

    page.write(path, "comparison.html", [("before", before), ("after", after)], {"comparison": comparison}, engine)
