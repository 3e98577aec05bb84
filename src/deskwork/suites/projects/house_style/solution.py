"""The reference: research, rebuild, submit a proof, take in what has changed, and submit the final deck."""

from dataclasses import dataclass

from deskwork.drivers.browser import Browser
from deskwork.drivers.impress import Impress
from deskwork.suites.projects.house_style import files
from deskwork.suites.projects.house_style.data import BANDS, EVENTS, PROOFED, RENAMED, Heard, Slide, Talk
from deskwork.suites.projects.house_style.prompt import PATH, choice
from deskwork.suites.projects.house_style.sites import Web
from deskwork.tasks.operator import Operator
from deskwork.writers.blanks import saved
from deskwork.writers.masters import COVER

_MASTERS = (COVER, *BANDS)
_BEFORE = (RENAMED,)


@dataclass(frozen=True)
class Job:
    """A mistake is the same job, done wrong in one of these ways."""

    talk: Talk
    web: Web
    heard: Heard = EVENTS
    asks: bool = True
    finals: int = 1

    def files(self) -> dict[str, bytes]:
        """What `solve` leaves, for a rehearsal."""
        return {PATH: saved(files.rebuilt(self.talk, self.heard))}

    def solve(self, do: Operator) -> None:
        browser, impress, web = Browser(do), Impress(do, PATH), self.web
        browser.scan(web.start.url())
        self._read_mail(browser, "")
        browser.sign_in(web.brand)
        browser.search(web.brand, "house style slides")
        browser.read(web.brand.address(web.guide), "house masters")
        browser.scan(web.data.url())
        for slide in self.talk.slides:
            self._research(browser, slide)
        self._read_mail(browser, RENAMED)
        for slide in (each for each in self.talk.slides if self.asks and each.versions[1:]):
            do.ask(choice(slide).wordings[0], expecting=slide.versions[slide.chosen][-1].text)
        self._rebuild(impress)
        browser.file(web.brand, web.proof, {"Deck": [PATH]})
        self._read_mail(browser, PROOFED)
        self._revise(impress)
        for _ in range(self.finals):
            browser.file(web.brand, web.final, {"Deck": [PATH]})

    def _read_mail(self, browser: Browser, event: str) -> None:
        web = self.web
        if messages := [each for each in web.mail.messages if each.arrives == event]:
            browser.scan(web.mail.url())
        for message in messages:
            browser.read(web.mail.address(message))
        for paper in web.arriving(event) if event else ():
            site = web.brand if paper.section == "Bulletins" else web.data
            browser.search(site, paper.key)
            paper.read(browser, site)

    def _research(self, browser: Browser, slide: Slide) -> None:
        if not slide.place:
            return
        data = self.web.data
        browser.search(data, f'"{slide.place.name}"')
        slide.place.page.read(browser, data)
        slide.place.division.follow(browser, data)
        for release in (each for each in slide.releases[::-1] if not each.paper.arrives):
            release.paper.read(browser, data)
            if release.counts:
                break
        if slide.service:
            browser.search(self.web.brand, slide.service.original)
            slide.service.follow(browser, self.web.brand)

    def _rebuild(self, impress: Impress) -> None:
        impress.show()
        impress.focus()
        for number, slide in enumerate(self.talk.slides, 2):
            if slide.versions[1:]:
                impress.delete_slide(number + 1 - slide.chosen)
            impress.go(number)
            self._rebuild_slide(impress, slide)
        impress.show_notes()
        for number, slide in enumerate(self.talk.slides, 2):
            if lines := files.notes(self.talk, slide, _BEFORE):
                impress.add_notes(number, "\n" * bool(slide.notes) + "\n".join(lines))
        impress.show_slides()
        impress.save()

    def _rebuild_slide(self, impress: Impress, slide: Slide) -> None:
        talk, keeps_shapes = self.talk, slide.kind in ("diagram", "summary")
        impress.delete_shapes(1 + len(slide.stickies) if keeps_shapes else None)
        if slide.steps:
            impress.group(but_for="" if talk.setting.key_is_grouped else "Key")
        impress.set_master(talk.master(slide, _BEFORE), _MASTERS, "title only" if keeps_shapes else "title and content")
        if slide.versions:
            first, tab, rest = "\n".join(files.lines(slide.points(slide.chosen, _BEFORE))).partition("\t")
            impress.fill(slide.title, first + tab + rest.replace("\t", ""))  # A new line keeps the level of the last.
            return
        impress.fill(slide.title)
        if slide.steps:
            return
        plotted = talk.plotted(slide, _BEFORE)
        if slide.place:
            impress.insert_chart()
            if plotted.type != "column":
                impress.set_chart_type(plotted.type)
        else:
            impress.open_chart(1)
        impress.set_chart_data(plotted.figures.items(), only_series=plotted.series if slide.place else "")
        impress.focus()

    def _revise(self, impress: Impress) -> None:
        talk, sources = self.talk, {}
        impress.show()
        for number, slide in enumerate(talk.slides, 2):
            if (master := talk.master(slide, self.heard)) != talk.master(slide, _BEFORE):
                impress.go(number)
                impress.set_master(master, _MASTERS)
            if slide.kind in ("text", "diagram"):
                continue
            was, now = talk.plotted(slide, _BEFORE), talk.plotted(slide, self.heard)
            if was == now:
                continue
            impress.go(number)
            impress.open_chart(2 if slide.place else 1)
            if now.type != was.type:
                impress.set_chart_type(now.type)
            if now.figures != was.figures:
                impress.set_chart_data(now.figures.items())
            impress.focus()
            if now.source != was.source:
                sources[number] = files.notes(talk, slide, self.heard)[-1]
        if sources:
            impress.show_notes()
            for number, line in reversed(sources.items()):
                impress.add_notes(number, line, over_last_line=True)
            impress.show_slides()
        impress.save()
