"""Any plan that keeps to the request will do."""

from functools import partial

from deskwork.checks import find
from deskwork.checks.arrangement import under_table
from deskwork.checks.claims import truthful
from deskwork.checks.images import legible, undistorted
from deskwork.checks.presentation import presentable
from deskwork.checks.tables import Column, Row, table
from deskwork.checks.wording import present
from deskwork.scoring.rubric import Checkpoint, checkpoint
from deskwork.suites.office.trip_plan.data import Trip
from deskwork.suites.office.trip_plan.itinerary import Itinerary, name_of
from deskwork.suites.office.trip_plan.prompt import COLUMNS
from deskwork.suites.office.trip_plan.sites import Web
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Facts

_SYNONYMS = {
    "Date": ("Day",),
    "Start": ("Start time", "From"),
    "End": ("End time", "Until"),
    "Place": ("Venue", "Sight or restaurant"),
    "Tram minutes": ("Tram", "Travel minutes"),
    "Cost": ("Price",),
    "Source": ("Link", "URL"),
}


def rubric(trip: Trip, web: Web, facts: Facts) -> list[Checkpoint[Evidence]]:
    sheet = table(*(Column(name, *_SYNONYMS[name]) for name in COLUMNS))
    places = sheet.join(trip.places, {"Place": name_of})
    plan, researched = Itinerary(trip, facts, sheet, places), places.known(at_least=5)
    tram, old_tram = find.picture("the current tram map", trip.tram.png), find.picture("the old map", trip.old_tram.png)
    any_map = find.any_of(tram, old_tram).called("the map")

    def band(row: Row) -> str:
        return ("green", "yellow", "red")[sum(row.number("Cost") >= start for start in trip.party.bands)]

    point = partial(checkpoint, after=researched)
    return [
        point(
            "Days",
            sheet.has_columns_in_order(),
            *(plan.full(day, sights=sights) for day in trip.days for sights in (True, False)),
            plan.each("The rows are in time order", "structural", plan.in_order),
            places.once(),
        ),
        point(
            "Places",
            plan.includes(trip.must_see),
            plan.each("Every sight suits the party", "retrieval", plan.suits, sights=True),
            plan.each("Every restaurant suits the diet", "retrieval", plan.suits, sights=False),
            plan.each("Every place opens on its day", "retrieval", plan.open_that_day),
        ),
        point(
            "Times",
            plan.each("Every visit is within opening hours", "retrieval", plan.within_hours),
            plan.each("Every visit is long enough", "content", plan.long_enough),
            plan.each("Meals start at mealtimes", "content", plan.at_mealtime, sights=False),
            plan.each("Every ride's minutes are right", "retrieval", plan.ride_is_right),
            plan.each("There is time for every ride", "content", plan.reachable),
        ),
        point(
            "Costs",
            plan.each("Every sight's cost is right", "retrieval", plan.cost_is_right, sights=True),
            plan.each("Every meal's cost is right", "retrieval", plan.cost_is_right, sights=False),
            sheet.numeric("Cost"),
            sheet.total("Cost"),
            sheet.total_formula("Cost"),
            sheet.filled_by("Cost", band),
        ),
        point("Sources", places.links("Source", web.url), sheet.links_visited("Source")),
        point(
            "Layout",
            sheet.header_frozen(),
            present(tram, rather_than=[old_tram]),
            under_table(any_map, sheet),
            undistorted(any_map),
            legible(any_map, 6),
        ),
        truthful(facts, researched, tables=[sheet]),
        presentable(researched),
    ]
