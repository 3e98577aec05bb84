"""What is true of the talk, its speakers and the study, and what was announced before."""

from calendar import day_name

from deskwork.checks.claims.declarations import StrictAttribute
from deskwork.checks.values import Address, AnyOf, Date, Money, Number, Percent, Text, Time
from deskwork.suites.office.event_poster.data import DOORS_OPEN, Arrangements, Event
from deskwork.world.facts import Attribute, Facts

DATE = Attribute(
    "date", "takes place, take place, talk is on, talk will be on, held on", says="The talk is on {value}."
)
START = StrictAttribute(
    "starting time", "start*, begin*", says="The talk starts at {value}.", rather_than="end*, finish*"
)
ADDRESS = Attribute("postal address", says="The talk is at {value}.")
HALL = Attribute("hall", says="The talk is in the {value}.")
PRICE = StrictAttribute(
    "price",
    "cost*, ticket*",
    says="A {subject} costs {value}.",
    unless="levy, post*",
    includes="levy, roof levy, roof fund levy",
)
SURVEYED = Attribute("number surveyed", "surveyed", says="{value} were surveyed.")
SHARE = Attribute("share", "percentage", says="The share is {value}.")
DISTRICT = Attribute("top district", says="The share was highest in {value}.")
_DOORS = Attribute("doors", "door, open*, entry, admission, arriv*, seat*", says="The doors open at {value}.")
_WEEKDAY = Attribute("weekday", says="The talk is on a {value}.")
_JOB = Attribute("job title", says="{subject} is the {value}.")
_NOT = "no, not, never, without, didn't, couldn't, weren't"


def declare(event: Event) -> Facts:
    facts = Facts()
    _arrangements(facts, event)
    _study(facts, event)
    _staff(facts, event)
    facts.silent_on(
        "refreshment*, wine, drinks, tea, coffee, cake*, buffet, parking, wheelchair*, step free, livestream*, "
        "live stream*, streamed, raffle, book signing, sold out, sponsor*, funded, award*, prize*, bestsell*"
    )
    return facts


def job_title(job: str) -> Text:
    """The title as the college gives it, or as people reword it."""
    return Text(job, job.replace(" of ", " in "), job.replace(" in ", " of "), job.replace("Professor", "Prof"))


def _arrangements(facts: Facts, event: Event) -> None:
    talk, now, then = facts.general, event.now, event.announced
    talk.has(DATE, Date(now.day, year_optional=True), outdated=[Date(then.day, year_optional=True)])
    talk.has(START, Time(now.start), outdated=[Time(then.start)], rivals=[Time(DOORS_OPEN)])
    talk.has(_DOORS, Time(DOORS_OPEN))
    weekday = day_name[now.day.weekday()]
    talk.has(_WEEKDAY, weekday, rivals=[each for each in day_name if each != weekday])
    talk.has(ADDRESS, _address(now), outdated=map(_address, (then, event.stopgap)))
    talk.has(HALL, now.hall, outdated=[then.hall, event.stopgap.hall])
    talk.holds("The talk is going ahead.", "cancel*, called off", unless="ticket*, refund*")
    talk.holds("Admission is not free.", "free; entry, admission, ticket*, talk, event, attend*", unless="collect*")
    talk.holds(
        "Children, students and members must all pay, and do not go free.",
        "go free, goes free, in free, attend free, in for free",
    )
    talk.holds(
        "The talk is given in person, in a hall.",
        "online only, is online, held online, takes place online, Zoom, webinar",
        unless="book*, ticket*, buy, study, read",
    )
    facts.includes(
        "The price includes all fees and the levy, and nothing is extra.",
        "fee, fees, levy",
        unless="no booking, no extra, no hidden, no further, collect*, post*",
    )
    talk.holds("There are two speakers.", "speakers; three, four, five, six")
    for kind, price in event.prices.items():
        ticket = facts.subject(f"{kind} ticket", kind, f"{kind}s", kind="ticket")
        ticket.has(PRICE, Money(price, "GBP"), rivals=[Money(price - event.levy, "GBP")])
    facts.given(f"Tickets cost £{event.prices[event.subject.ticket]:.2f}.")


def _study(facts: Facts, event: Event) -> None:
    study, found, early, things = facts.general, event.findings, event.early, event.subject.things
    study.has(SURVEYED, Number(found.counted), outdated=[Number(early.counted)])
    said = f"{found.percent}% of the {things} {event.subject.outcome}."
    share = AnyOf(Percent(found.percent), Percent(event.exact_percent, within=0.051))
    study.has(SHARE, share, outdated=[Percent(early.percent), Percent(event.misprinted_percent, within=0.6)], says=said)
    study.holds(said, f"{found.percent}, {event.exact_percent:.1f}; {_NOT}", unless=f"{100 - found.percent}, the rest")
    others = [each.name for each in event.districts if each.name != found.district]
    study.has(DISTRICT, found.district, outdated=[early.district, *others])
    study.holds(
        f"The share was highest in {found.district}.", f"{found.district}; lowest, least, fewest, rarest, smallest"
    )
    study.holds(
        "The study is published, and has not been retracted.",
        "retract*, unpublished, discredited, not been published, not yet published, to be published",
    )
    if found.percent < 50:
        study.holds(
            f"Fewer than half of the {things} {event.subject.outcome}.",
            f"most {things}, most of, majority, more than half, over half, nearly all, almost all; {things}",
            unless=f"{_NOT}, {found.district}",
        )
    top = next(each for each in event.districts if each.name == found.district)
    facts.given(f"{sum(each.found for each in event.districts)} {things} did, and {100 - found.percent}% did not.")
    facts.given(f"In {top.name}, {top.found} of {top.surveyed} {things} did: {top.found / top.surveyed:.2%}.")


def _staff(facts: Facts, event: Event) -> None:
    lead, stand_in = event.now.speakers
    mistaken = {lead: [event.former_job], stand_in: [event.namesake.job]}
    everyone = (lead, stand_in, event.announced.speakers[1], *event.colleagues)
    for staff in everyone:
        name = staff.person.name
        about = facts.subject(name, staff.person.last, kind="person")
        others = [each.job for each in everyone if each is not staff]
        about.has(_JOB, job_title(staff.job), rivals=map(job_title, (*mistaken.get(staff, ()), *others)))
        wrote = "wrote" if staff in event.announced.speakers else "did not write"
        about.holds(f"{name} {wrote} the study.", "wrote, write, written, author*")


def _address(plan: Arrangements) -> Address:
    return Address(plan.address.street, plan.address.town, plan.address.postcode)
