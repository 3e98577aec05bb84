"""The command line: one short module a command, each with a function `command`, loaded only when it is used."""

import gc
import os
import sys
from importlib import import_module

from deskwork.errors import BadInput, HarnessError
from deskwork.version import __version__

COMMANDS = (
    *("run", "open", "act", "say", "usage", "finish", "mcp"),
    *("report", "compare", "regrade", "serve", "grade", "inspect"),
    *("score", "export"),
    *("tasks", "verify", "new", "image", "doctor", "clean"),
)
_NO_USUAL_BOX = ("--help", "--ray", "--docker-host", "--runtime", "--image", "--screen", "--routes")


def main() -> int:
    try:
        return _dispatch(sys.argv[1:])
    except BadInput as error:
        return _fail(error, 2)
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (HarnessError, OSError) as error:
        return _fail(error, 1)
    except KeyboardInterrupt:
        return _fail("interrupted", 1)


def _dispatch(words: list[str]) -> int:
    # An agent pays for these at every step, so they go around the argument parser, which is slow to import.
    if words == ["--version"]:
        print(f"deskwork {__version__}")
        return 0
    if words and words[0] in ("act", "say", "usage"):
        return int(import_module(f"deskwork.cli.{words[0]}").command(words[1:]))
    from deskwork import heap

    heap.share_among_threads()
    gc.disable()  # Until the command has been imported, which makes no garbage.
    try:
        if words[:1] == ["run"] and not any(word.startswith(_NO_USUAL_BOX) for word in words):
            from deskwork.box.head_start import spare_box

            with spare_box():
                return _parse_and_run(words)
        return _parse_and_run(words)
    finally:
        gc.freeze()  # Or Python spends a tenth of a second on collecting what its exit frees anyway.


def _parse_and_run(words: list[str]) -> int:
    from deskwork.cli.parser import parse_and_run

    return parse_and_run(words, COMMANDS)


def _fail(cause: object, status: int) -> int:
    from deskwork import masking

    print("deskwork:", *masking.known().mask(str(cause)).split(), file=sys.stderr)
    return status
