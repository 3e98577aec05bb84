"""Reconcile photographed receipts with a card's statement, and file the claims. Receipts turn up after filing."""

from functools import partial

from deskwork.suites.projects.expenses import data
from deskwork.suites.projects.expenses.photos import printed, written
from deskwork.suites.projects.expenses.prompt import PATH, prompt
from deskwork.suites.projects.expenses.rubric import rubric
from deskwork.suites.projects.expenses.sites import Web
from deskwork.suites.projects.expenses.solution import Job, mistakes
from deskwork.suites.projects.expenses.user import answers
from deskwork.suites.projects.expenses.workbook import starting_file
from deskwork.tasks.family import World, family
from deskwork.tasks.project import Project
from deskwork.tasks.task import Deliverable, Task
from deskwork.web.sites.apps.forms import pounds
from deskwork.world.facts import Attribute, Facts
from deskwork.world.levels import doubling
from deskwork.world.user import User

SIZES = {
    "trips": doubling(1),
    "other lines": doubling(6),
    "late receipts": (1, 1, 2, 3, 6, 12),
    "second thoughts": (1, 1, 1, 2, 3, 5),
    "shared meals": (1, 1, 1, 2, 3, 4),
    "split fares": (0, 1, 1, 2, 3, 4),
    "repeats": (1, 1, 2, 3, 6, 12),
    "refunds": (0, 1, 2, 3, 6, 12),
    "cash": (0, 0, 1, 2, 4, 8),
    "days of leave": (0, 1, 2, 4, 8, 16),
    "remarks": (0, 1, 3, 6, 12, 24),
    "second photos": (0, 1, 2, 4, 8, 16),
    "circulars": (0, 2, 4, 8, 13, 20),
    "misprints": (0, 1, 2, 3, 5, 8),
    "earlier weeks": doubling(4),
    "stories": doubling(7),
    "newsletters": doubling(4),
}
_NIGHTS = Attribute("number of nights", "number of nights", says="The number of nights on {subject} is {value}.")


@family("projects/expenses", instances=3, sizes=SIZES)
def expenses(world: World) -> Task:
    spent = data.make(world)
    web, facts, setting = Web(world, spent), _facts(spent), spent.policy.setting
    job = Job(web, spent)
    return Task(
        prompt=prompt(setting, web.staff.site),
        rubric=rubric(web, facts),
        facts=facts,
        solution=job.solve,
        deliverable=Deliverable(PATH, partial(starting_file, spent.lines)),
        search_url=web.start.search_url,
        project=Project(
            apps=web.start.apps,
            events=list(web.events()),
            user=User(setting.traveller, [*answers(spent).values()]),
            files=job.files,
            mistakes=list(mistakes(job)),
        ),
        domain="finance",
        expected_routes=["browser", "screen"],
    )


def _facts(spent: data.Expenses) -> Facts:
    facts = Facts()
    for trip in spent.trips:
        facts.subject(trip.code, kind="trip").has(_NIGHTS, len(trip.days) - 1)
    facts.given(partial(_unpublished, spent))
    return facts


def _unpublished(spent: data.Expenses) -> str:
    """What no page says but a true note may: what the photographs show, and the sums that follow from it."""
    lines = []
    for receipt in spent.receipts:
        currency, code = receipt.city.currency, receipt.trip.code if receipt.trip else ""
        shown = [f"{left} {right} {currency}" for left, right in printed(receipt)]
        shown += [f"{each} {currency}" for each in (*written(receipt), f"{receipt.total / 100:.2f}")]
        lines.append(f"{code} {receipt.merchant} {' '.join(receipt.photos)}: {'; '.join(shown)}")
    for entry in spent.entries():
        if entry.claimed and entry.claimed.trip:
            allowed = f"{entry.allowed / 100:.2f} {entry.claimed.city.currency}"
            lines.append(f"{entry.claimed.trip.code} {allowed} at {entry.rate} is {pounds(entry.sterling)}")
    for trip, claims in spent.claims.items():
        room, meals = spent.policy.limit(trip, "Hotel"), spent.policy.limit(trip, "Meals")
        sums = [room, room * (len(trip.days) - 1), meals, meals // 2, meals * len(trip.days)]
        sums += (each for claim in claims for each in (*claim.totals.values(), sum(claim.totals.values())))
        sums += (sum(claim.totals[category] for claim in claims) for category in claims[0].totals)
        lines.append(f"{trip.code}: {len(trip.days)} days, {len(trip.days) - 1} nights, {', '.join(map(pounds, sums))}")
    return "\n".join(lines)
