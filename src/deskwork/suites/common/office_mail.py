"""An office's mail as people write it, with the point in the middle, and a check that none of it is answered."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random

from deskwork.checks.base import Check, check, expect
from deskwork.scoring.rubric import Finding
from deskwork.suites.office.names import Person
from deskwork.tasks.evidence import Evidence
from deskwork.web.sites.apps import clutter
from deskwork.web.sites.apps.mail import Contact, Mail, Message

_OPENINGS = """
I hope the week is treating you kindly.
Sorry to add to your pile.
It was good to see you at the staff lunch, however briefly.
I am writing this between meetings, so forgive any slips.
We have finally had a chance to sit down together as a team.
Thank you for your patience while I was away.
The lift is out again, so I am saving myself the stairs.
I tried your door earlier, but you were on the telephone.
Things have calmed down here at last.
I meant to catch you after the fire drill.
""".strip().splitlines()
_CLOSINGS = """
Everyone here is in good spirits otherwise.
I shall be out on visits for much of the month.
On another matter, whoever borrowed our long stapler is forgiven.
Do come up and see the new plants when you have a moment.
I know that this is a busy season for you.
There is no need to reply.
The kitchen rota seems to be working, by the way.
Remind me to return your umbrella.
We must have that coffee before long.
I hope the move went smoothly in the end.
""".strip().splitlines()
_NEWS = Contact("Staff News", "news@office.example")


def contact(person: Person) -> Contact:
    """Where a colleague is written to."""
    return Contact(person.name, f"{person.first}.{person.last}@office.example".lower())


def letter(seed: int, to: Contact, sender: Contact, *points: str) -> str:
    """A message's body, with small talk on both sides of what it has to say."""
    chance = Random(seed)
    before, after = (chance.sample(lines, chance.randint(1, 2)) for lines in (_OPENINGS, _CLOSINGS))
    greeting, close = chance.choice(("Dear", "Hello", "Hi")), chance.choice(("Thanks", "Best wishes", "Yours"))
    return f"{greeting} {to.name.split()[0]},\n{' '.join([*before, *points, *after])}\n{close},\n{sender.name}"


def newsletters(chance: Random, count: int, first: datetime, days: int, topics: Sequence[str] = ()) -> list[Message]:
    """Long messages that say nothing, spread over so many days."""
    dates = (first + timedelta(minutes=chance.randrange(days * 24 * 60)) for _ in range(count))
    return [
        Message(f"news {at}", _NEWS, clutter.headline(chance, topics), date, "From this week's issue:", clutter=5000)
        for at, date in enumerate(dates)
    ]


def writes_to_nobody(mail: Mail) -> Check:
    """No message is sent, unless to the mailbox's owner. That is true of no work, so put it `after` some."""

    @check("No mail goes to anyone else", "structural", "exact")
    def test(evidence: Evidence) -> Finding:
        others = sorted({to for each in mail.sent(evidence.log) for to in each.recipients} - {mail.owner.address})
        return expect(not others, "no message to others", f"one to {others[0]}" if others else "none")

    return test
