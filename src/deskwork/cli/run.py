import inspect
from typing import Annotated, Any

from typer import Option

from deskwork.api.options import Flag, flag_of, flags
from deskwork.api.running import AnyAgent, run
from deskwork.cli import options
from deskwork.errors import BadInput, HarnessError
from deskwork.reports.analysis.thresholds import Threshold
from deskwork.runs.store.folder import RunFolder

_AGENT = (
    "reference, idle, claude-code[:MODEL], codex[:MODEL], model:PROVIDER:NAME, 'cmd:COMMAND LINE' or "
    "python:module:function. Two take turns, and are then compared."
)


def command(
    selection: options.Selection,
    agent: Annotated[list[str], Option("--agent", metavar="AGENT", help=_AGENT)],
    json: options.Json = False,
    fail_under: options.FailUnder = None,
    **given: Any,
) -> int:
    """Run an agent on tasks, each attempt in a new box."""
    thresholds = [Threshold.parse(each) for each in fail_under or ()]
    try:
        first, *others = run(selection, list[AnyAgent](agent), **given)
    except KeyboardInterrupt as stop:
        raise HarnessError(str(stop) or "interrupted") from None
    from deskwork.cli import report
    from deskwork.reports.analysis.summary import Summary

    if not others:
        return report.command(first.folder, json, fail_under=fail_under)
    from deskwork.cli import compare

    try:
        status = compare.command(first.folder, others[0].folder, json)
    except BadInput as refusal:  # These runs are alike, so it is the harness that left nothing to compare.
        raise HarnessError(f"{refusal}. `deskwork report {first.folder}` has the causes") from None
    return max(status, report.exit_status([Summary.of(RunFolder(others[0].folder))], thresholds))


def _parameter(name: str, flag: Flag) -> inspect.Parameter:
    """One of `deskwork.run`'s options, for the parser. Its value stays text, which `run` reads and checks."""
    kind = bool if flag.value is None else list[str] | None if flag.repeats else str | None
    annotation = Annotated[kind, Option(flag_of(name), metavar=flag.value, help=flag.help)]  # type: ignore[valid-type]
    default = False if flag.value is None else None
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


_own = list(inspect.signature(command).parameters.values())[:-1]
command.__signature__ = inspect.Signature([*_own, *(_parameter(*each) for each in flags().items())])  # type: ignore[attr-defined]
