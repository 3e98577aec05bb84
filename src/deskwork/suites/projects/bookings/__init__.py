"""Settle an event's bookings from a live mailbox, and send each party its notice. Replies move the waiting lists."""

from functools import partial

from deskwork.checks.values import Money
from deskwork.suites.projects.bookings import data
from deskwork.suites.projects.bookings.prompt import PATH, prompt
from deskwork.suites.projects.bookings.rubric import rubric
from deskwork.suites.projects.bookings.sites import Web
from deskwork.suites.projects.bookings.solution import Job, mistakes
from deskwork.suites.projects.bookings.user import credit_of, number_of
from deskwork.suites.projects.bookings.workbook import starting_file
from deskwork.tasks.family import World, family
from deskwork.tasks.project import Project
from deskwork.tasks.task import Deliverable, Task
from deskwork.web.sites.apps.forms import pounds
from deskwork.world.facts import Attribute, Facts
from deskwork.world.levels import doubling, rising
from deskwork.world.user import User

SIZES = {
    "days": (1, 2, 3, 4, 6, 7),
    "parties": doubling(3),
    "changes": (1, 5, 14, 33, 70, 150),
    "moves": (0, 1, 2, 3, 6, 12),
    "cancellations": (0, 0, 1, 1, 3, 6),
    "members": (1, 2, 4, 8, 16, 32),
    "entered": doubling(5),
    "entered who write": (0, 1, 3, 6, 12, 24),
    "strangers": (0, 1, 2, 4, 8, 16),
    "second thoughts": (1, 1, 2, 3, 5, 8),
    "replies": (1, 2, 3, 6, 12, 21),
    "credits": (1, 1, 1, 2, 3, 4),
    "unknown numbers": (0, 1, 1, 2, 3, 4),
    "notices": (0, 2, 4, 6, 9, 12),
    "motions": rising(1),
    "roll": doubling(20),
    "stories": doubling(5),
    "old mail": doubling(4),
}
_CHILD_PRICE = Attribute(
    "child price", "child price", says="The child price on {subject} is {value}.", unless="member*"
)


@family("projects/bookings", instances=3, sizes=SIZES)
def bookings(world: World) -> Task:
    occasion = data.make(world)
    web, facts = Web(world, occasion), _facts(occasion)
    job = Job(web, occasion)
    answers = [number_of(each) for each in occasion.parties if each.told_manager]
    answers += [credit_of(each) for each in occasion.parties if each.credit]
    return Task(
        prompt=prompt(occasion.setting),
        rubric=rubric(web, facts),
        facts=facts,
        solution=job.solve,
        deliverable=Deliverable(PATH, partial(starting_file, occasion)),
        search_url=web.start.search_url,
        project=Project(
            apps=web.start.apps,
            events=list(web.events()),
            user=User(occasion.setting.manager, answers),
            files=job.files,
            mistakes=list(mistakes(job)),
        ),
        domain="events",
        expected_routes=["browser", "screen"],
    )


def _facts(occasion: data.Occasion) -> Facts:
    facts = Facts()
    for day in (each.day for each in occasion.queues):
        price = Money(occasion.terms.prices(day)[1] / 100, "GBP")
        facts.subject(day.name, kind="day").has(_CHILD_PRICE, price)
    facts.given(partial(_worked_out, occasion))
    return facts


def _worked_out(occasion: data.Occasion) -> str:
    """What no page says but a true note may: the figures that follow from the pages, and what the secretary knows."""
    lines = [f"{each.lead.name} {each.address} has a credit of {pounds(each.credit)}" for each in occasion.parties]
    for queue in occasion.queues:
        seats = queue.capacity + occasion.terms.rule("held")
        lines.append(f"{queue.day.name}: {queue.capacity} places or seats, of {seats} places or seats")
        lines += map(pounds, occasion.terms.prices(queue.day))
    lines += (f"{each} places, {each} adults, {each} children, {each} parties, {each} people" for each in range(21))
    return "\n".join(lines)
