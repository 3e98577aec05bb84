"""What is true of each run, and of the day's weather."""

from deskwork.checks.claims.declarations import StrictAttribute, work_is_about, work_is_as_of
from deskwork.checks.values import AnyOf, Number, Quantity, Text
from deskwork.suites.office.names import long_date
from deskwork.suites.office.ski_tour.data import COMPASS, Mountains, Run
from deskwork.web.sites.pictures.roses import DANGERS
from deskwork.world.facts import Attribute, Facts, Subject, said_to_be

LEVELS = [AnyOf(Number(level, out_of=5), Text(name)) for level, name in enumerate(DANGERS, 1)]
SLOPE = Attribute(
    "slope",
    "angle, pitch, degrees, steepest",
    low="gentle, shallow, flat",
    high="steep",
    unless="usual*, most of, limit",
)
TOP = Attribute(
    "top",
    "summit, height, altitude, elevation, tops, tops out, top out",
    low="low",
    high="high",
    unless="climb, top to bottom, station, danger",
)
LATITUDE, LONGITUDE = Attribute("latitude"), Attribute("longitude")
DANGER = Attribute(
    "danger", "avalanche, level, rating, rated, risk", low="safe", high="dangerous, risky", unless="limit"
)
_OTHER_TIME = "gust*, dawn, night, chill, day before, next day, day after"
WEATHER = (
    Attribute("new snow", "fresh snow, snowfall, snow", unless=_OTHER_TIME),
    StrictAttribute(
        "wind", "winds, mean wind, wind speed", unless=_OTHER_TIME, rather_than="gust*, gusts to, gusting to"
    ),
    StrictAttribute(
        "temperature", "noon temperature", unless=_OTHER_TIME, rather_than="dawn, at dawn, night, at night, overnight"
    ),
)
_PRINTED = Attribute("guidebook figure", "guide*, printed, map, Skin Track, original*, old")
_ASPECT = Attribute("aspect", "face, faces, facing", says="{subject} faces {value}.", unless="ridge, loaded, rose")
_WOOD = Attribute("way out", "exit*, out through", says="The way out of {subject} is through {value}.")
_HEIGHT = Attribute("station height", "station, weather station", low="low", high="high")
_ANOTHER_DAY = "end*, lifted, reopen*, start*, begin*, from, until, later, after, earlier, cancel*, called off"


def declare(mountains: Mountains) -> Facts:
    facts, plan = Facts(), mountains.plan
    for run in mountains.runs:
        _run(facts.subject(run.name, run.name.split()[0], kind="run"), run, mountains)
    for station in mountains.stations:
        about = facts.subject(station.name, kind="station")
        if station.range == mountains.range:
            about.has(_HEIGHT, Quantity(station.height, "m"))
    snow, wind, temperature = mountains.forecast
    forecast = (
        Quantity(snow, "cm", strict=True),
        Quantity(wind, "km/h", within=0.7, strict=True),
        Quantity(temperature, "°C", within=0.5 * plan.imperial, strict=True),
    )
    for attribute, value in zip(WEATHER, forecast, strict=True):
        facts.general.has(attribute, value)
    holds = facts.general.holds
    holds("New snow is forecast.", "snow*; no, not, none, dry", unless="much, than")
    holds(
        "The temperature will be below freezing.",
        "freezing, thaw*, above zero, warm, mild",
        unless="dress, cloth*, layer*, wrap",
    )
    holds(
        "All three runs are open that day.",
        "three, all, these, chosen; closed, shut",
        unless=f"no, none, not, other*, reject*, exclud*, out, {_ANOTHER_DAY}",
    )
    holds(
        "There is some avalanche danger.",
        "no, zero, free, not any; avalanche*",
        unless="run, runs, above, than, exceed*, over, substitute, replace*, guarantee",
    )
    holds(
        "There is avalanche risk on these runs.",
        "no avalanche risk, no avalanche danger, no risk of avalanche*, no danger of avalanche*, avalanche free",
        unless="above, than, exceed*, over, not, never, mean*, rating, level, no run, none",
    )
    holds(
        "The three runs are at different levels of danger.",
        "all three, all runs, all the runs, every run; danger",
        unless="or, most, within, below, under, limit, no, not, than, max*, meet*, check*, accept*, ≤, up to, bulletin",
    )
    holds(
        "The wind is the mean speed, not the gusts.",
        f"wind, winds; {said_to_be('gust, gusts, peak gust*, maximum gust*, strongest gust*')}",
        unless="not, mean, with, but, gusting, gusty",
    )
    holds(
        "The forecast is for the highest station in the range.",
        "forecast, weather; lowest station, valley station, valley floor, base station",
        unless="not, than, highest",
    )
    holds(
        "The coordinates are those of the trailheads, not of the summits.",
        "coordinates, latitude, longitude; of the summit*, for the summit*, of the top*, for the top*",
        unless="not, trailhead*, start*, metres, m",
    )
    holds(
        "The slope is the steepest angle, not the average angle.",
        f"slope, slopes; {said_to_be('average*, mean, typical')}",
        unless="not, steepest, max*, than",
    )
    _keys(facts)
    work_is_about(facts, mountains.range, {each.range for each in mountains.runs})
    work_is_as_of(facts, plan.day, "rose, forecast, weather, tour, touring", unless="bulletin, update, evening")
    facts.also_called("run", "route*, descent*, line*")
    facts.silent_on(
        "lift pass*, ski lift*, chairlift*, cable car, gondola, patrolled, groomed, glacier, crevasse*, sunny, "
        "sunshine, clear skies"
    )
    return facts


def _keys(facts: Facts) -> None:
    levels = {"green": "1, low", "yellow": "2, moderate", "orange": "3, considerable"}
    for colour, means in levels.items():
        others = [each for each in levels.values() if each != means]
        wrong = ", ".join((*others, "4"))
        level, name = means.split(", ")[:2]
        says = f"{colour.title()} marks avalanche danger {level}, which is {name}."
        loose = (
            "middle, medium, some, limit, max*, care, caution*, careful, higher, highest, more, riski*"
            if colour != "green"
            else "safe*, least, lowest, go, fine, stable"
        )
        facts.key(colour, means, rather_than=wrong)
        facts.key(colour, f"{means}, {loose}", says=says)


def _run(about: Subject, run: Run, mountains: Mountains) -> None:
    plan, word = mountains.plan, COMPASS[run.aspect]
    about.has(SLOPE, Quantity(run.slope, "°", within=0.5))
    about.has(_PRINTED, Quantity(run.printed_slope, "°"))
    about.has(TOP, Quantity(run.top, "m", within=5 if run.in_feet else 0.5, strict=True))
    about.has(LATITUDE, Number(run.start[0] / 3600, within=0.001))
    about.has(LONGITUDE, Number(run.start[1] / 3600, within=0.001))
    about.has(DANGER, LEVELS[mountains.danger(run) - 1])
    others = [Text(f"faces {each}", f"{each} facing") for each in COMPASS if each != word]
    about.has(_ASPECT, Text(word, word.replace("-", "")), rivals=others)
    about.has(_WOOD, Text(run.wood))
    state = "open" if mountains.is_open(run) else "closed"
    about.holds(f"{run.name} is {state} on {long_date(plan.day)}.", "open, closed, shut", unless=_ANOTHER_DAY)
    if run.slope <= plan.slope:
        about.holds(f"{run.name} is not too steep.", "too steep")
