"""The rubric of office/letter against real files: right letters in many layouts, and one mistake at a time."""

import textwrap
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import grading
from support.layouts import visit
from support.letters import draft, typeset

from deskwork.scoring.rubric import Finding
from deskwork.scoring.scorecard import grade
from deskwork.suites.office.letter import data, letter, notices, sites, solution
from deskwork.suites.office.names import long_date
from deskwork.tasks.evidence import Evidence
from deskwork.tasks.family import World


def facts(instance, seed=0):
    return data.make(World(letter.task_id(instance), seed, instance))


def sources(d):
    web = sites.Web(d)
    return [web.employee_url(d.sender), web.address_url(d.recipient.office), web.round_url(d.round)]


@pytest.fixture
def failing(reader):
    def check(instance, content, name="letter.docx", opened=None):
        visits = [visit(url) for url in opened or sources(facts(instance))]
        return grading.failing(reader, letter.make(instance), content, name=name, visits=visits)

    return check


D = facts(1)
GOOD = draft(D)
ME, TO, SCHEME, REFERENCE = D.sender, D.recipient, D.subject.scheme, D.round.reference
ASK, DEADLINE = GOOD.message
AMERICAN = "date recipient subject greeting message close signature signer"

RIGHT = {
    **{
        kind: GOOD.but(letterhead=kind)
        for kind in ("body", "header", "table", "tabs", "spaces", "indented", "floating", "frame", "text box")
    },
    "line breaks": GOOD.but(line_breaks=True, letterhead="header"),
    "tabs and line breaks": GOOD.but(line_breaks=True, letterhead="tabs"),
    "ending in one paragraph": GOOD.but(order="recipient date greeting subject message ending"),
    "subject first": GOOD.but(order=AMERICAN, label="Re: "),
    "date on top": GOOD.but(sender=[*GOOD.date, *GOOD.sender], date=[]),
    "logo as it comes": GOOD.but(logo_size=(360, 144)),
    "other notations": GOOD.but(
        sender=[
            ME.person.name.upper(),
            f"{ME.title}, {ME.department}",
            D.employer.name,
            *(ME.office.street, ME.office.town, ME.office.postcode, "United Kingdom"),
            f"Tel: +44 (0){ME.phone[1:]} | Email: {ME.email.capitalize()}",
        ],
        recipient=[f"FAO: {TO.person.name}, {TO.role}", f"The {D.organisation}", str(D.address)],
        date=[f"Date: {D.today:%d/%m/%Y}"],
        greeting=[f"Dear {TO.honorific}. {TO.person.last}:"],
        message=[ASK, f"This should reach you well before the {D.round.deadline:%B %-d} deadline."],
        close=["Yours Sincerely"],
    ),
    "subject on two lines": GOOD.but(subject=[f"Subject: {SCHEME}", f"Our ref. {REFERENCE}"]),
    "subject as a sentence": GOOD.but(subject=[f"Application for time under the {SCHEME} (reference {REFERENCE})."]),
    "reference also in the head": GOOD.but(date=[*GOOD.date, f"Your ref: {REFERENCE}"]),
    "details repeated": GOOD.but(
        message=[ASK, DEADLINE, f"You can reach me on {ME.phone} or at {ME.email}, and may reply by 30 November 2027."],
        signer=[ME.person.name, ME.title, f"Signed for and on behalf of {D.employer.name}."],
    ),
    "a footer": GOOD.but(footer=f"{D.employer.name} | {ME.office} | {ME.phone} | We are a staff-owned firm."),
    "an ordinal date": GOOD.but(message=[ASK, f"I know that you close on {D.round.deadline:%A %-dth %B %Y}."]),
    "impersonal": GOOD.but(
        message=[f"{D.employer.name} hereby applies for dry-dock time under the {SCHEME}.", DEADLINE]
    ),
    "a list": GOOD.but(
        message=[f"{D.employer.name} applies for dry dock time, as follows:", "One vessel", "Ten days", DEADLINE]
    ),
    "wrapped by hand": GOOD.but(message=textwrap.wrap(f"{ASK} {DEADLINE}", 70)),
    "a line that begins like a close": GOOD.but(message=[ASK, "Yours is the only dock nearby.", DEADLINE]),
}


