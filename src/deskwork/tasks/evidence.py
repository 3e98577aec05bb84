"""All that grading may see."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol
from urllib.parse import urljoin

from pydantic import Field

from deskwork.scoring.record import Record
from deskwork.scoring.rubric import Unmet
from deskwork.tasks.site import Request, Response
from deskwork.world.log import Log

if TYPE_CHECKING:
    from deskwork.artifacts import Artifact


class Visit(Record):
    """One response that was served to the box: a page, a frame, a picture or a script's request."""

    url: str
    method: str = "GET"
    status: int = 200
    content_type: str = ""
    referrer: str = ""
    location: str = ""
    """Where a redirect points."""
    form: dict[str, str] = Field(default_factory=dict)
    body: str = ""
    """The SHA-256 of what was served, a key of `Evidence.blobs`. Empty if that is unknown."""
    step: int | None = None
    """The steps that had been begun. None for work made elsewhere, and in a run of format 1."""

    @property
    def path(self) -> str:
        return Request(self.url).path

    @property
    def query(self) -> dict[str, str]:
        """The fields in its address, where a form that is sent with GET puts them."""
        return Request(self.url).query

    @classmethod
    def of(cls, request: Request, response: Response, body: str) -> "Visit":
        return cls(
            url=request.url,
            method=request.method,
            status=response.status,
            content_type=response.content_type,
            referrer=request.headers.get("referer", ""),
            location=_joined(request.url, response.headers.get("location", "")),
            form=request.form,
            body=body,
        )


def _joined(url: str, location: str) -> str:
    try:
        return location and urljoin(url, location)
    except ValueError:  # A real site may send anything.
        return location


class Probes(Mapping[str, str]):
    """Each probe's output. To ask for one that could not look fails the running check, with the reason."""

    def __init__(self, outputs: Mapping[str, str], unanswered: Mapping[str, str]) -> None:
        self._outputs, self._unanswered = outputs, unanswered

    def __getitem__(self, name: str) -> str:
        if name in self._unanswered:
            raise Unmet(f"the probe “{name}” could not look: {self._unanswered[name]}")
        return self._outputs[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._outputs)

    def __len__(self) -> int:
        return len(self._outputs)


class Meaning(Protocol):
    """What checks may ask the local judge."""

    def contradicts(self, fact: str, statement: str, least: float = ..., /) -> bool: ...

    def entails(self, text: str, claim: str) -> bool: ...

    def is_name(self, word: str) -> bool: ...


@dataclass(frozen=True)
class Evidence:
    answer: str = ""
    probes: Mapping[str, str] = field(default_factory=dict)
    """The output of each of the task's probes."""
    visits: Sequence[Visit] | None = ()
    """In order. None for work made elsewhere that came with no history."""
    artifact: "Artifact | None" = None
    """What a person sees in the deliverable."""
    unreadable: str = ""
    """Why there is no artifact: the file is missing, empty, encrypted and so on."""
    original: "Artifact | None" = None
    """What a person saw in the deliverable before the agent started."""
    blobs: Mapping[str, bytes] = field(default_factory=dict)
    """By SHA-256: the bodies of visits, and the pictures in both artifacts."""
    log: Log = ()
    """A project's episode. Each application tells its state from it, as in `mail.sent(evidence.log)`."""
    attached: Mapping[str, "Artifact | str"] = field(default_factory=dict)
    """By SHA-256, what a person sees in each office file that was given to an application, or why it is unreadable."""
    meaning: Meaning | None = None
    """The local judge, with the verdicts that it has given on this attempt. Without it, each is given anew."""
