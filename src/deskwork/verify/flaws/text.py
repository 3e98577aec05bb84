"""Flaws in what the deliverable says."""

import re
import string
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial

from deskwork.artifacts import Artifact, Cell, Paragraph, Span
from deskwork.verify.case import Case
from deskwork.verify.flaws.model import Flaw, rewritten, texts, throughout

Text = Paragraph | Cell

_DIGITS = str.maketrans("0123456789", "5678912344")
# Vowels for vowels, so that words stay words.
_OTHER_LETTERS = "ocdfighjuklmnpeqrstvawxzyb"
_LETTERS = str.maketrans(string.ascii_letters, _OTHER_LETTERS + _OTHER_LETTERS.upper())
_ADDRESS = re.compile(r"(?:https?://|www\.)\S*[^\s.,;)]")
_A_WHILE = timedelta(days=403)


def other_digits(text: str) -> str:
    return text.translate(_DIGITS)


def other_words(text: str) -> str:
    return text.translate(_LETTERS)


def near_miss(text: str) -> str:
    """With the last digit changed."""
    return re.sub(r"\d(?=\D*$)", lambda digit: other_digits(digit[0]), text)


def with_spans(holder: Text, change: Callable[[Span], dict[str, object]]) -> Text:
    spans = tuple(span.model_copy(update=change(span)) for span in holder.spans)
    return holder.model_copy(update={"spans": spans})


def saying(holder: Text, text: str) -> Text:
    """It holds this text instead, in the style in which it began."""
    spans = (holder.spans[0].model_copy(update={"text": text}) if holder.spans else Span(text=text),) if text else ()
    typed = {"value": text or None, "temporal": None, "serial": None, "formula": None, "error": False}
    return holder.model_copy(update={"spans": spans} | (typed if isinstance(holder, Cell) else {}))


def reworded(holder: Paragraph | Cell, change: Callable[[str], str]) -> Paragraph | Cell:
    """A cell's number or date changes along with its text."""
    changed = with_spans(holder, lambda span: {"text": change(span.text)})
    if not isinstance(holder, Cell) or changed.text == holder.text:
        return changed
    if holder.temporal in ("date", "datetime") and holder.serial is not None:
        moment = (datetime.fromisoformat(str(holder.value)) + _A_WHILE).isoformat()[: len(str(holder.value))]
        later = {"value": moment, "serial": holder.serial + _A_WHILE.days}
        return holder.model_copy(update={"spans": saying(holder, moment).spans, **later})
    if isinstance(holder.value, int | float) and not isinstance(holder.value, bool):
        return changed.model_copy(update={"value": float(change(f"{holder.value:.6f}".rstrip("0")))})
    return changed.model_copy(update={"value": changed.text, "temporal": None, "serial": None})


def reworded_throughout(artifact: Artifact, change: Callable[[str], str]) -> Artifact:
    return rewritten(artifact, (Paragraph, Cell), partial(reworded, change=change))


def numbers_changed(case: Case) -> Iterator[Flaw]:
    for text in texts(case):
        if (changed := reworded(text.it, other_digits)).text != text.it.text:
            yield text.becoming("with other numbers", changed)


def words_changed(case: Case) -> Iterator[Flaw]:
    for text in texts(case):
        if (changed := reworded(text.it, other_words)).text != text.it.text:
            yield text.becoming("with other words", changed)


def jargon_added(case: Case) -> Iterator[Flaw]:
    jargon = "Characteristically, morphological differentiation necessitates comprehensive paradigmatic elucidation."
    for text in (each for each in texts(case) if each.it.text.rstrip().endswith(".")):
        yield text.becoming("followed by jargon", saying(text.it, f"{text.it.text} {jargon}"))


def everything_changed(case: Case) -> Iterator[Flaw]:
    """For what is said twice."""
    for what, change in (("every number changed", other_digits), ("every word changed", other_words)):
        yield from throughout(case, what, (Paragraph, Cell), partial(reworded, change=change))


def links_changed(case: Case) -> Iterator[Flaw]:
    def astray(span: Span) -> dict[str, object]:
        return {"link": span.link and _elsewhere(span.link)}

    for text in texts(case):
        changed = with_spans(reworded(text.it, lambda said: _ADDRESS.sub(lambda url: _elsewhere(url[0]), said)), astray)
        if changed != text.it:
            yield text.becoming("leading to another page", changed)
        if text.it.links:
            yield text.becoming("without its link", with_spans(text.it, lambda _: {"link": None}))


def _elsewhere(link: str) -> str:
    return "#elsewhere" if link.startswith("#") else link.partition("#")[0].rstrip("/") + "/other"


def text_deleted(case: Case) -> Iterator[Flaw]:
    for text in texts(case):
        yield text.becoming("deleted")


def text_repeated(case: Case) -> Iterator[Flaw]:
    for text in texts(case):
        if isinstance(text.it, Paragraph):
            yield text.becoming("repeated", text.it, text.it.model_copy())
