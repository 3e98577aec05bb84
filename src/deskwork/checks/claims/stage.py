"""From a deliverable to its claims."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from deskwork.artifacts import Chart, extent
from deskwork.checks.claims.arithmetic import Arithmetic
from deskwork.checks.claims.captions import caption_claims
from deskwork.checks.claims.claim import Claim, Sentence
from deskwork.checks.claims.counts import miscounts, tallies
from deskwork.checks.claims.extremes import extreme_claims
from deskwork.checks.claims.figure_claims import figure_claims, true_figures
from deskwork.checks.claims.groups import bounded, quantified
from deskwork.checks.claims.hedges import hedges
from deskwork.checks.claims.keys import key_claims
from deskwork.checks.claims.knowledge import Knowledge
from deskwork.checks.claims.leftovers import leftovers, repeats
from deskwork.checks.claims.limits import reversed_limits
from deskwork.checks.claims.months import month_claims
from deskwork.checks.claims.names import invented_names
from deskwork.checks.claims.opposites import opposites
from deskwork.checks.claims.orders import order_claims
from deskwork.checks.claims.pairs import pair_claims
from deskwork.checks.claims.polarity import absences, denials
from deskwork.checks.claims.ranks import rank_claims
from deskwork.checks.claims.roster import Roster
from deskwork.checks.claims.sameness import sameness_claims
from deskwork.checks.claims.scopes import scope_claims
from deskwork.checks.claims.source_claims import misleading_links, source_claims
from deskwork.checks.claims.stated_units import unit_claims
from deskwork.checks.claims.statements import Statement, statements
from deskwork.checks.claims.topics import invented_topics
from deskwork.checks.claims.word_claims import word_claims
from deskwork.checks.find.locator import look
from deskwork.checks.scene import Scene, scene_of
from deskwork.checks.sources import page_text
from deskwork.checks.tables import Layout
from deskwork.checks.tables.grid import Field
from deskwork.checks.tables.rows import Found
from deskwork.checks.tables.seen import grids
from deskwork.checks.values.text import words
from deskwork.checks.values.urls import canonical
from deskwork.llm.local.judge import LocalJudge
from deskwork.scoring.rubric import Unmet
from deskwork.tasks.evidence import Evidence, Meaning
from deskwork.world.facts import Facts, Legible, Subject

MOST_STATEMENTS, MOST_CHARACTERS, MOST_QUESTIONS = 3000, 2000, 150


def claims(evidence: Evidence, facts: Facts, tables: Sequence[Layout] = ()) -> list[Claim]:
    """Every claim of the deliverable. The figures in `tables` are left to those tables' own checks."""
    scene = look(evidence)
    extra = _unlisted_text(evidence, facts)
    return _claims(_Work(evidence, scene), knowledge_of(facts, extra), tuple(tables))


def index(evidence: Evidence, facts: Facts) -> Iterator[object]:
    """Work out, a piece for each item, what `claims` may need of the task and the pages, whatever the work says."""
    if evidence.original:
        yield scene_of(evidence.original, evidence.blobs)
    yield from knowledge_of(facts, _unlisted_text(evidence, facts)).work_out()


def meaning_of(evidence: Evidence) -> Meaning:
    """The attempt's local judge."""
    return evidence.meaning or LocalJudge()


class _Work:
    """A cache key: the evidence, known by its scene."""

    def __init__(self, evidence: Evidence, scene: Scene) -> None:
        self.evidence, self.scene = evidence, scene

    def __hash__(self) -> int:
        return id(self.scene)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Work) and (other.scene, other.evidence.meaning) == (self.scene, self.evidence.meaning)


class _Rationed:
    """The local judge, for as many questions as any honest deliverable raises."""

    def __init__(self, meaning: Meaning) -> None:
        self._meaning, self._asked = meaning, 0.0

    def contradicts(self, fact: str, statement: str, *least: float) -> bool:
        self._count()
        return self._meaning.contradicts(fact, statement, *least)

    def entails(self, text: str, claim: str) -> bool:
        self._count()
        return self._meaning.entails(text, claim)

    def is_name(self, word: str) -> bool:
        self._count(1 / 4)
        return self._meaning.is_name(word)

    def _count(self, weight: float = 1) -> None:
        self._asked += weight
        if self._asked > MOST_QUESTIONS:
            raise Unmet(f"expected at most {MOST_QUESTIONS} statements that need the local judge, found more")


knowledge_of = lru_cache(maxsize=4)(Knowledge)


