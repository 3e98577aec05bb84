"""Figures in words and digits, alike in every report."""

from deskwork.reports.analysis.measures import Unit
from deskwork.reports.analysis.run_figures import Estimate

UNKNOWN = "?"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def amount(value: float | None, unit: Unit) -> str:
    if value is None:
        return UNKNOWN
    if unit == "fraction":
        return f"{value:.1%}"
    if unit == "dollars":
        return f"${value:,.{4 if 0 < value < 0.1 else 2}f}"
    if unit in ("count", "levels"):
        return f"{value:,.{0 if value >= 100 else 1}f}"
    return f"{value:,.{0 if value >= 1000 else 1}f} s"


def signed(change: float, unit: Unit) -> str:
    """A change, in points if it is a fraction's. It keeps its sign however small it is, since 0 means unclear."""
    size = abs(change) * (100 if unit == "fraction" else 1)
    if size < 1e-10:
        return "0"
    places = 0 if size >= 1000 else {"dollars": 4 if size < 0.1 else 2, "seconds": 2 if size < 1 else 1}.get(unit, 1)
    return f"{'+' if change > 0 else '-'}{size:,.{places}f}"


def estimate(figure: Estimate, places: int = 0) -> str:
    value, low, high = (f"{100 * each:.{places}f}" for each in (figure.value, *figure.interval))
    return f"{value} ({low}–{high})"


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
