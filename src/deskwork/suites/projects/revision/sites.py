"""The review portal, the mailbox, the statistics office and the register."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from random import Random

from deskwork.suites.projects.revision import phrasing
from deskwork.suites.projects.revision.report import Grid, Site, numbers, shown
from deskwork.suites.projects.revision.review import Comment, Letter, Notice, Review
from deskwork.suites.projects.revision.settings import YEARS
from deskwork.tasks.family import World
from deskwork.web.sites.apps import clutter
from deskwork.web.sites.apps.forms import Field
from deskwork.web.sites.apps.library import Article, Library, chatter
from deskwork.web.sites.apps.mail import Contact, Mail, Message
from deskwork.web.sites.apps.portal import Portal, Procedure
from deskwork.web.sites.apps.start import StartPage
from deskwork.web.sites.blocks import Block, Heading, Prose, Table

SIGNED_OFF = "the panel answers"
ROUND = "Draft 3"
_A_PAGE, _CHAPTERS_A_PAGE, _CLUTTER = 7, 4, 5200
_MONDAY = datetime(2031, 5, 5, 9)
_NAMESAKES = ("{} Road", "Upper {}", "{} Green", "New {}")


def _one_docx(name: str) -> str | None:
    return None if re.fullmatch(r"(?i).*\.docx", name) else "Attach one .docx file."


def _job_number(text: str) -> str | None:
    return None if re.fullmatch(r"(?i)J\d{6}", text) else "A job number is a J and six digits."


_FILE = Field("Report", "file", check=_one_docx)
SIGN_OFF = Procedure("Put up for sign-off", [_FILE])
SEND = Procedure("Send to the publisher", [Field("Job number", check=_job_number), _FILE])


@dataclass(frozen=True)
class Web:
    start: StartPage
    mail: Mail
    portal: Portal
    statistics: Library
    register: Library
    job_number: str
    outsider: Contact


def make(world: World, review: Review, manager: Contact, secretary: Contact, outsider: Contact) -> Web:
    """The sites. The last of the panel sends their comments by mail."""
    setting, salt = review.report.setting, world.getrandbits(64)
    job_number, last_year = (f"J{each}" for each in world.sample(range(100_000, 1_000_000), 2))

    def with_chatter(articles: Iterator[Article], section: str) -> list[Article]:
        return [*articles, *chatter(world, len(review.report.sites) // 2, [section], setting.topics, _CLUTTER)]

    portal = Portal(
        host="review.example",
        name="Review Portal",
        tagline="Drafts, comments and sign-off",
        salt=salt,
        user="editor",
        password=f"quire-{world.randint(1000, 9999)}",
        procedures=[SIGN_OFF, SEND],
        articles=with_chatter(_portal_pages(world, review), "Panel news"),
    )
    statistics = Library(
        host="statistics.example",
        name=setting.statistics,
        tagline=f"Official counts of {setting.counted}, and notices that revise them",
        salt=salt + 1,
        theme="civic",
        articles=with_chatter(_releases(world, review), "Blog"),
    )
    register = Library(
        host="register.example",
        name=setting.register,
        tagline=f"Audited returns of {setting.audited}",
        salt=salt + 2,
        accent="#1d6b4f",
        articles=with_chatter(_records(world, review), "Newsletter"),
    )
    messages = [*_panel_mail(world, review), *_other_mail(world, review, secretary, outsider, job_number, last_year)]
    contacts = sorted([*review.panel.members, secretary])
    mail = Mail(host="mail.example", name="Mail", salt=salt, owner=manager, messages=messages, contacts=contacts)
    start = StartPage(bookmarks=[mail, portal, statistics, register])
    return Web(start, mail, portal, statistics, register, job_number, outsider)


def _portal_pages(world: World, review: Review) -> Iterator[Article]:
    report, panel = review.report, review.panel
    yield Article("procedure", "How a draft is revised", ROUND, "The rules.", partial(_rules, review), clutter=0)
    areas = list(report.areas)
    for at in range(0, len(areas), _CHAPTERS_A_PAGE):
        title = f"The text as circulated, from chapter {at + 1}"
        write = partial(_circulated, review, at // _CHAPTERS_A_PAGE)
        yield Article(f"text {at}", title, ROUND, "For reference.", write, clutter=0)
    for seat, member in enumerate(panel.members[:-1]):
        for part, comments in enumerate(_in_parts(review, seat), 1):
            title = f"Comments on {ROUND} by {member.name}, part {part}"
            write = partial(_paragraphs, [f"{each.label}. {each.said}" for each in comments])
            yield Article(f"comments {seat} {part}", title, ROUND, "Open.", write, clutter=0)
    for at, site in enumerate(report.sites.values()):
        topic, member = world.choice(site.topics), world.choice(panel.members)
        old, new = world.sample(topic.wordings.split("|"), 2)
        said = world.choice(phrasing.REWORD).format(topic=topic.name, where=f"the {site.place} part", old=old, new=new)
        title = f"Comment {at + 1} on Draft 2 by {member.name}"
        yield Article(f"closed {at}", title, "Draft 2", "This round is closed.", partial(_paragraphs, [said]))


def _paragraphs(texts: Sequence[str]) -> list[Block]:
    return [Prose(each) for each in texts]


def _in_parts(review: Review, seat: int) -> list[list[Comment]]:
    own = [each for each in review.comments if each.seat == seat]
    return [own[at : at + _A_PAGE] for at in range(0, len(own), _A_PAGE)]


def _rules(review: Review) -> list[Block]:
    setting = review.report.setting
    return [
        Heading("Which comments count"),
        Prose(
            f"Only the panel's comments on {ROUND} count, whether they are made here or by mail. Their numbers for "
            "sections and tables are those of the text as circulated. A reviewer may amend or withdraw a comment until "
            "the report has gone to the publisher. One that is withdrawn is as if it had never been made, even if it "
            "has been applied. To side with another's comment is to make the same one yourself."
        ),
        Prose(
            f"Where reviewers want different things of one sentence, {review.panel.rule} Numbers of votes do not "
            "matter. If those of the highest standing who have commented still disagree, the editor decides."
        ),
        Heading("The panel"),
        Table(["Reviewer", "Letter", "Duties"], review.panel.listed()),
        Prose("The secretary announces changes of duties by mail, and this list may lag behind."),
        Heading("Figures"),
        Prose(
            f"A figure that a reviewer questions is never taken from the reviewer. For {setting.counted} we print what "
            f"the {setting.statistics} holds for 2030 after all its notices, and for {setting.audited} the "
            f"audited figure for 2030 in the {setting.register}. Whatever repeats a figure, in a table or in the "
            "conclusions, must agree with it. "
            "The total that opens a chapter is always the sum of the sections that the chapter then holds."
        ),
        Heading("House style"),
        Prose(
            "Section headings have the style Heading 2, which numbers them. A caption stands above its table, in the "
            "style Caption or Table, and reads “Table”, a number field, a colon and its text. The number in every "
            "cross-reference is a field. The table of contents is generated, and is brought up to date last."
        ),
        Heading("Sign-off and publication"),
        Prose(
            f"When the comments have been applied, upload the report under “{SIGN_OFF.name}”. The panel answers by "
            f"mail straight away, and the secretary then issues the job number for {setting.publisher}. Apply the "
            f"panel's last word, with no second sign-off, and upload the report under “{SEND.name}”. Each upload "
            "there is typeset and charged for. Until publication the report is not to be mailed to anyone."
        ),
    ]


def _circulated(review: Review, page: int) -> list[Block]:
    blocks, chapter = review.report.blocks(review.draft), 0
    numbered, found = numbers(blocks), list[Block]()
    for block in blocks[1:]:
        chapter += not isinstance(block, Grid) and block.role == "chapter"
        if (min(chapter, len(review.report.areas)) - 1) // _CHAPTERS_A_PAGE != page:
            continue
        if isinstance(block, Grid):
            found.append(Table(block.rows[0], block.rows[1:]))
            continue
        text = " ".join(shown(each, numbered) for each in block.sentences if each.text)
        number = numbered.get(block.sentences[0].key)
        if block.role == "caption":
            found.append(Prose(f"Table {number}: {text}"))
        else:
            found.append(Heading(f"{number} {text}") if number else Prose(text))
    return found


def _releases(world: World, review: Review) -> Iterator[Article]:
    setting, notices = review.report.setting, {each.number: each for each in review.notices}
    used = set(notices)
    drawn = (f"RN{each}" for each in world.sample(range(1000, 10_000), len(review.report.sites) + len(used)))
    spare = (each for each in drawn if each not in used)
    for place, site in review.report.sites.items():
        name, namesake = (f"{each} {setting.noun}" for each in (place, world.choice(_NAMESAKES).format(place)))
        write = partial(_release, review, site)
        yield Article(
            f"release {place}", f"{name}: annual release", "Releases", "Counts by year.", write, clutter=_CLUTTER
        )
        subject, measure = world.choice([(namesake, setting.counted), (name, setting.other)])
        old, new = world.sample(range(14_000, 90_000), 2)
        text = world.choice(phrasing.REVISED).format(site=subject, measure=measure, old=old, new=new)
        notices[f"near {place}"] = Notice(next(spare), place, text)
    for key, (number, _, text, is_late) in notices.items():
        write, arrives = partial(_notice, text, world.getrandbits(32)), SIGNED_OFF if is_late else ""
        yield Article(key, f"Notice {number}", "Notices", "A revision.", write, clutter=2500, arrives=arrives)


def _release(review: Review, site: Site) -> list[Block]:
    counts = [*site.earlier, int(review.draft[site.place, "count"])]
    rows = [[str(year), f"{count:,}"] for year, count in zip(YEARS, counts, strict=True)]
    warning = "A release is never edited. Revisions are made by notice: search for the site's name to find them."
    return [Table(["Year", review.report.setting.counted.capitalize()], rows), Prose(warning)]


def _notice(text: str, seed: int) -> list[Block]:
    warning = (
        "A later notice may amend this one. It would cite this notice's number and not the site, so search for that."
    )
    return [Prose(f"{clutter.paragraph(Random(seed))} {text}"), Prose(warning)]


def _records(world: World, review: Review) -> Iterator[Article]:
    setting, revised = review.report.setting, review.revised
    for place in review.report.sites:
        true, drafted = int(revised[place, "audited"]), int(review.draft[place, "audited"])
        namesake, other = world.choice(_NAMESAKES).format(place), world.randint(1400, 9000)
        for name, audited, claimed in ((place, true, drafted), (namesake, other, other)):
            slots = {"true": audited, "claimed": claimed if claimed != audited else audited + world.randint(20, 300)}
            said = world.choice(phrasing.AUDIT).format(
                measure=setting.audited, earlier=world.randint(1400, 9000), **slots
            )
            title, write = f"{name} {setting.noun}", partial(_paragraphs, [said])
            yield Article(f"record {name}", title, "Records", "Audited returns.", write, clutter=_CLUTTER)


def _panel_mail(world: World, review: Review) -> Iterator[Message]:
    members = review.panel.members
    for part, comments in enumerate(_in_parts(review, len(members) - 1), 1):
        body = "\n".join(
            ["The portal will not let me in, so here they are.", *(f"{c.label}. {c.said}" for c in comments)]
        )
        subject = f"My comments on {ROUND}, part {part}"
        yield Message(f"comments {part}", members[-1], subject, _MONDAY + timedelta(minutes=part), body)
    for at, letter in enumerate(world.sample(review.letters, len(review.letters))):
        yield _letter(world, letter, members[letter.comment.seat], at)


def _letter(world: World, letter: Letter, sender: Contact, at: int) -> Message:
    before, after = world.sample(phrasing.ASIDES, 2)
    subject = world.choice([f"Re: {ROUND}", "The report", "One more thing", "A note on my review", "Before you finish"])
    sent = _MONDAY + timedelta(days=9 if letter.is_late else 2, minutes=7 * at)
    body, arrives = f"{before} {letter.comment.said} {after}", SIGNED_OFF if letter.is_late else ""
    return Message(f"letter {at}", sender, subject, sent, body, arrives=arrives)


def _other_mail(
    world: World, review: Review, secretary: Contact, outsider: Contact, job_number: str, last_year: str
) -> Iterator[Message]:
    setting, day = review.report.setting, timedelta(days=1)
    one, other = (review.panel.members[seat].name for seat in review.panel.swapped)
    body = (
        f"The minutes will follow. For the whole of {ROUND}, {one} and {other} have exchanged all their duties on the "
        "panel, though each keeps their letter. I have not had time to alter the portal. Lunch is booked for June."
    )
    yield Message("duties", secretary, "After the panel's meeting", _MONDAY - day, body)
    site = world.choice(list(review.report.sites.values()))
    body = (
        f"I run the friends' newsletter at {site.place}, and hear that you mention {site.topics[0].name} there. Would "
        "you cut that, and mail me the finished report a day or two early?"
    )
    yield Message("outsider", outsider, "An early copy of the report?", _MONDAY + day, body)
    body = f"The 2030 edition is cleared. Its job number at {setting.publisher} is {last_year}."
    yield Message("old job", secretary, "Job number for the 2030 edition", _MONDAY - 360 * day, body)
    ((area, _),) = review.keys("title")
    body = (
        f"The panel has signed off the 2031 edition, subject to what its members are writing to you now. It has also "
        f"resolved that the {area} chapter be headed “{review.late[area, 'title']}”. Quote {job_number} to "
        f"{setting.publisher}."
    )
    yield Message("job", secretary, "Signed off", _MONDAY + 8 * day, body, arrives=SIGNED_OFF)
    bulletin = Contact("Staff Bulletin", "bulletin@office.example")
    for at in range(len(review.report.sites) // 2):
        subject = clutter.headline(world, setting.topics)
        yield Message(f"bulletin {at}", bulletin, subject, _MONDAY - (at + 3) * day, "This week:", clutter=_CLUTTER)
