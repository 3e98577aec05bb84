"""Naming the options of a list so that each can be told from the others, and finding the one that is meant."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .. import Refusal
from ..outline import quoted

_LISTED = 100


class Option(NamedTuple):
    label: str
    group: str = ""
    value: str | None = None
    disabled: bool = False
    selected: bool = False


def names(options: Sequence[Option]) -> list[str]:
    """Their labels. One that is repeated gets its group, as in `Kent > Ash`, or else a number, as in `Ash #2`."""
    labels = Counter(_tidy(each.label) for each in options)
    grouped = [_in_group(each) if labels[_tidy(each.label)] > 1 else _tidy(each.label) for each in options]
    totals, met, found = Counter(grouped), Counter[str](), []
    for name in grouped:
        met[name] += 1
        found.append(f"{name} #{met[name]}" if totals[name] > 1 or labels[name] > 1 else name)
    return found


def index(id: str, options: Sequence[Option], wanted: str) -> int:
    """The place of the option with this label, name or value. Case counts for as long as it finds one."""
    told_apart = names(options)
    spellings: list[Sequence[str | None]] = [[each.label for each in options], told_apart]
    spellings += [[each.value for each in options], [_in_group(each) for each in options]]
    for fold in (_tidy, _folded):
        for spelling in spellings:
            found = [at for at, text in enumerate(spelling) if text is not None and fold(text) == fold(wanted)]
            usable = [at for at in found if not options[at].disabled]
            # A list may repeat its commonest options at the top, and then either will do.
            meanings = {(options[at].group, at if options[at].value is None else options[at].value) for at in usable}
            if len(meanings) == 1:
                return usable[0]
            if usable:
                choice = " or ".join(quoted(told_apart[at]) for at in usable[:_LISTED])
                raise Refusal(f"element {id} has {len(usable)} options called {quoted(wanted)}: ask for {choice}")
            if found:
                raise Refusal(f"the option {quoted(wanted)} of element {id} is disabled: {_offer(options, wanted)}")
    raise Missing(f"element {id} has no option {quoted(wanted)}: {_offer(options, wanted)}")


class Missing(Refusal):
    """No option is called so."""


def _offer(options: Sequence[Option], wanted: str) -> str:
    usable = [name for name, each in zip(names(options), options, strict=True) if not each.disabled]
    if len(usable) > _LISTED:
        usable.sort(key=lambda name: _folded(wanted) not in _folded(name))
    more = f" and {len(usable) - _LISTED} more" if len(usable) > _LISTED else ""
    return f"it has {', '.join(map(quoted, usable[:_LISTED])) or 'none'}{more}"


def _in_group(option: Option) -> str:
    return _tidy(f"{option.group} > {option.label}" if option.group else option.label)


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _folded(text: str) -> str:
    return _tidy(text).casefold()
