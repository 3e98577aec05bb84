"""The reference: research, write the three files, have them audited, restate them, and send them out."""

from dataclasses import dataclass

from deskwork.drivers.browser import Browser
from deskwork.drivers.calc import Calc
from deskwork.drivers.impress import Impress
from deskwork.drivers.writer import Writer
from deskwork.suites.projects.board_pack import drafts, files
from deskwork.suites.projects.board_pack.data import AUDITED, EVENTS, REVIEWED, Group, Heard
from deskwork.suites.projects.board_pack.figures import Figures, pounds
from deskwork.suites.projects.board_pack.files import DECK, LETTER, WORKBOOK
from deskwork.suites.projects.board_pack.prompt import SUBJECT, ruling
from deskwork.suites.projects.board_pack.sites import Web
from deskwork.tasks.operator import Operator

PACK = (WORKBOOK, DECK, LETTER)
_BRIEF, _CHART, _PATTERN = 2, 3, 4
"""Slides."""


@dataclass(frozen=True)
class Job:
    """A mistake is the same job, done wrong in one of these ways."""

    group: Group
    web: Web
    heard: Heard = EVENTS
    stale: str = ""
    """A file that is left as the auditor saw it."""
    asks: bool = True
    sendings: int = 1
    body: str = "Dear all,\nThe pack is attached."

    def files(self) -> dict[str, bytes]:
        """What `solve` leaves, for a rehearsal."""
        makers = {WORKBOOK: files.workbook, DECK: files.deck, LETTER: files.letter}
        return {
            path: make(self.group, self.group.figures([REVIEWED] if path == self.stale else self.heard))
            for path, make in makers.items()
        }

    def solve(self, do: Operator) -> None:
        group, web, browser = self.group, self.web, Browser(do)
        calc, impress, writer = Calc(do, WORKBOOK), Impress(do, DECK), Writer(do, LETTER)
        first, last = group.figures([REVIEWED]), group.figures(self.heard)
        browser.scan(web.start.url())
        self._read_mail(browser, "")
        browser.sign_in(web.portal)
        browser.search(web.portal, "handbook")
        browser.read(web.portal.address(web.handbook), "The pack covers")
        self._research(browser)
        self._read_mail(browser, REVIEWED)
        for unit in (each for each in group.members if self.asks and each.allowed):
            do.ask(ruling(unit).wordings[0], expecting=pounds(unit.allowed))
        self._write_workbook(calc, first)
        _write_slides(impress, None, first)
        self._write_letter(writer, first)
        browser.send(web.mail, web.staff["Auditor"].name, "Draft pack", "For your comments.", attach=PACK)
        self._read_mail(browser, AUDITED)
        _restate_workbook(calc, first, last)
        _write_slides(impress, first, last)
        self._write_letter(writer, last)
        for _ in range(self.sendings):
            browser.send(
                web.mail, ", ".join(each.name for each in group.recipients(last)), SUBJECT, self.body, attach=PACK
            )

    def _read_mail(self, browser: Browser, event: str) -> None:
        web = self.web
        for message in (each for each in web.mail.messages if each.arrives == event):
            browser.scan(web.mail.url())
            browser.read(web.mail.address(message))
        for paper in web.arriving(event) if event else ():
            browser.search(web.portal, paper.key)
            paper.read(browser, web.portal)

    def _research(self, browser: Browser) -> None:
        group, register, portal = self.group, self.web.register, self.web.portal
        browser.scan(register.url())
        browser.scan(register.section_address(group.board.section))
        group.board.read(browser, register)
        candidates = [*group.listed, *group.bought]
        for unit in candidates:
            browser.search(register, unit.town)
            unit.entry.read(browser, register)
            unit.division.follow(browser, register)
        for unit in group.members:
            browser.search(portal, unit.code)
            for paper in unit.returns:
                paper.read(browser, portal)
            unit.adjustment.follow(browser, portal)
            if group.setting.drops_internal and unit.party and unit.party not in candidates:
                unit.party.entry.read(browser, register)

    def _write_workbook(self, calc: Calc, figures: Figures) -> None:
        calc.show()
        calc.look()
        calc.select(f"A2:C{len(self.group.listed) + 1}")
        calc.keys("Delete")
        calc.enter("A2", files.unit_rows(figures))
        calc.enter("Divisions.B2", files.division_rows(figures, "."))
        calc.look()
        calc.save()

    def _write_letter(self, writer: Writer, figures: Figures) -> None:
        pairs = zip(drafts.letter(self.group), files.paragraphs(self.group, figures), strict=True)
        changed = [finished for draft, finished in pairs if draft != finished]
        writer.show()
        writer.look()
        writer.select(changed[0].partition(",")[0], then="Home" + " ctrl+shift+Down" * len(changed))
        writer.type("\n".join(changed))
        writer.save()


def _restate_workbook(calc: Calc, was: Figures, now: Figures) -> None:
    calc.show()
    for row, (old, new) in enumerate(zip(was.units, now.units, strict=True), 2):
        if old != new:
            calc.put(f"Units.D{row}", new.actual)
    calc.select("Divisions.A1")
    calc.look()
    calc.save()


def _write_slides(impress: Impress, was: Figures | None, now: Figures) -> None:
    """Bring them from the draft, or from what they said, to these figures."""
    before, after = files.slides(was) if was else [()] * _PATTERN, files.slides(now)
    impress.show()
    impress.focus()
    if (more := len(after) - len(before)) > 0:
        impress.duplicate_slide(len(before), more)
    for number in range(len(before), len(after), -1):
        impress.delete_slide(number)
    for number, (title, *lines) in enumerate(after[_BRIEF - 1 :], _BRIEF):
        if number == _CHART:
            impress.go(number)
            impress.open_chart(2)
            impress.set_chart_data(files.chart_rows(now))
            impress.focus()
        elif before[number - 1 : number] != [[title, *lines]]:
            impress.go(number)
            impress.fill(title, "\n".join(lines))
    impress.look()
    impress.save()
