"""An attempt's outcome, and a scorecard, for a person at a terminal."""

from rich.text import Text

from deskwork.reports.text.console import console, plain
from deskwork.runs.store.folder import Result
from deskwork.scoring.metrics import Metrics
from deskwork.scoring.scorecard import Scorecard

_STYLES = {"passed": "green", "failed": "red", "blocked": "red", "error": "yellow", "skipped": "dim"}


def outcome(result: Result) -> Text:
    """`passed`, `failed` or `no score`, and how the attempt ended if it did not simply finish."""
    metrics, status = result.metrics, "damaged" if result.damage else result.attempt.status
    word = "no score" if metrics is None else "passed" if metrics.sr else "failed"
    return Text(word if status == "finished" else f"{word} ({status.replace('_', ' ')})", _STYLES.get(word, "yellow"))


def metrics_line(metrics: Metrics | None, labels: list[str] | None = None) -> str:
    figures = "  ".join(f"{name.upper()} {value:.1%}" for name, value in metrics) if metrics else "no score"
    return f"{figures}  ({', '.join(labels)})" if labels else figures


def print_scorecard(card: Scorecard) -> None:
    out = console()
    for point in card.checkpoints:
        out.print(plain(point.name), style="bold")
        for check in point.checks:
            verdict = Text(f"  {check.verdict:8}", _STYLES[check.verdict])
            out.print(Text.assemble(verdict, plain(f"{check.name}: {check.reason}")), soft_wrap=True)
