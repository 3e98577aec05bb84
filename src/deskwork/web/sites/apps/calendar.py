"""A calendar. The agent can add, move and delete appointments, and events can bring or remove others."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from datetime import datetime
from operator import attrgetter

from deskwork.tasks.site import Request, Response
from deskwork.web.sites.apps.app import Application, paged
from deskwork.web.sites.apps.forms import Field, Form
from deskwork.web.sites.blocks import Facts, Inline, Link, Notice, Prose, Table
from deskwork.web.sites.pages import Page
from deskwork.web.sites.website import redirect
from deskwork.world.episode import Episode
from deskwork.world.log import Log, fired


@dataclass(frozen=True)
class Appointment:
    """It lies within one day. Those that the agent adds have keys that begin with `new`."""

    key: str
    title: str
    start: datetime
    end: datetime
    place: str = ""
    notes: str = ""
    _: KW_ONLY
    locked: bool = False
    """It is someone else's, and cannot be changed."""
    arrives: str = ""
    leaves: str = ""
    """The events with which it appears and goes."""

    @property
    def values(self) -> dict[str, str]:
        """By the labels of the form."""
        when = {"Date": f"{self.start:%Y-%m-%d}", "Start": f"{self.start:%H:%M}", "End": f"{self.end:%H:%M}"}
        return {"Title": self.title, **when, "Place": self.place, "Notes": self.notes}


@dataclass(frozen=True, kw_only=True, eq=False)
class Calendar(Application):
    appointments: Sequence[Appointment] = ()
    places: Sequence[str] = ()
    """If there are any, a place is chosen from them."""

    @property
    def menu(self) -> Sequence[Link]:
        return [Link("Agenda", "/"), Link("New appointment", "/new")]

    def address(self, key: str) -> str:
        """Where an appointment is read and changed."""
        return self.url(f"/appointment/{self.token(key)}")

    def agenda(self, log: Log) -> list[Appointment]:
        """The appointments as they now are, by their start."""
        events = fired(log)
        held = {each.key: each for each in self.appointments if each.arrives in ("", *events)}
        for each in (each for each in log if each.app == self.host):
            if each.kind == "saved":
                key, saved = each.data["key"], _appointment(each.data["key"], each.data["values"])
                held[key] = replace(saved, leaves=held[key].leaves) if key in held else saved
            elif each.kind == "deleted":
                held.pop(each.data["key"], None)
        return sorted((each for each in held.values() if each.leaves not in events), key=attrgetter("start", "place"))

    def contents(self) -> Iterator[Page]:
        for each in self.appointments:
            yield Page(f"/appointment/{self.token(each.key)}", each.title, "", [Facts([*each.values.items()])])

    def answer(self, request: Request, episode: Episode) -> Page | Response | None:
        agenda = self.agenda(episode.log)
        if request.path in ("/", "/search"):
            words = request.query.get("q", "").casefold().split()
            found = [
                each for each in agenda if all(word in " ".join(each.values.values()).casefold() for word in words)
            ]
            return Page("", "Agenda", "", paged(request, found, self._table, "Appointments"))
        if request.path == "/new":
            added = {each.data["key"] for each in episode.log if each.app == self.host and each.kind == "saved"}
            return self._edit(f"new {sum(key.startswith('new ') for key in added) + 1}", {}, request, episode)
        if shown := next((each for each in agenda if self.url(request.path) == self.address(each.key)), None):
            self._note_opened(episode, shown.key)
            if shown.locked:
                return Page(
                    "", shown.title, "", [Facts([*shown.values.items()]), Prose("Only its owner can change it.")]
                )
            if request.method == "POST" and "delete" in request.form:
                episode.record(self.host, "deleted", f"Deleted the appointment “{shown.title}”", key=shown.key)
                return redirect("/")
            return self._edit(shown.key, shown.values, request, episode)
        return None

    def _edit(self, key: str, values: Mapping[str, str], request: Request, episode: Episode) -> Page | Response:
        place = Field("Place", "choice" if self.places else "text", options=self.places, required=False)
        when = (Field("Date", "date"), Field("Start", "time"), Field("End", "time"))
        fields = (Field("Title"), *when, place, Field("Notes", "textarea", required=False))
        form = Form(fields, "Save", request.path, values=values)
        if request.method == "POST" and not (form := form.filled(request)).errors:
            if form.values["Start"] < form.values["End"]:
                said = "Saved the appointment “{Title}” on {Date} at {Start}".format_map(form.values)
                episode.record(self.host, "saved", said, key=key, values=form.values)
                return redirect(self.address(key) + "?saved")
            form = form.refused("It must end after it starts.", "End")
        if not values:
            return Page("", "New appointment", "", [form])
        saved = [Notice("The appointment has been saved.")] if "saved" in request.query else []
        deletion = Form((), "Delete", request.path, hidden={"delete": "yes"})
        return Page("", values["Title"], "", [*saved, Facts([*values.items()]), form, deletion])

    def _table(self, appointments: Sequence[Appointment]) -> Table:
        rows: list[list[Inline]] = [
            [f"{each.start:%Y-%m-%d %H:%M}–{each.end:%H:%M}", Link(each.title, self.address(each.key)), each.place]
            for each in appointments
        ]
        return Table(["When", "Appointment", "Place"], rows)


def _appointment(key: str, values: Mapping[str, str]) -> Appointment:
    start, end = (datetime.fromisoformat(f"{values['Date']}T{values[edge]}") for edge in ("Start", "End"))
    return Appointment(key, values["Title"], start, end, values["Place"], values["Notes"])