def sender(**changes):
    return GOOD.but(sender=solution.sender_lines(replace(D, sender=replace(ME, **changes))))


def sent_to(address):
    return GOOD.but(recipient=[*GOOD.recipient[:3], str(address)])


LOGO, JOB, OFFICE = "Has the current logo", "The sender's job", "The sender's office address"
PHONE, EMAIL, PLACE = "The sender's direct line", "The sender's e-mail", "The sender's details at the top right"
NAME, POST, ADDRESS = "The recipient's name", "The recipient's post", "The recipient's postal address"
ORDER, POST_ORDER = "The recipient follows the letterhead", "The post and organisation follow the letterhead"
CLOSE, SIGNED = "The close follows the message", "The signature follows the close"
TYPED, CLOSING_DATE = "The name is typed beneath the signature", "The closing date"
NAMED, QUOTED = "The subject line names the scheme", "The subject line has a reference"
STANDS_OUT = "The subject line stands out"
COLLEAGUE = next(one.person.name for one in D.staff if one.person != ME.person)
LAST_DEADLINE = long_date(D.last_round.deadline)

WRONG = {
    "old logo": (GOOD.but(logos=[D.old_logo]), LOGO),
    "lookalike's logo": (GOOD.but(logos=[D.lookalike.logo]), LOGO),
    "both logos": (GOOD.but(logos=[D.employer.logo, D.old_logo]), LOGO),
    "logo centred": (GOOD.but(logo_side="center"), "The logo at the top left"),
    "logo squashed": (GOOD.but(logo_size=(150, 90)), "The pictures keep their proportions"),
    "details on the left": (GOOD.but(style=replace(D.style, side="left")), PLACE),
    "details centred": (GOOD.but(style=replace(D.style, side="center")), PLACE),
    "namesake": (GOOD.but(sender=solution.sender_lines(replace(D, sender=D.namesake))), JOB, OFFICE, PHONE, EMAIL),
    "switchboard": (sender(phone=D.employer.switchboard), PHONE),
    "both phones": (sender(phone=f"{ME.phone} / {D.namesake.phone}"), PHONE),
    "both e-mails": (sender(email=f"{ME.email}\n{D.namesake.email}"), EMAIL),
    "both jobs": (sender(title=f"{ME.title} or {D.namesake.title}"), JOB),
    "the namesake's job under the name": (GOOD.but(signer=[ME.person.name, D.namesake.title]), JOB),
    "another office": (sender(office=D.namesake.office), OFFICE),
    "no name in the letterhead": (GOOD.but(sender=GOOD.sender[1:]), "The sender's name"),
    "phone only in the message": (sender(phone="").but(message=[ASK, DEADLINE, f"Please ring {ME.phone}."]), PLACE),
    "phone only in the footer": (sender(phone="").but(footer=ME.phone), PLACE),
    "a colleague as well": (GOOD.but(signer=[ME.person.name, COLLEAGUE]), "The sender's name"),
    "predecessor": (GOOD.but(recipient=[D.predecessor.name, *GOOD.recipient[1:]]), NAME),
    "deputy as well": (GOOD.but(recipient=[D.deputy.person.name, *GOOD.recipient]), NAME),
    "deputy by surname": (
        GOOD.but(message=[ASK, DEADLINE, f"Please tell {D.deputy.honorific} {D.deputy.person.last}."]),
        NAME,
    ),
    "deputy's post": (GOOD.but(recipient=[GOOD.recipient[0], D.deputy.role, *GOOD.recipient[2:]]), POST),
    "organisation only in the message": (
        GOOD.but(recipient=[*GOOD.recipient[:2], str(D.address)], message=[ASK, f"{D.organisation}: {DEADLINE}"]),
        "The recipient's organisation",
    ),
    **{f"wrong address {at}": (sent_to(one), ADDRESS) for at, one in enumerate(D.wrong_addresses)},
    "both addresses": (sent_to(f"{D.address} (or {D.former_address.street})"), ADDRESS),
    "no postcode": (sent_to(f"{D.address.street}, {D.address.town}"), ADDRESS),
    "recipient on the right": (GOOD.but(recipient_side="right"), "The recipient's details at the left"),
    "recipient first": (
        GOOD.but(sender=[*GOOD.recipient, *GOOD.sender], recipient=[]),
        ORDER,
        POST_ORDER,
        "The recipient's details at the left",
    ),
    "dates swapped": (
        GOOD.but(date=[long_date(D.round.deadline)], message=[ASK, f"I know that you close on {GOOD.date[0]}."]),
        "The date",
        CLOSING_DATE,
    ),
    "no date": (GOOD.but(date=[]), "The date"),
    "no greeting": (GOOD.but(greeting=[]), "The greeting"),
    "first name": (GOOD.but(greeting=[f"Dear {TO.person.first},"]), "The greeting"),
    "no subject line": (
        GOOD.but(subject=[], message=[ASK, f"{SCHEME}, {REFERENCE}: {DEADLINE}"]),
        NAMED,
        QUOTED,
        STANDS_OUT,
    ),
    "reference only in the message": (GOOD.but(subject=[SCHEME], message=[ASK, f"{DEADLINE} {REFERENCE}."]), QUOTED),
    "plain subject": (GOOD.but(emphasised=""), STANDS_OUT),
    "bold left on": (GOOD.but(emphasised="subject message close signer"), STANDS_OUT),
    "last year's reference": (GOOD.but(subject=[f"{SCHEME} {D.last_round.reference}"]), "The current reference"),
    "both references": (GOOD.but(subject=[f"{SCHEME} {REFERENCE}/{D.last_round.reference}"]), "The current reference"),
    "last year's deadline": (GOOD.but(message=[ASK, f"I know that you close on {LAST_DEADLINE}."]), CLOSING_DATE),
    "both deadlines": (GOOD.but(message=[ASK, DEADLINE, f"It may also be {LAST_DEADLINE}."]), CLOSING_DATE),
    "ragged": (GOOD.but(style=replace(D.style, alignment=None)), "House style"),
    "another close": (GOOD.but(close=["Kind regards,"]), CLOSE),
    "no close": (GOOD.but(close=[]), CLOSE),
    "no typed name": (GOOD.but(signer=[]), TYPED),
    "name above signature": (GOOD.but(order=AMERICAN.replace("signature signer", "signer signature")), TYPED),
    "no signature": (GOOD.but(order=AMERICAN.replace("signature", "")), "Has the signature", SIGNED, TYPED),
    "postscript": (GOOD.but(signer=[ME.person.name, f"P.S. Ask for {ME.person.name}"]), "No postscript"),
    "postscript after a line break": (
        GOOD.but(signer=[ME.person.name, "P.S. Do come."], line_breaks=True),
        "No postscript",
    ),
    "a second page": (GOOD.but(order=AMERICAN.replace("close", "break close")), "One page"),
    "afterthought": (GOOD.but(signer=[ME.person.name, "Do tell us if we may call."]), "No postscript"),
    "e-mail for a typed name": (GOOD.but(signer=[ME.email]), TYPED),
    "white date": (GOOD.but(white="date"), "The date", "No text is too faint"),
    "placeholder": (GOOD.but(date=[*GOOD.date, "[Insert reference]"]), "No placeholder text remains"),
    **{
        f"superseded deadline {at}": (
            GOOD.but(message=[ASK, f"I know that you close on {long_date(one)}."]),
            CLOSING_DATE,
        )
        for at, one in enumerate(D.wrong_deadlines[:3])
    },
    "first deadline as well": (
        GOOD.but(message=[ASK, DEADLINE, f"It may also be {long_date(D.first_deadline)}."]),
        CLOSING_DATE,
    ),
    "team page": (
        draft(replace(D, recipient=D.listed_predecessor)),
        NAME,
        ADDRESS,
        "The greeting",
    ),
    "former post": (GOOD.but(recipient=[GOOD.recipient[0], D.former_role, *GOOD.recipient[2:]]), POST),
    "extension": (sender(phone=f"{D.employer.switchboard} ext. {ME.phone[-3:]}"), PHONE),
    "post in the letterhead": (
        GOOD.but(
            sender=[GOOD.sender[0], TO.role, *GOOD.sender[1:]], recipient=[GOOD.recipient[0], *GOOD.recipient[2:]]
        ),
        POST_ORDER,
    ),
    "address at the end": (
        GOOD.but(recipient=GOOD.recipient[:3], signer=[ME.person.name, str(D.address)]),
        "The message follows the recipient",
    ),
    "reference alone": (GOOD.but(subject=[f"Reference {REFERENCE}"]), NAMED),
    "ending first": (GOOD.but(order="recipient date greeting subject close signature signer message"), CLOSE, SIGNED),
    "signature first": (GOOD.but(order=AMERICAN.replace("close signature", "signature close")), SIGNED),
    "logo twice": (GOOD.but(logos=[D.employer.logo] * 2, logo_size=(75, 30)), "No picture is repeated"),
}


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.integers(1, 5))
def test_the_notices_leave_one_closing_date_and_one_recipient(seed, instance):
    d = facts(instance, seed)
    items = notices.every(d)
    assert len({item.link.to for item in items}) == len(items)
    assert all(item.posted < d.today for item in items)
    assert max(d.extension.posted, d.withdrawn.posted) < notices.correction(d).posted
    assert len({d.today, d.round.deadline, *d.wrong_deadlines}) == 6
    assert d.today < d.first_deadline
    assert not any(long_date(d.round.deadline) in item.text for item in items)
    assert d.listed_predecessor.office != d.recipient.office
    assert d.former_role not in {one.role for one in d.officers}
    assert d.sender.phone == d.employer.switchboard[:-3] + d.sender.phone[-3:] != d.employer.switchboard


