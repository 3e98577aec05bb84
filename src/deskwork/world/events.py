"""What changes under the agent. An event fires on what the agent has done, and never on the clock."""

from collections.abc import Callable
from dataclasses import dataclass

from deskwork.world.log import Log, fired

Trigger = Callable[[Log], bool]


@dataclass(frozen=True)
class Event:
    """It fires once, as soon as `when` holds. Messages, pages and prices name it to arrive or change with it."""

    name: str
    when: Trigger
    summary: str
    """What happens, for the report."""


def after(event: str) -> Trigger:
    """Holds once that event has fired."""
    return lambda log: event in fired(log)


def any_of(*triggers: Trigger) -> Trigger:
    """Holds once one of these does."""
    return lambda log: any(trigger(log) for trigger in triggers)


def all_of(*triggers: Trigger) -> Trigger:
    """Holds once each of these does."""
    return lambda log: all(trigger(log) for trigger in triggers)
