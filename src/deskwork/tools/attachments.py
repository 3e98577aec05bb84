"""What a session asks of the parts that are attached to it during an attempt."""

from contextlib import AbstractContextManager
from typing import Protocol

from deskwork.tools.declaration import Tool


class Relay(Protocol):
    """What records the actions of a client that drives the browser itself, over CDP."""

    def aside(self) -> AbstractContextManager[None]:
        """Within, it records nothing, so that a tool can run."""

    def close(self) -> None:
        """Record the last action."""


class Autosave(Protocol):
    """What keeps the deliverable safe. None of its methods raises."""

    def before_action(self, tool: Tool, arguments: object) -> None: ...

    def after_action(self) -> None: ...

    def after_reply(self) -> None:
        """The action has been recorded, and the agent is about to hear of it."""

    def take_news(self) -> str:
        """What the agent has yet to be told."""


class Workplace(Protocol):
    """A project's user and notifications."""

    def ask(self, question: str) -> str: ...

    def take_news(self) -> str:
        """What the agent has yet to be told."""
