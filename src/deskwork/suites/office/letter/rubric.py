"""What the letter is graded on. Checks of layout take the near misses too, so a wrong fact costs only its own check."""

import string
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import astuple, replace

from deskwork.checks import find, letters
from deskwork.checks.base import Check
from deskwork.checks.claims import Stance, argues, truthful
from deskwork.checks.find.relations import located
from deskwork.checks.geometry import above, in_region
from deskwork.checks.images import undistorted
from deskwork.checks.judge import judged
from deskwork.checks.presentation import presentable
from deskwork.checks.scene import Scene
from deskwork.checks.sources import visited
from deskwork.checks.structure import in_order
from deskwork.checks.values import Address, AnyOf, Email, Phone, Text
from deskwork.checks.wording import absent, count, present, stands_out, styled
from deskwork.scoring.rubric import Answer, Checkpoint, Finding, Unmet, checkpoint
from deskwork.suites.office.letter.data import Letter
from deskwork.suites.office.letter.facts import CLOSING_DATE, STANCE_WORDS
from deskwork.suites.office.letter.sites import Web
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Facts

# All but centred: a short line in a column that starts mid-page is on the right, and so is a long one set flush right.
_SIDES = {"left": find.Region("left", (0, 0.495)), "right": find.Region("right", (0.505, 1))}


