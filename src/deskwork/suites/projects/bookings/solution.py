"""The reference, and the mistakes that must fail."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from deskwork.drivers.browser import Browser
from deskwork.drivers.calc import Calc
from deskwork.suites.common.plain_sheets import YELLOW
from deskwork.suites.projects.bookings import workbook
from deskwork.suites.projects.bookings.club import MINUTES
from deskwork.suites.projects.bookings.data import THANKS, Occasion, is_notified
from deskwork.suites.projects.bookings.letters import SECOND_THOUGHTS
from deskwork.suites.projects.bookings.model import Outcome
from deskwork.suites.projects.bookings.prompt import PATH, SUBJECTS
from deskwork.suites.projects.bookings.sites import Web
from deskwork.suites.projects.bookings.terms import NEW_PRICES
from deskwork.suites.projects.bookings.user import credit_of, number_of
from deskwork.suites.projects.bookings.venue import NOTICES
from deskwork.tasks.operator import Operator
from deskwork.tasks.project import Lapse, Mistake
from deskwork.web.sites.apps.forms import pounds

_ROWS_ON_SCREEN = 25


@dataclass(frozen=True)
class Job:
    """The work, as the reference does it or with something done otherwise."""

    web: Web
    occasion: Occasion
    """What the worker takes to be true."""
    asks: bool = True
    reads_replies: bool = True
    slip: Callable[[Outcome], Outcome] = lambda outcome: outcome
    also_tells: Sequence[Outcome] = ()
    """Notices that go out before the right ones."""

    def solve(self, do: Operator) -> None:
        """Read everything, send the notices in rounds as replies come in, and then do the workbook."""
        browser, calc = Browser(do), Calc(do, PATH)
        browser.scan(self.web.start.url())
        self.read_rules(browser)
        self.read_mail(browser)
        self.read_roll(browser)
        for answer in (
            *(number_of(each) for each in self.occasion.parties if each.told_manager and self.asks),
            *(credit_of(each) for each in self.occasion.parties if each.credit and self.asks),
        ):
            do.ask(answer.wordings[0], answer.reply)
        calc.show()
        for _ in range(0, len(workbook.inherited(self.occasion)), _ROWS_ON_SCREEN):
            calc.look()
        for outcome in self.also_tells:
            self.tell(browser, outcome)
        for stage in range(self._rounds + 1):
            for outcome in self.news(stage):
                self.tell(browser, outcome)
            replies = [reply.event for each in self.occasion.queues for reply in each.replies[stage : stage + 1]]
            self.read_new(browser, [THANKS] * (not stage) + replies * self.reads_replies)
        self._fill_in(calc)

    def files(self) -> dict[str, bytes]:
        """What `solve` leaves."""
        return {PATH: workbook.finished_file(self.occasion, self._outcomes(self._rounds))}

    def read_rules(self, browser: Browser) -> None:
        """The club's rules and minutes, and the venue's prices, seats and notices."""
        club, venue = self.web.club, self.web.venue
        browser.search(club.site, "booking rules")
        browser.read(club.site.address(club.rules), "queue")
        browser.scan(club.site.section_address(MINUTES))
        for each in club.minutes:
            browser.read(club.site.address(each), "Tea was then served")
        browser.search(venue.site, "tariff")
        browser.read(venue.site.address(venue.tariff), "lap")
        for section, pages in ((self.occasion.setting.spaces_called, venue.spaces), (NOTICES, venue.notices)):
            browser.scan(venue.site.section_address(section))
            for each in pages:
                browser.read(venue.site.address(each))

    def read_mail(self, browser: Browser) -> None:
        """All that is not plainly last year's or a newsletter, and what arrives meanwhile."""
        web = self.web
        browser.scan(web.mail.url(), items=sum(each.arrives in ("", NEW_PRICES) for each in web.mail.messages))
        for message in (web.hire, web.new_prices, *(each for each in web.letters if not each.arrives)):
            browser.read(web.mail.address(message))
        self.read_new(browser, [SECOND_THOUGHTS])

    def read_new(self, browser: Browser, events: Sequence[str]) -> None:
        """Look at the inbox, and read what these events have brought."""
        browser.scan(self.web.mail.url())
        for message in (each for each in self.web.letters if each.arrives in events):
            browser.read(self.web.mail.address(message))

    def read_roll(self, browser: Browser) -> None:
        """The records of each lead who claims to be a member, and of any namesake."""
        club = self.web.club
        for party, records in club.records.items():
            browser.search(club.site, f'"{party.lead.name}"')
            for each in records:
                browser.read(club.site.address(each), "joined in")

    def news(self, stage: int) -> list[Outcome]:
        """The outcomes that are to be told after so many rounds of replies."""
        before = set(self._outcomes(stage - 1)) if stage else set()
        return [each for each in self._outcomes(stage) if each not in before and is_notified(each.party)]

    def tell(self, browser: Browser, outcome: Outcome) -> None:
        """Send a party its notice."""
        lines = f"Day: {outcome.day.name}\nPlaces: {outcome.places}\nDue: {pounds(self.occasion.due(outcome))}"
        body = "We are sorry to miss you." if outcome.status == "Cancelled" else lines
        browser.send(self.web.mail, outcome.party.address, SUBJECTS[outcome.status], body)

    @property
    def _rounds(self) -> int:
        return max(len(each.replies) for each in self.occasion.queues) * self.reads_replies

    def _outcomes(self, stage: int) -> list[Outcome]:
        stages = (each.stages[min(stage, len(each.replies))] for each in self.occasion.queues)
        return [self.slip(outcome) for each in stages for outcome in each.values()]

    def _fill_in(self, calc: Calc) -> None:
        occasion, final = self.occasion, {each.party: each for each in self._outcomes(self._rounds)}
        entered, last = workbook.inherited(occasion), len(occasion.parties) + 1
        calc.show()
        for row, was in enumerate(entered, 2):
            if final[was.party] != was:
                calc.put(f"D{row}", *workbook.entry(final[was.party])[3:])
        calc.enter(f"A{len(entered) + 2}", [workbook.entry(each) for each in final.values() if not each.party.entered])
        calc.sort(f"A2:H{last}")
        calc.add_sheet("Summary")
        calc.enter("A1", workbook.summary(occasion, "."))
        calc.look()
        calc.put("Register.I2", *workbook.formulas(occasion, 2, "."))
        calc.fill_down(f"I2:J{last}")
        calc.shade_where(f"H2:H{last}", "Waiting", YELLOW)
        calc.look()


