"""A film that does not qualify costs one check, and its row is still held to its own facts."""

from functools import partial
from statistics import mean

from deskwork.checks.charts import chart
from deskwork.checks.claims import truthful
from deskwork.checks.presentation import presentable
from deskwork.checks.tables import Column, Row, table
from deskwork.checks.values import Duration, Holding, Naming, Number, Text, Value
from deskwork.scoring.rubric import Checkpoint, checkpoint
from deskwork.suites.office.film_list.data import CATEGORIES, Film, FilmList
from deskwork.suites.office.film_list.facts import MINUTES, RATING, YEAR
from deskwork.suites.office.film_list.prompt import Wishes, columns
from deskwork.suites.office.film_list.sites import Web
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Attribute, Facts

_SYNONYMS = {
    "Title": ("Film", "Film title", "Movie", "Name"),
    "Year": ("Released",),
    "Award": ("Prize", "Award won"),
    "Minutes": ("Running time", "Runtime", "Length", "Mins"),
    "Rating": ("ReelIndex rating", "Score"),
    "Film source": ("Film link", "Film page", "Film URL", "ReelIndex page", "Source"),
    "Award source": ("Award link", "Award page", "Award URL", "Festival page"),
}
_UNITS = {"Year": "count", "Minutes": "minutes", "Rating": "count"}
_AWARDS = {name: Text(name, name.removeprefix("Best ").removesuffix(" Award")) for name in CATEGORIES}


def rubric(world: FilmList, wishes: Wishes, web: Web, facts: Facts) -> list[Checkpoint[Evidence]]:
    filters = world.filters
    films = table(*(Column(name, *_SYNONYMS[name], unit=_UNITS.get(name, "")) for name in columns(world)))
    attributes = {"Year": YEAR, "Minutes": MINUTES, "Rating": RATING}
    figures = {column: partial(_true, facts, attribute) for column, attribute in attributes.items()}
    rows = films.join(world.eligible, {"Title": _title}, world.films, figures)
    bars = chart(wishes.charted.lower(), "column", "bar", data=films.points("Title", wishes.charted))
    researched = rows.known(at_least=3)
    kind, _, summed = wishes.summary.partition(" ")

    def summary(listed: list[Row]) -> Value:
        numbers = [row.number(summed.title()) for row in listed]
        exact = sum(numbers) if kind == "Total" else mean(numbers)
        return Duration(exact, within=0.5) if summed == "minutes" else Number(exact, within=0.05, out_of=10)

    point = partial(checkpoint, after=researched)
    conditions = (
        rows.each(f"is filed under {filters.genre}", lambda film: film.genre == filters.genre),
        rows.each(f"is rated at least {filters.least_rating}", lambda film: film.rating >= filters.least_rating),
        rows.each("won an award that counts", lambda film: not set(film.won).isdisjoint(filters.categories)),
    )
    label = Column(wishes.summary, kind)
    return [
        point(
            "Selection",
            *conditions,
            rows.misses_none().after(*conditions).named("Lists all that qualify, and no others"),
            rows.once(),
        ),
        point(
            "Facts",
            rows.values("Title", _title),
            *(rows.values(column, fact) for column, fact in figures.items()),
            *([rows.values("Award", _award)] if "Award" in films.names else []),
        ),
        point(
            "Sources",
            rows.links("Film source", web.film_url),
            films.links_visited("Film source"),
            rows.links("Award source", web.award_urls),
            films.links_visited("Award source"),
        ),
        point(
            "Table",
            films.has_columns_in_order(),
            films.sorted_by("Minutes", descending=wishes.longest_first),
            films.numeric("Minutes", "Rating"),
            films.summary(label, summary, of=summed.title()),
            films.summary_formula(label, of=summed.title()),
        ),
        point(
            "Marks",
            films.header().bold(),
            films.header_frozen(),
            films.highest("Rating").filled(wishes.best),
            films.lowest("Rating").filled(wishes.worst),
        ),
        point("Chart", bars.has_type(), bars.shows_data(), bars.has_series(1), bars.titled(), bars.below(films)),
        truthful(facts, researched, tables=[films]),
        presentable(researched),
    ]


def _title(film: Film) -> Value:
    """A renamed film goes by either title, or by both."""
    if film.first_title:
        return Holding(Text(film.title, film.first_title))
    return Text(film.title, film.label)


def _true(facts: Facts, attribute: Attribute, film: Film) -> Value:
    true: Value = facts.value(film.label, attribute)
    return true


def _award(film: Film) -> Value:
    """For a film that won nothing, what it competed for: listing it is one mistake, and not two."""
    own = film.won or film.nominated or CATEGORIES
    forms = [form for name in own for form in _AWARDS[name].forms]
    rivals = [award for name, award in _AWARDS.items() if name not in own]
    return Naming(Text(*forms), rather_than=[*rivals, *([Text("nominee", "nominated")] if film.won else [])])
