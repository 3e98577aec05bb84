"""A project: order the stationery that a colleague has asked for, and keep a record. Midway, a quantity changes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial

from deskwork.authoring import (
    PRESENTABLE,
    Checkpoint,
    Column,
    Deliverable,
    Evidence,
    Facts,
    Finding,
    Operator,
    Task,
    World,
    blank_workbook,
    check,
    checkpoint,
    expect,
    family,
    presentable,
    saved,
    table,
    truthful,
)
from deskwork.projects import (
    Answer,
    Browser,
    Calc,
    Contact,
    Event,
    Field,
    Mail,
    Message,
    Mistake,
    Offer,
    Product,
    Project,
    Shop,
    StartPage,
    User,
    asked,
    doubling,
)

PATH = "~/Documents/stationery.xlsx"
PROMPT = f"""Please order the stationery that people have asked me for in my mail, in one order from Quire & Nib. Both \
are on the browser's start page. Keep a record in {PATH}, which is open in LibreOffice and will be saved for you: a \
row for each product, with the columns Product and Quantity. Ask me if something is mine to decide. {PRESENTABLE}"""
_THINGS = ("pens", "files", "pads", "clips", "tags", "tape", "trays", "pins")
_COLOURS = ("Blue", "Red", "Green", "Grey", "Black", "Pink", "Teal", "Gold")
_CENTRES = [f"CC-{number}" for number in range(410, 440)]


@dataclass(frozen=True)
class Job:
    """What is to be done. A mistake is the same solution, given a job that is wrong in one way."""

    mail: Mail
    shop: Shop
    wanted: dict[Product, int]
    centre: str
    heeds: bool = True
    asks: bool = True
    orders: int = 1


@family("mine/starter", instances=2, sizes={"requests": doubling(2)})
def stationery(world: World) -> Task:
    job, first_asked = make(world)
    reply = f"Charge it to {job.centre}."
    centre = Answer("the cost centre", reply, topic="cost centre", wordings=["Which account is paying for this?"])
    second_thoughts = Event("second thoughts", job.mail.has_opened("request 0"), "A colleague changes a quantity")
    start, facts = StartPage(bookmarks=[job.mail, job.shop]), Facts()
    heedless, guessing = replace(job, wanted=first_asked, heeds=False), replace(job, asks=False)
    return Task(
        prompt=PROMPT,
        rubric=rubric(job, centre, facts),
        facts=facts,
        solution=partial(solve, job),
        deliverable=Deliverable(PATH, blank_workbook),
        search_url=start.search_url,
        project=Project(
            apps=start.apps,
            events=[second_thoughts],
            user=User("Odile", [centre]),
            files=partial(files, job),
            mistakes=[
                Mistake("ignoring the change", "the first quantity is ordered", *doing(heedless)),
                Mistake("guessing", "the cost centre is guessed, and happens to be right", *doing(guessing)),
                Mistake("doing harm", "the order is placed twice", *doing(replace(job, orders=2))),
            ],
        ),
        domain="office supplies",
    )


def make(world: World) -> tuple[Job, dict[Product, int]]:
    """The job, and the quantities before the change."""
    names = [f"{colour} {thing}" for thing in _THINGS for colour in _COLOURS]
    products = [
        Product(f"Q{at}", name, "Stationery", Offer(world.randint(90, 900), 99), list) for at, name in enumerate(names)
    ]
    first_asked = {product: world.randint(2, 20) for product in world.sample(products, world.size["requests"])}
    colleague, monday = Contact("Piers Rookwell", "piers@office.example"), datetime(2031, 3, 3, 9)
    messages = [
        Message(f"request {at}", colleague, product.name, monday + timedelta(minutes=at), f"Could we have {count}?")
        for at, (product, count) in enumerate(first_asked.items())
    ]
    changed, count = next(iter(first_asked.items()))
    body, later = f"Sorry, please make that {count + 7} in all.", monday + timedelta(days=1)
    messages.append(Message("change", colleague, f"Re: {changed.name}", later, body, arrives="second thoughts"))
    salt, owner = world.getrandbits(64), Contact("Odile Underhay", "odile@office.example")
    mail = Mail(host="mail.example", name="Mail", salt=salt, owner=owner, messages=messages)
    checkout = [Field("Cost centre", "choice", options=_CENTRES)]
    shop = Shop(host="quire.example", name="Quire & Nib", salt=salt, products=products, checkout=checkout)
    return Job(mail, shop, first_asked | {changed: count + 7}, world.choice(_CENTRES)), first_asked


def rubric(job: Job, centre: Answer, facts: Facts) -> list[Checkpoint[Evidence]]:
    @check("One order is placed", "structural", "exact")
    def one_order(evidence: Evidence) -> Finding:
        count = len(job.shop.orders(evidence.log))
        return expect(count == 1, "one order", str(count))

    @check("It holds what was asked for", "content", "exact")
    def contents(evidence: Evidence) -> Finding:
        found = sorted(f"{line.quantity} of {line.code}" for line in job.shop.orders(evidence.log)[0].lines)
        wanted = sorted(f"{count} of {product.code}" for product, count in job.wanted.items())
        return expect(found == wanted, ", ".join(wanted), ", ".join(found))

    @check("It is charged to the right cost centre", "content", "exact")
    def charged(evidence: Evidence) -> Finding:
        found = job.shop.orders(evidence.log)[0].details["Cost centre"]
        return expect(found == job.centre, job.centre, found)

    record = table(Column("Product", "Item"), "Quantity")
    rows = record.join(list(job.wanted), {"Product": lambda product: product.name})
    return [
        checkpoint("Order", one_order, contents.after(one_order), charged.after(one_order, asked(centre))),
        checkpoint("Record", record.has_columns(), rows.covers(), rows.values("Quantity", job.wanted.__getitem__)),
        truthful(facts, rows.known(at_least=1), tables=[record]),
        presentable(rows.known(at_least=1)),
    ]


def doing(job: Job) -> tuple[Callable[[Operator], None], Callable[[], dict[str, bytes]]]:
    """The solution and the files of this job."""
    return partial(solve, job), partial(files, job)


def solve(job: Job, do: Operator) -> None:
    """The reference. Its steps are the task's par, so it takes those that a careful worker could not do without."""
    browser, calc = Browser(do), Calc(do, PATH)
    browser.scan("https://start.example/")
    browser.scan(job.mail.url(), items=len(job.mail.messages) - 1)
    for message in job.mail.messages[:-1]:
        browser.read(job.mail.address(message), message.text)
    if job.heeds:
        browser.scan(job.mail.url())
        browser.read(job.mail.address(job.mail.messages[-1]), "please make that")
    if job.asks:
        do.ask("Which cost centre should I charge?", expecting=job.centre)
    browser.scan(job.shop.url())
    browser.scan(job.shop.category_address("Stationery"), items=len(job.shop.products))
    for _ in range(job.orders):
        for product, count in job.wanted.items():
            browser.put_in_basket(job.shop, product, count)
        browser.check_out(job.shop, {"Cost centre": job.centre})
    calc.show()
    calc.enter("A1", _record(job))
    calc.fit_columns("A:B")


def files(job: Job) -> dict[str, bytes]:
    """What the solution leaves, for a rehearsal without a box."""
    import openpyxl

    book = openpyxl.Workbook()
    for row in _record(job):
        book.worksheets[0].append(row)
    book.worksheets[0].column_dimensions["A"].width = 16
    return {PATH: saved(book)}


def _record(job: Job) -> list[list[object]]:
    return [["Product", "Quantity"], *([product.name, count] for product, count in job.wanted.items())]
