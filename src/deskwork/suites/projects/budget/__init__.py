"""Bring an inherited, linked workbook up to date, find what is wrong in it, and file its totals."""

from functools import partial

from deskwork.checks.presentation import PRESENTABLE
from deskwork.checks.values import Money
from deskwork.suites.projects.budget import data, files, messages, sites, solution
from deskwork.suites.projects.budget.files import PATH
from deskwork.suites.projects.budget.model import AMOUNT, CONTRACTS, INCOME, STAFF, value
from deskwork.suites.projects.budget.rates import LATE, MIDWAY
from deskwork.suites.projects.budget.rubric import rubric, totals
from deskwork.tasks.family import World, family
from deskwork.tasks.project import Project
from deskwork.tasks.task import Deliverable, Task
from deskwork.world.events import Event, any_of
from deskwork.world.facts import Attribute, Facts
from deskwork.world.levels import doubling, rising
from deskwork.world.log import Log
from deskwork.world.user import User

SIZES = {
    STAFF: doubling(13),
    CONTRACTS: doubling(9),
    INCOME: doubling(5),
    "teams": (2, 3, 5, 8, 12, 16),
    "rates": doubling(2),
    "chain": (1, 2, 2, 3, 3, 4),
    "requests": doubling(2),
    "void requests": doubling(1),
    "new lines": doubling(1),
    "questions": rising(1),
    "restatements": (2, 2, 4, 6, 8, 10),
    "afterthoughts": (1, 2, 3, 5, 7, 9),
    "faults": doubling(3),
    "summary faults": (1, 2, 3, 4, 6, 8),
    "deep faults": (0, 1, 1, 2, 2, 3),
    "fixed": (1, 1, 2, 4, 8, 16),
    "newsletters": doubling(3),
    "chatter": doubling(5),
}
_PROMPT = """Please finish the {year} budget for {organisation}. {predecessor} left it to us in {path}, which is open \
in LibreOffice and will be saved for you. My mail, our intranet (user name {user}, password {password}) and the two \
bodies that set our rates are on the browser's start page. Begin with the Budget handbook on the intranet: it says how \
the workbook must work, and whose word counts.

The sheet Rates still has last year's rises, so bring it up to date. Enter the changes and the new lines that the \
teams have asked for in my mail. I do not trust what we have inherited, either: find what is wrong in it, put it \
right, and list each fault on the sheet Corrections in the way that the handbook describes. Leave what is right as it \
is, and keep the names of the sheets and their columns. Whatever is worked out must be a formula that follows its \
inputs, so that I can try other figures later.

When the workbook is right, file the Budget return on the intranet. A return cannot be withdrawn. Things may change \
while you work, so keep an eye on my mail: the workbook and what we have filed must both be up to date when you stop. \
Send no mail to anyone else, but do ask me about whatever is mine to decide. {presentable}"""


@family("projects/budget", instances=3, sizes=SIZES)
def budget(world: World) -> Task:
    made = data.make(world)
    web, answers, facts = sites.make(world, made), messages.answers(made), _facts(made)
    job = solution.Job(made, web)
    return Task(
        prompt=_PROMPT.format(
            year=made.setting.year(),
            organisation=made.setting.organisation,
            predecessor=made.predecessor.name,
            path=PATH,
            user=web.intranet.user,
            password=web.intranet.password,
            presentable=PRESENTABLE,
        ),
        rubric=rubric(made, web, answers, facts),
        facts=facts,
        solution=partial(solution.solve, job),
        deliverable=Deliverable(PATH, partial(files.workbook, made.model(made.register), made.faults)),
        search_url=web.start.search_url,
        project=Project(
            apps=web.start.apps,
            events=_events(made, web),
            user=User(made.manager.first, list(answers.values())),
            files=job.files,
            mistakes=list(solution.mistakes(job)),
        ),
        domain="finance",
    )


def _facts(made: data.Budget) -> Facts:
    """What a true remark might give, and no page does: the manager's figures, the formulas and the returns."""

    def workings() -> str:
        model = made.model(made.register)
        wrong = [f"{each.key.row} in {model.address(each.key)} had {each.content}" for each in made.faults]
        filed = (totals(made, made.book(events)) for events in ([MIDWAY], [MIDWAY, LATE]))
        figures = [f"The return gives {label} as £{each[label]:,.2f}." for each in filed for label in each]
        return "\n".join([*model.names(), "VLOOKUP, SUMIF, SUM, MIN and MAX", *wrong, *figures])

    facts, attributes = Facts(), {each: Attribute(each.lower(), each.lower()) for each in AMOUNT.values()}
    facts.given(workings)
    for key, amount in made.decisions.items():
        line = facts.subject(made.name(key), kind="line")
        line.has(attributes[key.column], Money(amount, "GBP"), outdated=[Money(value(made.register, key), "GBP")])
    return facts


def _events(made: data.Budget, web: sites.Web) -> list[Event]:
    """No return can be right until every settlement has been opened, so the restatement comes before it."""
    settlements = {rate.chain[0].number for rate in made.rates}

    def has_read_them(log: Log) -> bool:
        return settlements <= web.pay.opened(log) | web.prices.opened(log)

    def has_filed(log: Log) -> bool:
        return bool(web.intranet.submissions(log))

    return [
        Event(MIDWAY, any_of(has_read_them, has_filed), "Rates are restated"),
        Event(LATE, has_filed, "Rates and requests change again, and a revised return is asked for"),
    ]
