"""Records on disk: written whole or not at all, and read with a clear word when they are damaged."""

import errno
import json
import os
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from deskwork.errors import BadInput
from deskwork.scoring.record import Record

R = TypeVar("R", bound=Record)


def write(path: Path, content: Record | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content if isinstance(content, bytes) else content.model_dump_json(indent=1).encode())
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from None
    partial.replace(path)


def is_full(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def decode(content: bytes, source: object) -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise BadInput(f"{source} is not Unicode text: save it as UTF-8") from None


def read_bytes(path: Path) -> bytes:
    """A text file as UTF-8, however an editor has saved it."""
    try:
        return decode(path.read_bytes(), path).encode()
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}") from None


def read(path: Path, kind: type[R]) -> R:
    return parse(read_bytes(path), kind, path)


def parse(text: bytes, kind: type[R], source: Path) -> R:
    try:
        return kind.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        raise BadInput(f"{source} is damaged: {'.'.join(map(str, first['loc']))} {first['msg']}") from None
