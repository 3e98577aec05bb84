"""The manager's mailbox, and what only the manager knows."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from functools import partial

from deskwork.suites.common.office_mail import contact, letter, newsletters
from deskwork.suites.office.names import Person, listed, long_date
from deskwork.suites.projects.budget.data import Budget, Request, Step
from deskwork.suites.projects.budget.model import AMOUNT, CONTRACTS, QUANTITY, RATES, STAFF, Key, value
from deskwork.suites.projects.budget.rates import LATE, MIDWAY
from deskwork.tasks.family import World
from deskwork.web.sites.apps.mail import Contact, Mail, Message
from deskwork.world.user import Answer

_SUBJECTS = listed(
    "Budget, Our figures, One more thing, For the budget, A small change, After our team meeting, Plans, "
    "Before I forget, An update, While I think of it, The coming year, A note for your spreadsheet"
)
_COUNTS = listed("no, one, two, three, four, five, six, seven, eight")
_FINANCE = Contact("Finance Office", "finance@office.example")
_DAYS = 100
"""From the first message to the events, by which time all the others have been sent."""
_QUESTIONS = (
    "What should I put in for {name}?",
    "{short} {noun}?",
    "How much should we budget for line {line}?",
    "The mail says that the {noun} of {name} is yours to settle. What have you decided?",
    "I can't find a figure for {short} anywhere, could you tell me the amount?",
    "{line}: which number do you want?",
    "Have you made up your mind about {short}'s money for the coming year?",
    "Before I file the return I need one thing from you, namely what was agreed with {name}.",
)


def mailbox(world: World, budget: Budget) -> Mail:
    """The requests, among newsletters."""
    post = _Post(world, budget)
    for request in world.sample([*budget.requests, *budget.void], len(budget.requests) + len(budget.void)):
        post.request(request)
    for key in budget.new_lines:
        post.send(key.row, budget.teams[budget.new[key._replace(column="Team")]].head, _new_line(world, budget, key))
    for key in budget.decisions:
        head = budget.teams[value(budget.register, key._replace(column="Team"))].head
        post.send(key.row, head, _left_open(world, budget, key))
    news = newsletters(world, world.size["newsletters"], post.first, _DAYS - 5)
    messages = [*post.messages, *_alerts(budget, post), *news]
    return Mail(host="mail.example", name="Mail", salt=world.getrandbits(64), owner=post.owner, messages=messages)


def answers(budget: Budget) -> dict[Key, Answer]:
    """One for each cell that is the manager's to decide."""
    found = {}
    for key, amount in budget.decisions.items():
        name, noun = budget.name(key), key.column.lower()
        parts = name.split()[: 2 if key.sheet == STAFF else 1]
        basis = "at full time" if key.sheet == STAFF else "for each unit"
        found[key] = Answer(
            f"the {noun} of {name}",
            f"For {name}, enter a {noun} of £{amount:,}. That is for a whole year {basis}, before any rise.",
            about=", ".join([*parts, key.row[3:], key.row.replace("-", "")]),
            topic=f"{noun}, {'salar*, pay, wage*, regrad*' if key.sheet == STAFF else 'terms, renewal'}, amount",
            wordings=[each.format(name=name, short=parts[-1], noun=noun, line=key.row) for each in _QUESTIONS],
        )
    return found


class _Post:
    """Nobody writes twice in a day, so a date tells which of their messages is meant."""

    def __init__(self, world: World, budget: Budget) -> None:
        self._world, self._budget, self._days = world, budget, Counter[Person]()
        self.owner, self.messages = contact(budget.manager), list[Message]()
        self.first = datetime.combine(budget.setting.month(-4), time(8))

    def date(self, event: str) -> datetime:
        return self.first + timedelta(days=_DAYS + (event == LATE), minutes=self._world.randrange(500))

    def send(self, key: str, person: Person, point: str, arrives: str = "") -> datetime:
        world, sender = self._world, contact(person)
        self._days[person] += world.randint(1, 2)
        sent = self.first + timedelta(days=self._days[person], minutes=world.randrange(500))
        body = partial(letter, world.getrandbits(32), self.owner, sender, point)
        date = self.date(arrives) if arrives else sent
        self.messages.append(Message(key, sender, world.choice(_SUBJECTS), date, body, arrives=arrives))
        return date

    def request(self, request: Request) -> None:
        sent = self.send(request.key.row, request.sender, _asking(self._world, self._budget, request))
        for at, step in enumerate(request.steps[1:], 1):
            point = _following_up(self._world, request.key, request.steps[at - 1], step, long_date(sent))
            sent = self.send(f"{request.key.row} {at}", request.sender, point, step.arrives)


def _alerts(budget: Budget, post: _Post) -> Iterator[Message]:
    closes = {
        MIDWAY: "Please see that your budget follows.",
        LATE: "We have your return, and it was taken as of the moment it was filed. Please bring the workbook up to "
        "date with this, and with anything that the teams have sent since, and then file one revised return.",
    }
    for event, close in closes.items():
        cited = " and of ".join(
            f"notice {each.chain[-2].number}" for each in budget.rates if each.chain[-1].arrives == event
        )
        body = f"We hear that an amendment of {cited} has been published today. {close}"
        subject = "A revised return is needed" if event == LATE else "Restated today"
        yield Message(event, _FINANCE, subject, post.date(event), body, arrives=event)


