"""Replacing the text of a field, by clicking it and typing as a person would."""

import re
from contextlib import suppress

from .. import Refusal
from ..outline import quoted
from . import targets, watching
from .aiming import aim, covered_by
from .clicking import press_mouse
from .devtools import DialogOpen, Json, ProtocolError
from .elements import Element, find_field
from .keystrokes import strike
from .pressing import press_chord
from .settling import NO_SCRIPTS, next_frame, perform

_TYPED_CHARACTERS = 60
"""A longer text is pasted, but for its last character."""
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)
_FORMATS = {
    "date": "2031-12-24",
    "time": "18:30",
    "datetime-local": "2031-12-24T18:30",
    "month": "2031-12",
    "week": "2031-W52",
    "color": "#ff8800",
}
_ADVICE = {"disabled": "it is disabled", "select": "use select", "file": "use upload"}

_KIND = """function () {
  if (disabled(this)) return 'disabled';
  if (this.isContentEditable) return 'rich';
  if (is(this, 'textarea')) return 'lines';
  if (!is(this, 'input')) return is(this, 'select') ? 'select' : 'other';
  return ['text', 'search', 'email', 'url', 'tel', 'password'].includes(this.type) ? 'line' : this.type;
}"""
# Some fields are read-only until they have the focus, to keep autofill away.
_IS_LOCKED = """function () {
  if (this.readOnly) this.focus();
  return this.readOnly || this.ariaReadOnly == 'true';
}"""
# A click may pass the focus on, as to the field of a search panel that opens.
_TYPED_IN = """function (clicked) {
  const active = focused(this.getRootNode()) ?? focused();
  if (clicked && is(active, ':read-write')) return active;
  if (!clicked) (lineage(this).findLast(each => each.isContentEditable) ?? this).focus();
  if (!clicked && holds(focused(this.getRootNode()) ?? document.head, this)) return this;
}"""
_SELECT_ALL = """function () {
  watch.edited.clear();
  this.select ? this.select() : getSelection().selectAllChildren(this);
  return this.isConnected;
}"""
_NEXT_TASK = f"function () {{ return {NO_SCRIPTS} || new Promise(done => setTimeout(done)) }}"
_HELD = """function () {
  const edited = [...watch.edited].filter(each => each.isConnected && is(each, 'input, textarea'));
  const fields = this.isContentEditable || !edited.length ? [this] : edited;
  return {
    text: fields.map(each => each.isContentEditable ? each.innerText : each.value).join(''),
    fields: fields.length, room: this.maxLength ?? -1, connected: fields[0].isConnected,
    nearby: lineage(this).slice(1, 4).at(-1)?.innerText ?? '', complaint: this.validationMessage ?? '',
  };
}"""
# Chromium tells a page of a change only when the field is left. So it is left and entered again, unseen, and what
# the page shows while it has the focus stays. A field with suggestions is not done until one has been chosen.
_COMMIT = """function () {
  const field = focused(this.getRootNode()), ending = new AbortController();
  if (!is(field, 'input, textarea') || is(field, '[list], [aria-autocomplete]') || closest(field, '[role=combobox]'))
    return;
  const host = lineage(field).find(each => each.getRootNode() == document);
  for (const kind of ['blur', 'focusout', 'focus', 'focusin']) addEventListener(
    kind, event => event.target == host && event.stopImmediatePropagation(), {capture: true, signal: ending.signal});
  field.blur();
  if (document.activeElement == document.body) field.focus({preventScroll: true});
  ending.abort();
}"""
_WOULD_HOLD = """function (text) {
  const copy = this.cloneNode();
  copy.value = text;
  return {text: copy.value, least: this.min || '0', most: this.max || '100', step: this.step || '1'};
}"""
_PICK = """function (text) {
  this.focus();
  if (this.value == text) return;
  this.value = text;
  announce(this);
}"""


@targets.recorded
async def fill(id: str, text: str, submit: bool) -> str:
    field = await find_field(id)
    kind = await field.run(_KIND)
    picked = kind in (*_FORMATS, "range")
    if not picked and kind not in ("line", "lines", "rich", "number"):
        raise Refusal(f"element {id} takes no text: {_ADVICE.get(kind, 'use page_click')}")
    text = await _pickable(field, kind, text.strip()) if picked else _typable(id, kind, text)
    notes: list[str | None] = []

    async def enter() -> None:
        nonlocal field
        try:
            if await field.run(_IS_LOCKED):
                raise Refusal(f"element {id} takes no text: it is read-only")
            field = await (_reach(field) if picked else _focus(field, click=kind != "rich"))
        except DialogOpen as dialog:
            raise Refusal(f"element {id} has not been filled. {dialog}") from None
        await (_pick(field, text) if picked else _write(field, text))
        if submit:
            notes.append(_difference(await watching.glance(field, _HELD), text))
            if field.tab.dialog:
                raise Refusal(f"element {id} was filled, but Enter was not pressed. {field.tab.dialog_note()}")
            await press_chord(field.tab, ["Return"])
        elif not picked:
            await watching.glance(field, _COMMIT)

    async def verify() -> str | None:
        if submit:
            return notes[0]
        held = await watching.glance(field, _HELD)
        await watching.end(field)
        objection = held and held["complaint"] and f"The field says: {held['complaint']}"
        return "\n".join(filter(None, [_difference(held, text), objection]))

    async with watching.giving_input(field.tab):
        return await perform(field.tab, enter, verify)


