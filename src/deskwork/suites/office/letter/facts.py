"""What is true of the round, the firm and the two people, and what the letter must say."""

from deskwork.checks.claims import Stance
from deskwork.checks.claims.declarations import StrictAttribute
from deskwork.checks.values import Date, Duration, Number, Text
from deskwork.suites.office.letter.data import TITLES, Letter
from deskwork.suites.office.letter.notices import WEEKS
from deskwork.world.facts import Attribute, Facts

CLOSING_DATE = StrictAttribute(
    "closing date",
    "close, closes, closing, deadline, due, cut off, last day",
    says="The closing date for letters is {value}.",
    unless="reply, respond, answer, decision",
    rather_than="opens, opened, will open, opening date, start*, begin*, launch*, accepted from, open from",
)
_EXTENDED = "extend*, extension, added, adding, put back"
_DAYS = Attribute("days", f"days; {_EXTENDED}", says="The closing date was put back by {value}.")
_ROUND = Attribute("current round", says="This year's round is the {value}.")
_JOB = Attribute("job title", says="The sender's job title is {value}.")
_ADDRESSED = Attribute("form of address", says="The recipient is {value}.")
_STAFF = Attribute("staff", "employ, employs, employees", says="The firm has {value} staff.", unless="of our, send")
_OFFICES = Attribute("offices", says="The firm has {value} offices.", unless="of our, of your, other")
_FOUNDED = Attribute(
    "year of founding",
    "we, our firm, our company, our practice; founded, established, set up, opened, began, trading",
    says="The firm opened in {value}.",
    unless="own*",
)

STANCES = (
    (
        Stance("We want to use the dry dock.", "We do not want the dry dock."),
        Stance("We are applying.", "We are withdrawing our application."),
    ),
    (
        Stance("We want to study barley.", "We will not bid for a study of barley."),
        Stance("We are making a bid.", "We are withdrawing our bid."),
    ),
    (Stance("We are against the demolition.", "We support the demolition."),),
    (
        Stance("We want to stage a play.", "We do not want to stage a play."),
        Stance("We are asking for permission.", "We are withdrawing our request."),
    ),
    (Stance("We are interested in running a depot.", "We do not want to run a depot."),),
)
"""For each instance: the ways to put its purpose, each with its opposite."""
STANCE_WORDS = (
    "apply*, applie*, application, bid*, propos*, object*, oppos*, support*, welcome*, in favour, ask*, request*, "
    "permission, interest*, tender*, withdraw*, declin*, wish, play, perform*, study"
)


def declare(letter: Letter) -> Facts:
    """No fact has a subject, since a name in the letterhead is not what the message is about.

    Contact details are left to the rubric: a letter may well offer a phone number "or" an e-mail address.
    """
    facts, sender, to, scheme = Facts(), letter.sender, letter.recipient, letter.subject.scheme
    general, added = facts.general, letter.extension.length.days
    deadline, *outdated = (Date(each, year_optional=True) for each in (letter.round.deadline, *letter.wrong_deadlines))
    general.has(CLOSING_DATE, deadline, outdated=outdated)
    general.holds(f"The deadline was extended by {WEEKS[added]}.", f"week*, fortnight, month*; {_EXTENDED}")
    general.has(_DAYS, Duration(added, "days"))
    now, last = (Text(f"{scheme} {x.year}", f"{x.year} {scheme}") for x in (letter.round, letter.last_round))
    general.has(_ROUND, now, outdated=[last])
    general.holds("The closing date is still to come.", "closing date, deadline; passed, missed, expired, gone by")
    general.holds("There is a closing date for letters.", "no closing date, no deadline, at any time; letter*")
    general.holds("The closing date was extended.", "closing date, deadline; brought forward, shortened, unchanged")
    facts.given(f"{sender.phone}\nEngland, Great Britain, United Kingdom")  # An address may end in its country.
    facts.silent_on("petition*, award winning, awards, accredited, certified, Grade I, Grade II, listed building")
    facts.silent_on(
        "been promised, already approved, already agreed, already granted, as agreed, as discussed, our recent meeting"
    )
    facts.silent_on("as we agreed, as we discussed, our telephone conversation, our phone call")
    general.has(_JOB, sender.title, rivals=[each for each in TITLES if each != sender.title])
    general.has(_STAFF, Number(len(letter.staff)))
    general.has(_OFFICES, Number(len(letter.employer.offices)))
    general.has(_FOUNDED, Number(1998))
    owners = f"we, our firm, {letter.employer.name}; subsidiary, family owned, family run, family firm, shareholders"
    general.holds("We are an independent firm, owned by its staff.", owners)
    general.holds(f"We have no connection with {letter.lookalike.name}.", letter.lookalike.name)
    honorifics = dict.fromkeys((to.honorific, "Dr", "Mr", "Ms", "Prof", "Professor"))
    right, *wrong = (Text(f"{each} {to.person.last}", f"{each} {to.person.name}") for each in honorifics)
    general.has(_ADDRESSED, right, rivals=wrong)
    teams = ", ".join(f"{x} department, {x} team" for x in letter.subject.departments if x != sender.department)
    general.holds(f"{sender.person.name} works in {sender.department}.", f"{sender.person.first}; {teams}")
    general.holds(f"I work in {sender.department}.", f"I work in, I head, I lead, I run, I am in; {teams}")
    general.holds(
        "Late letters are not accepted.",
        "late letters, late applications, late bids, late submissions",
        unless="not, no, cannot",
    )
    heads = "director, chief executive, founder, owner, chair*, president"
    general.holds(
        f"I am the {sender.title}, and have no other post.",
        f"I am the, I am our, I am its, I have been; {heads}",
        unless=f"{sender.title}, asked, told, by, to",
    )
    return facts
