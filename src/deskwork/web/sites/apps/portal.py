"""A site behind a sign-in, with pages to read and forms to submit."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from deskwork.tasks.site import Request, Response
from deskwork.web.sites.apps.app import paged
from deskwork.web.sites.apps.forms import Field, Form, kept_files
from deskwork.web.sites.apps.library import Library
from deskwork.web.sites.blocks import Block, Card, Facts, Inline, Link, Notice, Prose, Table
from deskwork.web.sites.pages import Page, slug
from deskwork.web.sites.website import redirect
from deskwork.world.episode import Episode
from deskwork.world.log import Log, Upload, activities, uploads

_SIGN_IN = (Field("User name"), Field("Password", "password"))


@dataclass(frozen=True)
class Procedure:
    """A form that the portal offers. It should refuse what is malformed, and not tell right answers from wrong."""

    name: str
    fields: Sequence[Field]
    _: KW_ONLY
    intro: Sequence[Block] = ()
    check: Callable[[Mapping[str, str], Log], str | None] = lambda values, log: None
    """Says what is wrong with the values together, if anything is."""
    withdrawable: bool = False


class Submission(NamedTuple):
    procedure: str
    reference: str
    values: Mapping[str, str]
    """By label."""
    files: Sequence[Upload]


@dataclass(frozen=True, kw_only=True, eq=False)
class Portal(Library):
    user: str
    password: str
    procedures: Sequence[Procedure] = ()

    @property
    def menu(self) -> Sequence[Link]:
        forms = [Link(each.name, self.form_address(each)) for each in self.procedures]
        return [*super().menu, *forms, *([Link("My submissions", "/submissions")] if forms else [])]

    def form_address(self, procedure: Procedure) -> str:
        """Where it is filled in."""
        return self.url(f"/form/{slug(procedure.name)}")

    def submissions(self, log: Log, procedure: Procedure | None = None) -> list[Submission]:
        """Those that the agent has made and not withdrawn, in order."""
        withdrawn = {each.data["reference"] for each in activities(log, self.host, "withdrawn")}
        made = (
            Submission(each.data["procedure"], each.data["reference"], each.data["values"], uploads([each]))
            for each in activities(log, self.host, "submitted")
        )
        standing = [each for each in made if each.reference not in withdrawn]
        return [each for each in standing if not procedure or each.procedure == procedure.name]

    def find(self, search: str, log: Log) -> list[Card]:
        return super().find(search, log) if activities(log, self.host, "signed in") else []

    def contents(self) -> Iterator[Page]:
        yield from super().contents()
        yield from (Page(f"/form/{slug(each.name)}", each.name, "", self._blank(each)) for each in self.procedures)

    def answer(self, request: Request, episode: Episode) -> Page | Response | None:
        if f"session={self.token('session')}" not in request.headers.get("cookie", ""):
            return self._sign_in(request, episode)
        if procedure := next((each for each in self.procedures if request.path == f"/form/{slug(each.name)}"), None):
            return self._fill(procedure, request, episode)
        made = self.submissions(episode.log)
        if request.path == "/submissions":
            return Page("", "My submissions", "", paged(request, made[::-1], _table, "Submissions"))
        if submission := next((each for each in made if request.path == f"/submissions/{each.reference}"), None):
            return self._show(submission, request, episode)
        return super().answer(request, episode)

    def _sign_in(self, request: Request, episode: Episode) -> Page | Response:
        form = Form(_SIGN_IN, "Sign in", request.url)
        if request.method == "POST":
            form = form.filled(request)
            if (form.values["User name"].casefold(), form.values["Password"]) == (self.user.casefold(), self.password):
                episode.record(self.host, "signed in", f"Signed in to {self.name}")
                cookie = f"session={self.token('session')}; Path=/; HttpOnly"
                return Response(status=303, headers={"location": request.url, "set-cookie": cookie})
            form = form.refused("The user name or the password is wrong.")
        return Page("", f"Sign in to {self.name}", "", [form])

    def _fill(self, procedure: Procedure, request: Request, episode: Episode) -> Page | Response:
        if request.method != "POST":
            return Page("", procedure.name, "", self._blank(procedure))
        form = Form(procedure.fields, "Submit", self.form_address(procedure)).filled(request)
        if form.errors or (form := form.refused(procedure.check(form.values, episode.log))).errors:
            return Page("", procedure.name, "", [*procedure.intro, form])
        reference = self.token("submission", len(activities(episode.log, self.host, "submitted")))[:8].upper()
        made = {"procedure": procedure.name, "reference": reference, "values": form.values}
        said = f"Submitted {procedure.name}: {', '.join(filter(None, form.values.values()))}"
        episode.record(self.host, "submitted", said, **made, files=kept_files(request, episode))
        return redirect(f"/submissions/{reference}")

    def _blank(self, procedure: Procedure) -> list[Block]:
        fate = "can be withdrawn" if procedure.withdrawable else "cannot be changed or withdrawn"
        form = Form(procedure.fields, "Submit", self.form_address(procedure))
        return [*procedure.intro, form, Prose(f"Once it has been submitted, this {fate}.")]

    def _show(self, submission: Submission, request: Request, episode: Episode) -> Page | Response:
        withdrawable = any(each.withdrawable for each in self.procedures if each.name == submission.procedure)
        if request.method == "POST" and withdrawable:
            episode.record(self.host, "withdrawn", f"Withdrew {submission.reference}", reference=submission.reference)
            return redirect("/submissions")
        blocks = [Notice(f"Submitted, with the reference {submission.reference}."), Facts([*submission.values.items()])]
        return Page("", submission.procedure, "", [*blocks, *[Form((), "Withdraw", request.path)] * withdrawable])


def _table(made: Sequence[Submission]) -> Table:
    rows: list[list[Inline]] = [
        [Link(each.reference, f"/submissions/{each.reference}"), each.procedure, " · ".join(each.values.values())]
        for each in made
    ]
    return Table(["Reference", "Form", "Details"], rows)