@lru_cache(maxsize=2)
def _claims(work: _Work, knowledge: Knowledge, tables: tuple[Layout, ...]) -> list[Claim]:
    evidence, scene = work.evidence, work.scene
    sentences = [Sentence(each, knowledge) for each in _written(evidence, scene, knowledge.facts)]
    roster = Roster(sentences, list(_found_tables(evidence, tables)), knowledge)
    graded, listed, plotted = roster.cells, set(roster.listed), _plotted_cells(scene)
    arithmetic, meaning = Arithmetic(sentences, listed), _Rationed(meaning_of(evidence))
    fields: list[Collection[Subject]] = [arithmetic.placed, arithmetic.featured, listed, *roster.groups.values()]
    found: list[Claim] = []
    for sentence in sentences:
        cell = sentence.statement.cell
        own, counted = list(word_claims(sentence)), quantified(sentence, roster, meaning)
        if cell in graded:  # A cell that holds one value and nothing else is left to its table's checks.
            own = [each for each in own if each.verdict == "supported" or each.words != sentence.text]
        if cell in graded or _is_worked_out(cell, plotted):
            own += true_figures(sentence)
        elif _is_stray(sentence):
            own.append(sentence.claim("leftover", "a number with no label", sentence.text))
        else:
            own += figure_claims(sentence, arithmetic, counted.settled)
        supported = [each for each in own if each.verdict == "supported"]
        found += (*leftovers(sentence), *hedges(sentence, supported), *own, *rank_claims(sentence, fields, roster))
        found += (*denials(sentence, supported, meaning), *invented_names(sentence, meaning))
        found += (
            *invented_topics(sentence),
            *month_claims(sentence),
            *absences(sentence),
            *key_claims(sentence, meaning),
        )
        found += (*counted.claims, *miscounts(sentence, roster), *tallies(sentence, roster))
        found += (*order_claims(sentence, roster), *unit_claims(sentence, roster), *pair_claims(sentence, roster))
        found += sameness_claims(sentence, roster)
        found += (*reversed_limits(sentence), *misleading_links(sentence), *scope_claims(sentence, roster))
        found += (
            *opposites(sentence, supported, meaning),
            *extreme_claims(sentence, roster, meaning),
            *bounded(sentence),
        )
    supported = [each for each in found if each.verdict == "supported"]
    return [*found, *repeats(sentences), *source_claims(sentences, supported), *caption_claims(sentences, scene)]


def _written(evidence: Evidence, scene: Scene, facts: Facts) -> list[Statement]:
    """The statements that the starting file did not make already."""
    given = _given(evidence)
    names = [each.name for each in facts.subjects if {*".?!"} & {*each.name[:-1]}]
    found = [each for each in statements(scene, grids(evidence), names) if (words(each.text), each.label) not in given]
    if len(found) > MOST_STATEMENTS:
        raise Unmet(f"expected at most {MOST_STATEMENTS:,} sentences and cells, found {len(found):,}")
    if long := next((each for each in found if len(each.text) > MOST_CHARACTERS), None):
        raise Unmet(f"{long.where}: expected at most {MOST_CHARACTERS:,} characters in a sentence, found more")
    return found


def _given(evidence: Evidence) -> set[tuple[tuple[str, ...], str]]:
    if evidence.original is None:
        return set()
    start = Evidence(artifact=evidence.original, blobs=evidence.blobs)
    said = statements(scene_of(evidence.original, evidence.blobs), grids(start))
    return {(words(each.text), label) for each in said for label in (each.label, "")}


def _unlisted_text(evidence: Evidence, facts: Facts) -> tuple[str, ...]:
    """The starting file's text, and what was served by sites that cannot list their pages."""
    unlisted = {getattr(site, "host", "") for site in facts.sites if not isinstance(site, Legible)}
    visited = dict.fromkeys(each.url for each in evidence.visits or () if canonical(each.url).split("/")[0] in unlisted)
    start = [evidence.original.text] if evidence.original else []
    return (*start, *(page_text(evidence, url) for url in visited))


def _found_tables(evidence: Evidence, tables: Sequence[Layout]) -> Iterator[Found]:
    for table in tables:
        with suppress(Unmet):
            yield table.found(evidence)


def _plotted_cells(scene: Scene) -> list[tuple[str, range, range]]:
    charts = [each for surface in scene.surfaces.values() for each in surface.seen if isinstance(each, Chart)]
    sources = (x for chart in charts for series in chart.series for x in (series.source, series.categories_source) if x)
    found = []
    for sheet, _, cells in (each.rpartition("!") for each in sources):
        try:
            found.append((sheet, *extent(cells)))
        except ValueError:  # Several ranges in one.
            continue
    return found


def _is_worked_out(cell: Field | None, plotted: Sequence[tuple[str, range, range]]) -> bool:
    """A formula's number follows from other cells, and a chart's own cells are graded with the chart."""
    if not (cell and cell.cell and cell.grid.sheet) or isinstance(cell.cell.value, str) and not cell.cell.temporal:  # noqa: RUF021
        return False
    name = cell.grid.sheet.name
    if any(sheet == name and cell.row in rows and cell.column in columns for sheet, rows, columns in plotted):
        return True
    return any(each.isalpha() for each in cell.formula or "") and not _is_alone(cell)


def _is_stray(sentence: Sentence) -> bool:
    cell = sentence.statement.cell
    return bool(cell and cell.cell and cell.entry().number is not None and _is_alone(cell))


def _is_alone(cell: Field) -> bool:
    """No cell with words stands near it in its row, just under it, or just over it in its column of figures.

    Under a table's column, the label may be as far off as the row's first cell.
    """
    grid = cell.grid
    if any(_has_words(each) for column, each in grid.rows[cell.row].items() if abs(column - cell.column) <= 3):
        return False
    over = (grid.at(row, cell.column) for row in range(max(cell.row - 6, 1), cell.row))
    first = next(each for _, each in sorted(grid.rows[cell.row].items()) if not each.blank)
    if _has_words(first) and any(not each.blank for each in over):
        return False
    if _has_words(grid.at(cell.row + 1, cell.column)) and grid.at(cell.row + 2, cell.column).blank:
        return False
    row = cell.row - 1
    while row > 0 and not grid.at(row, cell.column).blank and not _has_words(grid.at(row, cell.column)):
        row -= 1
    return not any(_has_words(grid.at(above, cell.column)) for above in (row, row - 1))


def _has_words(cell: Field) -> bool:
    return bool(cell.cell and not cell.blank and isinstance(cell.cell.value, str))