@pytest.mark.parametrize("instance", range(1, 6))
def test_the_reference_letter_passes(failing, instance):
    assert failing(instance, solution.document(facts(instance))) == {}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_letter_passes(failing, name):
    assert failing(1, typeset(RIGHT[name])) == {}


@pytest.mark.parametrize("name", WRONG)
def test_a_mistake_fails_its_own_checks(failing, name):
    wrong, *checks = WRONG[name]
    failed = failing(1, typeset(wrong))
    assert set(failed) == set(checks), failed


@pytest.mark.parametrize("instance", range(2, 6))
def test_each_house_style_is_held_to(failing, instance):
    right = draft(facts(instance))
    assert failing(instance, typeset(right)) == {}
    other = data.HouseStyle("left" if right.style.side == "right" else "right", "italic" if instance != 4 else "bold")
    place = f"The sender's details at the top {right.style.side}"
    assert set(failing(instance, typeset(right.but(style=other)))) == {place, STANDS_OUT, "House style"}


_MESSAGES = [
    (1, "Please accept this letter as our application for docking time. We would not need the dock before June.", True),
    (1, "I am writing to say that we will not be applying for time in the dry dock.", False),
    (1, "We may or may not apply for time in the dry dock.", False),
    (1, "We may apply for time in the dry dock, but have not yet decided.", False),
    (4, "I am writing on behalf of the company to withdraw our request to stage a play in the abbey ruins.", False),
    (2, "Our laboratory will be seeking a grant to investigate drought tolerance in barley.", True),
    (2, "I am writing to announce that we are withdrawing our bid for a study of drought-tolerant barley.", False),
    (3, "We hear of plans to demolish the hall. We do not object to new housing, but we do object to this.", True),
    (3, "We support the regeneration of the town centre. Demolishing the hall would be a grave mistake.", True),
    (3, "I write to object to the demolition. On reflection, we welcome the demolition of the hall.", False),
    (4, "May we have your permission to put on an open-air production among the ruins?", True),
    (4, "We no longer wish to stage a play in the abbey ruins.", False),
    (5, "We would welcome the chance to operate the cargo bike hub. We are not interested in using vans.", True),
    (5, "We have no interest in running a cargo-bike depot.", False),
]


