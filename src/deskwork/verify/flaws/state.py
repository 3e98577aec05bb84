"""Flaws in what a project's reference has done in its applications, and in the files that it has sent."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace
from itertools import chain, zip_longest
from typing import Any

from deskwork.checks.base import quote
from deskwork.verify.case import Case
from deskwork.verify.flaws.model import Flaw
from deskwork.verify.flaws.text import other_digits, other_words
from deskwork.world.log import EVENT, OPENED, USER, Activity, uploads

_JUNK = (
    "Note to self: tidy this up before sending.",
    "This was first confirmed by Zebulon Quarrythorpe, in 1733.",
    "It is either 7 or 9.",
)
_STRANGER = "stranger@elsewhere.example"


def mistakes_made(case: Case) -> Iterator[Flaw]:
    return (Flaw(name, evidence) for name, evidence in case.mistaken.items())


def activities_changed(case: Case) -> Iterator[Flaw]:
    """The last of each kind first, and then the one before."""
    log, places = list(case.right.log), dict[tuple[str, str], list[int]]()
    for at, each in reversed(list(enumerate(log))):
        if each.kind != OPENED and each.app != EVENT:
            places.setdefault((each.app, each.kind), []).append(at)
    for at in (at for at in chain(*zip_longest(*places.values())) if at is not None):
        for what, replacements in _versions(log[at]):
            changed = [*log[:at], *replacements, *log[at + 1 :]]
            yield Flaw(f"{quote(log[at].summary, 60)} {what}", replace(case.right, log=changed))


def in_attachments(case: Case, flaws: Callable[[Case], Iterator[Flaw]]) -> Iterator[Iterator[Flaw]]:
    """For each office file that the reference has sent, these flaws made in it as if it were the deliverable."""

    def made(name: str, blob: str, inner: Case) -> Iterator[Flaw]:
        for flaw in flaws(inner):
            if (changed := flaw.evidence.artifact) and changed is not inner.right.artifact:
                attached = {**case.right.attached, blob: changed}
                yield Flaw(f"in {name}, {flaw.name}", replace(case.right, attached=attached, blobs=flaw.evidence.blobs))

    for blob, name in {each.blob: each.name for each in uploads(case.right.log)}.items():
        if (seen := case.right.attached.get(blob)) and not isinstance(seen, str):
            inner = copy(case)
            inner.right, inner.mistaken = replace(case.right, artifact=seen, original=None, log=()), {}
            vars(inner).pop("tables", None)
            yield made(name, blob, inner)


def _versions(activity: Activity) -> Iterator[tuple[str, list[Activity]]]:
    yield "left out", []
    if activity.app == USER:
        return
    yield "done twice", [activity, activity]
    for what, data in _spoilt(activity.data, ""):
        yield what, [activity.model_copy(update={"data": data})]


def _spoilt(value: Any, name: str) -> Iterator[tuple[str, Any]]:
    """Each version with one part wrong. Keys, dates and times keep their form, as an application would see to."""
    if name == "files":
        yield from [("without its files", [])] if value else ()
    elif name in ("to", "cc"):
        yield f"with a stranger in “{name}”", [*value, _STRANGER]
    elif isinstance(value, dict):
        for key in (key for key in value if key not in ("key", "procedure", "reference", "number")):
            yield from ((what, {**value, key: wrong}) for what, wrong in _spoilt(value[key], key))
    elif isinstance(value, list | tuple):
        for at, item in list(enumerate(value))[:3]:
            yield from ((what, [*value[:at], wrong, *value[at + 1 :]]) for what, wrong in _spoilt(item, name))
    elif isinstance(value, int):
        yield f"with one more in “{name}”", value + 1
    elif isinstance(value, str) and value.replace("-", "").replace(":", "").isdecimal():
        yield f"with another “{name}”", value[:-1] + ("2" if value[-1] == "1" else "1")
    elif isinstance(value, str) and value:
        wrong = [other_digits(value), other_words(value), *(f"{value}\n{junk}" for junk in _JUNK if name == "body")]
        yield from ((f"with {quote(each[-40:])} in “{name}”", each) for each in wrong if each != value)
