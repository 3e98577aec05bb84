"""Find all that meets a specification, and order it within a budget as stock and prices move."""

from functools import partial
from math import inf

from deskwork.checks.base import Check
from deskwork.checks.claims import truthful
from deskwork.checks.presentation import PRESENTABLE, presentable
from deskwork.checks.state import asked
from deskwork.checks.values import Date
from deskwork.scoring.rubric import Checkpoint, checkpoint
from deskwork.suites.common.office_mail import writes_to_nobody
from deskwork.suites.projects.purchasing import data, messages, record, sites, solution
from deskwork.suites.projects.purchasing.orders import NEEDLESS, UNAPPROVED, UNFIT, Orders
from deskwork.suites.projects.purchasing.policy import LATE, MIDWAY
from deskwork.suites.projects.purchasing.solution import PATH
from deskwork.tasks.evidence import Evidence
from deskwork.tasks.family import World, family
from deskwork.tasks.project import Project
from deskwork.tasks.task import Deliverable, Task
from deskwork.web.sites.apps.forms import pounds
from deskwork.world.events import Event
from deskwork.world.facts import Attribute, Facts
from deskwork.world.levels import doubling, rising
from deskwork.world.log import Log
from deskwork.world.user import User

SIZES = {
    "kinds": (1, 2, 3, 5, 10, 20),
    "models": (5, 7, 8, 9, 10, 11),
    "requisitions": (3, 5, 9, 17, 34, 68),
    "withdrawn": (0, 1, 2, 3, 6, 12),
    "afterthoughts": (1, 2, 2, 3, 3, 4),
    "questions": rising(1),
    "moves": (1, 2, 3, 4, 6, 8),
    "newsletters": doubling(3),
    "chatter": doubling(4),
}
_PROMPT = """Please do this round of purchasing for {organisation}. The requisitions and the budget are in my mail. \
The Purchasing policy on our intranet says what meets a specification, what to buy, and who waits when money is \
short. Those, the makers' datasheets, the Product Safety Office and our three shops are on the browser's start page. \
Place the orders that the policy calls for, in as many lots as you like. An order cannot be cancelled.

Keep the record in {path}, which is open in LibreOffice and will be saved for you. Leave withdrawn requisitions out \
of it. I want three sheets:
- Shortlist, which is there already: for every requisition, ordered or not, a row for each model that meets its \
specification.
- Orders: a row for each product bought for each requisition, with the columns Requisition, Shop, Code, Quantity, \
Price and Cost. Quantity and Price are as on the shop's order, so they count packs. Cost is a formula. Show Price and \
Cost in pounds with two decimals, and freeze the header row.
- Summary: a row for each requisition, with the columns Requisition, Status (Ordered or Waiting) and Spent, a formula \
over Orders. Beside that table, label all the money that we have been granted Budget, and a formula for what remains \
of it Left.

Things may change while you work, so keep an eye on my mail: the orders and the record must both be up to date when \
you stop. Send no mail to anyone else, but do ask me about whatever is mine to decide. {presentable}"""
_NEEDED = Attribute("deadline", "deadline, needed by, need by")


@family("projects/purchasing", instances=3, sizes=SIZES)
def purchasing(world: World) -> Task:
    buying = data.make(world)
    web, answers, facts = sites.make(world, buying), messages.answers(buying), _facts(buying)
    job = solution.Job(buying, web)
    return Task(
        prompt=_PROMPT.format(organisation=buying.setting.organisation, path=PATH, presentable=PRESENTABLE),
        rubric=_rubric(Orders(buying, web), list(map(asked, answers.values())), facts),
        facts=facts,
        solution=partial(solution.solve, job),
        deliverable=Deliverable(PATH, solution.starting_file),
        search_url=web.start.search_url,
        project=Project(
            apps=web.start.apps,
            events=_events(web),
            user=User(buying.manager.first, list(answers.values())),
            files=job.files,
            mistakes=list(solution.mistakes(job)),
        ),
        domain="procurement",
    )


def _rubric(orders: Orders, questions: list[Check], facts: Facts) -> list[Checkpoint[Evidence]]:
    buying, begun, book = orders.buying, orders.begun(), record.Record(orders)
    undecided = [each for each in buying.first if each.requisition in buying.undecided]
    points = {
        "Requisitions": [
            orders.met("What the budget covers is ordered", [each for each in buying.first if each not in undecided]),
            orders.met("The manager's quantities are ordered", undecided).after(*questions),
            orders.met("What the further funds cover is ordered", buying.second),
        ],
        "Restraint": [
            *map(orders.nothing_that, (UNFIT, UNAPPROVED, NEEDLESS)),
            orders.within_budget(),
            orders.delivered(),
            writes_to_nobody(orders.web.mail),
        ],
        "Orders": book.orders(),
        "Sums": book.sums(),
    }
    tables = [record.SHORTLIST, record.ORDERS, record.SUMMARY]
    return [
        checkpoint("Shortlist", book.shortlist()),
        *(checkpoint(name, (each.after(begun) for each in checks)) for name, checks in points.items()),
        truthful(facts, begun, tables=tables),
        presentable(begun),
    ]


def _facts(buying: data.Round) -> Facts:
    """With the figures that are on no page, and that a true remark might give."""

    def workings() -> str:
        market, left = buying.market, buying.funds([LATE]) - sum(each.cost for each in (*buying.first, *buying.second))
        costed = [*buying.first, *buying.second]
        for events, earlier in (([MIDWAY], buying.first), ([MIDWAY, LATE], costed[:])):
            costed += (market.allocate([each], inf, events, earlier)[0] for each in buying.waiting)
        lines = [f"{e.requisition.number} is for {e.requisition.quantity}, and costs {pounds(e.cost)}." for e in costed]
        return "\n".join([*lines, f"The budget is {pounds(buying.funds([LATE]))}, with {pounds(left)} left."])

    facts = Facts()
    facts.given(workings)
    for each in buying.queue:
        facts.subject(each.number, kind="requisition").has(_NEEDED, Date(each.needed))
    return facts


def _events(web: sites.Web) -> list[Event]:
    hosts = {shop.host for shop in web.shops.values()}

    def has_done(kind: str, log: Log) -> bool:
        return any(each.kind == kind and each.app in hosts for each in log)

    return [
        Event(MIDWAY, partial(has_done, "basket"), "A model is recalled, and prices and stock move"),
        Event(LATE, partial(has_done, "ordered"), "Further funds are granted, and prices move again"),
    ]
