"""What one slide is held to. Each method gives None where it has nothing to judge, or another finds the fault."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from deskwork.artifacts import Chart, Drawing, Shape
from deskwork.checks.base import quote
from deskwork.checks.colours import distance
from deskwork.checks.scene import Passage
from deskwork.checks.values.text import runs, words
from deskwork.scoring.rubric import Finding
from deskwork.suites.common.seen_slides import Seen
from deskwork.suites.projects.house_style.data import BANDS, EVENTS, Plotted, Slide, Talk
from deskwork.suites.projects.house_style.files import KEY
from deskwork.writers.masters import BODY_INK, BODY_PT, FONT, TITLE_INK, TITLE_PT

_FONTS = (FONT, "Arial")
"""Impress saves the one as the other."""
_RELEASE = re.compile(r"RL ?\d+", re.IGNORECASE)
_LABELS = words("source sources release number data office note notes sticky from speaker says directory places")
_ARROW, _SLACK_PT = "→", 8


@dataclass(frozen=True)
class Pair:
    """A slide as it should be, and as it is."""

    talk: Talk
    wanted: Slide
    seen: Seen

    def master(self) -> Finding:
        inherited = (each for each in self.seen.slide.shapes if isinstance(each, Shape) and each.inherited)
        fills = [each.fill.color for each in inherited if each.fill]
        found = [name for name, band in BANDS.items() if any(distance(band, each) < 3 for each in fills)]
        wanted = self.talk.master(self.wanted, EVENTS)
        return self.seen.expect(found == [wanted], f"the master {wanted}", " and ".join(found) or "no house master")

    def background(self) -> Finding:
        found = self.seen.slide.background.color
        return self.seen.expect(distance(found, "FFFFFF") < 2, "the master's white background", f"#{found}")

    def title(self) -> Finding:
        found, wanted = self.seen.said_in("title"), self.wanted.title
        return self.seen.expect(
            words(found) == words(wanted), f"{quote(wanted)} in the title placeholder", quote(found)
        )

    def points(self) -> Finding | None:
        if not self.wanted.versions:
            return None
        expected = f"{quote(self._text_of(self.wanted.chosen), 300)} in the content placeholder"
        return self.seen.expect(self.version is not None, expected, quote(self.seen.said_in("body"), 300))

    def levels(self) -> Finding | None:
        if self.version is None:
            return None
        blocks, wanted = self.seen.held_by("body"), [each.level for each in self.wanted.versions[self.version]]
        if typed := next((each.text for each in blocks if not each.text.lstrip()[0].isalnum()), ""):
            return self.seen.expect(False, "no typed mark", quote(typed))
        found = [each.paragraph.list_level if each.paragraph.list_kind == "bullet" else None for each in blocks]
        shown = ", ".join(str(each or "none") for each in found)
        return self.seen.expect(found == wanted, f"bullets at the levels {', '.join(map(str, wanted))}", shown)

    def names(self) -> Finding | None:
        if self.version is None:
            return None
        wanted, found = map(self._services.findall, (self._text_of(self.version), self.seen.said_in("body")))
        return self.seen.expect(words(" ".join(found)) == words(" ".join(wanted)), ", ".join(wanted), ", ".join(found))

    def lettering(self) -> Finding | None:
        styles = [(self.seen.held_by("title"), (TITLE_PT,), TITLE_INK), (self.seen.held_by("body"), BODY_PT, BODY_INK)]
        for blocks, sizes, ink in styles:
            for span in (span for each in blocks for span in Passage.of(each).spans):
                marks = [name for name in ("bold", "italic", "underline", "strike", "highlight") if getattr(span, name)]
                is_sized = any(abs(span.size_pt - each) < 0.6 for each in sizes)
                if marks or not is_sized or span.font not in _FONTS or distance(span.color, ink) > 3:
                    found = ", ".join([span.font, f"{span.size_pt:g} pt", f"#{span.color}", *marks])
                    return self.seen.expect(False, "the master's lettering", f"{quote(span.text, 40)} in {found}")
        return Finding(True, "") if any(blocks for blocks, _, _ in styles) else None

    def strays(self) -> Finding:
        stray = next(filter(self._is_stray, self.seen.shapes), None)
        found = quote(stray.text) if isinstance(stray, Shape) and stray.text.strip() else f"a {stray and stray.kind}"
        return self.seen.expect(not stray, "nothing else on it", found)

    def native(self) -> Finding | None:
        if not self._plotted:
            return None
        charts, pictures = sum(each.kind == "chart" for each in self.seen.drawings), len(self.seen.slide.pictures)
        found = f"{charts} charts and {pictures} pictures"
        return self.seen.expect((charts, pictures) == (1, 0), "one chart and no picture", found)

    def chart_type(self) -> Finding | None:
        if not (self._chart and self._plotted):
            return None
        return self.seen.expect(
            self._chart.type == self._plotted.type, f"a {self._plotted.type} chart", self._chart.type
        )

    def released(self) -> Finding | None:
        return self._figures() if self.wanted.place else None

    def added_up(self) -> Finding | None:
        return None if self.wanted.place else self._figures()

    def _figures(self) -> Finding | None:
        if not (self._chart and self._plotted):
            return None
        wanted = self._plotted.figures
        if len(self._chart.series) != 1:
            return self.seen.expect(False, "one series", str(len(self._chart.series)))
        expected, found = (", ".join(f"{name} {n:g}" for name, n in each) for each in (wanted.items(), self._values))
        return self.seen.expect(sorted(self._values) == sorted(wanted.items()), expected, found or "no values")

    def order(self) -> Finding | None:
        if not (self._chart and self._plotted and (self.wanted.by_month or self._plotted.ranked)):
            return None
        names, values = [name for name, _ in self._values], [value for _, value in self._values]
        if self.wanted.by_month:
            holds = [each for each in names if each in self._plotted.figures] == [
                each for each in self._plotted.figures if each in names
            ]
        else:  # Bars are drawn from the bottom up, so the first may be at either end.
            holds = sorted(values, reverse=True) in (values, values[::-1] if self._chart.type == "bar" else None)
        return self.seen.expect(
            holds, f"the {'earliest' if self.wanted.by_month else 'largest'} first", ", ".join(names)
        )

    def labels(self) -> Finding | None:
        if not (self._chart and self._plotted and self._chart.series):
            return None
        if self._chart.title.strip():
            return self.seen.expect(False, "a chart with no title", quote(self._chart.title))
        wanted, found = self._plotted.series, self._chart.series[0].name
        is_named = words(wanted)[0] in words(found) and {*words(found)} <= {*words(f"{self.wanted.title} number of")}
        return self.seen.expect(is_named, f"a series named {quote(wanted)}", quote(found))

    def diagram(self) -> Finding | None:
        if not self.wanted.steps:
            return None
        wanted, parts = f" {_ARROW} ".join(self.wanted.steps), sorted(self._parts, key=lambda each: each.box.center)
        found = " ".join(self._said(each) or _ARROW for each in parts)
        heights = [each.box.center[1] for each in parts]
        if found == wanted and max(heights) - min(heights) > _SLACK_PT:
            return self.seen.expect(False, "the diagram in one row", "a part out of line")
        return self.seen.expect(found == wanted and self._key, f"{wanted}, and its key", quote(found))

    def grouped(self) -> Finding | None:
        if not self._parts:
            return None
        tops, top = dict[int, int | None](), None
        for at, each in enumerate(self.seen.shapes):  # A group's members are listed after it.
            top = top if each.group is not None else at if each.kind == "group" else None
            tops[id(each)] = top
        if len(groups := {tops[id(each)] for each in self._parts}) > 1 or None in groups:
            return self.seen.expect(False, "the boxes and arrows in one group", "them apart")
        inside, sides = self.talk.setting.key_is_grouped, ("outside", "inside")
        holds = not self._key or (tops[id(self._key)] in groups) == inside
        return self.seen.expect(holds, f"the key {sides[inside]} the group", f"it {sides[not inside]}")

    def asides(self) -> Finding | None:
        return self._noted(self.talk.asides(self.wanted))

    def own_notes(self) -> Finding | None:
        return self._noted([self.wanted.notes] if self.wanted.notes else [])

    def source(self) -> Finding | None:
        """The release that the chart shows will do too, so that taking the wrong one costs once."""
        if not (self.wanted.releases and self._plotted):
            return None
        shown = [each.paper.key for each in self.wanted.releases if {*each.figures.items()} >= {*self._values} != set()]
        found = sorted({each.upper().replace(" ", "") for each in _RELEASE.findall(self.seen.slide.notes)})
        holds = len(found) == 1 and found[0] in (self._plotted.source, *shown)
        return self.seen.expect(holds, f"{self._plotted.source} in the notes", " and ".join(found) or "no release")

    def other_notes(self) -> Finding:
        people = (each.name for each in self.talk.cast.values())
        releases = (f"{each.paper.title} {each.paper.summary}" for each in self.wanted.releases)
        known = {
            *_LABELS,
            *words(" ".join(chain(people, releases, self.talk.asides(self.wanted), [self.wanted.notes]))),
        }
        for line in self.seen.slide.notes.splitlines():
            rest = re.sub(r"https://data\.\S+", "", _RELEASE.sub("", line) if self.wanted.releases else line)
            if not known.issuperset(words(rest)):
                return self.seen.expect(False, "nothing else in the notes", quote(line))
        return Finding(True, "")

    @cached_property
    def version(self) -> int | None:
        """The version whose points the content placeholder holds, whatever it calls the service."""
        if not self.wanted.versions:
            return None
        texts = (self.seen.said_in("body"), *map(self._text_of, range(len(self.wanted.versions))))
        found, *versions = (words(self._services.sub("service", each)) for each in texts)
        return versions.index(found) if found in versions else None

    def _text_of(self, version: int) -> str:
        return "\n".join(each.text for each in self.wanted.points(version, EVENTS))

    @cached_property
    def _services(self) -> re.Pattern[str]:
        assert self.wanted.service
        return re.compile("|".join([self.wanted.service.original, *self.wanted.service.values]), re.IGNORECASE)

    @cached_property
    def _plotted(self) -> Plotted | None:
        return self.talk.plotted(self.wanted, EVENTS) if self.wanted.kind in ("chart", "summary") else None

    @cached_property
    def _chart(self) -> Chart | None:
        return next((each for each in self.seen.drawings if isinstance(each, Chart)), None)

    @cached_property
    def _values(self) -> list[tuple[str, float]]:
        """The first series' points. A month may be abbreviated or have its year, and a row left empty is no point."""
        if not (self._chart and self._chart.series and self._plotted):
            return []
        series, known = self._chart.series[0], self._plotted.figures
        names = {form.lower(): name for name in known for form in (name, name[:3] if self.wanted.by_month else name)}
        pairs = (each for each in zip(series.categories, series.values, strict=False) if each[0].strip() or each[1])
        return [(next((names[w] for w in words(name) if w in names), name), value or 0) for name, value in pairs]

    @cached_property
    def _parts(self) -> list[Shape]:
        shapes = (each for each in self.seen.drawings if isinstance(each, Shape) and self.wanted.steps)
        return [each for each in shapes if each.geometry in ("roundRect", "rightArrow")]

    @cached_property
    def _key(self) -> Drawing | None:
        keys = (each.owner for each in self.seen.blocks if self.wanted.steps and words(each.text) == words(KEY))
        return next(keys, None)

    def _said(self, shape: Shape) -> str:
        return " ".join(each.text.strip() for each in self.seen.blocks if each.owner is shape)

    def _is_stray(self, drawing: Drawing) -> bool:
        if drawing.role in ("title", "footer", "date", "number") or drawing.kind == "group":
            return False
        if not isinstance(drawing, Shape):
            return not (self._plotted and drawing.kind in ("chart", "picture"))
        if drawing is self._key or drawing in self._parts or (drawing.role == "body" and self.wanted.versions):
            return False
        if not drawing.text.strip():
            return bool(drawing.fill or drawing.outline)
        # Text that never got into its placeholder is one mistake.
        unplaced = self.wanted.title * (not self.seen.held_by("title"))
        if self.wanted.service and not self.seen.held_by("body"):
            unplaced += " ".join(
                ["", self.wanted.service.original, *map(self._text_of, range(len(self.wanted.versions)))]
            )
        return not {*words(drawing.text)} <= {*words(unplaced)}

    def _noted(self, lines: list[str]) -> Finding | None:
        notes = self.seen.slide.notes
        missing = [each for each in lines if next(runs(words(each), words(notes)), None) is None]
        return (
            self.seen.expect(not missing, f"{quote(' '.join(missing))} in the notes", quote(notes)) if lines else None
        )
