"""What stands under a lecture's heading: groups, and the links in them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from deskwork.checks import find
from deskwork.checks.base import Check, expect, joined, quote
from deskwork.checks.find import Locator
from deskwork.checks.find.relations import label, located
from deskwork.checks.find.words import links_in
from deskwork.checks.scene import Part, Scene
from deskwork.checks.sections import Sections
from deskwork.checks.sources import why_not_served
from deskwork.checks.values import Text
from deskwork.checks.values.urls import canonical
from deskwork.scoring.rubric import CheckType, Finding, Unmet
from deskwork.suites.office.reference_list.data import Course, Lecture, Resource
from deskwork.suites.office.reference_list.prompt import CARRIED
from deskwork.suites.office.reference_list.sites import Web
from deskwork.tasks.evidence import Evidence

_LONGEST_GROUP_NAME = 4
_SPELLINGS = {"Dataset": ("Data set", "Data sets")}


@dataclass(frozen=True)
class Group:
    kind: str
    head: Part


@dataclass(frozen=True)
class Entry:
    link: Part
    resource: Resource | None
    """None for a page that is no part of the course's material."""
    lecture: Lecture
    group: Group | None

    @property
    def live(self) -> bool:
        return self.resource is not None and self.resource.state == "live"


class Listing:
    """A group starts at a short line that names a format, in any style. Links to the college itself are passed over."""

    def __init__(self, course: Course, web: Web) -> None:
        self._course, self._web = course, web
        self.lectures = Sections("lecture", course.lectures, lambda lecture: lecture.title, until=find.text(CARRIED))

    def links(self, name: str, rule: Callable[[Entry, list[Entry]], bool]) -> Locator:
        """Each link that a rule picks, given all the entries."""

        def search(scene: Scene, _: Part) -> list[Part]:
            entries = self._entries(scene)
            return [entry.link for entry in entries if rule(entry, entries)]

        return Locator(name, search).each()

    def every(self, name: str, type: CheckType, fault: Callable[[Entry, list[Entry]], str | None]) -> Check:
        """There are links, and none has this fault, which is said as what was expected."""

        @located(name, type, "tree_query" if type == "structural" else "exact")
        def test(scene: Scene, _: Evidence) -> Finding:
            if not (entries := self._entries(scene)):
                raise Unmet("expected links under the lectures, found none")
            for entry in entries:
                if expected := fault(entry, entries):
                    return _wrong(scene, expected, entry.link)
            return Finding(True, f"right in all {len(entries)}")

        return test

    def complete(self, lecture: Lecture) -> Check:
        """Its live links, once each. A dead one is another check's."""

        @located(f"The links of lecture {lecture.number}", "retrieval", "exact")
        def test(scene: Scene, _: Evidence) -> Finding:
            waiting: list[Resource | None] = [*self._course.links(lecture)]
            for entry in self._entries(scene):
                if entry.lecture == lecture and (entry.live or not entry.resource):
                    if entry.resource not in waiting:
                        return _wrong(scene, "only its own links, once each", entry.link)
                    waiting.remove(entry.resource)
            missing = joined([self._web.url(each) for each in waiting if each][:3])
            return expect(not missing, f"a link to {missing}", "none" if missing else "them all")

        return test

    def opened(self) -> Check:
        """Every live link was. Nobody can open a dead one."""

        @located("Opened every link", "web_visit", "visit_log")
        def test(scene: Scene, evidence: Evidence) -> Finding:
            urls = [entry.link.addresses[0] for entry in self._entries(scene) if entry.live]
            reason = next(filter(None, (why_not_served(evidence, url) for url in urls)), "")
            return Finding(bool(urls) and not reason, reason or f"{len(urls)} were served")

        return test

    def groups_in_order(self) -> Check:
        kinds = self._course.brief.kinds

        @located("The groups are in order, and none is empty", "structural", "tree_query")
        def test(scene: Scene, _: Evidence) -> Finding:
            used = [entry.group for entry in self._entries(scene)]
            lists = [[each for each in items if isinstance(each, Group)] for items in self._read(scene)]
            for groups in lists:
                if empty := [each for each in groups if each not in used]:
                    return _wrong(scene, "no empty group", empty[0].head)
                if late := [b for a, b in pairwise(groups) if kinds.index(a.kind) >= kinds.index(b.kind)]:
                    return _wrong(scene, f"the order {', '.join(kinds)}", late[0].head)
            return expect(any(lists), "groups", str(sum(map(len, lists))))

        return test

    def nothing_unlinked(self) -> Check:
        """No item names a piece of material without linking to it, as a dead one that was kept as text would."""
        topics = [Text(topic) for topic in dict.fromkeys(each.topic for each in self._course.resources)]

        @located("No item lacks its link", "structural", "tree_query")
        def test(scene: Scene, _: Evidence) -> Finding:
            items = [x for each in self.lectures.found(scene) for x in find.list_items().optional(scene, each.whole)]
            for item in items:
                if not links_in(item) and any(topic.found_in(item.text) for topic in topics):
                    return _wrong(scene, "a link in every item", item)
            return Finding(True, "found no item without one")

        return test

    def kinds_beside(self, entry: Entry) -> list[str]:
        """The formats that a short tag in the link's line gives it, as in "(video)"."""
        line = entry.link.passages[0].block.text
        tag = line.replace(entry.resource.title if entry.resource else entry.link.text, "")
        return [kind for kind, name in self._names if name.found_in(tag) and len(tag.split()) <= _LONGEST_GROUP_NAME]

    def _entries(self, scene: Scene) -> list[Entry]:
        return [each for items in self._read(scene) for each in items if isinstance(each, Entry)]

    def _read(self, scene: Scene) -> Iterator[list[Group | Entry]]:
        for section in self.lectures.found(scene):
            items: list[Group | Entry] = []
            group = None
            for line in (Part.holding([each]) for each in section.whole.passages[1:]):
                links, kind = links_in(line), next((k for k, name in self._names if name.found_in(line.text)), None)
                if kind and not links and len(line.text.split()) <= _LONGEST_GROUP_NAME:
                    items.append(group := Group(kind, line))
                for link in (each for each in links if each.passages):
                    if not (address := canonical(link.addresses[0])).startswith(self._web.college.host):
                        items.append(Entry(link, self._resources.get(address), section.thing, group))
            yield items

    @cached_property
    def _names(self) -> list[tuple[str, Text]]:
        return [(kind, Text(kind, f"{kind}s", *_SPELLINGS.get(kind, ()))) for kind in self._course.brief.kinds]

    @cached_property
    def _resources(self) -> dict[str, Resource]:
        return {canonical(self._web.url(each)): each for each in self._course.resources}


def _wrong(scene: Scene, expected: str, part: Part) -> Finding:
    found = f"{label(part)} ({part.addresses[0]})" if part.addresses else quote(part.text)
    return expect(False, expected, found, *part.spots, where=scene.place_of(part))
