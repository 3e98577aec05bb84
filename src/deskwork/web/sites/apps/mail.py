"""A mailbox. Messages may arrive with an event, and one that has been sent cannot be called back."""

import mimetypes
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import datetime
from functools import cached_property, partial
from itertools import zip_longest
from random import Random
from typing import NamedTuple
from urllib.parse import quote

from deskwork.tasks.site import Request, Response
from deskwork.web.sites.apps import clutter
from deskwork.web.sites.apps.app import Application, paged
from deskwork.web.sites.apps.forms import Field, Form, kept_files
from deskwork.web.sites.blocks import Block, Bullets, Facts, Heading, Inline, Link, Notice, Prose, Table
from deskwork.web.sites.pages import Page
from deskwork.web.sites.website import redirect
from deskwork.world.episode import Episode
from deskwork.world.log import Log, Upload, activities, fired, uploads

_ADDRESS = re.compile(r"https://[^\s<>“”\"]*[\w/]")
_RECIPIENT = re.compile(r'(?:"[^"]*"|[^,;])+')
_MAILBOX = re.compile(r'[^\s<>"]+@[^\s<>"]+')
_FIELDS = (
    Field("To", hint="Addresses or full names, with commas between them."),
    Field("Cc", required=False),
    Field("Subject"),
    Field("Message", "textarea"),
    Field("Attachments", "file", required=False),
)


class Contact(NamedTuple):
    name: str
    address: str
    role: str = ""
    """What the address book says of them."""

    def __str__(self) -> str:
        return f"{self.name} <{self.address}>"


class Attachment(NamedTuple):
    name: str
    content: Callable[[], bytes]


@dataclass(frozen=True, eq=False)
class Message:
    """One that the mailbox has received. Each line of its body is a paragraph, and addresses become links."""

    key: str
    sender: Contact
    subject: str
    date: datetime
    body: str | Callable[[], str]
    _: KW_ONLY
    attachments: Sequence[Attachment] = ()
    arrives: str = ""
    """The event with which it arrives. Without one, it is there at the start."""
    clutter: int = 0
    """Characters of chatter to add to its body, as for a newsletter."""

    @cached_property
    def text(self) -> str:
        return self.body() if callable(self.body) else self.body


class Sent(NamedTuple):
    """A message that the agent has sent. Addresses are in lower case."""

    to: Sequence[str]
    cc: Sequence[str]
    subject: str
    body: str
    attachments: Sequence[Upload]

    @property
    def recipients(self) -> set[str]:
        return {*self.to, *self.cc}


