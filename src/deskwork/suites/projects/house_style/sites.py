"""The Brand Desk with its guide and forms, the Data Office, and the manager's mail."""

from collections.abc import Mapping, Sequence
from datetime import datetime, time, timedelta
from functools import partial

from deskwork.suites.common.paperwork import Paper
from deskwork.suites.office.names import long_date
from deskwork.suites.projects.house_style.data import NEUTRAL, PROOFED, RENAMED, SUMMARY, Talk
from deskwork.suites.projects.house_style.prompt import PASSWORD, USER
from deskwork.tasks.family import World
from deskwork.web.sites.apps.forms import Field
from deskwork.web.sites.apps.library import Article, Library, chatter
from deskwork.web.sites.apps.mail import Contact, Mail, Message
from deskwork.web.sites.apps.portal import Portal, Procedure
from deskwork.web.sites.apps.start import StartPage
from deskwork.web.sites.blocks import Block, Heading, Notice, Prose
from deskwork.world.events import Event, any_of
from deskwork.world.log import Log

_CLUTTER, _CHATTER = 3400, 6000
_JOBS = {
    "manager": "Head of Communications",
    "speaker": "Operations",
    "stand-down": "Operations",
    "analyst": "Analyst",
    "designer": "Brand Desk",
    "statistician": "Data Office",
}
_WHO = {"speaker": "the person who gives the talk", "manager": "the Head of Communications", "analyst": "our analyst"}


