"""What every kind of agent is given, and gives back."""

import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from deskwork.tasks.task import Task
from deskwork.tools.session import Session

Experience = Literal["first", "informed", "replayed"]
"""What an attempt had from earlier ones: nothing, something to read, or steps that it replayed."""
EXIT_SECONDS = 60
"""How long an agent may go on after `finish`, to write its logs and report its usage."""


@dataclass(frozen=True)
class Brief:
    task: Task
    session: Session
    folder: Path
    """The attempt's folder, for the agent's logs."""
    skills: Path | None = None
    """The folder that outlasts the attempt, if the run keeps skills."""
    stop: threading.Event = field(default_factory=threading.Event)
    """Set when the user has stopped the run."""

    def wait_for_exit(self, agent: threading.Thread) -> None:
        """After the attempt's end, give the agent's thread its time to end, unless the run is stopped."""
        deadline = time.monotonic() + EXIT_SECONDS
        while agent.is_alive() and time.monotonic() < deadline and not self.stop.is_set():
            agent.join(0.1)


class Outcome(NamedTuple):
    answer: str = ""
    """It counts unless the agent called `finish`."""
    error: str = ""
    """Why the agent failed, if it did."""
    informed: bool | None = None
    """Whether it found a skill for this task. None if only the agent could know."""
    filled_disk: bool = False
    """Whether its own files, which are removed by now, had filled a disk of this machine."""


class Agent(Protocol):
    outside: bool
    """Whether it runs outside deskwork and unconfined, and so might reach the box other than through the tools."""

    def run(self, brief: Brief) -> Outcome:
        """Work until done, or until the session has ended. An exception is a fault of the harness."""


def tool_instructions(prompt: str) -> str:
    """A task's prompt for a model that has the tools and nothing else."""
    return (
        f"{prompt}\n\n"
        "This task is on a Linux computer that your tools operate. When you are done, call the finish tool, with your "
        "answer if the task asks for one."
    )


def instructions(task: Task, *, browser_only: bool = False) -> str:
    """The task's prompt, as an outside agent gets it. One that has only a browser is told of no other tools."""
    if browser_only:
        return (
            f"{task.prompt}\n\n"
            "This task is on a separate Linux computer, the box, and the browser that you are connected to is the "
            "box's. Act only through it. Do not do the work, or look for answers, on the machine where you run. "
            "When you are done, give your answer if the task asks for one."
        )
    return (
        f"{task.prompt}\n\n"
        "This task is on a separate Linux computer, the box. Act only through the box: use the deskwork tools, or "
        "the command `deskwork act TOOL key=value` (`deskwork act` alone lists them). Do not do the work, or look "
        "for answers, on the machine where you run. When you are done, call the finish tool or run "
        "`deskwork finish ANSWER`, with your answer if the task asks for one."
    )
