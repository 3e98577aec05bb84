import gc
import logging
import re
import signal
from collections.abc import Sequence
from importlib import import_module

import typer

from deskwork.cli import diagnostics
from deskwork.errors import BadInput

_MORE = "`deskwork COMMAND --help` gives a command's options, `-v` diagnostics, and `deskwork --version` the release."


def parse_and_run(words: list[str], commands: Sequence[str]) -> int:
    """Run the command that the words name. It returns its exit status, or None for 0."""
    # SIGTERM gets as orderly an end as Ctrl-C. SIGINT is named since a shell's background job starts out ignoring it.
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, signal.default_int_handler)
    words = diagnostics.without_flag(words)
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(help="Benchmark computer-use agents in a throwaway Linux desktop.", epilog=_MORE)(lambda: None)
    for name in words[:1] if words and words[0] in commands else commands:
        # An answer may begin with a dash.
        settings = {"ignore_unknown_options": name == "finish"}
        command = import_module(f"deskwork.cli.{name}").command
        # Left to itself, the list of commands cuts a first sentence short.
        summary = re.split(r"(?<=\.)\s", command.__doc__ or "")[0]
        app.command(name, context_settings=settings, short_help=summary)(command)
    gc.freeze()
    gc.enable()
    try:
        status = app(words or ["--help"], prog_name="deskwork", standalone_mode=False) or 0
    except typer.TyperException as error:
        raise BadInput(getattr(error, "format_message", error.__str__)()) from None
    except Exception:
        logging.getLogger(__name__).debug("the command failed", exc_info=True)
        raise
    if status == 130:  # How the parser reports Ctrl-C.
        raise KeyboardInterrupt
    return int(status)
