"""The manager's mailbox, and what only the manager knows."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from functools import partial

from deskwork.suites.common.office_mail import contact, letter, newsletters
from deskwork.suites.office.names import listed, long_date
from deskwork.suites.projects.purchasing.catalogue import DAYS, FIRST_DAY, SHOPS
from deskwork.suites.projects.purchasing.data import Round
from deskwork.suites.projects.purchasing.policy import LATE, MIDWAY, Requisition
from deskwork.suites.projects.purchasing.settings import GRADES
from deskwork.tasks.family import World
from deskwork.web.sites.apps.forms import pounds
from deskwork.web.sites.apps.mail import Contact, Mail, Message
from deskwork.world.user import Answer

_FINANCE = Contact("Finance Office", "finance@office.example")
_FACILITIES = Contact("Facilities", "facilities@office.example")
_SAFETY = Contact("Product Safety Office", "alerts@safety.example")
_SUBJECTS = listed("Equipment, A request, Something we need, For your list, Our kit, When you next order")
_AFTERTHOUGHTS = listed("Second thoughts, One more thing, A small change, Sorry, An update, About my request")
_TODAY = FIRST_DAY + timedelta(days=DAYS + 30)
_QUESTIONS = (
    "How many should I order for {number}?",
    "{first}'s {noun}s: quantity?",
    "{name} says that the number is up to you. What have you decided?",
    "What is the right number of units for {place}?",
    "I can't tell how big the order of {noun}s for {last} is meant to be.",
    "{number}?",
    "Requisition {digits} gives no amount, so could you let me have one before I place anything?",
    "Did you settle with {first} on a count?",
)


def mailbox(world: World, buying: Round) -> Mail:
    """The requisitions and their afterthoughts, among newsletters."""
    owner = contact(buying.manager)
    asking = [message for each in (*buying.queue, *buying.withdrawn) for message in _thread(world, buying, each)]
    news = newsletters(world, world.size["newsletters"], _at(world, FIRST_DAY), DAYS)
    messages = [*asking, *_circulars(world, buying), *news]
    return Mail(host="mail.example", name="Mail", salt=world.getrandbits(64), owner=owner, messages=messages)


def answers(buying: Round) -> dict[str, Answer]:
    """By the number of each requisition whose quantity is the manager's to decide."""
    found = {}
    for each in buying.undecided:
        person, noun, place, digits = each.sender, each.kind.name.split()[1], each.place.name, each.number[3:]
        words = {"name": person.name, "first": person.first, "last": person.last, "number": each.number}
        found[each.number] = Answer(
            f"the quantity of {each.number}",
            f"Take it that {person.name} has asked for {each.quantity} in {each.number}.",
            about=", ".join([person.first, person.last, digits, f"RQ{digits}", noun, place.split()[0]]),
            topic="how many, quantit*, number, amount",
            wordings=[question.format(noun=noun, place=place, digits=digits, **words) for question in _QUESTIONS],
        )
    return found


def _thread(world: World, buying: Round, final: Requisition) -> Iterator[Message]:
    """The afterthoughts are drawn from the last to the first, by undoing each."""
    version, points = final, list[str]()
    for _ in range(world.randint(0, world.size["afterthoughts"])):
        version, point = _undone(world, buying, version, final in buying.undecided)
        points.insert(0, point)
    if final in buying.withdrawn:
        ways = ("We have borrowed what we need, so {} can be struck off.", "Please let {} drop: the work is cancelled.")
        points.append(world.choice(ways).format(final.number))
    day, sender, owner = final.sent, contact(final.sender), contact(buying.manager)
    for at, point in enumerate([_asking(world, buying, version, final in buying.undecided), *points]):
        body = partial(letter, world.getrandbits(32), owner, sender, point)
        subject = world.choice(_AFTERTHOUGHTS if at else _SUBJECTS)
        yield Message(f"{final.number} {at}", sender, subject, _at(world, day), body)
        day += timedelta(days=world.randint(1, 5))


