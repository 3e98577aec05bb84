"""The traveller's mail: photographs of receipts, and remarks about them that may stand in any later message."""

from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta
from functools import partial

from deskwork.suites.common.phrasing import day_and_month, say
from deskwork.suites.projects.expenses.data import NEW_LIMIT, Expenses, Remark
from deskwork.suites.projects.expenses.model import Receipt
from deskwork.suites.projects.expenses.photos import photograph
from deskwork.tasks.family import World
from deskwork.web.sites.apps import clutter
from deskwork.web.sites.apps.mail import Attachment, Contact, Message

_SUBJECTS = "Receipts\nMore paper\nFrom my wallet\nPhotos for you\nA few more\nCoat pocket finds\nFor the claim"
_CHAT = """
Here is the next handful.
The light was poor, but I think that you can read them.
The meetings ran long, as they always do.
I have put the originals in the blue folder.
My train was twenty minutes late again.
It rained for three days without a break.
They are in no particular order, I am afraid.
Thank you for doing this; I know that it is dull.
I may have sent you one of these before.
""".strip().splitlines()
_PRIVATE = """
What I spent with {merchant} on {date} was on a private errand, so leave it out of the claim.
Our hosts have paid me back for {merchant} out of their own pocket, so treat that one as private.
On reflection the {merchant} bill had nothing to do with work, and I shall bear it myself.
"""
_SIDE_DISH = """
The {item} at {merchant} was something that I took away for a friend, so that one item is not for the firm.
Looking at the {merchant} bill, I should pay for the {item} myself; the rest of it is as usual.
Please knock the {item} off what I had at {merchant} on {date}, since it was a present for the porter.
"""
_UNSAID = """
I mixed up two evenings: whatever I told you before, {merchant} was a proper work expense after all.
Forget my earlier remark about {merchant}. It was a different place that I had in mind, and that one is to be claimed.
"""
_LATE = """
I hear that the claim has gone in, and of course I have now found this in the lining of my bag.
Sorry: this one was marking my place in a book. Please see that it is claimed too.
Just after you filed, this turned up in the car. I hope that it is not too late.
"""


class Mailbox:
    """`batches` hold the photographs that are there at the start, and `late` the rest, by event."""

    def __init__(self, world: World, expenses: Expenses, domain: str, circular_url: str) -> None:
        self._world, setting = world, expenses.policy.setting
        self._traveller = Contact(setting.traveller, f"{setting.traveller.split()[0].lower()}@{domain}")
        self._now = datetime.combine(max(each.posted for each in expenses.lines) + timedelta(days=14), time(9))
        self.holding: dict[str, Message] = {}
        """The message that has each photograph, by its name."""
        self.batches = list(self._batches(expenses))
        late = [each for each in expenses.receipts if each.arrives]
        self.late = {
            each.arrives: self._message(
                each.arrives, self._later(), [say(world, _LATE)], [(each, each.photos[0])], each.arrives
            )
            for each in late
        }
        thoughts = [each for each in expenses.remarks if each.arrives]
        said = [self._said(each) for each in thoughts]
        self.second_thoughts = self._message(
            "second thoughts", self._now - timedelta(hours=1), said, (), thoughts[0].arrives
        )
        self.rethought = [self.holding[photo].key for each in thoughts for photo in each.receipt.photos]
        """The keys of the messages with the receipts that it is about."""
        body = f"A circular has been issued today, and it is backdated. Please read it before you claim: {circular_url}"
        finance, when = Contact("Finance", f"finance@{domain}"), self._now - timedelta(hours=2)
        self.circular = Message(NEW_LIMIT, finance, "A new circular", when, body, arrives=NEW_LIMIT)
        self.messages = [*self.batches, *self.late.values(), self.second_thoughts, self.circular]
        editor, first = Contact("Staff News", f"news@{domain}"), self.batches[0].date
        for at in range(world.size["newsletters"]):
            subject = f"Newsletter: {clutter.headline(world, setting.topics)}"
            when = first + timedelta(hours=world.randint(-3000, 200))
            self.messages.append(Message(f"news {at}", editor, subject, when, "This week's news.", clutter=6000))

    def _batches(self, expenses: Expenses) -> Iterator[Message]:
        """Roughly by date. A remark stands in the receipt's own message or in one of the next, and is unsaid later."""
        world = self._world
        photos = [(each, name) for each in expenses.receipts if not each.arrives for name in each.photos]
        photos.sort(key=lambda each: each[0].day + timedelta(days=world.randint(0, 8)))
        groups = [photos[at : at + 4] for at in range(0, len(photos), 4)]
        places = {receipt: at for at, group in enumerate(groups) for receipt, _ in group}
        said: list[list[str]] = [[] for _ in range(len(groups) + 1)]
        for remark in (each for each in expenses.remarks if not each.arrives):
            at = min(places[remark.receipt] + world.randint(0, 3), len(groups) - 1)
            said[at].append(self._said(remark))
            if remark.kind == "unsaid":
                said[min(at + world.randint(1, 4), len(groups))].append(self._said(remark, _UNSAID))
        when = datetime.min
        for at, (group, remarks) in enumerate(zip([*groups, []], said, strict=True)):
            ready = (datetime.combine(receipt.day + timedelta(days=1), time(7)) for receipt, _ in group)
            when = max([when, *ready]) + timedelta(minutes=world.randint(20, 400))
            if group or remarks:
                yield self._message(f"batch {at}", when, remarks, group)

    def _said(self, remark: Remark, ways: str = "") -> str:
        receipt = remark.receipt
        slots = {
            "merchant": receipt.merchant,
            "date": day_and_month(receipt.day),
            "item": receipt.items[:2][-1].name.lower(),
        }
        return say(self._world, ways or (_SIDE_DISH if remark.kind == "side dish" else _PRIVATE), **slots)

    def _later(self) -> datetime:
        return self._now + timedelta(minutes=self._world.randint(1, 400))

    def _message(
        self, key: str, when: datetime, said: Sequence[str], photos: Sequence[tuple[Receipt, str]], arrives: str = ""
    ) -> Message:
        before, behind = self._world.sample(_CHAT[2:6] if arrives or not photos else _CHAT, 2)
        body = f"Hello,\n{' '.join([before, *said, behind])}\n{self._traveller.name.split()[0]}"
        files = [Attachment(name, partial(photograph, receipt, name)) for receipt, name in photos]
        subject = say(self._world, _SUBJECTS) if photos else "About my expenses"
        message = Message(key, self._traveller, subject, when, body, attachments=files, arrives=arrives)
        self.holding.update((name, message) for _, name in photos)
        return message
