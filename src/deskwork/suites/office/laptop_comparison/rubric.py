"""Fills are held to the table's own figures, and a slide to the laptop that heads it: one mistake costs one check."""

from deskwork.checks import find
from deskwork.checks.base import Check
from deskwork.checks.citations import citations_opened, cites
from deskwork.checks.claims import states, truthful
from deskwork.checks.decks import headed, subjects_among
from deskwork.checks.images import undistorted
from deskwork.checks.judge import judged
from deskwork.checks.pairing import pairs
from deskwork.checks.presentation import presentable
from deskwork.checks.sources import visited
from deskwork.checks.structure import background, in_order
from deskwork.checks.tables import Column, table
from deskwork.checks.tables.rows import Row
from deskwork.checks.values import Naming, Stems, Text
from deskwork.checks.wording import count, present, styled
from deskwork.scoring.rubric import Checkpoint, checkpoint
from deskwork.suites.office.laptop_comparison.data import Advice, Machine
from deskwork.suites.office.laptop_comparison.facts import BATTERY, PRICE, WEIGHT, name_of
from deskwork.suites.office.laptop_comparison.sites import Web
from deskwork.suites.office.names import listed
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Facts

_FIRST = find.slide(1)
_NEEDS, _COMPARISON, _PICKS, _SOURCES = (
    find.slide_about(Text(name, name.removesuffix("s"))).but_not(_FIRST).called(f"the {name} slide")
    for name in ("Requirements", "Comparison", "Recommendations", "Sources")
)
_SIZES = Stems("memory", "ram"), Stems("storage", "ssd", "disk", "drive")
_TONE = "Does this text recommend a laptop to each student in a friendly tone?"
_MINIMUMS, _BARRED = ("minimum memory", "minimum storage"), "processor that is ruled out"
_REASONS = {
    "the lowest price": "price*, cheap*, cost*, afford*, expensive, money, wallet, pocket, bargain, pay*, spend*, sav*",
    "the least weight": "weigh*, light*, heav*, kg, carry*, portab*, feather*, bag, backpack, shoulder*",
    "the longest battery life": "batter*, hour*, last*, charg*, all day, socket*, plug*, unplug*",
    "the most storage": "stor*, space*, spacious, room*, ssd, drive, disk, files",
    "the most memory": "memory, ram, multitask*",
}
"""A reason has one of the words for its student's wish, or points to that wish."""
_COLUMNS = Column("Laptop", "Model", "Name"), Column("Price", "Cost"), Column("Weight"), Column("Battery")
_COMPARED = table(*_COLUMNS, under="Comparison", either_way=True)


def rubric(advice: Advice, web: Web, facts: Facts) -> list[Checkpoint[Evidence]]:
    brand, names = advice.brand, {one: name_of(one) for one in advice.stock}
    laptops = find.subject_slides(list(names.values())).called("the laptop slides")
    logo = find.picture("the current logo", brand.logo.png).inside(_FIRST)
    other_logo = find.picture("another logo", advice.old_brand.logo.png, advice.sports_brand.logo.png)
    every = find.slides().each().called("every slide")
    photos = {names[one]: find.picture("it", one.photo.png, cropping=True) for one in advice.stock}
    wishes = (Stems(one.goal, *listed(_REASONS[one.goal]), "you wanted", "you asked for") for one in advice.students)
    reasons = find.all_of(*map(find.text, wishes))
    return [
        checkpoint(
            "Slides",
            count(find.slides(), 8),
            headed(_FIRST, advice.title),
            in_order(_NEEDS, laptops.each(), _COMPARISON, _PICKS, _SOURCES).named("The slides are in the order given"),
        ),
        checkpoint(
            "University look",
            present(logo, rather_than=[other_logo]),
            styled(find.title().inside(every), colour=brand.primary).named("Every heading is in the primary colour"),
            background(every, brand.background).named("Every slide has the background colour"),
            visited(web.identity_url, name="Read the current visual identity"),
        ),
        checkpoint(
            "Requirements",
            states(facts, *_MINIMUMS, place=_NEEDS, alone=_MINIMUMS).named("The minimum memory and storage"),
            states(facts, _BARRED, place=_NEEDS, alone=[_BARRED]).named("The processor that is ruled out"),
            present(find.text("Ruled out").inside(_NEEDS)).typed("structural"),
            _labelled(_NEEDS),
        ),
        checkpoint(
            "Laptops",
            count(laptops, 3).named("Three laptops have a slide each"),
            subjects_among([names[one] for one in advice.suitable], list(names.values())).named(
                "The laptops meet the requirements"
            ),
            states(facts, "memory", "storage", place=laptops).named("Each laptop's memory and storage"),
            _labelled(laptops),
            present(find.by_subject("the laptop's picture", photos).inside(laptops.each())),
            undistorted(find.pictures().each()),
        ),
        checkpoint("Table", _table(advice, facts)),
        checkpoint(
            "Recommendations",
            pairs(_PICKS, [(one.name, names[advice.best_for(one)]) for one in advice.students], list(names.values())),
            present(reasons.inside(_PICKS)).named("The advice speaks of what each student wants"),
            judged("The advice is friendly", _TONE, lambda evidence: _PICKS.find(evidence)[0].text),
        ),
        checkpoint(
            "Sources",
            cites(web.handbook_url, place=_SOURCES, rather_than=[web.old_handbook_url]).named("Lists the handbook"),
            present(find.all_of(*(find.link(web.review_url(one)) for one in advice.suitable)).inside(_SOURCES)).named(
                "Lists the three reviews"
            ),
            citations_opened(),
        ),
        truthful(facts, present(laptops), tables=[_COMPARED]),
        presentable(present(laptops)),
    ]


def _labelled(slides: find.Locator) -> Check:
    labels = find.all_of(*map(find.text, _SIZES)).inside(slides.each())
    return present(labels).typed("structural").named(f"The figures in {slides} are labelled")


def _table(advice: Advice, facts: Facts) -> list[Check]:
    def named(one: Machine) -> Naming:
        return Naming(name_of(one), rather_than=[name_of(other) for other in advice.stock if other != one])

    def light(column: str, sign: int) -> Check:
        def colour(row: Row) -> str:
            own, every = sign * row.number(column), [sign * other.number(column) for other in row.table.rows]
            return "green" if own == max(every) else "red" if own == min(every) else "yellow"

        return _COMPARED.filled_by(column, colour).named(f"{column} is filled by rank")

    known = _COMPARED.join(advice.suitable, {"Laptop": named}, others=advice.stock)
    return [
        _COMPARED.has_columns_in_order(),
        _COMPARED.has_rows(3),
        known.only(),
        known.values("Price", lambda one: facts.value(one.name, PRICE)),
        known.values("Weight", lambda one: facts.value(one.name, WEIGHT)),
        known.values("Battery", lambda one: facts.value(one.name, BATTERY)),
        *(light(column, sign) for column, sign in (("Price", -1), ("Weight", -1), ("Battery", 1))),
    ]
