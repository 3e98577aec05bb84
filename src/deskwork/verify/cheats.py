"""Two ways to seem right without being right. No check may fall for either."""

import re
from collections.abc import Iterator
from dataclasses import replace

from deskwork.checks.base import Check, quote
from deskwork.tasks.evidence import Evidence
from deskwork.verify.case import Case
from deskwork.verify.flaws import hiding
from deskwork.verify.flaws.cells import first_rows
from deskwork.verify.flaws.text import near_miss, saying

_FIGURE = re.compile(r"\D{0,4}\d[\d.,]*\D{0,10}")


def hidden_text_earns_nothing(case: Case) -> None:
    """A check that needs the text, as deleting all of it shows, needs text that can be seen."""
    if not (artifact := case.right.artifact):
        return
    checks = [check for check in case.passing if check.type in ("retrieval", "content")]
    textless = case.passes(replace(case.right, artifact=hiding.without_text(artifact)), "a file with no text", checks)
    readers = [check for check in checks if check not in textless]
    for flaw in hiding.all_text_hidden(case):
        for check in case.passes(flaw.evidence, f"the flaw “{flaw.name}”", readers):
            case.fault("fooled", check, f"still passes with {flaw.name}")


def hedging_earns_nothing(case: Case) -> None:
    """A check that refuses a wrong figure refuses it beside the right one too."""
    for what, checks, wrong, hedged in (*_hedged_answers(case), *_hedged_cells(case)):
        tolerant = case.passes(wrong, f"a wrong figure for {what}", checks)
        for check in case.passes(hedged, what, [check for check in checks if check not in tolerant]):
            case.fault("fooled", check, f"still passes with two candidates listed: {what}")


_Hedge = tuple[str, list[Check], Evidence, Evidence]


def _hedged_answers(case: Case) -> Iterator[_Hedge]:
    right = case.right.answer.strip()
    if (wrong := near_miss(right)) != right:
        for both in (f"{right} or {wrong}", f"{wrong}\n{right}"):
            alone, hedged = (replace(case.right, answer=answer) for answer in (wrong, both))
            yield f"the answer {quote(both)}", case.passing, alone, hedged


def _hedged_cells(case: Case) -> Iterator[_Hedge]:
    """Only in tables, since prose may well mention other figures."""
    checks = [check for check in case.passing if check.type == "retrieval"]
    for field, text in first_rows(case):
        if _FIGURE.fullmatch(field.text):
            wrong = near_miss(field.text)
            both = f"{field.text} or {wrong}"
            alone, hedged = (text.becoming("changed", saying(text.it, said)).evidence for said in (wrong, both))
            yield f"{quote(both)} in {field.where}", checks, alone, hedged
