"""An agent that is a Python function. It runs in a process of its own, so that a hang or crash can be ended."""

import importlib
import inspect
import os
import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from typing import Any

from deskwork.client import AttemptOver, Desk
from deskwork.errors import BadInput


def command_line(target: str) -> list[str]:
    """The command that runs `module:name`. With the further word `check`, it only loads the function."""
    module, _, name = target.rpartition(":")
    if not module or not name:
        raise BadInput("name a Python agent as python:module:function")
    return [sys.executable, "-P", "-m", __name__, os.getcwd(), module, name]


def _load(folder: str, module: str, name: str) -> Callable[[str, Desk], Any]:
    sys.path.insert(0, folder)
    function: Callable[[str, Desk], Any] = getattr(importlib.import_module(module), name)
    try:
        inspect.signature(function).bind("prompt", "desk")
    except TypeError:
        sys.exit(f"{name} must be a function of two arguments, the prompt and a deskwork.Desk")
    return function


def _main(folder: str, module: str, name: str, check: str = "") -> None:
    with redirect_stdout(sys.stderr), suppress(AttemptOver):  # What the function prints is its log, not its answer.
        function = _load(folder, module, name)
        if not check:
            desk = Desk.connect()
            answer = function(os.environ["DESKWORK_PROMPT"], desk)
            if inspect.iscoroutine(answer):
                import asyncio

                answer = asyncio.run(answer)
            if not (finished := desk.finish("" if answer is None else str(answer))).ok:
                sys.exit(f"its answer was refused: {finished.text}")


if __name__ == "__main__":
    _main(*sys.argv[1:])
