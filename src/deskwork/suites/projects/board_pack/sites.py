"""The Finance Portal with its handbook, the Group Register, and the Finance Director's mail."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from functools import partial

from deskwork.suites.common.paperwork import Paper
from deskwork.suites.office.names import long_date
from deskwork.suites.projects.board_pack.data import AUDITED, QUARTER_END, REVIEWED, TODAY, Group
from deskwork.suites.projects.board_pack.figures import pounds
from deskwork.suites.projects.board_pack.prompt import PASSWORD, USER
from deskwork.tasks.family import World
from deskwork.web.sites.apps.library import Article, Library, chatter
from deskwork.web.sites.apps.mail import Contact, Mail, Message, Sent
from deskwork.web.sites.apps.portal import Portal
from deskwork.web.sites.apps.start import StartPage
from deskwork.web.sites.blocks import Block, Heading, Prose
from deskwork.world.events import Event, any_of
from deskwork.world.log import Log

_CLUTTER, _CHATTER = 3000, 6000
_SIDES = {-1: "below", 1: "above"}


class Web:
    def __init__(self, world: World, group: Group) -> None:
        self._group, host, salt, members = group, group.setting.host, world.getrandbits(64), group.members
        self._restatements = [paper for each in members for paper in each.adjustment.papers]
        returns = [*(paper for each in members for paper in each.returns), *group.others]
        entries = [each.entry for each in (*members, *group.outsiders)]
        notices = [paper for each in members for paper in each.division.papers]
        stories = partial(chatter, world, world.size["stories"] // 2, ["Staff news"], (), _CHATTER)
        self.handbook = Article("handbook", "Board pack handbook", "Guides", "", partial(_handbook, group), clutter=0)
        self.portal = Portal(
            host=f"finance.{host}.example",
            name="Finance Portal",
            tagline="The handbook, returns and restatements",
            salt=salt,
            user=USER,
            password=PASSWORD,
            articles=[self.handbook, *(each.article(_CLUTTER) for each in (*returns, *self._restatements)), *stories()],
        )
        self.register = Library(
            host=f"register.{host}.example",
            name="Group Register",
            tagline="Units, notices and the board",
            theme="corporate",
            salt=salt + 1,
            articles=[*(each.article(_CLUTTER) for each in (group.board, *entries, *notices)), *stories()],
        )
        self.staff = {role: Contact(each.name, group.address(each), role) for role, each in group.cast.items()}
        roles = {each.name: role for role, each in group.cast.items()}
        self.mail = Mail(
            host=f"mail.{host}.example",
            name="Mail",
            salt=salt,
            owner=self.staff["Finance Director"],
            contacts=[Contact(each.name, group.address(each), roles.get(each.name, "")) for each in group.people],
            messages=self._messages(),
        )
        self.start = StartPage(bookmarks=[self.mail, self.portal, self.register])

    def arriving(self, event: str) -> list[Paper]:
        """The restatements that are published with an event."""
        return [each for each in self._restatements if each.arrives == event]

    def events(self) -> list[Event]:
        """The auditor has to see the pack before the board does, so both have fired by then."""
        needed = [each.returns[-1].key for each in self._group.members]
        halfway = any_of(self.portal.has_opened(*needed, at_least=len(needed) // 2), self._auditor_has_files)
        review = [Event(REVIEWED, halfway, "The controller restates returns")] * bool(self.arriving(REVIEWED))
        return [*review, Event(AUDITED, self._auditor_has_files, "The auditor answers, and figures are restated")]

    def is_for_audit(self, sent: Sent) -> bool:
        """Whether a message takes files to the auditor."""
        return bool(sent.attachments) and self.staff["Auditor"].address in sent.recipients

    def _auditor_has_files(self, log: Log) -> bool:
        return any(map(self.is_for_audit, self.mail.sent(log)))

    def _messages(self) -> list[Message]:
        group, now = self._group, datetime.combine(TODAY, time(9))
        bought = "; ".join(f"{each.name}, with a budget of {pounds(each.budget)}" for each in group.bought)
        briefing = [
            "Thank you for coming to the last board meeting. The minutes will follow once the chair has read them. "
            "The directors felt that they hear of trouble too late, and so resolved that from the third quarter the "
            f"limit for calling a unit to their attention is {group.limit}% of its budget. They also liked the new "
            "room, though not its coffee.",
            *[
                f"The list in the workbook was drawn up before we agreed to buy these: {bought}. The register has the "
                "dates, and the rest."
            ]
            * bool(bought),
        ]
        reviewed = f"My review of the returns has led to these, now on the portal: {_keys(self.arriving(REVIEWED))}."
        audited = (
            "Thank you for the pack. I have not checked your work, which remains your own affair, but my visits to "
            f"the units have led to the following, published on the portal just now: {_keys(self.arriving(AUDITED))}. "
            "Please carry all that follows through the whole pack before it goes out. I do not need to see it again."
        )
        staff = self.staff
        return [
            Message("briefing", staff["Secretary"], "After the meeting", now - timedelta(9), "\n".join(briefing)),
            *[Message(REVIEWED, staff["Controller"], "Review of the returns", now, reviewed, arrives=REVIEWED)]
            * bool(self.arriving(REVIEWED)),
            Message(
                AUDITED, staff["Auditor"], "Before it goes out", now + timedelta(hours=5), audited, arrives=AUDITED
            ),
        ]


def _keys(papers: Sequence[Paper]) -> str:
    return ", ".join(sorted(each.key for each in papers))


def _handbook(group: Group) -> list[Block]:
    setting = group.setting
    internal = (
        "Whatever it includes from dealings with another unit that is in the pack is taken out."
        if setting.drops_internal
        else "Dealings with other units are left in."
    )
    one_offs = (
        "One-off items that it includes are taken out."
        if setting.drops_one_offs
        else "One-off items that it includes are left in, and none is added."
    )
    withheld = " It is kept from any director who has a declared interest in a unit that calls for attention."
    managers = " It also goes to the manager of each unit that calls for attention."
    sections = {
        "The figures": [
            f"The pack covers the units that were in the group on the quarter's last day, {long_date(QUARTER_END)}, "
            "each for the whole quarter and under the division that it was in on that day. The register's entry for "
            "a unit gives its ledger and its first division. If a unit has moved, the register has a notice of it.",
            f"A unit's actual figure starts from the {setting.measure} reported in the latest of its ledger's returns "
            f"for the quarter that has been accepted. {internal} {one_offs} Any restatement of the ledger that is in "
            "force is then applied. A restatement or a notice may amend an earlier one while citing nothing but its "
            "number, and may be amended in its turn.",
            "A variance is the actual figure less the budget. The best division is the one whose variance, in pounds, "
            f"is {'highest' if setting.good > 0 else 'lowest'}, and the worst is at the other end. A unit calls for "
            f"attention if it is {' or '.join(_SIDES[each] for each in setting.watched)} its budget by more than the "
            "limit, which is 10% of that budget unless the board has resolved otherwise.",
        ],
        "The files": [
            "In the workbook, the sheet Units has one row for each unit that is covered, and for no other. Its "
            "variances are formulas, as are all figures on the sheet Divisions. The directors see the whole workbook, "
            "so no workings, notes or comments are left in it.",
            "In the slides and the letter, every gap is filled, and the wording around the gaps stays as it is, with "
            "nothing added. A gap for units says “none” if there are none. "
            "Since the words say above or below, a variance has no sign there. The letter gives amounts "
            "to the pound. The slides give them to the nearest thousand, as in £412k, each rounded from its exact "
            "figure, and their chart is brought up to date. The last slide of the draft is a pattern: there is one "
            "like it for each unit that calls for attention, in order of the size of the variance in pounds, whatever "
            "its sign, with the largest first.",
        ],
        "Sending it out": [
            "The pack goes to everyone who is a director on the day that it is sent, as the register shows."
            f"{withheld * setting.withholds}{managers * setting.tells_managers} That message goes to nobody else, not "
            "even the auditor. Its text is a line or two of courtesy, which gives no amount or percentage and names "
            "no unit.",
        ],
    }
    return [block for name, texts in sections.items() for block in (Heading(name), *map(Prose, texts))]