def _asking(world: World, budget: Budget, request: Request) -> str:
    key, wanted, setting = request.key, request.steps[0].value, budget.setting
    name, now = budget.name(key), value(budget.register, key)
    ways: tuple[str, ...]
    if request.like:
        ways = (f"{name} is to have the same full-time salary as the register gives {request.like}.",)
    elif key.column == "Team":
        ways = (f"{name} moves across to {wanted}.", f"The whole cost of {name} should fall on {wanted}, not on us.")
    elif key.column == "Months":
        last, gone = long_date(setting.month(wanted) - timedelta(days=1)), long_date(setting.month(wanted))
        if key.sheet == STAFF:
            return world.choice((f"The last day for {name} will be {last}.", f"From {gone}, {name} is off our books."))
        return world.choice((f"Our agreement with {name} now ends on {last}.", f"{name} drops out as of {gone}."))
    elif key.column == AMOUNT[key.sheet]:
        what, more = _amount(key, name), "more" if wanted > now else "less"
        ways = (
            f"We have settled {what} at £{wanted:,} a year.",
            f"Please make {what} £{abs(wanted - now):,} a year {more} than it has been.",
            f"It turns out that {what} will be £{abs(wanted - now) // 12:,} a month {more}.",
        )
    elif key.sheet == STAFF:
        ways = (
            f"{name} is going to work {_count(key, wanted)} a week.",
            f"{name} will do {_shift(key, now, wanted)} a week.",
        )
    else:
        verb = "We shall take {} from {}." if key.sheet == CONTRACTS else "We shall sell {} to {}."
        ways = (verb.format(f"{_count(key, wanted)} in all", name), verb.format(_shift(key, now, wanted), name))
    year = setting.year(request.is_premature)
    scopes = (f"That holds from the start of {year}.", f"I am speaking of {year}, from its first day.")
    return f"{world.choice(ways)} {world.choice(scopes)}"


def _following_up(world: World, key: Key, before: Step, step: Step, date: str) -> str:
    cited = world.choice((f"my message of {date}", f"what I wrote on {date}", f"the note that I sent on {date}"))
    if step.kind == "withdraw":
        return world.choice(
            (
                f"The matter in {cited} has fallen through altogether, so that line stays as the register has it.",
                f"Going back to {cited}: we are dropping the whole idea, and keeping to the register.",
            )
        )
    if step.kind == "restore":
        return world.choice(
            (
                f"Please disregard {cited}. The change is on again, just as it stood before I called it off.",
                f"I was too hasty in {cited}: we are going ahead after all, on the last terms that I gave you.",
            )
        )
    gap, is_more = abs(step.value - before.value), step.value > before.value
    if key.column == "Months":
        change = f"the end comes {_COUNTS[gap]} month{'s' * (gap > 1)} {'later' if is_more else 'sooner'}"
    elif key.column == AMOUNT[key.sheet]:
        change = f"the yearly {key.column.lower()} is to be £{gap:,} {'higher' if is_more else 'lower'}"
    else:
        change = f"it is to be {_shift(key, before.value, step.value)}{' a week' * (key.sheet == STAFF)}"
    return world.choice(
        (f"Compared with where {cited} left things, {change}.", f"Further to {cited}, {change} than that.")
    )


def _new_line(world: World, budget: Budget, key: Key) -> str:
    cells = {column: budget.new[key._replace(column=column)] for column in ("Rate", "Months", AMOUNT[key.sheet])}
    name, covers = budget.name(key), budget.register[RATES][cells["Rate"]]["Covers"]
    count = _count(key, budget.new[key._replace(column=QUANTITY[key.sheet])])
    amount, start = f"£{cells[AMOUNT[key.sheet]]:,}", long_date(budget.setting.month(12 - cells["Months"]))
    if key.sheet == STAFF:
        news = f"{name} joins my team on {start}, as one of the {covers}, for {count} a week."
        terms = f"At full time the salary would be {amount}."
    else:
        deal = "my team will be buying {} from {}" if key.sheet == CONTRACTS else "my team will be selling {} to {}"
        news = f"From {start} {deal.format(count, name)}, at {amount} a year each."
        terms = f"That follows the index for {covers}."
    number = world.choice((f"The line has been given the number {key.row}.", f"It goes in as {key.row}."))
    return f"{news} {terms} {number}"


def _left_open(world: World, budget: Budget, key: Key) -> str:
    what = _amount(key, budget.name(key))
    return world.choice(
        (
            f"As you know, {what} cannot stay where it is. You said that you would set the new figure yourself, and "
            "nobody here has heard what it is, so I leave it to you to put into the budget.",
            f"You took over the talks about {what}, and I gather that you shook hands on a higher one. It is in no "
            "record that I can find, so only you can give it to whoever does the budget.",
            f"I have gone back and forth over {what}, which has to change for the coming year. We agreed that the "
            "decision is yours alone, and I shall abide by whatever figure you choose.",
        )
    )


def _amount(key: Key, name: str) -> str:
    if key.sheet == STAFF:
        return f"the full-time salary of {name}"
    return f"the price of each unit from {name}" if key.sheet == CONTRACTS else f"the fee for each unit sold to {name}"


def _count(key: Key, quantity: float, adjective: str = "") -> str:
    """In days for staff, and otherwise in units."""
    count, noun = (round(quantity * 5), "day") if key.sheet == STAFF else (round(quantity), "unit")
    return f"{_COUNTS[count]} {adjective}{noun}{'s' * (count > 1)}"


def _shift(key: Key, before: float, after: float) -> str:
    return _count(key, abs(after - before), "more " if after > before else "fewer ")
