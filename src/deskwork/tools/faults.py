"""What an agent sends and what its actions raise, made fit for the record."""

import errno
import json
from typing import Any

from deskwork.box.channel import Refused
from deskwork.box.container import Halt
from deskwork.errors import HarnessError

_DEEPEST = 20
_REFUSED_CHARACTERS = 20_000


def is_outside(error: Exception) -> bool:
    """Whether it is a fault of this machine, which nothing in a box could have caused."""
    return isinstance(error, Halt) or (isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT))


def described(error: Exception) -> str:
    """In one short line."""
    words = str(error) if isinstance(error, HarnessError | Refused) else f"{type(error).__name__}: {error}"
    return writable(" ".join(words.split())[:500])


def writable(text: str) -> str:
    """With the replacement character for each half of a surrogate pair, which JSON can carry and UTF-8 cannot."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def as_answer(text: str) -> str:
    """An answer as it is graded, whichever way it came: writable, and without NULs, which nobody could see."""
    return writable(text).replace("\0", "")


def clipped(text: str) -> str:
    """What a refused action holds is cut short, so that refusals cannot fill the disk."""
    return text if len(text) <= _REFUSED_CHARACTERS else text[:_REFUSED_CHARACTERS] + "…"


def storable(arguments: object, *, whole: bool) -> Any:
    """An action's arguments as JSON that can be read back. Unless `whole`, very long ones become clipped text."""
    text = writable(json.dumps(_shallow(arguments, _DEEPEST), ensure_ascii=False, default=str))
    return json.loads(text, parse_constant=str) if whole or clipped(text) == text else clipped(text)


def _shallow(value: object, depth: int) -> object:
    if isinstance(value, dict):
        return {str(key): _shallow(each, depth - 1) for key, each in value.items()} if depth else "…"
    if isinstance(value, list | tuple):
        return [_shallow(each, depth - 1) for each in value] if depth else "…"
    return "…" if isinstance(value, int) and value.bit_length() > 1000 else value
