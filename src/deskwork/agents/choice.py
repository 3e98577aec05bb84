"""From the value of `--agent` to an agent."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from deskwork import masking
from deskwork.agents.agent import Agent
from deskwork.agents.baselines import Idle, Reference
from deskwork.agents.model.settings import ModelOptions
from deskwork.errors import BadInput

if TYPE_CHECKING:
    from deskwork.agents.sandbox.confinement import Confinement


def choose(
    name: str,
    template: Path | None = None,
    options: ModelOptions | None = None,
    confine: "Callable[[], Confinement] | None" = None,
) -> Agent:
    """The agent that `--agent` names. `confine` is called only for one that is a program on this machine."""
    masking.learn(name)
    kind, _, rest = name.partition(":")
    if template and not template.is_dir():
        raise BadInput(f"--agent-template {template} is not a folder")
    if is_named(name):
        from deskwork.agents.named.agent import NamedAgent

        return NamedAgent(name, template, options or ModelOptions(), confine)
    if is_outside(name):
        from deskwork.agents.adapters.command import Command

        return (Command.parse if kind == "cmd" else Command.function)(rest, template, confine)
    if name not in ("reference", "idle") and not is_model(name):
        raise BadInput(
            f"there is no agent {name!r}: "
            "use reference, idle, claude-code, codex, model:PROVIDER:NAME, cmd:COMMAND LINE or python:module:function"
        )
    if template:
        raise BadInput("--agent-template goes with a cmd: or python: agent")
    if is_model(name):
        from deskwork.agents.model.agent import ModelAgent

        return ModelAgent(name, options or ModelOptions())
    return Reference() if name == "reference" else Idle()


def is_outside(name: str) -> bool:
    """Whether the agent is a program of its own on this machine."""
    return name.startswith(("cmd:", "python:")) or is_named(name)


def is_named(name: str) -> bool:
    """Whether it is a vendor's program that deskwork knows how to run."""
    return name.partition(":")[0] in ("claude-code", "codex")


def is_function(name: str) -> bool:
    """Whether it is a function that was given to `deskwork.run`."""
    return name.startswith("function:")


def is_model(name: str) -> bool:
    return name.startswith("model:")