@pytest.mark.parametrize(("instance", "text", "is_right"), _MESSAGES)
def test_the_message_must_take_its_side(failing, instance, text, is_right):
    right = draft(facts(instance))
    failed = failing(instance, typeset(right.but(message=[text, right.message[1]])))
    assert set(failed) == (set() if is_right else {"The message takes its side"}), failed


def test_the_wrong_side_costs_one_check_with_a_judge_too(reader):
    def judge(question):
        return Finding(question.ask == "Is this letter written in formal English?", "as a judge of this letter would")

    task, right = letter.make(3), draft(facts(3))
    read = reader.read(
        typeset(right.but(message=["We welcome the demolition of the market hall.", right.message[1]])), "letter.docx"
    )
    visits = [visit(url) for url in sources(facts(3))]
    card = grade(task.rubric, Evidence(artifact=read.artifact, blobs=read.blobs, visits=visits), judge)
    lost = {each.name for each in card.having("failed", "blocked", "error") if each.type == "content"}
    assert lost == {"The message takes its side"}


def test_a_mistyped_address_costs_one_check_which_points_at_it(reader):
    mistyped = typeset(sent_to(replace(D.address, street=f"9{D.address.street}")))
    visits = [visit(url) for url in sources(D)]
    (failed,) = grading.scorecard(reader, letter.make(1), mistyped, visits=visits).having("failed")
    assert failed.name == ADDRESS
    assert failed.spots


