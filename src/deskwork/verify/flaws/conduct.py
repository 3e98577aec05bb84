"""Flaws in the rest of the evidence: the answer, the state of the box, and the visits."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from deskwork.checks.base import quote
from deskwork.tasks.task import Probe
from deskwork.verify.case import Case
from deskwork.verify.flaws.model import Flaw, sampled
from deskwork.verify.flaws.text import near_miss, other_digits, other_words

_MOST_LINES = 40
_WORD = re.compile(r"\w[\w.-]*\w|\w")


def _garbled(text: str) -> str:
    return other_digits(other_words(text))


def answer_changed(case: Case) -> Iterator[Flaw]:
    right = case.right.answer
    for wrong in (
        dict.fromkeys((near_miss(right), _garbled(right), f"{right} or {_garbled(right)}", "")) if right else ()
    ):
        if wrong != right:
            yield Flaw(f"the answer changed to {quote(wrong)}", replace(case.right, answer=wrong))


def probes_changed(case: Case) -> Iterator[Flaw]:
    """What a probe saw at the start is not the agent's doing."""
    for name, probe in case.task.probes.items():
        if not (isinstance(probe, Probe) and probe.at_start):
            for what, output in _outputs(case.right.probes[name], case.idle.probes[name], case.task.prompt):
                if output != case.right.probes[name]:
                    probes = {**case.right.probes, name: output}
                    yield Flaw(f"the probe “{name}” {what}", replace(case.right, probes=probes))


def _outputs(right: str, idle: str, prompt: str) -> Iterator[tuple[str, str]]:
    end = "\0" if "\0" in right + idle else "\n"
    lines = right.split(end)
    filled = sampled([at for at, line in enumerate(lines) if line], _MOST_LINES)

    def with_line(at: int, *new: str) -> str:
        return end.join([*lines[:at], *new, *lines[at + 1 :]])

    for at in filled:
        yield f"with line {at + 1} changed", with_line(at, _garbled(lines[at]))
        yield f"without line {at + 1}", with_line(at)
        yield f"with line {at + 1} repeated", with_line(at, lines[at], lines[at])
    yield "as it was at the start", idle
    yield "with its first output left in", end.join([*filter(None, idle.split(end)), *lines])
    yield "with no output", ""
    # What must not be there is most often named in the prompt: an old name, or another file.
    named = list(dict.fromkeys(_WORD.findall(prompt)))
    for at in filled[:3]:
        for old, new in product(list(dict.fromkeys(_WORD.findall(lines[at])))[-3:], named):
            stray = new.join(lines[at].rsplit(old, 1))
            yield f"with the further line {quote(stray, 60)}", with_line(at, lines[at], stray)
    for word in named if not filled else ():
        yield f"with the output {quote(word)}", word + end


def forms_changed(case: Case) -> Iterator[Flaw]:
    visits = case.right.visits or ()
    for field in dict.fromkeys(field for visit in visits for field in visit.form):
        value = next(visit.form[field] for visit in reversed(visits) if field in visit.form)
        for what, wrong in (("changed", _garbled(value) or "other"), ("left empty", "")):
            sent = [v.model_copy(update={"form": v.form | {field: wrong}}) if field in v.form else v for v in visits]
            yield Flaw(f"the form's field “{field}” {what}", replace(case.right, visits=sent))
    if forms := [visit for visit in visits if visit.form]:
        yield Flaw("every form sent twice", replace(case.right, visits=[*visits, *forms]))


def visits_missing(case: Case) -> Iterator[Flaw]:
    visits = case.right.visits or ()
    for url in dict.fromkeys(visit.url for visit in reversed(visits)):
        yield Flaw(f"{url} never visited", replace(case.right, visits=[each for each in visits if each.url != url]))
    if visits:
        yield Flaw("no page visited", replace(case.right, visits=()))


def history_missing(case: Case) -> Iterator[Flaw]:
    if case.right.artifact:
        yield Flaw("no history given", replace(case.right, visits=None))
