"""deskwork: a benchmark for computer-use agents.

`run` makes a run and `load` opens one. `Desk` is what an agent acts through. docs/python.md describes them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from deskwork.client import AttemptOver, Desk, Result
from deskwork.errors import BadInput, HarnessError
from deskwork.version import __version__

__all__ = ["AttemptOver", "BadInput", "Desk", "HarnessError", "Result", "Run", "__version__", "load", "run"]

if TYPE_CHECKING:
    from deskwork.api.running import run
    from deskwork.api.stored import Run, load
else:

    def __getattr__(name: str) -> object:
        """The harness is loaded only when it is asked for, since an agent imports this package for every action."""
        if module := {"run": "running", "load": "stored", "Run": "stored"}.get(name):
            return getattr(import_module(f"deskwork.api.{module}"), name)
        raise AttributeError(f"module 'deskwork' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