class Web:
    def __init__(self, world: World, talk: Talk) -> None:
        self._talk, host, salt = talk, talk.setting.host, world.getrandbits(64)
        matters = [each.division for each in talk.places] + [each.service for each in talk.slides if each.service]
        self._papers = [
            *(each.page for each in talk.places),
            *(paper for each in matters for paper in each.papers),
            *(release.paper for each in talk.slides for release in each.releases),
            talk.bulletin,
            *talk.others,
        ]
        self.guide = Article("guide", "House style for slides", "Guides", "In force", partial(_guide, talk), clutter=0)
        self.proof = Procedure("Proof", [Field("Deck", "file")])
        self.final = Procedure("Final deck", [Field("Deck", "file")], check=self._needs_a_proof)
        old = Article("old guide", "Slides: the former style", "Guides", "For reference", _former_guide)
        bulletins = [each.article(_CLUTTER) for each in self._papers if each.section == "Bulletins"]
        records = [each.article(_CLUTTER) for each in self._papers if each.section != "Bulletins"]
        stories = partial(chatter, world, world.size["stories"] // 2, ["Stories"], (), _CHATTER)
        self.brand = Portal(
            host=f"brand.{host}.example",
            name="Brand Desk",
            tagline="Guides, bulletins and proofs",
            salt=salt,
            user=USER,
            password=PASSWORD,
            articles=[self.guide, old, *bulletins, *stories()],
            procedures=[self.proof, self.final],
        )
        self.data = Library(
            host=f"data.{host}.example",
            name="Data Office",
            tagline="Our places, notices about them, and releases of figures",
            theme="civic",
            salt=salt + 1,
            articles=[*records, *stories()],
        )
        contacts = {
            role: Contact(each.name, f"{each.last.lower()}@{host}.example", _JOBS[role])
            for role, each in talk.cast.items()
        }
        self.mail = Mail(
            host=f"mail.{host}.example",
            name="Mail",
            salt=salt,
            owner=contacts["manager"],
            contacts=list(contacts.values()),
            messages=self._messages(contacts),
        )
        self.start = StartPage(bookmarks=[self.mail, self.brand, self.data])

    def arriving(self, event: str) -> list[Paper]:
        """The papers that are published with an event."""
        return [each for each in self._papers if each.arrives == event]

    def events(self) -> list[Event]:
        """The proof has to come before the final deck, so both have fired by then."""
        places = [each.page.key for each in self._talk.places]
        halfway = any_of(self.data.has_opened(*places, at_least=len(places) // 2), self._has_a_proof)
        renaming = [Event(RENAMED, halfway, "Bulletins rename services")] * bool(self.arriving(RENAMED))
        return [*renaming, Event(PROOFED, self._has_a_proof, "The proof is answered, and rules and figures change")]

    def _has_a_proof(self, log: Log) -> bool:
        return bool(self.brand.submissions(log, self.proof))

    def _needs_a_proof(self, values: Mapping[str, str], log: Log) -> str | None:
        return None if self._has_a_proof(log) else "A deck has to be submitted as a proof first."

    def _messages(self, contacts: Mapping[str, Contact]) -> list[Message]:
        talk, cast = self._talk, self._talk.cast
        renamed, published = self.arriving(RENAMED), [each for each in self.arriving(PROOFED) if each != talk.bulletin]
        drafts = [
            (
                "stand-down",
                "The review talk",
                "",
                f"The hall is booked for {long_date(talk.day - timedelta(22))}, and I have agreed to give the talk. "
                f"{cast['analyst'].first}, our analyst, has been through the slides, as have several others.",
            ),
            (
                "speaker",
                "Re: The review talk",
                "",
                f"The hall has a leak, so we have had to move to {long_date(talk.day)}. {cast['stand-down'].first} "
                "is on leave by then, and I shall give the talk instead. Nothing else changes.",
            ),
            (
                "designer",
                "Names of services",
                RENAMED,
                f"Just out, and of interest to anyone who is working on slides: {_titles(renamed)}.",
            ),
            (
                "designer",
                "Your proof",
                PROOFED,
                "Thank you for the proof, which opens properly. We do not check a deck against the guide, so that "
                f"is up to you. Please note that {talk.bulletin.title} came out today, and applies to this deck. "
                "There is no need for a second proof.",
            ),
            (
                "statistician",
                "Published today",
                PROOFED,
                f"I hear that the review deck is about to go out. We have only now published {_titles(published)}. "
                "Please allow for all of it in the final deck.",
            ),
        ]
        wanted = [each for each, so in zip(drafts, (True, True, renamed, True, published), strict=True) if so]
        nine = datetime.combine(talk.today, time(9))
        return [
            Message(
                subject, contacts[role], subject, nine + timedelta(hours=at - 48 * (not event)), body, arrives=event
            )
            for at, (role, subject, event, body) in enumerate(wanted)
        ]


def _titles(papers: Sequence[Paper]) -> str:
    return ", ".join(sorted(each.key for each in papers))


def _former_guide() -> list[Block]:
    return [
        Notice("This style has been withdrawn. Use “House style for slides”."),
        Prose("All slides were on a plain white master, charts were pasted in, and sources stood at the foot."),
    ]


def _guide(talk: Talk) -> list[Block]:
    setting = talk.setting
    masters = ", ".join(f"{master} for {division}" for division, master in talk.masters.items())
    release = "final or provisional, but not withdrawn" if setting.takes_provisional else "final, and not withdrawn"
    order = "Kinds and divisions go in order of size, the largest first. " * setting.largest_first
    key = "its key included" if setting.key_is_grouped else "but its key stays outside the group"
    sections = {
        "Masters": [
            "The house masters are already in the file, and are not to be altered. Each is named for the colour of "
            f"its band. A slide about a place takes the master of that place's division: {masters}. The exception is "
            f"a place that we now run together with a partner, whose slide takes {NEUTRAL}, as does a slide about "
            "the whole organisation. No slide has a background of its own. The cover stays just as it is, the slides "
            "keep their order, and none is added or hidden. Where a slide is there in two versions, the Head of "
            "Communications decides which one is kept.",
            "What counts, for a division as for a name, is how things will stand on the day of the talk. The Data "
            "Office's entry for a place gives the division in which it began, and its notices record any move. A "
            "notice or a bulletin may amend an earlier one while citing nothing but its number, and may be amended in "
            "its turn.",
        ],
        "Text": [
            "A slide's title goes in the title placeholder. Its points go in the content placeholder, in their order, "
            "as the master's own bullets, with sub-points at the second level and no typed dashes or arrows. Both "
            "take their typeface, size and colour from the master, and have no formatting of their own. No loose text "
            "box remains. The words stay as they are, except that a service is called by the name that our bulletins "
            "give it. What stands inside quotation marks is never altered, not even a name.",
        ],
        "Charts": [
            "A picture of a chart is replaced by a real chart, whose data can be edited. It has no title, since the "
            f"slide has one, and a single series, named for what is counted ({setting.measure}, or Staff). A chart by "
            f"month is a {setting.types[0]} chart of the last four months in the release, from the earliest to the "
            f"latest. Any other is a {setting.types[1]} chart. Columns stand upright, and bars lie flat. {order}"
            "Totals are never plotted.",
            f"A place's figures come from the Data Office's latest release on that subject that is {release}. The "
            f"chart “{SUMMARY}” is no release: it adds up the present staff of the places that the deck has slides "
            "about, whoever helps to run them, under the division of each. It shows all four divisions.",
        ],
        "Diagrams": [
            f"A diagram's boxes and arrows are made into one group, {key}. They otherwise keep their words, looks "
            "and arrangement.",
        ],
        "Notes": [
            "No sticky note or source line stays on a slide. What a sticky note says goes, word for word, into that "
            f"slide's speaker notes if it is from {' or from '.join(_WHO[each] for each in setting.heeded)}. All "
            "others are thrown away. The notes of a slide with a place's chart give the number of the release that "
            "was used, as in “Source: RL00000”. Notes that a slide already has are kept, and nothing else is added.",
        ],
    }
    return [block for name, texts in sections.items() for block in (Heading(name), *map(Prose, texts))]
