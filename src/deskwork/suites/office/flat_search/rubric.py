"""A flat that does not qualify costs one check, and its row is still held to its own facts."""

from collections.abc import Callable
from functools import partial
from statistics import mean

from deskwork.checks.base import Check
from deskwork.checks.citations import citations_opened, cites
from deskwork.checks.claims import truthful
from deskwork.checks.presentation import presentable
from deskwork.checks.tables import Column, Row, table
from deskwork.checks.values import Holding, Number, Text, Value
from deskwork.scoring.rubric import Checkpoint, checkpoint
from deskwork.suites.office.flat_search.data import Flat, Town
from deskwork.suites.office.flat_search.facts import BEDROOMS, COMMUTE, COST, SIZE
from deskwork.suites.office.flat_search.prompt import Wishes, columns
from deskwork.suites.office.flat_search.sites import Web
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Attribute, Facts

_SYNONYMS = {
    "Address": ("Flat", "Property"),
    "Bedrooms": ("Beds",),
    "Cost": ("Monthly cost", "Cost per month"),
    "Size": ("Area", "Floor area"),
    "Commute": ("Commute time", "Travel time"),
    "Cost per m²": ("Cost/m²", "Cost per square metre", "Cost per sqm"),
    "Listing": ("Link", "URL", "Source"),
}
_SUMMARIES: dict[str, Callable[[list[float]], float]] = {"Average": mean, "Lowest": min, "Highest": max}


def rubric(town: Town, wishes: Wishes, web: Web, facts: Facts) -> list[Checkpoint[Evidence]]:
    needs = town.needs
    units = {"Bedrooms": "count", "Cost per m²": f"{needs.currency}/m²"}
    flats = table(*(Column(name, *_SYNONYMS.get(name, ()), unit=units.get(name, "")) for name in columns(town)))
    attributes = {"Bedrooms": BEDROOMS, "Cost": COST, "Size": SIZE, "Commute": COMMUTE}
    figures = {column: partial(_true, facts, attribute) for column, attribute in attributes.items()}
    rows = flats.join(town.eligible, {"Address": lambda flat: Holding(Text(flat.address))}, town.flats, figures)
    researched = rows.known(at_least=3)

    def summary(label: str) -> list[Check]:
        kind, column = label.title().split()

        def figure(listed: list[Row]) -> Value:
            return Number(_SUMMARIES[kind]([row.number(column) for row in listed]), within=0.5)

        return [flats.summary(label, figure, of=column), flats.summary_formula(label, of=column)]

    def per_metre(row: Row) -> Value:
        return Number(row.number("Cost") / (row.number("Size") or 1), within=0.05)

    point = partial(checkpoint, after=researched)
    return [
        point(
            "Selection",
            rows.each("has enough bedrooms", lambda flat: flat.bedrooms >= needs.bedrooms),
            rows.each("is within the budget", lambda flat: flat.cost <= needs.budget),
            rows.each("is near enough to work", lambda flat: flat.commute <= needs.commute),
            rows.each(needs.term, lambda flat: needs.term in flat.terms),
            rows.each("is still to let", lambda flat: not flat.let),
            rows.misses_none(),
        ),
        point(
            "Facts",
            *(rows.values(column, fact) for column, fact in figures.items()),
            rows.values(needs.feature, lambda flat: flat.has(needs.feature), type="visual"),
        ),
        point(
            "Sources",
            rows.links("Listing", web.listing_url),
            cites(web.timetable_url, rather_than=[web.rival_timetable_url]).named("Cites the timetable in force"),
            citations_opened(),
        ),
        point(
            "Table",
            flats.has_columns_in_order(),
            rows.once(),
            flats.sorted_by(wishes.order),
            flats.numeric("Cost", "Size", "Commute"),
            flats.formulas("Cost per m²", "Cost", "Size"),
            flats.derived("Cost per m²", per_metre),
        ),
        point(
            "Colour scales",
            flats.colour_scale("Cost", low="green", high="red"),
            flats.colour_scale("Size", low="red", high="green"),
            flats.colour_scale("Commute", low="green", high="red"),
        ),
        point(
            "Summary",
            *(check for label in wishes.summary for check in summary(label)),
            flats.has_beside(*wishes.summary),
        ),
        truthful(facts, researched, tables=[flats]),
        presentable(researched),
    ]


def _true(facts: Facts, attribute: Attribute, flat: Flat) -> Value:
    true: Value = facts.value(flat.address, attribute)
    return true
