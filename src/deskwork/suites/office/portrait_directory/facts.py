"""What is true of each client's job and of the library's photos of them."""

from collections.abc import Sequence

from deskwork.checks.claims.declarations import work_is_as_of
from deskwork.checks.values import Number, Stems, Text
from deskwork.suites.office.portrait_directory.data import Directory, Photo
from deskwork.world.facts import Attribute, Facts, Subject

_POST = Attribute("job title", "job, post, role, position", says="{subject} is the {value}.")
_EMPLOYER = Attribute("employer", "works for, works at, employed", says="{subject} works for {value}.")
_PHOTOGRAPHER = Attribute("photographer", says="The photo of {subject} was taken by {value}.")
_TAKEN = Attribute("year of the photo", "taken, photographed, photo", says="The photo was taken in {value}.",
                   unless="added")  # fmt: skip
_LICENCE = Attribute("photo's licence", says="The photo is under the {value}.")
_EVENT = Attribute("photo's occasion", says="The photo was taken at the {value}.")
_FORMERLY = "former*, ex, previously, retired, no longer, used to be, used to work"


def declare(directory: Directory) -> Facts:
    """A subject for each client, wanted or not, and for each photographer."""
    facts, subject = Facts(), directory.subject
    facts.given(lambda: _client_list(directory))
    work_is_as_of(facts, directory.day, "job*, post*, role*")
    facts.also_called("client", f"{subject.title.split()[-1]}, member*, consultant*, professional*, profile*")
    facts.silent_on("award*, prize*, Michelin, Olympi*, public domain, Creative Commons, world renowned, knighted")
    column = subject.column.lower()
    facts.general.holds(
        f"The {column} of all these clients is {subject.wanted}, not {subject.unwanted}.",
        f"{subject.unwanted} {column}, {subject.unwanted} {subject.title.split()[-1]}, {subject.unwanted} clients",
        unless=f"not, {subject.wanted}",
    )
    group = Attribute(subject.column.lower(), says=f"{{subject}}'s {subject.column.lower()} is {{value}}.")
    photographers = {photo.photographer for one in directory.clients for photo in one.photos}
    makers = {each: facts.subject(each.name, each.last, kind="photographer") for each in sorted(photographers, key=str)}
    for one in directory.clients:
        name, job, other = one.person.name, one.job, one.other
        about = facts.subject(name, f"{one.person.last} {one.person.first}", kind="client")
        about.has(_POST, job.post, rivals=[other.post])
        about.has(_EMPLOYER, job.employer, rivals={other.employer} - {job.employer})
        about.has(group, one.group)
        about.holds(f"{name} is now the {job.post} at {job.employer}.", _FORMERLY, unless=one.predecessor.last)
        about.holds(f"{name} is {'an active' if one.status == 'Active' else 'a lapsed'} client.", "lapsed, inactive")
        for calling in (photo.namesake for photo in one.photos if photo.namesake):
            about.holds(f"{name} is not a {calling}.", calling, unless="name*, confus*")
        usable = directory.usable(one)
        _describe(about, usable, [photo for photo in one.photos if photo not in usable])
        for photo in one.photos:
            about.has(_PHOTOGRAPHER, Text(photo.photographer.name, photo.photographer.last))
            if photo not in usable:  # It has cost its check, and a true credit for it costs no other.
                _describe(makers[photo.photographer], [photo], [])
        about.pictures += (job.portrait.png, other.portrait.png, *(each.portrait.png for each in one.photos))
    return facts


def _describe(about: Subject, photos: Sequence[Photo], others: Sequence[Photo]) -> None:
    """The year, licence and occasion of each photo, with those of the others as rivals."""
    years, licences, events = zip(*((x.year, x.licence, x.event.name) for x in photos), strict=True)
    for year, licence, event in zip(years, licences, events, strict=True):
        about.has(_TAKEN, Number(year), rivals=[Number(x.year) for x in others if x.year not in years])
        about.has(_LICENCE, _terms(licence), rivals=[_terms(x.licence) for x in others if x.licence not in licences])
        about.has(_EVENT, event, rivals=[x.event.name for x in others if x.event.name not in events])


def _terms(licence: str) -> Stems:
    """Its name alone is an everyday word."""
    return Stems(f"{licence} licence", f"{licence} licen*", f"licen* {licence}")


def _client_list(directory: Directory) -> str:
    return "\n".join(", ".join(map(str, row)) for row in directory.rows())