def _typable(id: str, kind: str, text: str) -> str:
    text = re.sub(r"\r\n?", "\n", text)
    if kind == "number" and (text := text.strip()) and not _NUMBER.fullmatch(text):
        raise Refusal(f"element {id} takes a number, such as 1234.5, and not {quoted(text)}")
    if kind == "line" and "\n" in text:
        raise Refusal(f"element {id} holds one line, so it takes no line break. To press Enter, give submit=true")
    return text


async def _pickable(field: Element, kind: str, text: str) -> str:
    """The text as a field for a date, a colour or a place on a scale would hold it."""
    held = await field.run(_WOULD_HOLD, text)
    if kind == "range":
        if not (_NUMBER.fullmatch(text) and float(text) == float(held["text"])):
            scale = f"from {held['least']} to {held['most']}, in steps of {held['step']}"
            raise Refusal(f"element {field.id} does not take {quoted(text)}: it goes {scale}")
    elif (text and not held["text"]) or (held["text"] == "#000000" and not re.fullmatch("(?i)#000(000)?|black", text)):
        raise Refusal(f"element {field.id} does not take {quoted(text)}: write it as {_FORMATS[kind]}")
    return str(held["text"])


async def _reach(field: Element) -> Element:
    field = (await aim(field)).element
    await watching.watch(field)
    return field


async def _focus(field: Element, click: bool) -> Element:
    """Return the field that has the focus. Rich text gets no click, which could follow a link in it."""
    active = None
    if click:
        target = await press_mouse(field)
        await next_frame(field.tab)  # A mask puts the cursor in place a moment after the click.
        field, active = target.element, await target.element.related(_TYPED_IN, True)
        if not active and target.dressing is not None:
            raise Refusal(covered_by(field.id, target.dressing))
    else:
        field = await _reach(field)
    if not (active := active or await field.related(_TYPED_IN, False)):
        raise Refusal(f"element {field.id} does not take the focus")
    return active


async def _pick(field: Element, text: str) -> None:
    before = await field.run("function () { return this.value }")
    await field.run(_PICK, text)
    await next_frame(field.tab)
    held = await watching.glance(field, _HELD)
    if held and held["text"] == before != text:
        raise Refusal(f"the page did not let element {field.id} take {quoted(text)}: it holds {quoted(before)}")


async def _write(field: Element, text: str) -> None:
    """Type the text over the old one. Where keys do not get it in, as in a field that rounds at each, paste it."""
    for put in (_type, _paste):
        if not await field.run(_SELECT_ALL):
            raise Refusal(f"the page took element {field.id} away while it was being filled: read the page again")
        await (put(field, text) if text else strike(field.tab, ["Delete"]))
        await next_frame(field.tab)
        held = await watching.glance(field, _HELD)
        if not held or not _has_lost(held, text):
            return
        if held["fields"] > 1 or len(held["text"]) == held["room"]:
            break
    limit = f", as it has room for {held['room']} characters" if 0 <= held["room"] < len(text) else ""
    raise Refusal(f"element {field.id} did not take the whole text{limit}. It now holds {quoted(held['text'][:500])}")


async def _paste(field: Element, text: str) -> None:
    await field.tab.send("Input.insertText", text=text)


async def _type(field: Element, text: str) -> None:
    pieces = [text[:-1], text[-1]] if len(text) > _TYPED_CHARACTERS else list(text)
    for count, piece in enumerate(pieces, 1):
        try:
            # As keys, a line break could send the form, and a tab would leave the field.
            await (strike(field.tab, [piece]) if len(piece) == 1 and piece.isprintable() else _paste(field, piece))
            if count < len(pieces):
                await field.run(_NEXT_TASK)
        except (DialogOpen, ProtocolError) as cause:
            if count == len(pieces):
                raise
            why = cause if isinstance(cause, DialogOpen) else "The page has gone."
            raise Refusal(f"only {quoted(''.join(pieces[:count])[:500])} was typed. {why}") from None


def _has_lost(held: Json, text: str) -> bool:
    """Whether a part of the text is missing from the field. A mask may change its punctuation and case."""
    has, wanted = ("".join(each.split()).casefold() for each in (held["text"], text))
    if has == wanted:
        return False
    if not wanted:
        return any(map(str.isalnum, has)) and has != "0"
    words = re.findall(r"\w+", wanted.removesuffix(has))
    if wanted.endswith(has) and words and all(word in "".join(held["nearby"].split()).casefold() for word in words):
        return False  # The page has made tags of it.
    with suppress(ValueError):
        if float(has) == float(wanted):
            return False
        if has.count(".") <= 1 and _NUMBER.fullmatch(wanted):
            return True
    rest = iter(has)
    return wanted.startswith(has) or not all(character in rest for character in wanted if character.isalnum())


def _difference(held: Json | None, text: str) -> str | None:
    if not held or not held["connected"]:
        return None
    if held["fields"] > 1:
        return f"The page spread the text over {held['fields']} fields, which now hold {quoted(held['text'])}."
    return None if held["text"].split() == text.split() else f"The field now holds {quoted(held['text'][:500])}."
