"""What is true of the race, of its winner, and of each run."""

from deskwork.checks.claims.declarations import work_is_about
from deskwork.checks.values import Date, Duration, Number, Quantity, Text
from deskwork.suites.office.names import long_date
from deskwork.suites.office.running_log.data import AGES, Season, category
from deskwork.suites.office.running_log.sites import Web
from deskwork.world.facts import Attribute, Facts, Subject

RACE_DISTANCE = Attribute(
    "race distance", "route, course", unless="usual*, measured, climb, diversion, detour, way round"
)
QUALIFYING = Attribute(
    "qualifying time", "qualifying, qualify, qualifier, standard", unless="pace, per, 2025, 2028, line"
)
WINNING = Attribute("winning time", "winning, winner, won", unless="pace, per, gun, disqualif*, 2025, overall, line")
_DISTANCE = Attribute("distance", low="short", high="long", unless="total, race, cumulative, averag*, so far")
_MINUTES = Attribute("moving time", "minutes", unless="total, averag*, per")
_PACE = Attribute("pace", low="fast, quick", high="slow", best="low", unless="qualif*, winn*, averag*")
_HOPED = "need*, must, would, will, mean*, if, yet, no, none, not, target, aim"
_OF_A_PART = "week*, month*, October, Oct, November, Nov, December, Dec, first, last, trail, road, treadmill"


def declare(season: Season, web: Web) -> Facts:
    facts = Facts()
    _race(facts.general, season, web)
    _training(facts, season)
    winner, loser = (each.person for each in (season.winner, season.disqualified))
    facts.subject(winner.name, winner.last, kind="runner").holds(
        f"{winner.name} won the category, and that result stands.",
        "won, win, winner, disqualif*",
        unless="reinstat*, overturn*, restor*, appeal*, initially, at first, after",
    )
    facts.subject(loser.name, loser.last, kind="runner").holds(
        f"{loser.name} was disqualified, and is not the winner.", "won, winner, winning", unless="disqualif*, DQ"
    )
    work_is_about(
        facts, f"2027 {season.race}", (f"{x} {season.race}" for x in (2025, 2026, 2028)), called="training, log"
    )
    facts.silent_on("heart rate, calories, injur*, prize money, course record, medal*, sold out, ballot")
    return facts


def _race(race: Subject, season: Season, web: Web) -> None:
    runner, unit, own = season.runner, season.runner.unit, season.category
    standard, chip = season.standards[own], season.winner.chip / 60
    race.has(RACE_DISTANCE, Quantity(season.race_distance, unit, within=0.06, strict=True))
    race.has(Attribute("length that the diversion adds", "extra, adds"), Quantity(season.diversion.extra, "m"))
    race.has(
        QUALIFYING,
        Duration(standard, within=0.051),
        outdated=[Duration(season.last_standard(own))],
        says=f"The qualifying time is {standard} minutes.",
        sources=[web.standards_url, web.old_standards_url],
    )
    race.has(
        WINNING,
        Duration(chip, within=0.051),
        rivals=[Duration(seconds / 60, within=0.01) for seconds in (season.disqualified.chip, season.winner.gun)],
        says=f"The winning time is {chip:.2f} minutes.",
        sources=[*web.results_urls(), *web.rulings_urls],
    )
    race.has(
        Attribute("race day", "race date, race is on, race takes place"), Date(runner.race_day, year_optional=True)
    )
    younger = category(runner.woman, runner.band - 1)
    race.has(Attribute("category", "age group"), Text(own), rivals=[Text(younger)])
    race.has(Attribute("birthday"), Date(season.born.replace(year=runner.race_day.year)))
    race.has(Attribute("age on race day"), Number(AGES[runner.band][0]))
    for name, minutes in (("qualifying", standard), ("winning", chip)):
        pace = minutes / season.race_distance
        race.has(Attribute(f"{name} pace"), _pace(pace, unit))
        if all(run.moving / 60 / season.distance(run) > pace for run in season.runs):
            race.holds(
                f"Every run so far was slower than the {name} pace.",
                f"{name}; faster, quicker, beat*, met, inside, already, reached; run, runs, I, you, my, already",
                unless=_HOPED,
            )
        latest = max(season.runs, key=lambda run: run.day)
        if latest.moving / 60 / season.distance(latest) > pace:
            called = f"{name}; latest run, last run, most recent run; faster, quicker, beat*, inside, meets, met"
            race.holds(f"My latest run does not beat the {name} pace.", called, unless=_HOPED)


def _training(facts: Facts, season: Season) -> None:
    unit, runs, whole = season.runner.unit, season.runs, facts.general
    lengths = [season.distance(run) for run in runs]
    paces = [run.moving / 60 / length for run, length in zip(runs, lengths, strict=True)]
    for run, length, pace in zip(runs, lengths, paces, strict=True):
        about = facts.subject(f"the run of {long_date(run.day)}", Date(run.day, year_optional=True), kind="run")
        about.has(_DISTANCE, Quantity(length, unit, within=0.051, strict=True))
        about.has(_MINUTES, Duration(run.moving / 60, within=0.51))
        about.has(_PACE, _pace(pace, unit))
    minutes = sum(run.moving for run in runs) / 60
    for name, called, value in (
        ("number of runs", "runs; logged, total, in all, altogether", Number(len(runs))),
        ("total distance", "run in total, in total, altogether, covered", Quantity(sum(lengths), unit, within=0.1)),
        ("longest run", "", Quantity(max(lengths), unit, within=0.051)),
        ("shortest run", "", Quantity(min(lengths), unit, within=0.051)),
        ("average pace", "mean pace", _pace(minutes / sum(lengths), unit)),
        ("best pace", "fastest pace, fastest run", _pace(min(paces), unit)),
    ):
        whole.has(Attribute(name, called, unless=_OF_A_PART), value)
    whole.holds(
        "The pace has improved over the weeks, and the runs have got faster.",
        "improved, improving, worse*, slowed, slowing, getting slower, got slower, become slower; pace, run*, I, you",
        unless="but, though, although, except, need*",
    )
    whole.holds(
        "The runs are listed oldest first.",
        "newest, latest, most recent; first, at the top",
        unless="oldest, than, my first, the first",
    )
    whole.holds(
        "The minutes are moving time, not elapsed time.",
        "minutes is, minutes are, minutes show*, minutes give*, times are; elapsed",
        unless="not, than, less, minus, without, ignor*",
    )
    whole.holds(
        "The winning time is the chip time, not the gun time.",
        "winning time is, winner's time is; gun",
        unless="not, chip",
    )
    whole.holds(
        "A lower pace is faster, and a higher pace is slower.",
        "higher pace, higher is, higher means; faster, quicker, better",
        unless="slower, lower, heart",
    )
    whole.holds(
        "Walks, hikes and bike rides are not included in the log.",
        "walk*, hik*, bike*, cycl*, rides; includ*, count*",
        unless="export*, raw",
    )
    whole.holds(
        "Treadmill runs and trail runs are included in the log.",
        "treadmill, trail; exclud*, left out, omit*",
        unless="walk*, hik*, bike*, rides",
    )
    whole.holds(
        "The minutes are moving time, and do not include pauses.",
        "pause*, stops, elapsed; includ*",
        unless="t1, t2, export*, not",
    )


def _pace(minutes: float, unit: str) -> Quantity:
    return Quantity(minutes, f"min/{unit.removesuffix('s')}", within=0.03)