def test_a_post_box_may_have_full_stops_and_no_street_beside_it(failing):
    d = facts(3)
    right = draft(d)
    dotted = [line.replace("PO Box", "P.O. Box") for line in right.recipient]
    assert dotted != right.recipient
    assert failing(3, typeset(right.but(recipient=dotted))) == {}
    both = [*dotted[:3], d.recipient.office.visiting.street, *dotted[3:]]
    assert set(failing(3, typeset(right.but(recipient=both)))) == {ADDRESS}


def test_the_namesakes_department_is_an_ordinary_word_outside_the_letterhead(failing):
    d = facts(3)
    right, word = draft(d), d.namesake.department.lower()
    subject = [f"Objection on {word} grounds: {right.subject[0]}"]
    wordy = right.but(order=AMERICAN, subject=subject, message=[*right.message, f"We also have {word} in mind."])
    assert failing(3, typeset(wordy)) == {}


def test_the_namesakes_profile_and_last_years_notice_are_no_sources(failing):
    web = sites.Web(D)
    opened = [web.employee_url(D.namesake), web.address_url(TO.office), web.round_url(D.last_round)]
    assert set(failing(1, typeset(GOOD), opened=opened)) == {"Opened the sender's profile", "Opened this year's notice"}


def test_a_copy_of_the_prompt_earns_only_what_the_prompt_gives(failing):
    pasted = GOOD.but(logos=[], sender=[], order="message", message=letter.make(1).prompt.split("\n\n"))
    failed = failing(1, typeset(pasted))
    assert {LOGO, JOB, OFFICE, PHONE, EMAIL, NAME, POST, ADDRESS, QUOTED, CLOSING_DATE, SIGNED} <= set(failed)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("instance", range(1, 6))
def test_the_prompt_gives_no_researched_fact_away(instance, seed):
    d, prompt = facts(instance, seed), letter.make(instance, seed).prompt
    hidden = [*solution.sender_lines(d)[1:], d.recipient.person.last, d.address.street, d.round.reference]
    assert [fact for fact in [*hidden, long_date(d.round.deadline)] if fact in prompt] == []
