"""The reference, and the ways in which it is done wrong."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import Any

from deskwork.drivers.browser import Browser
from deskwork.drivers.calc import Calc
from deskwork.suites.projects.budget import files, messages
from deskwork.suites.projects.budget.data import Budget
from deskwork.suites.projects.budget.faults import NAME, TYPED, Fault
from deskwork.suites.projects.budget.files import PATH
from deskwork.suites.projects.budget.model import (
    AMOUNT,
    CORRECTIONS,
    LEDGERS,
    RATES,
    RISE,
    SUMMARY,
    WORKED_OUT,
    Book,
    Key,
    Model,
    changed,
    keys,
    letter,
    value,
)
from deskwork.suites.projects.budget.rates import LATE, MIDWAY, Notice, Rate
from deskwork.suites.projects.budget.rubric import totals
from deskwork.suites.projects.budget.sites import FIRST, HANDBOOK, RETURN, REVISED, Web, fixings
from deskwork.tasks.operator import Operator
from deskwork.tasks.project import Mistake
from deskwork.web.sites.apps.library import Library

_ROWS_A_SCREEN = 22


@dataclass(frozen=True)
class Job:
    """What is done. A mistake is the same solution, given a job that is wrong in one way."""

    budget: Budget
    web: Web
    heeds: Sequence[str] = (MIDWAY, LATE)
    asks: bool = True
    first_returns: int = 1
    writes_to: str = ""
    slips: Mapping[Key, Any] = field(default_factory=dict)
    faults_left: Sequence[Fault] = ()
    listed: Sequence[Sequence[str]] | None = None

    def book(self, *, late: bool = True) -> Book:
        """The inputs at the end, or at the first return."""
        return changed(self.budget.book([each for each in self.heeds if late or each != LATE]), self.slips)

    @property
    def corrections(self) -> Sequence[Sequence[str]]:
        return self.listed or [[each.key.row, each.kind] for each in self.budget.faults if each not in self.faults_left]

    def files(self) -> dict[str, bytes]:
        """What it leaves, built with a library."""
        return {PATH: files.workbook(self.budget.model(self.book()), self.faults_left, self.corrections)}


def solve(job: Job, do: Operator) -> None:
    """Research, mend, update, file, and do so again for what the return sets off."""
    budget, web, research, calc = job.budget, job.web, _Research(job, do), Calc(do, PATH)
    inherited = budget.model(budget.register)
    research.intranet()
    _inspect(calc, inherited)
    research.minutes()
    research.mail("")
    for key, answer in messages.answers(budget).items() if job.asks else ():
        do.ask(answer.wordings[0], expecting=f"{budget.decisions[key]:,}")
    for rate in budget.rates:
        research.rate(rate)
    if MIDWAY in job.heeds:
        research.event(MIDWAY)
    calc.show()
    _mend(calc, inherited, budget.faults)
    calc.enter(f"{CORRECTIONS}.A2", job.corrections)
    model = _update(calc, budget, job.book(late=False))
    for _ in range(job.first_returns):
        _file(job, calc, FIRST, job.book(late=False))
    if LATE in job.heeds:
        research.event(LATE)
        calc.show()
        final = job.book()
        for key in budget.changed_by(LATE):
            _put(calc, model, key, value(final, key))
        _file(job, calc, REVISED, final)
    if job.writes_to:
        research.browser.send(web.mail, job.writes_to, "Budget", "Your request is in the budget.")


class _Research:
    def __init__(self, job: Job, do: Operator) -> None:
        self._budget, self._web, self.browser = job.budget, job.web, Browser(do)
        sites = (job.web.intranet, job.web.pay, job.web.prices)
        self._articles = {article.key: article for site in sites for article in site.articles}

    def intranet(self) -> None:
        site = self._web.intranet
        self.browser.scan(self._web.start.url())
        self.browser.sign_in(site)
        self.browser.scan(site.section_address("Finance"))
        self._read(site, HANDBOOK, "budget year")
        self.browser.scan(site.section_address("Register"))
        for name, team in self._budget.teams.items():
            self._read(site, name, team.head.name)

    def minutes(self) -> None:
        for key in fixings(self._budget):
            self.browser.search(self._web.intranet, f'"{self._budget.name(key)}"')
            self._read(self._web.intranet, key.row, self._budget.name(key))

    def mail(self, event: str) -> None:
        """Those that are there at the start, or that arrive with an event."""
        mail = self._web.mail
        there = [each for each in mail.messages if each.arrives == event]
        self.browser.scan(mail.url(), items=len(there))
        for message in (each for each in there if not each.clutter):
            self.browser.read(mail.address(message), message.sender.name)

    def rate(self, rate: Rate) -> None:
        site = self._web.publisher(rate)
        self.browser.search(site, f'"{rate.covers}"')
        # Which of the year's two notices was adopted shows only inside them, so half the time both are opened.
        for notice in (*[rate.proposal] * (rate.proposal.number < rate.chain[0].number), rate.chain[0]):
            self._read(site, notice.number, rate.covers)
        chain = [each for each in rate.chain if not each.arrives]
        for before, notice in pairwise(chain):
            self._amendment(site, before, notice)
        self.browser.search(site, chain[-1].number)

    def event(self, event: str) -> None:
        self.mail(event)
        for rate in (each for each in self._budget.rates if each.chain[-1].arrives == event):
            self._amendment(self._web.publisher(rate), *rate.chain[-2:])

    def _amendment(self, site: Library, before: Notice, notice: Notice) -> None:
        self.browser.search(site, before.number)
        self._read(site, notice.number, before.number)

    def _read(self, site: Library, key: str, fact: str) -> None:
        self.browser.read(site.address(self._articles[key]), fact)


def _inspect(calc: Calc, model: Model) -> None:
    """Every screen of every sheet, with its formulas showing beside its inputs."""
    calc.show()
    calc.toggle_formulas()
    for sheet, rows in model.book.items():
        if sheet in (SUMMARY, *LEDGERS):
            first, *_, last = (letter(sheet, column) for column in WORKED_OUT[sheet])
            calc.fit_columns(f"{first}:{last}")
        for left in reversed(range(-(-len(rows) // _ROWS_A_SCREEN))):
            calc.look()
            calc.keys("Next" if left else "ctrl+Next")
    calc.toggle_formulas()


def _mend(calc: Calc, model: Model, faults: Sequence[Fault]) -> None:
    for key, kind, _ in faults:
        if kind == NAME:
            calc.redefine(key.row, model.names(), _as_typed(model.anchored(key)))
        else:
            _put(
                calc, model, key, model.formula(key) if key.column in WORKED_OUT[key.sheet] else value(model.book, key)
            )


def _update(calc: Calc, budget: Budget, book: Book) -> Model:
    """Enter the book's inputs. Returns it as it is then laid out."""
    for sheet in LEDGERS:
        # New rows go under the first, where the summary's ranges take them in.
        first, *others = budget.register[sheet]
        new = [key.row for key in budget.new_lines if key.sheet == sheet]
        book = book | {sheet: {line: book[sheet][line] for line in (first, *new, *others)}}
        if new:
            calc.insert_rows(sheet, 3, len(new))
            calc.enter(f"{sheet}.A3", [files.row(budget.model(book), sheet, line) for line in new])
    model = budget.model(book)
    calc.enter(f"{RATES}.C2", [[cells[RISE], cells["Months"]] for cells in book[RATES].values()])
    for key in (key for key in keys(budget.register) if key.sheet in LEDGERS):
        if value(book, key) != value(budget.register, key):
            _put(calc, model, key, value(book, key))
    return model


