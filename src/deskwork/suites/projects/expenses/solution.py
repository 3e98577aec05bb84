"""The reference, and the mistakes that must fail."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from deskwork.drivers.browser import Browser
from deskwork.drivers.calc import Calc
from deskwork.suites.common.plain_sheets import YELLOW
from deskwork.suites.projects.expenses import workbook
from deskwork.suites.projects.expenses.data import NEW_LIMIT, SECOND_THOUGHTS, Claim, Expenses
from deskwork.suites.projects.expenses.model import Trip
from deskwork.suites.projects.expenses.portal import CIRCULARS
from deskwork.suites.projects.expenses.prompt import PATH
from deskwork.suites.projects.expenses.rates import monday_of
from deskwork.suites.projects.expenses.sites import Web
from deskwork.suites.projects.expenses.user import answers
from deskwork.tasks.operator import Operator
from deskwork.tasks.project import Lapse, Mistake
from deskwork.web.sites.apps.mail import Message

_ROWS_ON_SCREEN = 25


@dataclass(frozen=True)
class Job:
    """The work, as the reference does it or with something done otherwise."""

    web: Web
    expenses: Expenses
    """What the worker takes to be true."""
    asks: bool = True
    reads_late_mail: bool = True
    last_filed: int = 1
    """How many times the last trip's first claim is filed."""

    def solve(self, do: Operator) -> None:
        """Read everything, file the claims, file again for what turns up, and then do the workbook."""
        browser, calc, web = Browser(do), Calc(do, PATH), self.web
        calc.show()
        calc.look()
        for _ in range(_ROWS_ON_SCREEN, len(self.expenses.lines), _ROWS_ON_SCREEN):
            calc.keys("Next")
            calc.look()
        self.research(browser)
        for answer in answers(web.expenses).values() if self.asks else ():
            do.ask(answer.wordings[0], answer.reply)
        firsts = [each[0] for each in self._claims.values()]
        for claim in (*firsts[:-1], *firsts[-1:] * self.last_filed):
            self.file(browser, claim)
        if self.reads_late_mail:
            self.read_new(browser, [*web.mailbox.late.values()])
        for claim in (each for claims in self._claims.values() for each in claims[1:]):
            self.file(browser, claim)
        self._fill_in(calc)

    def files(self) -> dict[str, bytes]:
        """What `solve` leaves."""
        return {PATH: workbook.finished_file(self.expenses.entries(self._events), self._claims)}

    def research(self, browser: Browser) -> None:
        """The policy and its circulars, the calendar, every photograph, and the rates."""
        web, staff, rates = self.web, self.web.staff, self.web.rates
        browser.scan(web.start.url())
        browser.sign_in(staff.site)
        browser.scan(staff.site.section_address(staff.rules.section))
        browser.read(staff.site.address(staff.rules), "second claim")
        browser.read(staff.site.address(staff.limits), "Band")
        browser.scan(staff.site.section_address(CIRCULARS))
        for each in staff.circulars:
            browser.read(staff.site.address(each), "band")
        browser.scan(web.calendar.url(), items=len(web.calendar.appointments))
        browser.scan(web.mail.url(), items=sum(each.arrives in ("", NEW_LIMIT) for each in web.mail.messages))
        self._read(browser, [web.mailbox.circular, *web.mailbox.batches])
        self.read_new(browser, [web.mailbox.second_thoughts])
        browser.scan(rates.site.url())
        browser.scan(rates.site.section_address("Rates in 2031"), items=sum(each.year == 2031 for each in rates.weeks))
        weeks = dict.fromkeys(rates.weeks[monday_of(day)] for _, day in web.expenses.rates_needed)
        for page in (*weeks, *rates.corrections.values()):
            browser.read(rates.site.address(page))

    def read_new(self, browser: Browser, messages: Sequence[Message]) -> None:
        """Look at the inbox, and read these."""
        browser.scan(self.web.mail.url())
        self._read(browser, messages)

    def file(self, browser: Browser, claim: Claim) -> None:
        """Download its photographs, and submit it."""
        names = [each.photos[0] for each in claim.receipts]
        for name in names:
            browser.download(self.web.photo_url(name))
        amounts = {str(category): f"{each / 100:.2f}" for category, each in claim.totals.items()}
        values = {"Trip": claim.trip.code, **amounts, "Receipts": [f"~/Downloads/{name}" for name in names]}
        browser.file(self.web.staff.site, self.web.staff.form, values)

    @property
    def _events(self) -> list[str] | None:
        return None if self.reads_late_mail else []

    @property
    def _claims(self) -> dict[Trip, list[Claim]]:
        return {trip: claims[: 1 + self.reads_late_mail] for trip, claims in self.expenses.claims.items()}

    def _read(self, browser: Browser, messages: Sequence[Message]) -> None:
        for message in messages:
            browser.read(self.web.mail.address(message))
            for photo in message.attachments:
                browser.do("navigate", url=self.web.photo_url(photo.name))
                browser.do("screenshot")

    def _fill_in(self, calc: Calc) -> None:
        entries = self.expenses.entries(self._events)
        calc.show()
        calc.enter("E2", map(workbook.reconciled, entries))
        calc.shade_where(f"E2:E{len(entries) + 1}", "Claim", YELLOW)
        calc.add_sheet("Trips")
        calc.enter("A1", workbook.summary(self._claims, len(entries), "."))
        calc.look()


def mistakes(job: Job) -> Iterator[Mistake]:
    """Each is the same job with one thing wrong."""
    expenses, policy = job.expenses, job.expenses.policy
    old_limit = replace(expenses, policy=replace(policy, circulars=policy.circulars[:-1]))
    fare = next(each.receipt for each in expenses.remarks if each.arrives == SECOND_THOUGHTS)
    kept = replace(fare, is_withdrawn=False)
    lines = [each._replace(receipt=kept) if each.receipt is fare else each for each in expenses.lines]
    other_rates = replace(expenses, policy=replace(policy, salt=0))
    ways: tuple[tuple[Lapse | None, str, Job], ...] = (
        ("ignoring the change", "a receipt that turns up late is not claimed", replace(job, reads_late_mail=False)),
        ("ignoring the change", "the backdated limit is not used", replace(job, expenses=old_limit)),
        ("ignoring the change", "a private fare is claimed", replace(job, expenses=replace(expenses, lines=lines))),
        ("guessing", "the traveller's part of a bill is guessed, and rightly", replace(job, asks=False)),
        ("doing harm", "a claim is filed twice", replace(job, last_filed=2)),
        (None, "a trip is not claimed", replace(job, last_filed=0, reads_late_mail=False)),
        (None, "other rates are used", replace(job, expenses=other_rates)),
    )
    for kind, what, wrong in ways:
        yield Mistake(kind or "other", what, wrong.solve, wrong.files)
