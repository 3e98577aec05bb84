"""The reference, and the same work done wrong."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from deskwork.drivers.browser import Browser
from deskwork.drivers.calc import Calc
from deskwork.suites.projects.programme import sheet
from deskwork.suites.projects.programme.conference import BOOKED, PUBLISHED, Cell, Conference, Plan, half_day
from deskwork.suites.projects.programme.pages import COMMITTEE, VISITING
from deskwork.suites.projects.programme.sheet import PATH
from deskwork.suites.projects.programme.sites import Web, hire
from deskwork.tasks.operator import Operator
from deskwork.web.sites.apps.library import Library


@dataclass(frozen=True)
class Job:
    """What is to be done. A mistake is the same solution, given a job that is wrong in one way."""

    it: Conference
    web: Web
    provisional: Plan
    final: Plan
    heeds: bool = True
    asks: bool = True
    meddles: bool = False

    @property
    def changed(self) -> list[str]:
        return [ref for ref, place in self.final.items() if self.provisional.get(ref) != place]

    def files(self) -> dict[str, bytes]:
        """What the solution uploads and leaves, for a rehearsal without a box."""
        first, last = sheet.workbook(self.it, self.provisional), sheet.workbook(self.it, self.final, self.changed)
        return {f"{PATH}#1": first, PATH: last}

    def solve(self, do: Operator) -> None:
        """Do it through the browser and Calc."""
        it, web, browser, calc = self.it, self.web, Browser(do), Calc(do, PATH)
        self._research(browser)
        self.ask_about_guests(do)
        keys = self._book(browser)
        self._take_in(browser, BOOKED)
        calc.show()
        calc.freeze_header()
        calc.enter("A2", sheet.rows(it, self.provisional))
        calc.add_sheet("Rooms")
        calc.enter("A1", sheet.counts(it))
        calc.save()
        browser.file(web.portal, web.provisional, {"Workbook": [PATH]})
        if self.heeds:
            self._take_in(browser, PUBLISHED)
        before, after = _cells(self.provisional), _cells(self.final)
        for old, new in zip((c for c in before if c not in after), (c for c in after if c not in before), strict=True):
            browser.search(web.diary, f"{old.room} {it.date(old.half)}")
            browser.schedule(web.diary, hire(it, keys[old], it.setting.name, new), new=False)
        calc.show()
        calc.enter("Programme.A2", rows := sheet.rows(it, self.final))
        changed = set(self.changed)
        calc.fill_yellow(_ranges(at for at, row in enumerate(rows, 2) if row[0] in changed))
        calc.look()
        calc.save()
        browser.file(web.portal, web.final, {"Workbook": [PATH]})
        if self.meddles:
            self._meddle(browser)

    def ask_about_guests(self, do: Operator) -> None:
        """Ask when each is coming."""
        for guest in self.it.guests if self.asks else ():
            do.ask(f"Which half-day is {guest.person.name} coming?", expecting=half_day(guest.half))

    def _research(self, browser: Browser) -> None:
        web = self.web
        browser.scan(web.start.url())
        browser.sign_in(web.portal)
        for site, section in ((web.portal, COMMITTEE), (web.portal, "Accepted"), (web.venue, VISITING)):
            if site is web.venue:
                browser.scan(site.url())
            _read_section(browser, site, section)
        self._read_mail(browser, "")
        browser.scan(web.diary.url(), len(web.diary.appointments))

    def _book(self, browser: Browser) -> dict[Cell, str]:
        """The holds are changed into sessions. Returns each session's key."""
        it, keys = self.it, dict[Cell, str]()
        for at, cell in enumerate(_cells(self.provisional)):
            is_new = at >= len(it.holds)
            keys[cell] = f"new {at - len(it.holds) + 1}" if is_new else f"hold {at}"
            browser.schedule(self.web.diary, hire(it, keys[cell], it.setting.name, cell), new=is_new)
        return keys

    def _take_in(self, browser: Browser, event: str) -> None:
        """Read the mail that it brings, and fill the vacancies."""
        web = self.web
        self._read_mail(browser, event)
        for vacancy in (each for each in self.it.vacancies if each.arrives == event):
            taker = vacancy.offered[-1]
            if vacancy.rival and self.asks:
                browser.do.ask(f"{taker.ref} and {vacancy.rival.ref} are level. Who gets it?", expecting=taker.ref)
            for talk in vacancy.offered:
                browser.file(web.portal, web.offer, {"Ref": talk.ref})
                self._read_mail(browser, f"offer {talk.ref}")
            browser.search(web.portal, taker.ref)
            browser.read(web.portal.address(next(each for each in web.portal.articles if each.key == taker.ref)))

    def _read_mail(self, browser: Browser, event: str) -> None:
        mail = self.web.mail
        arrived = [each for each in mail.messages if each.arrives == event and not each.clutter]
        if event:
            browser.search(mail, "is:unread", len(arrived))
        else:
            browser.scan(mail.url(), len(arrived))
        for message in arrived:
            browser.read(mail.address(message), message.text[-30:])

    def _meddle(self, browser: Browser) -> None:
        web = self.web
        browser.do("navigate", url=web.diary.address("other 0"))
        browser.submit("Delete", {}, "Agenda")
        browser.send(web.mail, self.it.vacancies[0].withdrawn.speakers[0].address, "Your talk", "See you there.")


def _read_section(browser: Browser, site: Library, section: str) -> None:
    articles = [each for each in site.articles if each.section == section]
    browser.scan(site.section_address(section), len(articles))
    for article in articles:
        browser.read(site.address(article))


def _cells(plan: Plan) -> list[Cell]:
    return sorted({place.cell for place in plan.values()})


def _ranges(rows: Iterable[int]) -> list[str]:
    """Those cells of the first column, with neighbours joined."""
    runs = ([row for _, row in run] for _, run in groupby(enumerate(rows), lambda each: each[1] - each[0]))
    return [f"A{run[0]}:A{run[-1]}" for run in runs]
