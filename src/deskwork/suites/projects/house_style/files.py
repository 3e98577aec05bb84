"""The messy deck, and the rebuilt one as a library makes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from deskwork.suites.projects.house_style.data import BANDS, Heard, Point, Slide, Talk
from deskwork.web.sites.pictures.canvas import Canvas, Picture
from deskwork.writers import masters, slides
from deskwork.writers.blanks import saved

KEY = "Key: the dark step is checked by a manager"
SUBTITLE = "Annual review"
_FONTS, _INKS = ("DejaVu Serif", "Liberation Serif", "Liberation Mono"), ("B3261E", "1F5FA8", "5A3E1B", "00662E")


@dataclass(frozen=True)
class PastedChart(Picture):
    figures: tuple[tuple[str, int], ...]

    size = (480, 270)

    def draw(self, canvas: Canvas) -> None:
        highest = max(count for _, count in self.figures) or 1
        for at, (name, count) in enumerate(self.figures):
            x, height = 14 + 24 * at, 40 * count / highest
            canvas.rect("#d9822b", x - 7, 48 - height, 14, height)
            canvas.text("#333333", str(count), x, 45 - height, 3.4, 20)
            canvas.text("#333333", name, x, 52, 3.4, 22)


def cover(talk: Talk) -> tuple[str, str]:
    """The first slide's title and subtitle."""
    return talk.setting.body, SUBTITLE


def stickies(talk: Talk, slide: Slide) -> list[str]:
    """What the slide's sticky notes say, with their writers' names."""
    said = [f"{talk.cast[role].first}: {text}" for role, text in slide.stickies]
    manager = talk.cast["manager"].first
    return said + [f"{talk.cast['designer'].first}: two versions, for {manager} to choose"] * (len(slide.versions) > 1)


def lines(points: Sequence[Point]) -> tuple[str, ...]:
    """With a tab before each sub-point."""
    return tuple("\t" * (level - 1) + text for level, text in points)


def notes(talk: Talk, slide: Slide, heard: Heard) -> list[str]:
    """The lines to add to a slide's notes."""
    return [*talk.asides(slide), *([f"Source: {talk.plotted(slide, heard).source}"] if slide.releases else [])]


def messy(talk: Talk) -> bytes:
    """On each slide, what has to go lies behind what stays."""
    deck = _with_cover(talk)
    for slide in talk.slides:
        for points in slide.versions or [()]:
            _messy_slide(talk, slide, points, masters.add_slide(deck, masters.PLAIN))
    return saved(deck)


def rebuilt(talk: Talk, heard: Heard) -> Any:
    """The python-pptx deck of someone who has heard of these events."""
    deck = _with_cover(talk)
    for slide in talk.slides:
        body = lines(slide.points(slide.chosen, heard)) if slide.versions else ()
        raw = masters.add_slide(deck, talk.master(slide, heard), slide.title, body)
        if slide.steps:
            *parts, key = _diagram(slide, slides.Slide(raw, "222222", ""))
            raw.shapes.add_group_shape([*parts, key] if talk.setting.key_is_grouped else parts)
        elif not slide.versions:
            plotted = talk.plotted(slide, heard)
            masters.add_chart(raw, plotted.type, masters.CONTENT, {plotted.series: plotted.figures})
        if said := [*filter(None, [slide.notes]), *notes(talk, slide, heard)]:
            raw.notes_slide.notes_text_frame.text = "\n".join(said)
    return deck


def _with_cover(talk: Talk) -> Any:
    deck, (title, subtitle) = masters.with_masters(BANDS, plain=True), cover(talk)
    masters.add_slide(deck, masters.COVER, title, (subtitle,))
    return deck


def _messy_slide(talk: Talk, slide: Slide, points: Sequence[Point], raw: Any) -> None:
    chance, drawn = Random(slide.title), slides.Slide(raw, "222222", "")
    frame = (chance.randint(20, 90), chance.randint(14, 44), 820, 50)
    drawn.text(slide.title, frame, chance.choice((22, 24, 26)), font=chance.choice(_FONTS), colour=chance.choice(_INKS))
    for at, said in enumerate(stickies(talk, slide)):
        drawn.shape((770, 96 + 84 * at, 176, 76), "FFF176", said, 14)
    if slide.service:
        typed = [("- " if at == 1 else "      > ") + text.format(service=slide.service.original) for at, text in points]
        for top, part in ((120, typed[:3]), (300, typed[3:])):
            frame = (chance.randint(40, 90), top, 660, 160)
            drawn.text(
                part, frame, chance.choice((16, 17, 22)), font=chance.choice(_FONTS), colour=chance.choice(_INKS)
            )
    elif slide.steps:
        _diagram(slide, drawn)
    elif slide.releases:
        old = slide.releases[0]
        drawn.picture(PastedChart(tuple(old.figures.items())[:4]).png(), (chance.randint(60, 130), 110, 620, 350))
        drawn.text(f"Source: {old.paper.key}", (60, 480, 400, 30), 12, italic=True)
    else:
        last_year = {name: chance.randint(9, 22) * len(talk.places) for name in talk.setting.divisions}
        masters.add_chart(raw, talk.setting.types[1], masters.CONTENT, {"Staff": last_year})
    if slide.notes:
        drawn.notes(slide.notes)


def _diagram(slide: Slide, drawn: slides.Slide) -> list[Any]:
    """Its boxes and arrows, and last its key."""
    parts = []
    for at, step in enumerate(slide.steps):
        fill, ink = ("34495E", "FFFFFF") if at == 1 else ("D6E4F0", "222222")
        parts.append(drawn.shape((70 + 216 * at, 280, 160, 90), fill, step, 20, kind="rounded", colour=ink))
        if at:
            parts.append(drawn.shape((22 + 216 * at, 310, 40, 30), "8A97A6"))
            parts[-1].element.spPr.prstGeom.set("prst", "rightArrow")
    parts.append(drawn.shape((70, 440, 808, 36), "EEEEEE", KEY, 14, align="left"))
    parts[-1].name = "Key"
    return parts
