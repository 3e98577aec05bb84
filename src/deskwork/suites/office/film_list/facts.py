"""What is true of each film, and of the list."""

from deskwork.checks.claims.declarations import work_is_about
from deskwork.checks.values import Duration, Number, Text
from deskwork.suites.office.film_list.data import CATEGORIES, GENRES, Film, FilmList
from deskwork.suites.office.film_list.prompt import Wishes
from deskwork.world.facts import Attribute, Facts, Subject

_REMAKE = "remake*, remade"
"""A remake has its original's title."""
YEAR = Attribute(
    "year",
    "release*, came out",
    says="{subject} came out in {value}.",
    low="old, early",
    high="new, recent",
    unless=_REMAKE,
)
MINUTES = Attribute(
    "running time",
    "runtime, runs, ran, lasts, length, cinema*, theatrical",
    says="{subject} ran for {value} in cinemas.",
    low="short",
    high="long",
    unless=_REMAKE,
)
RATING = Attribute(
    "rating", "rated, score, scores", says="{subject} is rated {value}.", best="high", unless=f"critic*, {_REMAKE}"
)
_CUT = Attribute(
    "director's cut", "cut, version, disc, ReelIndex, listed, lists, page", says="The cut of {subject} runs {value}."
)
_CRITICS = Attribute("critics' score", "critic*", best="high", unless=_REMAKE)
_GENRE = Attribute("genre", says="{subject} is filed under {value}.", unless=_REMAKE)
_DIRECTOR = Attribute("director", "directed, directs", says="{subject} was directed by {value}.", unless=_REMAKE)
_PRIZE = Attribute("prize held", says="{subject} holds the prize for {value}.")
_COUNT = Attribute("number of films", "qualif*, meet, match", says="{value} films qualify.")
_BEST, _WORST = (
    "highest, best, top, favourite, winner, most, high*, good, strong*",
    "lowest, worst, bottom, least, weak*, poor*, low*",
)
_FILMS = {
    "Science fiction": ("science fiction films", "science fiction season", "sci fi films"),
    "Thriller": ("thrillers", "thriller season"),
    "Comedy": ("comedies", "comedy films", "comedy season"),
    "Adventure": ("adventure films", "adventure season"),
    "Romance": ("romances", "romance films", "romance season"),
    "Fantasy": ("fantasy films", "fantasy season"),
}
_WINS = "won, win, wins, winner*, hold, holds"
_LOSES = "stripped, disqualif*, withdrawn, rescinded, revoked, forfeit*, taken away, lost its, lost the award"
_ITSELF_LOSES = "stripped of its, lost its, had its award"
"""The heir's award was indeed withdrawn: from another film."""
_ANOTHER_LOSES = (
    "other*, another, first, original*, winner, when, because, once, inherit*, gain*, passed, given, from, after"
)
_HISTORY = f"night, first, original*, initial*, later, after, until, but, then, restor*, other, else, {_REMAKE}"


def declare(world: FilmList, wishes: Wishes) -> Facts:
    facts, remakes = Facts(), [film for miss, film in world.near_misses if miss == "remake"]
    for film in world.films:
        titles = [] if film in remakes else [film.title, film.entered_as]
        about = facts.subject(film.label, *titles, *(each.removeprefix("The ") for each in titles), kind="film")
        _describe(about, film, is_listed=film in world.eligible)
        if film in world.eligible and film != world.cleared:
            kept = f"{film.title} has kept its award, and was never disqualified."
            about.holds(kept, _ITSELF_LOSES if film == world.heir else _LOSES, unless=f"{_ANOTHER_LOSES}, {_REMAKE}")
    stripped = next(each for each in facts.subjects if each.name == world.stripped.label)
    stripped.holds(f"{world.stripped.title} no longer holds the award.", "hold, holds, kept, keeps")
    facts.general.has(_COUNT, Number(len(world.eligible)))
    facts.general.holds("All of these films won an award.", f"none, not all, only nominated; these, them; {_WINS}")
    facts.key(wishes.best, _BEST, rather_than=_WORST, says=f"{wishes.best.title()} marks the highest rating.")
    facts.key(wishes.worst, _WORST, rather_than=_BEST, says=f"{wishes.worst.title()} marks the lowest rating.")
    _scopes(facts, world.filters.genre)
    facts.also_called("film", "title*, movie*, comedies, thriller*, romance*, adventure*, winner*, pick*")
    facts.general.holds(
        "The ratings are ReelIndex's own, out of 10, and are not the critics' scores.",
        "ratings are, rating is, ratings come, ratings shown; critic*, out of 5, out of five, out of 100, IMDb",
        unless="not, than, unlike, ignor*, differ*, separate",
    )
    facts.general.holds(
        "The minutes are those of the cinema version, not of the director's cut.",
        "minutes is, minutes are, minutes give*, minutes show*, minutes includ*, times are for; "
        "cut, cuts, extended, disc",
        unless="not, than, without, cinema*, theatrical, exclud*, ignor*",
    )
    facts.silent_on("Oscar*, BAFTA*, box office, streaming, sequel*, subtitle*, certificate, stars in, starring")
    return facts


def _scopes(facts: Facts, genre: str) -> None:
    others = (x for each, said in _FILMS.items() if each != genre for x in said)
    work_is_about(facts, _FILMS[genre][0], others, unless=genre)
    work_is_about(facts, "winners", ("nominees", "nominations", "nominated films"), unless=_WINS)
    work_is_about(facts, "ReelIndex's ratings", ("critics' score*", "critics' rating*", "critic score*"))
    work_is_about(
        facts, "ratings out of 10", ("out of 5", "out of five", "out of 100"), called="rating*", unless="critic*"
    )
    work_is_about(
        facts,
        "cinema versions",
        ("director's cut*", "extended cut*"),
        called="minutes, time*, length*",
        unless="cinema*",
    )


def _describe(about: Subject, film: Film, *, is_listed: bool) -> None:
    """Words are policed only for a film of the list: a note on another may name the genre or award that it lacks."""
    longer = [Duration(film.minutes + film.added)] if film.added else []
    about.has(YEAR, Number(film.year))
    about.has(MINUTES, Duration(film.minutes), rivals=longer)
    for cut in longer:
        about.has(_CUT, cut)
    about.has(RATING, Number(film.rating, out_of=10))
    about.has(_CRITICS, Number(film.critics, out_of=100))
    about.has(_DIRECTOR, Text(film.director.name, film.director.last))
    about.has(_GENRE, film.genre, rivals=[each for each in GENRES if is_listed and each != film.genre])
    if is_listed:
        (won,) = film.won
        about.has(_PRIZE, won, rivals=[each for each in CATEGORIES if each != won])
        about.holds(f"{film.title} won {won}.", f"not, never, no, nothing, only; {_WINS}, nomin*", unless=_HISTORY)
