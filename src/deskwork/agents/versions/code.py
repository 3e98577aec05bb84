"""A digest of a function that has no file of its own, such as one in a notebook."""

import dis
import functools
import inspect
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType

from deskwork import masking
from deskwork.agents.versions.files import digest


def code_digest(function: object) -> str:
    """It covers the code, the texts and numbers that it reads, and the functions of its own module that it calls.

    Lists, dictionaries and variables that it assigns are left out, since running it may change them.
    """
    return digest(_parts(function, None, set()))


def _parts(value: object, module: str | None, seen: set[int]) -> Iterator[object]:
    if isinstance(value, str):
        yield masking.known().mask(value)  # A key may be renewed.
    elif isinstance(value, int | float | bytes | None):
        yield value
    elif isinstance(value, frozenset):
        yield sorted(map(repr, value))
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names
        yield from _parts(value.co_consts, module, seen)
    elif isinstance(value, tuple):
        yield from (part for each in value for part in _parts(each, module, seen))
    elif isinstance(value, functools.partial):
        yield from _parts((value.func, value.args, *sorted(value.keywords.items())), module, seen)
    elif isinstance(value, FunctionType):
        if id(value) not in seen and module in (None, value.__module__):
            seen.add(id(value))
            yield from _parts((value.__code__, *_read_by(value)), value.__module__, seen)
    elif module is None and callable(value):  # A method or a callable object, with the texts that its object holds.
        owner, method = (value.__self__, value.__func__) if inspect.ismethod(value) else (value, type(value).__call__)
        texts = tuple(each for each in getattr(owner, "__dict__", {}).values() if isinstance(each, str))
        yield from _parts((method, texts) if isinstance(method, FunctionType) else texts, module, seen)


def _read_by(function: FunctionType) -> Iterator[object]:
    yield function.__defaults__, *(function.__kwdefaults__ or {}).values(), getattr(function, "__wrapped__", None)
    steps = list(_instructions(function.__code__))
    assigned = {each.argval for each in steps if each.opname in ("STORE_GLOBAL", "STORE_DEREF")}
    for name in sorted({each.argval for each in steps if each.opname == "LOAD_GLOBAL"} - assigned):
        yield function.__globals__.get(name)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # It has no value yet.
            yield None if name in assigned else cell.cell_contents


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    yield from (step for each in code.co_consts if isinstance(each, CodeType) for step in _instructions(each))
