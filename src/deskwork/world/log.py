"""An attempt's log. Every application's state follows from its starting data and this, so it is the evidence."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import Field

from deskwork.scoring.record import Record

EVENT, USER = "event", "user"
"""In place of an application's host."""
OPENED = "opened"
"""The kind of activity that only looks."""


class Activity(Record):
    """One line of `episode.jsonl`: something that the agent did in an application, a question, or an event."""

    step: int = 0
    """The steps that had been begun."""
    app: str
    kind: str
    """Such as `sent` or `ordered`. For an event, its name."""
    summary: str = ""
    """A line for the report. Empty for what is not worth one."""
    data: dict[str, Any] = Field(default_factory=dict)


Log = Sequence[Activity]


class Upload(NamedTuple):
    """A file that the agent gave to an application. An activity lists them as `files`."""

    name: str
    blob: str
    """Its SHA-256: a key of `Evidence.blobs`, and for an office file of `Evidence.attached`."""

    @property
    def is_office_file(self) -> bool:
        return self.name.lower().endswith((".docx", ".odt", ".xlsx", ".ods", ".pptx", ".odp"))


def uploads(log: Log) -> list[Upload]:
    """The files of all these activities, in order."""
    return [Upload(*file) for each in log for file in each.data.get("files", ())]


def activities(log: Log, app: str, kind: str) -> list[Activity]:
    """Those of one kind in one application, in order."""
    return [each for each in log if each.app == app and each.kind == kind]


def fired(log: Log) -> list[str]:
    """The names of the events that have happened, in order."""
    return [each.kind for each in log if each.app == EVENT]