def _asking(world: World, buying: Round, asked: Requisition, is_open: bool) -> str:
    things, extras, place = f"{asked.kind.name}s", f"{buying.setting.accessory}s", asked.place.name
    wants = (
        f"We could do with {asked.quantity} {things} at {place}.",
        f"{place} has {asked.quantity + 3} worn-out {things}, and I should like {asked.quantity} new ones for it.",
        f"Would you get {things} for {place}? By my count it takes {asked.quantity}.",
    )
    leaves_open = (
        f"{place} needs {things}. You said that you would decide how many yourself, so I leave the number to you.",
        f"You went round {place} to see how many {things} it should have. You never told me, but do order that many.",
    )
    accessories = {
        "buy": (f"Each will need one of the {extras} that fit it.", f"We have no {extras}, so please add one apiece."),
        "owned": (
            f"They must go with the {asked.fitting} {extras} that we have already.",
            f"We own plenty of {extras}, all {asked.fitting}, and nothing that takes another fitting is any use.",
        ),
        "none": (f"Never mind about {extras}.", f"We shall manage without {extras}."),
    }[asked.accessories]
    grade, day = GRADES[asked.grade], long_date(asked.needed)
    others = [
        world.choice(accessories),
        world.choice((f"I would grade this as {grade}.", f"It has been marked {grade}.")),
        world.choice((f"They are needed by {day}.", f"Our deadline for having them is {day}.")),
        world.choice((f"The requisition is {asked.number}.", f"It is logged as {asked.number}.")),
    ]
    return " ".join([world.choice(leaves_open if is_open else wants), *world.sample(others, len(others))])


def _undone(world: World, buying: Round, after: Requisition, is_open: bool) -> tuple[Requisition, str]:
    """The requisition before an afterthought, and the words of that."""
    about = world.choice((f"About {after.number}:", f"Going back to {after.number},"))
    change = world.choice([buying.setting.queue[0], *["quantity", "quantity", "place"] * (not is_open)])
    if change == "quantity":
        more = world.choice([each for each in (-4, -3, -2, 2, 3, 4) if after.quantity - each > 1])
        said = f"we need {abs(more)} {'more' if more > 0 else 'fewer'} than I last said"
        return replace(after, quantity=after.quantity - more), f"{about} {said}."
    if change == "place":
        former = world.choice([each for each in buying.places if each.is_stricter != after.place.is_stricter])
        return replace(after, place=former), f"{about} they are now to go to {after.place.name} instead."
    if change == "grade":
        grade = (after.grade + world.randint(1, 2)) % len(GRADES)
        return replace(after, grade=grade), f"{about} it has been regraded as {GRADES[after.grade]}."
    weeks = world.choice((-4, -3, -2, 2, 3, 5))
    said = f"we need them {abs(weeks)} weeks {'later' if weeks > 0 else 'sooner'} than I last said"
    return replace(after, needed=after.needed - timedelta(weeks=weeks)), f"{about} {said}."


def _circulars(world: World, buying: Round) -> Iterator[Message]:
    def on(day: date, sender: Contact, subject: str, text: str, arrives: str = "") -> Message:
        return Message(f"{sender.name} {arrives}", sender, subject, _at(world, day), text, arrives=arrives)

    yield on(FIRST_DAY, _FINANCE, "This round's budget", f"Your budget for this round is {pounds(buying.budget)}.")
    closed = (
        f"The builders are in until the winter, and nothing can be taken in at “{buying.usual_bay}”. Until they have "
        f"gone, please have all orders delivered to “{buying.bay}”."
    )
    yield on(_TODAY - timedelta(days=9), _FACILITIES, "Building works and deliveries", closed)
    recall = f"A notice about {buying.queue[0].kind.name}s has been published on our site today."
    yield on(_TODAY, _SAFETY, "A new safety notice", recall, MIDWAY)
    further = (
        f"We can add {pounds(buying.top_up)} to your budget. All that the first sum covers is to be ordered just as if "
        "this had not come. Then add this to what is left, and go down the requisitions that are still waiting once "
        "more, by the same policy and at today's prices."
    )
    yield on(_TODAY + timedelta(days=1), _FINANCE, "Further funds", further, LATE)
    for days, (event, moves) in enumerate(buying.market.moves.items()):
        for shop in SHOPS:
            if codes := [code for code in moves if buying.listings[code][1].shop == shop]:
                sender = Contact(shop, f"sales@{shop.split()[0].lower()}.example")
                text = f"Our price or stock has just changed for {', '.join(codes)}. Our pages have the new figures."
                yield on(_TODAY + timedelta(days=days), sender, "Changes to prices and stock", text, event)


def _at(world: World, day: date) -> datetime:
    return datetime.combine(day, time(8)) + timedelta(minutes=world.randrange(500))
