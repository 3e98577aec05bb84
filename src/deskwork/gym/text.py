"""A space for any text, which vector environments can share between processes."""

import ctypes
import multiprocessing
from collections.abc import Sequence
from typing import Any

import gymnasium
from gymnasium.vector import utils

_SHARED_BYTES = 4 << 20
"""For one text of one environment. A longer one is cut."""
_SIZE_BYTES = 4


class AnyText(gymnasium.spaces.Text):
    """Gymnasium's own holds only the characters that it is given a list of. Samples are short and plain."""

    def __init__(self) -> None:
        super().__init__(max_length=64, min_length=0)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)

    @property
    def is_np_flattenable(self) -> bool:
        return False


class _SharedTexts(Sequence[str]):
    """Each environment's text as it is now. A vector environment reads its memory once, and hands out deep copies."""

    def __init__(self, buffers: Sequence[Any]) -> None:
        self._buffers = buffers

    def __len__(self) -> int:
        return len(self._buffers)

    def __getitem__(self, index: Any) -> Any:
        return self.__deepcopy__({})[index]

    def __deepcopy__(self, memo: object) -> tuple[str, ...]:
        sizes = [int.from_bytes(each[:_SIZE_BYTES]) for each in self._buffers]
        contents = (each[_SIZE_BYTES : _SIZE_BYTES + size] for each, size in zip(self._buffers, sizes, strict=True))
        return tuple(each.decode(errors="ignore") for each in contents)


def _create(space: AnyText, n: int = 1, ctx: Any = multiprocessing) -> Any:
    return [ctx.RawArray(ctypes.c_char, _SIZE_BYTES + _SHARED_BYTES) for _ in range(n)]


def _read(space: AnyText, shared_memory: Sequence[Any], n: int = 1) -> Any:
    return _SharedTexts(shared_memory)


def _write(space: AnyText, index: int, value: str, shared_memory: Sequence[Any]) -> None:
    content = value.encode(errors="replace")[:_SHARED_BYTES]
    shared_memory[index][: _SIZE_BYTES + len(content)] = len(content).to_bytes(_SIZE_BYTES) + content


utils.create_shared_memory.register(AnyText, _create)
utils.read_from_shared_memory.register(AnyText, _read)
utils.write_to_shared_memory.register(AnyText, _write)