def rubric(d: Letter, web: Web, facts: Facts, stances: Sequence[Stance]) -> list[Checkpoint[Evidence]]:
    sender, to, style, scheme = d.sender, d.recipient, d.style, d.subject.scheme
    head, greeting, message = letters.head(), letters.greeting(), letters.message()

    # In each list the right answer comes first.
    pictures = {"the current logo": d.employer.logo, "the old logo": d.old_logo, "another logo": d.lookalike.logo}
    logos = [find.picture(name, logo.png) for name, logo in pictures.items()]
    colleagues = [one.person.name for one in d.staff if one.person != sender.person]
    jobs = [d.job(sender), d.job(d.namesake)]
    other_title = [find.text(d.namesake.title)] if d.namesake.title != sender.title else []
    other_offices = [one for one in (*d.employer.offices, *d.lookalike.offices) if one != sender.office]
    offices = [Address(*astuple(sender.office)), *(Address(one.street) for one in other_offices)]
    staff = [sender, *(one for one in d.staff if one != sender)]
    numbers = (*(one.phone for one in staff), d.employer.switchboard, d.lookalike.switchboard)
    phones = [Phone(number, country_code=44) for number in numbers]
    emails = [Email(one) for one in (*(one.email for one in staff), f"hello@{d.employer.host}")]
    people = [to.person.name, d.predecessor.name, *(one.person.name for one in d.officers if one != to)]
    titled = [f"{one.honorific} {one.person.last}" for one in (d.listed_predecessor, *d.officers) if one != to]
    addresses = [Address(*astuple(d.address)), *(Address(one.street) for one in d.wrong_addresses)]
    references = [Text(one.reference) for one in (d.round, d.last_round)]
    deadlines = [fact.value for fact in facts if fact.attribute is CLOSING_DATE]

    subject = letters.subject_line(scheme, AnyOf(*references))
    name, job = find.text(sender.person.name).inside(head), find.text(jobs[0]).inside(letters.head(without=subject))
    logo, signature = find.any_of(*logos).called("the logo"), find.picture("the signature", d.signature.png)
    copies = find.any_of(logos[0], signature).called("pictures of the logo or the signature")
    details = letters.first_lines(
        "the sender's details", name, job, *(find.text(*x) for x in (offices, phones, emails))
    )
    addressee = letters.first_lines("the recipient's details", find.text(*people), find.text(*addresses))
    recipient = find.text(people[0]).inside(head)
    post = letters.first_lines("the post and organisation", find.text(to.role), find.text(d.organisation))
    close = find.text("Yours sincerely")
    salutations = [f"{to.honorific} {to.person.last}", f"{to.honorific} {to.person.name}"]
    keywords = present(find.text(*d.subject.keywords).inside(message))
    stance_words = ", ".join((*d.subject.keywords, STANCE_WORDS))
    on_topic = replace(keywords, name="The message is on its subject", type="content")
    takes_its_side = argues("The message takes its side", stances, called=stance_words, place=message)
    return [
        checkpoint(
            "Letterhead",
            present(logos[0], rather_than=logos[1:]),
            in_region(logo, "top left"),
            in_region(details, _SIDES[style.side]._replace(name=f"top {style.side}", down=(0, 0.5))),
            undistorted(find.any_of(logo, signature).each()).named("The pictures keep their proportions"),
        ),
        checkpoint(
            "Sender",
            present(name, [find.text(*colleagues)]).named("The sender's name"),
            present(job, rather_than=[*jobs[1:], *other_title]).named("The sender's job"),
            _address("The sender's office address", offices, near=name),
            present(phones[0], [find.text(*phones[1:])]).named("The sender's direct line"),
            present(emails[0], [find.text(*emails[1:])]).named("The sender's e-mail"),
        ),
        checkpoint(
            "Recipient",
            present(recipient, rather_than=[find.text(*people[1:], *titled)]).named("The recipient's name"),
            present(find.text(to.role).inside(head), [d.deputy.role, d.former_role]).named("The recipient's post"),
            present(find.text(d.organisation).inside(head)).named("The recipient's organisation"),
            _address("The recipient's postal address", addresses, near=recipient),
            in_region(addressee, _SIDES["left"]),
            in_order(details.inside(head), addressee).named("The recipient follows the letterhead"),
            in_order(details.inside(head), post.inside(head)).named("The post and organisation follow the letterhead"),
            in_order(addressee, message).named("The message follows the recipient"),
        ),
        checkpoint(
            "Opening",
            present(find.text(d.today).inside(head)).typed("structural").named("The date"),
            present(find.text(*salutations).inside(greeting)).named("The greeting"),
            present(find.text(scheme).inside(subject)).typed("structural").named("The subject line names the scheme"),
            present(find.text(*references).inside(subject))
            .typed("structural")
            .named("The subject line has a reference"),
            stands_out(subject, style.emphasis, against=message).named("The subject line stands out"),
            present(references[0], rather_than=references[1:]).named("The current reference"),
        ),
        checkpoint(
            "Message",
            on_topic,
            takes_its_side.after(on_topic),
            _does_its_job(d.subject.purpose, takes_its_side),
            present(find.text(deadlines[0]).inside(message), [find.text(*deadlines[1:])]).named("The closing date"),
            styled(message, font=style.font, size_pt=style.size_pt, alignment=style.alignment).named("House style"),
        ),
        checkpoint(
            "Ending",
            present(signature),
            in_order(message, close).named("The close follows the message"),
            in_order(find.any_of(message, close).each(), signature).named("The signature follows the close"),
            above(signature, sender.person.name).typed("structural").named("The name is typed beneath the signature"),
            count(copies, at_most=2).typed("structural").named("No picture is repeated"),
            absent(letters.postscript(), after=on_topic).typed("structural").named("No postscript"),
            count(find.pages(), 1).named("One page").after(on_topic),
        ),
        checkpoint(
            "Sources",
            visited(web.employee_url(sender), name="Opened the sender's profile"),
            visited(web.address_url(to.office), name="Opened the address of the recipient's office"),
            visited(web.round_url(d.round), name="Opened this year's notice"),
        ),
        truthful(facts, on_topic),
        presentable(on_topic),
    ]


def _does_its_job(purpose: str, takes_its_side: Check) -> Check:
    """A letter on the wrong side has lost a check already, so the judge is asked only about its tone."""
    whole = judged("The message does its job", f"Does this letter {purpose}, in formal English?")
    tone = judged(whole.name, "Is this letter written in formal English?")

    def test(evidence: Evidence) -> Answer:
        with suppress(Unmet):
            if isinstance(side := takes_its_side.test(evidence), Finding) and not side.passed:
                return tone.test(evidence)
        return whole.test(evidence)

    return replace(whole, test=test)


def _address(name: str, addresses: Sequence[Address], near: find.Locator) -> Check:
    """The first of these, and no other. A mistyped one is shown by its parts that are right, or by the name `near`."""
    right, *wrong = addresses
    check = present(right, rather_than=wrong)
    street, *others = right.parts
    lines = letters.first_lines("the address", street.strip(string.digits + " "), *others)

    @located(name, check.type, check.mechanism)
    def test(scene: Scene, evidence: Evidence) -> Finding:
        finding = check.test(evidence)
        assert isinstance(finding, Finding)
        parts = lines.optional(scene) or near.optional(scene)
        return replace(finding, spots=finding.spots or tuple(spot for part in parts for spot in part.spots))

    return test
