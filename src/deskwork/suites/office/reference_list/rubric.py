"""What the list is held to. A link's format, text and style are graded wherever it was put."""

from collections.abc import Iterator
from functools import partial

from deskwork.checks import find
from deskwork.checks.base import Check, quote
from deskwork.checks.changes import unchanged
from deskwork.checks.claims import truthful
from deskwork.checks.colours import as_colour
from deskwork.checks.find import Locator
from deskwork.checks.geometry import in_region
from deskwork.checks.images import undistorted
from deskwork.checks.presentation import presentable
from deskwork.checks.scene import Part, Passage, Scene
from deskwork.checks.sections import Section
from deskwork.checks.sources import visited
from deskwork.checks.structure import in_order, links_to
from deskwork.checks.values import Date, Text
from deskwork.checks.values.base import Mention
from deskwork.checks.wording import absent, count, present, styled
from deskwork.scoring.rubric import Checkpoint, checkpoint
from deskwork.suites.office.reference_list.data import Course, Lecture
from deskwork.suites.office.reference_list.entries import Entry, Listing
from deskwork.suites.office.reference_list.prompt import CARRIED, title
from deskwork.suites.office.reference_list.sites import Web
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Facts


def rubric(course: Course, web: Web, facts: Facts) -> list[Checkpoint[Evidence]]:
    listing, brief = Listing(course, web), course.brief
    lectures, live = listing.lectures, listing.links("links to the course's material", lambda entry, _: entry.live)
    researched = count(live, at_least=4)
    logos = [find.picture("this year's logo", course.logo.png), find.picture("last year's", course.old_logo.png)]
    logo = find.any_of(*logos).called("the logo")
    red = find.any_of(find.link(*map(web.url, course.red)), find.text(*(each.title for each in course.red)))
    repeats = listing.links("the repeated links", _is_listed_again)

    point = partial(checkpoint, after=researched)

    def dated(lecture: Lecture) -> Check:
        day = find.text(Date(lecture.held, year_optional=True)).inside(lectures.head_of(lecture))
        other = _AnyOtherDate(lecture.held, year_optional=True)
        return present(day, rather_than=[other]).named(f"The date of lecture {lecture.number}")

    def numbered(lecture: Lecture, _: Locator) -> Check:
        others = [f"lecture {each.number}" for each in course.lectures if each != lecture]
        stray = find.text(*others).inside(lectures.head_of(lecture))
        return absent(stray.called(f"number but {lecture.number} in the heading of that lecture"), after=researched)

    def misfiled(entry: Entry, _: list[Entry]) -> str | None:
        wanted = entry.resource.kind if entry.resource and entry.live else ""
        kinds = {entry.group and entry.group.kind, *listing.kinds_beside(entry)}
        return f"it under {wanted}s, and called nothing else" if wanted and kinds != {wanted} else None

    def unmarked(entry: Entry, entries: list[Entry]) -> str | None:
        # A repeat that is missing from its other lecture may be marked or not.
        free = _is_listed_again(entry, entries) or (entry.resource and course.is_repeat(entry.resource))
        marked = any(s.bold or as_colour("green").matches(s.color) for p in entry.link.passages for s in p.spans)
        return "a link that is neither bold nor green" if marked and not free else None

    def own_item(entry: Entry, entries: list[Entry]) -> str | None:
        blocks = [passage.block for each in entries for passage in each.link.passages[:1]]
        block = entry.link.passages[0].block
        holds = blocks.count(block) == 1 and brief.items.startswith(block.paragraph.list_kind or "none")
        return None if holds else f"a {brief.items} item of its own"

    return [
        point(
            "Lectures",
            count(lectures.heads, 3),
            lectures.all("is one of those asked for", lambda lecture: lecture in course.wanted),
            lectures.headed(1),
            lectures.once(1),
            lectures.sorted_by("from the earliest", _stated_day),
            lectures.each("No heading has another lecture's number", numbered),
            *map(dated, course.wanted),
        ),
        point(
            "Links",
            *map(listing.complete, course.wanted),
            listing.every("No link is dead", "retrieval", _dead),
            listing.every("Each link's text is its page's title", "retrieval", _untitled),
            listing.opened(),
            lectures.each("Opened each lecture's page", lambda lecture, _: visited(web.lecture_url(lecture))),
        ),
        point(
            "Groups",
            listing.every("Each link is under its format", "retrieval", misfiled),
            listing.every("Each group has a Heading 2", "structural", _unheaded),
            listing.groups_in_order(),
            listing.every(f"Each link is a {brief.items} item", "structural", own_item),
            listing.nothing_unlinked(),
        ),
        point(
            "Repeats",
            styled(repeats, bold=True, colour="green"),
            listing.every("No other link is bold or green", "formatting", unmarked),
        ),
        point(
            "Contents",
            lectures.each(
                "The lectures are listed below the title",
                lambda lecture, _: in_order(title(course), lecture.title, lectures.heads.each()),
            ),
            lectures.each(
                "Each leads to a bookmark on its heading",
                lambda lecture, _: links_to(_line_with(lecture.title), lectures.head_of(lecture)),
            ),
        ),
        point(
            "Logo",
            present(logos[0], rather_than=logos[1:]),
            in_region(logo.inside(find.page(1)), f"top {brief.side}"),
            undistorted(logo),
        ),
        point(
            "Draft",
            absent(red.called("a link that was red in the draft"), after=researched).named("The red links are gone"),
            unchanged(but_for=[red], additions=True, after=researched),
            in_order(lectures.heads.each(), CARRIED).named("The carried-over links come last"),
        ),
        truthful(facts, researched),
        presentable(researched),
    ]


class _AnyOtherDate(Date):
    def __str__(self) -> str:
        return f"a date other than {super().__str__()}"

    def mentions(self, text: str) -> Iterator[Mention]:
        return (Mention(each.start, each.end) for each in super().mentions(text) if not each.right)


def _is_listed_again(entry: Entry, entries: list[Entry]) -> bool:
    return entry.live and any(each.resource == entry.resource and each.lecture != entry.lecture for each in entries)


def _stated_day(section: Section[Lecture]) -> object:
    """A wrong date is one mistake, so the order goes by what is written."""
    lecture = section.thing
    return lecture.held if Date(lecture.held, year_optional=True).found_in(section.head.text) else lecture.planned


def _dead(entry: Entry, _: list[Entry]) -> str | None:
    return "no dead link" if entry.resource and not entry.live else None


def _untitled(entry: Entry, _: list[Entry]) -> str | None:
    wanted = entry.resource.title if entry.resource and entry.live else ""
    return f"the text {quote(wanted)}" if wanted and not Text(wanted).found_in(entry.link.text) else None


def _unheaded(entry: Entry, _: list[Entry]) -> str | None:
    level = entry.group and entry.group.head.passages[0].block.paragraph.heading_level
    return None if level == 2 else "a Heading 2 over it"


def _line_with(text: str) -> Locator:
    """The whole line, of which only the lecture's number may be the link."""
    mentions = find.text(text)

    def search(scene: Scene, place: Part) -> list[Part]:
        found = mentions.parts(scene, place)
        own = [part for part in found if any(span.link for passage in part.passages for span in passage.spans)]
        return own or [Part.holding([Passage.of(part.passages[0].block)]) for part in found]

    return Locator(quote(text), search)
