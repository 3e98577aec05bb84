"""Flaws in the real file, which is read again. They show that the reader sees what the flaws in the model assume."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from deskwork.artifacts import Artifact, Picture
from deskwork.verify.case import Case, OfficeFile
from deskwork.verify.files import Editor, edit
from deskwork.verify.flaws import hiding, text
from deskwork.verify.flaws.model import without
from deskwork.verify.records import Trial

_FLAWS: dict[str, tuple[Callable[[Editor], None], Callable[[Artifact], Artifact]]] = {
    "every number changed": (
        lambda file: file.reword(text.other_digits),
        partial(text.reworded_throughout, change=text.other_digits),
    ),
    "every word changed": (
        lambda file: file.reword(text.other_words),
        partial(text.reworded_throughout, change=text.other_words),
    ),
    "all text made white": (lambda file: file.whiten(), hiding.whitened),
    "all text made tiny": (lambda file: file.shrink(hiding.TINY_PT), hiding.shrunk),
    "every picture deleted": (lambda file: file.delete_pictures(), partial(without, kind=Picture)),
}
"""Each as it is made in the file, and in the model."""


def spoil_file(case: Case, file: OfficeFile) -> Iterator[Trial]:
    """A flaw must fail a check if its twin in the model does. If that fails none, the task does not care."""
    noticed = False
    for name, (in_file, in_model) in _FLAWS.items():
        twin = replace(case.right, artifact=case.right.artifact and in_model(case.right.artifact))
        if case.passes(twin, f"the flaw “{name}”", case.passing) == case.passing:
            yield Trial(name=name, left_out="no check is about that")
            continue
        noticed = True
        passed = case.passes(case.handing_in(edit(file, in_file), name), f"the file with {name}", case.passing)
        if passed == case.passing:
            case.fault("fooled", None, f"no check fails the real file with {name}")
        yield Trial(name=name, changed=tuple(check.name for check in case.passing if check not in passed))
    if case.passing and not noticed:
        case.fault("fooled", None, "no check fails the real file, whatever is done to its text and pictures")
