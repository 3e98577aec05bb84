"""What the tour's plan is held to. Any three runs that suit it will do."""

from collections.abc import Callable
from functools import partial

from deskwork.checks import find
from deskwork.checks.citations import citations_opened, cites
from deskwork.checks.claims import truthful
from deskwork.checks.images import legible, undistorted
from deskwork.checks.presentation import presentable
from deskwork.checks.tables import Column, Row, table
from deskwork.checks.tables.layout import RIGHT
from deskwork.checks.values import Date, Holding, Number, Text, Value
from deskwork.checks.wording import present
from deskwork.scoring.rubric import Checkpoint, Finding, Unmet, checkpoint
from deskwork.suites.office.ski_tour.data import COMPASS, Mountains, Run
from deskwork.suites.office.ski_tour.facts import DANGER, LATITUDE, LEVELS, LONGITUDE, SLOPE, TOP, WEATHER
from deskwork.suites.office.ski_tour.prompt import COLUMNS, FILLS, FORECAST
from deskwork.suites.office.ski_tour.sites import Web
from deskwork.tasks.evidence import Evidence
from deskwork.web.sites.pictures.roses import ASPECTS
from deskwork.world.facts import Facts

_SYNONYMS = {
    "Run": ("Name", "Route"),
    "Slope": ("Steepest angle", "Angle"),
    "Top": ("Summit", "Height"),
    "Latitude": ("Lat",),
    "Longitude": ("Lon", "Long"),
    "Source": ("URL", "Link", "Guide page"),
    "New snow": ("Snow",),
    "Temperature": ("Temp",),
}


def rubric(mountains: Mountains, web: Web, facts: Facts) -> list[Checkpoint[Evidence]]:
    plan = mountains.plan
    tour = table(*(Column(name, *_SYNONYMS.get(name, ()), unit="°" * (name == "Slope")) for name in COLUMNS))
    clues = {each.name.capitalize(): facts.by_name(each) for each in (TOP, LATITUDE, LONGITUDE)}
    weather = [facts.general.fact(each).value for each in WEATHER]
    rows = tour.join(mountains.eligible, {"Run": lambda run: Text(run.name)}, mountains.runs, clues)
    researched, forecast = rows.known(at_least=2), web.forecast_urls(mountains.stations[0])
    rose = find.picture("the final danger rose", mountains.rose().png)
    earlier = find.picture("the rose that it replaced", mountains.rose(4).png)
    any_rose = find.any_of(rose, earlier).called("the rose")
    besides = find.link().but_not(find.link(*map(web.run_url, mountains.runs))).called("a link besides those to runs")

    point = partial(checkpoint, after=researched)
    return [
        point(
            "Selection",
            rows.each(f"is at most {plan.slope}° steep", lambda run: run.slope <= plan.slope),
            rows.each("is open that day", mountains.is_open),
            rows.each(f"is at danger {plan.danger} or lower", lambda run: mountains.danger(run) <= plan.danger),
            rows.each(f"is in the {mountains.range}", lambda run: run.range == mountains.range),
            rows.once(),
            tour.has_rows(3),
        ),
        point(
            "Runs",
            rows.values("Run", lambda run: Text(run.name)),
            rows.values("Slope", facts.by_name(SLOPE)),
            rows.values("Aspect", _aspect),
            *(rows.values(column, fact) for column, fact in clues.items()),
            tour.each_row("The coordinates show three decimals", "formatting", "tolerance", _shows_decimals),
        ),
        point(
            "Danger",
            rows.values("Danger", facts.by_name(DANGER), type="visual"),
            tour.filled_by("Danger", _fill),
            present(rose, rather_than=[earlier]),
            tour.has_below(any_rose),
            undistorted(any_rose),
            legible(any_rose, 6),
        ),
        point(
            "Forecast",
            *(rows.values(column, _for_all(value)) for column, value in zip(FORECAST, weather, strict=True)),
        ),
        point(
            "Table",
            tour.has_title(Holding(Date(plan.day, year_optional=True))).named("Has a title that gives the date"),
            tour.has_columns_in_order(),
            tour.sorted_by("Slope"),
            *map(tour.merged_down, FORECAST),
            tour.grouped_under(Holding(Text("Forecast")), *FORECAST).named("“Forecast” is merged over its columns"),
        ),
        point(
            "Sources",
            rows.links("Source", web.run_url),
            tour.links_visited("Source"),
            cites(*forecast).named("Cites the highest station's forecast"),
            citations_opened(besides).named("Opened the other pages that are cited"),
        ),
        truthful(facts, researched, tables=[tour]),
        presentable(researched),
    ]


def _for_all(value: Value) -> Callable[[Run], Value]:
    return lambda _: value


def _aspect(run: Run) -> Value:
    letters, word = ASPECTS[run.aspect], COMPASS[run.aspect]
    forms = (word, word.replace("-", ""), letters)
    return Text(*forms, *(f"{form} facing" for form in forms), f"{letters} ({word})", f"{word} ({letters})")


def _shows_decimals(row: Row) -> Finding:
    """No format rounds them further. Zeros at the end need not show."""
    for field in (row["Latitude"], row["Longitude"]):
        if (stored := field.entry().number) is not None and not Number(stored, within=0.00051).found_in(field.text):
            return field.wrong("at least three decimals")
    return RIGHT


def _fill(row: Row) -> str:
    """By the level that the row gives, so that a wrong level is one mistake."""
    for level, colour in zip(LEVELS, FILLS, strict=True):
        if row.means("Danger", level):
            return colour
    raise Unmet(row["Danger"].wrong("a danger level").reason)
