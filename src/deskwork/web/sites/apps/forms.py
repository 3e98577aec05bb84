"""Forms that validate. A refused one comes back as it was filled in, with the cause beside each field."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from datetime import date, time
from decimal import Decimal
from typing import Literal

from deskwork.tasks.site import Request
from deskwork.web.sites.blocks import Block
from deskwork.web.sites.pages import slug
from deskwork.world.episode import Episode
from deskwork.world.log import Upload

Kind = Literal["text", "textarea", "number", "money", "date", "time", "choice", "checkbox", "file", "password"]
_LONGEST_LINE, _LONGEST_TEXT, _MOST_FILES, _MOST_MB = 2000, 20_000, 20, 20
_WHOLE = r"(?:\d{1,9}|\d{1,3}(?:,\d{3}){1,2})"
_ADVICE = {
    "number": "Give a whole number.",
    "money": "Give an amount such as 12.50.",
    "date": "Give a date.",
    "time": "Give a time such as 14:30.",
    "choice": "Choose one of the options.",
}


@dataclass(frozen=True)
class Field:
    """Its value is text: `12` for a number, `12.50` for money, `2031-12-24`, `14:30`, and `yes` for a ticked box."""

    label: str
    kind: Kind = "text"
    _: KW_ONLY
    options: Sequence[str] = ()
    required: bool = True
    hint: str = ""
    check: Callable[[str], str | None] = lambda value: None
    """Says what is wrong with a value, if anything is."""

    @property
    def name(self) -> str:
        return slug(self.label)

    def read(self, typed: str) -> tuple[str, str]:
        """The value and, if it cannot be taken, the cause."""
        text = "\n".join(typed.strip().splitlines())
        if not text:
            return "", "This is required." if self.required else ""
        if len(text) > (most := _LONGEST_TEXT if self.kind == "textarea" else _LONGEST_LINE):
            return "", f"This takes at most {most:,} characters."
        with suppress(ValueError):
            value = self._plain(text)
            return value, self.check(value) or ""
        return text, _ADVICE[self.kind]

    def _plain(self, text: str) -> str:
        match self.kind:
            case "number" if re.fullmatch(_WHOLE, text):
                return str(int(text.replace(",", "")))
            case "money" if found := re.fullmatch(rf"[£$€]?\s*({_WHOLE}(?:\.\d\d?)?)", text):
                return f"{Decimal(found[1].replace(',', '')):.2f}"
            case "date":
                return date.fromisoformat(text).isoformat()
            case "time":
                return time.fromisoformat(text.zfill(5)).strftime("%H:%M")
            case kind if kind not in _ADVICE or (kind == "choice" and text in self.options):
                return text
        raise ValueError(text)


@dataclass(frozen=True)
class Form(Block):
    """`values` and `errors` are by label. An error under the empty label is about the form as a whole."""

    fields: Sequence[Field]
    button: str
    action: str
    _: KW_ONLY
    method: Literal["get", "post"] = "post"
    hidden: Mapping[str, str] = field(default_factory=dict)
    values: Mapping[str, str] = field(default_factory=dict)
    errors: Mapping[str, str] = field(default_factory=dict)

    def filled(self, request: Request) -> "Form":
        """This form with what the request has posted, and what is wrong with that."""
        posted, files = request.form, request.files
        read = {each.label: each.read(posted.get(each.name, "")) for each in self.fields}
        errors = {label: cause for label, (_, cause) in read.items() if cause}
        if len(files) > _MOST_FILES or sum(len(content) for _, _, content in files) > _MOST_MB << 20:
            errors[""] = f"At most {_MOST_FILES} files can be attached, of {_MOST_MB} MB in all."
        return replace(self, values={label: value for label, (value, _) in read.items()}, errors=errors)

    def refused(self, cause: str | None, label: str = "") -> "Form":
        """This form with one more error, if there is a cause."""
        return replace(self, errors={label: cause, **self.errors}) if cause else self


def kept_files(request: Request, episode: Episode) -> list[Upload]:
    """Store the request's files with the episode."""
    return [Upload(name, episode.files.add(content)) for _, name, content in request.files]


def pounds(pence: int) -> str:
    """As in `£1,204.50`."""
    return f"£{Decimal(pence) / 100:,.2f}"