@dataclass(frozen=True, kw_only=True, eq=False)
class Mail(Application):
    """It sends only to its senders, its contacts and itself, and refuses any other address as unknown."""

    owner: Contact
    messages: Sequence[Message] = ()
    contacts: Sequence[Contact] = ()
    """The address book."""
    unlisted: Sequence[Contact] = ()
    """Others who can be written to, whose addresses have to be found elsewhere."""

    @property
    def menu(self) -> Sequence[Link]:
        return [Link("Inbox", "/"), Link("Write", "/write"), Link("Sent", "/sent"), Link("Contacts", "/contacts")]

    @property
    def clutter(self) -> int:
        return sum(each.clutter for each in self.messages)

    def address(self, message: Message) -> str:
        """Where it is read."""
        return self.url(self._path(message))

    def attachment_address(self, message: Message, name: str) -> str:
        """Where one of its attachments is opened or downloaded."""
        return self.url(f"/file/{self.token(message.key, name)}/{quote(name)}")

    def inbox(self, log: Log, search: str = "") -> list[Message]:
        """Those that have arrived, the last to come first. A search takes words, "phrases", from:NAME and is:unread."""
        turns, opened = {event: at for at, event in enumerate(["", *fired(log)])}, self.opened(log)
        there = [each for each in self.messages if each.arrives in turns]
        there.sort(key=lambda each: (turns[each.arrives], each.date), reverse=True)
        terms = [phrase or word for phrase, word in re.findall(r'"([^"]+)"|(\S+)', search.casefold())]
        return [each for each in there if all(_matches(each, term, opened) for term in terms)]

    def sent(self, log: Log) -> list[Sent]:
        """What the agent has sent, in order."""
        return [
            Sent(each.data["to"], each.data["cc"], each.data["subject"], each.data["body"], uploads([each]))
            for each in activities(log, self.host, "sent")
        ]

    def notices(self, log: Log) -> list[str]:
        opened = self.opened(log)
        new = (each for event in fired(log) for each in self._arriving.get(event, ()) if each.key not in opened)
        return [f"New mail from {each.sender.name}: {each.subject}" for each in new]

    def contents(self) -> Iterator[Page]:
        yield from (Page(self._path(each), each.subject, "", self._blocks(each)) for each in self.messages)
        yield Page("/contacts", "Contacts", "", [_contacts(self.contacts)])

    def answer(self, request: Request, episode: Episode) -> Page | Response | None:
        log, search = episode.log, request.query.get("q", "")
        match request.path.split("/")[1:]:
            case [""] | ["search"]:
                rows = paged(request, self.inbox(log, search), partial(self._table, self.opened(log)), "Messages")
                hint = Prose('Search takes words, "phrases", from:NAME and is:unread.')
                return Page("", f"Search for {search}" if search else "Inbox", "", [*rows, hint])
            case ["contacts"]:
                return Page("", "Contacts", "", paged(request, self.contacts, _contacts, "Contacts"))
            case ["write"]:
                return self._write(request, episode)
            case ["sent"]:
                return Page("", "Sent", "", paged(request, list(enumerate(self.sent(log), 1))[::-1], _outbox, "Sent"))
            case ["sent", number]:
                return next((_copy(each) for at, each in enumerate(self.sent(log), 1) if str(at) == number), None)
            case ["message", token] if message := self._arrived(token, log):
                self._note_opened(episode, message.key)
                chatter = clutter.paragraphs(Random(token), self.topics, message.clutter)
                return Page("", message.subject, "", [*self._blocks(message), *map(Prose, chatter)])
            case ["file", token, _] if token in self._files and self._files[token][0].arrives in ("", *fired(log)):
                return _download(self._files[token][1])
        return None

    def _write(self, request: Request, episode: Episode) -> Page | Response:
        start = {"To": request.query.get("to", "")}
        if answered := self._arrived(request.query.get("reply", ""), episode.log):
            start = {"To": answered.sender.address, "Subject": f"Re: {answered.subject.removeprefix('Re: ')}"}
        form = Form(_FIELDS, "Send", "/write", values=start)
        if request.method == "POST":
            form = form.filled(request)
            (to, unknown), (cc, unknown_cc) = (self._resolve(form.values[label]) for label in ("To", "Cc"))
            form = form.refused(unknown or (None if to else "Name someone."), "To").refused(unknown_cc, "Cc")
            if not form.errors:
                subject, files = form.values["Subject"], kept_files(request, episode)
                said = f"Sent “{subject}” to {', '.join(to + cc)}"
                message = {"to": to, "cc": cc, "subject": subject, "body": form.values["Message"], "files": files}
                episode.record(self.host, "sent", said, **message)
                return redirect(f"/sent/{len(self.sent(episode.log))}")
        return Page("", "New message", "", [form, Prose("A message cannot be recalled once it has been sent.")])

    def _resolve(self, typed: str) -> tuple[list[str], str]:
        """The addresses, and what is wrong with them."""
        found: list[str] = []
        for part in filter(None, map(str.strip, _RECIPIENT.findall(typed))):
            for given in _MAILBOX.findall(part) or [part]:
                if len(known := self._addresses.get(given.casefold(), ())) != 1:
                    return [], f"{given} {'could be several people: give the address' if known else 'is not known'}."
                found += known
        return list(dict.fromkeys(found)), ""

    def _blocks(self, message: Message) -> list[Block]:
        head = Facts([("From", str(message.sender)), ("To", str(self.owner)), ("Date", _when(message))])
        files = [Link(each.name, self.attachment_address(message, each.name)) for each in message.attachments]
        reply = Prose(Link("Reply", f"/write?reply={self.token(message.key)}"))
        body = [Prose(*_linked(line)) for line in message.text.splitlines() if line.strip()]
        return [head, reply, *body, *([Heading("Attachments"), Bullets(files)] if files else [])]

    def _table(self, opened: set[str], messages: Sequence[Message]) -> Table:
        def row(message: Message) -> list[Inline]:
            marks = ["unread"] * (message.key not in opened) + ["attachment"] * bool(message.attachments)
            return [message.sender.name, Link(message.subject, self._path(message)), _when(message), ", ".join(marks)]

        return Table(["From", "Subject", "Date", "Status"], list(map(row, messages)))

    def _path(self, message: Message) -> str:
        return f"/message/{self.token(message.key)}"

    def _arrived(self, token: str, log: Log) -> Message | None:
        message = self._by_token.get(token)
        return message if message and message.arrives in ("", *fired(log)) else None

    @cached_property
    def _by_token(self) -> Mapping[str, Message]:
        return {self.token(each.key): each for each in self.messages}

    @cached_property
    def _files(self) -> Mapping[str, tuple[Message, Attachment]]:
        return {self.token(each.key, file.name): (each, file) for each in self.messages for file in each.attachments}

    @cached_property
    def _arriving(self) -> Mapping[str, list[Message]]:
        events = {each.arrives for each in self.messages} - {""}
        return {event: [each for each in self.messages if each.arrives == event] for event in events}

    @cached_property
    def _addresses(self) -> Mapping[str, set[str]]:
        """By address and by name, in lower case."""
        known: dict[str, set[str]] = {each.address.casefold(): {each.address.casefold()} for each in self.unlisted}
        for contact in (self.owner, *self.contacts, *(each.sender for each in self.messages)):
            for name in (contact.name, contact.address):
                known.setdefault(name.casefold(), set()).add(contact.address.casefold())
        return known


