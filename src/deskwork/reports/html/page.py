"""Put the report's page together. Jinja escapes all text here, and the scripts set it only as `textContent`."""

import base64
import hashlib
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from deskwork.box.engine import Engine
from deskwork.errors import BadInput
from deskwork.reports.analysis.budgets import STEP_BUDGETS, UNTOLD
from deskwork.reports.analysis.comparison import LABELLED
from deskwork.reports.analysis.learning import ALL, BY_EXPERIENCE, BY_ROLE
from deskwork.reports.analysis.measures import EFFORT, MEASURES, METRICS
from deskwork.reports.analysis.summary import Summary
from deskwork.reports.html import attachments
from deskwork.reports.html.attempts import Entry, details, entries
from deskwork.reports.html.drawings import Studio
from deskwork.reports.html.plots import budget_plots, cost_plots, level_plot
from deskwork.reports.text import notices
from deskwork.reports.text.budget_sections import budget_notes
from deskwork.reports.text.comparison_sections import mishaps
from deskwork.reports.text.console import plain
from deskwork.reports.text.formats import amount, counted, signed
from deskwork.reports.text.level_sections import against_par, reach_words
from deskwork.scoring.metrics import BEST, WORST

_STATIC = Path(__file__).with_name("static")
_STYLES = ("base.css", "overview.css", "plots.css", "attempt.css")
_SCRIPTS = (
    *("dom.js", "address.js", "attachments.js", "tables.js", "list.js"),
    *("deliverable.js", "progress.js", "checks.js", "steps.js", "attempt.js", "main.js"),
)


def write(
    path: Path, template: str, runs: Sequence[tuple[str, Summary]], values: Mapping[str, object], engine: Engine | None
) -> None:
    """What is missing from the report is said in it, and on standard error."""
    partial = _begin(path)
    try:
        with tempfile.TemporaryDirectory(prefix="deskwork-") as scratch:
            with Studio(engine, Path(scratch)) as studio:
                listed = entries(runs, studio)
            store = attachments.store_for(path, listed)
            for entry in listed:
                store.add_details(entry.number, details(entry, store))
        notes = list(studio.notes)
        common = {"runs": runs, "entries": listed, "store": store, "notes": notes, "checks": _failed_checks(listed)}
        page = _environment().get_template(template).stream({**values, **common, **_code(store)})
        page.dump(str(partial), "utf-8", "replace")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    if store.folder:
        notes.append(f"The report's pictures and steps are in {store.folder}: keep the two together.")
    for note in notes:
        print(plain(note), file=sys.stderr)


def _begin(path: Path) -> Path:
    """The file to write to until the page is whole. It is made now, since drawing may take minutes."""
    if path.exists() and not path.is_file():
        raise BadInput(f"--html takes the name of a file, and {path} is not one")
    partial = path.with_name(f".{path.name}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.touch()
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}") from None
    return partial


def _failed_checks(listed: Sequence[Entry]) -> dict[tuple[str, str], int]:
    """A number for each check that failed somewhere, by which the list is filtered."""
    return {key: number for number, key in enumerate(sorted({key for entry in listed for key in entry.failed}))}


def _code(store: attachments.Store) -> dict[str, str]:
    """The page's style and script, and a policy that allows these two and no address on any network."""
    style, script = ("\n".join((_STATIC / n).read_text("utf-8") for n in names) for names in (_STYLES, _SCRIPTS))
    script = f'"use strict";\n{script}'
    beside = " 'self' file:" if store.folder else ""
    policy = (
        f"default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:{beside}; "
        f"style-src {_digest(style)}; script-src {_digest(script)}{beside}"
    )
    return {"style": style, "script": script, "policy": policy}


def _digest(code: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()}'"


def _along(value: float, low: float = 0, high: float = 1) -> str:
    """How far along a chart's axis a value lies."""
    return f"{min(1, max(0, (value - low) / (high - low or 1))):.2%}"


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__.rpartition(".")[0]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"amount": amount, "signed": signed, "counted": counted, "along": _along}
    environment.globals |= {"METRICS": METRICS, "EFFORT": EFFORT, "MEASURES": MEASURES, "BEST": BEST, "WORST": WORST}
    environment.globals |= {"ALL": ALL, "BY_ROLE": BY_ROLE, "BY_EXPERIENCE": BY_EXPERIENCE}
    environment.globals |= {"notices": notices, "mishaps": mishaps, "LABELLED": LABELLED}
    environment.globals |= {"UNTOLD": UNTOLD, "STEP_BUDGETS": STEP_BUDGETS, "budget_notes": budget_notes}
    environment.globals |= {"budget_plots": budget_plots, "cost_plots": cost_plots, "level_plot": level_plot}
    environment.globals |= {"reach_words": reach_words, "against_par": against_par}
    return environment
