"""Any library photo that the request allows will do, and the credit and the source are held to the one chosen."""

from collections.abc import Callable

from deskwork.checks import find
from deskwork.checks.citations import citations_opened
from deskwork.checks.claims import states, truthful
from deskwork.checks.decks import given, headed, subjects_among, subjects_in_order
from deskwork.checks.find.relations import box_of
from deskwork.checks.geometry import beside, captioned, in_region, mirrored
from deskwork.checks.images import undistorted
from deskwork.checks.presentation import presentable
from deskwork.checks.scene import Part, Scene
from deskwork.checks.values import Text
from deskwork.checks.values.urls import canonical
from deskwork.checks.wording import absent, count, present
from deskwork.scoring.rubric import Checkpoint, checkpoint
from deskwork.suites.office.portrait_directory.data import Client, Directory, Job, Photo
from deskwork.suites.office.portrait_directory.sites import Web
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Facts

_JOB = "job title", "employer"
_HALVES = {"left": find.Region("left half", (0, 0.5)), "right": find.Region("right half", (0.5, 1))}


def rubric(directory: Directory, web: Web, facts: Facts) -> list[Checkpoint[Evidence]]:
    subject, clients = directory.subject, directory.ordered()
    names = {one: Text(one.person.name, f"{one.person.last} {one.person.first}") for one in clients}
    slides = find.subject_slides(list(names.values())).called("the client slides")
    each_slide, notes = slides.each(), find.notes().inside(slides.each()).called("the notes")
    numbered = [slides.nth(number).called(f"client slide {number}") for number in range(1, subject.count + 1)]

    def own(name: str, locator: Callable[[Client], find.Locator]) -> find.Locator:
        return find.by_subject(name, {names[one]: locator(one) for one in clients})

    def of_photo(name: str, locator: Callable[[Client, Photo], find.Locator]) -> find.Locator:
        return own(name, lambda one: given(name, [(_shown(one, photo), locator(one, photo)) for photo in one.photos]))

    official = own("the present employer's portrait", lambda one: _shown(one, one.job))
    any_official = own("the employer's portrait", lambda one: _shown(one, one.job, one.listed_job))
    usable = own("a library photo that may be used", lambda one: _shown(one, *directory.usable(one)))
    any_photo = own("the library's photo", lambda one: _shown(one, *one.photos))
    credit = of_photo("the photographer", lambda one, photo: _credit(photo))
    other_credit = of_photo("another photographer", lambda one, photo: _credit(*(p for p in one.photos if p != photo)))
    any_credit = _credit(*(photo for one in clients for photo in one.photos)).inside(slides).called("the credit")
    profile = own("the employer's page", lambda one: find.link(web.profile_url(one)))
    photo_page = of_photo("the photo's page", lambda one, photo: find.link(web.photo_url(photo), web.album_url(one)))
    pictures = find.pictures().inside(each_slide)
    spare = find.slides().but_not(slides).but_not(find.slide(1)).called("other slides")
    left, right = (
        find.pictures().inside(find.region(half).inside(each_slide)).called(f"the {side} portrait")
        for side, half in _HALVES.items()
    )
    return [
        checkpoint(
            "Slides",
            headed(find.slide(1), subject.title),
            count(slides, subject.count).named(f"{subject.count} clients have a slide each"),
            subjects_among([names[one] for one in directory.wanted], list(names.values())).named(
                "The clients are ones asked for"
            ),
            subjects_in_order(list(names.values()), f"in order of {subject.by}"),
            absent(spare, after=present(slides)).typed("structural"),
        ),
        checkpoint("Jobs", (states(facts, *_JOB, place=one, alone=_JOB) for one in numbered)),
        checkpoint(
            "Portraits",
            count(pictures, 2).typed("structural").named("Each client slide has two pictures"),
            present(official.inside(each_slide)),
            (present(usable.inside(one)) for one in numbered),
            undistorted(pictures.called("every portrait")),
        ),
        checkpoint(
            "Layout",
            mirrored(left, right),
            in_region(any_official.inside(slides).each(), _HALVES[subject.official_side]),
            beside(left, _job_lines(directory).inside(slides).called("the job"), right),
            captioned(any_photo.inside(slides).each(), any_credit),
        ),
        checkpoint(
            "Sources",
            present(credit.inside(each_slide), rather_than=[other_credit.inside(slides)]),
            present(profile.inside(notes)),
            present(photo_page.inside(notes)),
            count(_addresses().inside(notes), at_most=2)
            .typed("structural")
            .named("No slide's notes give more than two addresses"),
            citations_opened(find.notes().inside(slides).called("the notes")),
        ),
        truthful(facts, present(slides)),
        presentable(present(slides)),
    ]


def _job_lines(directory: Directory) -> find.Locator:
    """A job title with an employer, each where it is most central: a caption may name the employer again."""
    words = find.text(*directory.subject.posts), find.text(*directory.employers)

    def search(scene: Scene, place: Part) -> list[Part]:
        middle = box_of(place).center[0]
        found = (sorted(x.optional(scene, place), key=lambda p: abs(box_of(p).center[0] - middle)) for x in words)
        passages = [passage for parts in found for part in parts[:1] for passage in part.passages]
        return [Part.holding(passages)] if passages else []

    return find.Locator("the job", search)


def _addresses() -> find.Locator:
    """Links, without repeats."""
    links = find.link()

    def search(scene: Scene, place: Part) -> list[Part]:
        return list({canonical(part.addresses[0]): part for part in links.optional(scene, place)}.values())

    return find.Locator("addresses", search)


def _shown(client: Client, *holders: Job | Photo) -> find.Locator:
    wanted = dict.fromkeys(each.portrait for each in holders)
    every = (client.job.portrait, client.listed_job.portrait, *(each.portrait for each in client.photos))
    others = [each.png for each in every if each not in wanted]
    return find.picture("the portrait", *(each.png for each in wanted), cropping=True, besides=others)


def _credit(*photos: Photo) -> find.Locator:
    return find.text(*dict.fromkeys(each.photographer.last for each in photos))