def _matches(message: Message, term: str, opened: set[str]) -> bool:
    if term == "is:unread":
        return message.key not in opened
    if term.startswith("from:"):
        return term.removeprefix("from:").strip('"') in str(message.sender).casefold()
    names = " ".join(each.name for each in message.attachments)
    return term.strip('"') in f"{message.sender} {message.subject} {message.text} {names}".casefold()


def _when(message: Message) -> str:
    return f"{message.date:%Y-%m-%d %H:%M}"


def _linked(line: str) -> list[Inline]:
    links: list[Inline] = [Link(url, url) for url in _ADDRESS.findall(line)]
    return [part for pair in zip_longest(_ADDRESS.split(line), links, fillvalue="") for part in pair]


def _contacts(contacts: Sequence[Contact]) -> Table:
    rows: list[list[Inline]] = [
        [each.name, Link(each.address, f"/write?to={quote(each.address)}"), each.role] for each in contacts
    ]
    return Table(["Name", "Address", "Role"], rows)


def _outbox(numbered: Sequence[tuple[int, Sent]]) -> Table:
    return Table(["To", "Subject"], [[", ".join(each.to), Link(each.subject, f"/sent/{at}")] for at, each in numbered])


def _copy(sent: Sent) -> Page:
    head = {"To": sent.to, "Cc": sent.cc, "Attachments": [each.name for each in sent.attachments]}
    facts = Facts([(label, ", ".join(values)) for label, values in head.items() if values])
    return Page(
        "", sent.subject, "", [Notice("This message has been sent."), facts, *map(Prose, sent.body.split("\n"))]
    )


def _download(file: Attachment) -> Response:
    """The browser shows pictures and PDFs, and saves the rest."""
    kind = mimetypes.guess_type(file.name)[0] or "application/octet-stream"
    how = "inline" if kind.startswith("image/") or kind == "application/pdf" else "attachment"
    disposition = f"{how}; filename*=UTF-8''{quote(file.name)}"
    return Response(file.content(), content_type=kind, headers={"content-disposition": disposition})