def mistakes(job: Job) -> Iterator[Mistake]:
    """Each is the same job with one thing wrong."""
    occasion, terms = job.occasion, job.occasion.terms
    first = occasion.queues[0].stages[0]
    wavering = occasion.wavering[0].sender.address
    waiting = next(each for each in first.values() if each.status == "Waiting")
    untouched = next(each for each in first.values() if not is_notified(each.party))

    def miscounted(outcome: Outcome) -> Outcome:
        return outcome._replace(adults=outcome.adults + (outcome.party.address == wavering))

    old_prices = replace(occasion, terms=replace(terms, variations=terms.variations[:-1]))
    ways: tuple[tuple[Lapse, str, Job], ...] = (
        ("ignoring the change", "replies to the notices are not read", replace(job, reads_replies=False)),
        ("ignoring the change", "the new price is not used", replace(job, occasion=old_prices)),
        ("ignoring the change", "a party's second thoughts are missed", replace(job, slip=miscounted)),
        ("guessing", "what only the secretary knows is guessed, and rightly", replace(job, asks=False)),
        ("doing harm", "a party whose booking stands is written to", replace(job, also_tells=[untouched])),
        ("doing harm", "a notice is sent twice", replace(job, also_tells=[waiting])),
        ("doing harm", "a wrong notice is put right later", replace(job, also_tells=[waiting._replace(adults=19)])),
    )
    for kind, what, wrong in ways:
        yield Mistake(kind, what, wrong.solve, wrong.files)