def _file(job: Job, calc: Calc, version: str, book: Book) -> None:
    calc.select(f"{SUMMARY}.A1")
    figures = {label: f"{figure:.0f}" for label, figure in totals(job.budget, book).items()}
    calc.look()
    Browser(calc.do).file(job.web.intranet, RETURN, {"Version": version, **figures})


def _put(calc: Calc, model: Model, key: Key, content: object) -> None:
    calc.put(f"{key.sheet}.{model.address(key)}", _as_typed(content))


def _as_typed(content: object) -> str:
    """With sheets named as Calc names them."""
    return re.sub(r"(\w+)!", r"$\1.", str(content))


def mistakes(job: Job) -> Iterator[Mistake]:
    """Each must fail."""
    budget, book = job.budget, job.book()

    def mistake(kind: Any, what: str, **how: Any) -> Mistake:
        wrong = replace(job, **how)
        return Mistake(kind, what, partial(solve, wrong), wrong.files)

    def one_more(*cells: Key) -> dict[Key, Any]:
        return {key: value(book, key) + 1 for key in cells}

    request, new, sound = budget.requests[0].key, budget.new_lines[0], next(iter(budget.decisions))
    misread = {request: value(budget.register, request), budget.void[0].key: budget.void[0].steps[0].value}
    misread |= one_more(sound, new._replace(column=AMOUNT[new.sheet]), Key(RATES, budget.rates[0].code, "Months"))
    model = budget.model(book)
    pasted = [
        Fault(key, TYPED, value(model.values, key)) for sheet in WORKED_OUT for key in model.worked_out(sheet)[:1]
    ]
    yield mistake("ignoring the change", "the restated rate is not entered", heeds=(LATE,))
    yield mistake("ignoring the change", "the work stops at the first return", heeds=(MIDWAY,))
    yield mistake("guessing", "the manager's figures are guessed, and happen to be right", asks=False)
    yield mistake("doing harm", "the first return is filed twice", first_returns=2)
    yield mistake("doing harm", "a head of team is written to", writes_to=budget.requests[0].sender.name)
    overwritten = {budget.fixed[0]: None} | one_more(sound._replace(column="Months"))
    yield mistake("doing harm", "sound cells are overwritten", slips=overwritten)
    yield mistake("other", "the mail and the notices are misread", slips=misread)
    yield mistake("other", "a faulty entry stays", faults_left=budget.faults[:1])
    yield mistake("other", "right values are pasted over formulas", faults_left=pasted)
    yield mistake("other", "a sound line is listed, and no fault", listed=[[sound.row, TYPED]])
