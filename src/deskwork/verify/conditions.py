"""What can be counted of the conditions on a research task: its facts are within reach, and take research to get."""

from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

from deskwork.checks.presentation import presentable
from deskwork.tasks.evidence import Evidence
from deskwork.tasks.lead import Lead
from deskwork.tasks.task import Task
from deskwork.verify.browsing import Browser, holds
from deskwork.verify.records import Fault
from deskwork.web.sites.blocks import Figure, walk

FACTS, SITES, LEADS, STEPS = 5, 2, 4, 10
CHECKPOINTS = range(4, 11)
_RESULTS = {False: 24, True: 36}
"""Three pages of results, and of pictures."""


def is_research(task: Task) -> bool:
    return bool(task.deliverable and task.search_url and task.web == "frozen" and not task.project)


def of_task(task: Task) -> list[Fault]:
    """The faults that show without a box."""
    leads, web = task.leads(), Browser(task.sites)
    return [
        *(Fault(kind="unreachable", what=what) for what in _out_of_reach(task, leads, web)),
        *(Fault(kind="shallow", what=what) for what in (*_too_little(task, leads), *_short_cuts(leads, web))),
    ]


def of_reference(task: Task, evidence: Evidence, steps: int) -> list[Fault]:
    served = {visit.url for visit in evidence.visits or ()}
    missed = [f"the reference never opens {lead.url}" for lead in task.leads() if lead.url not in served]
    few = [f"the reference takes {steps} steps, and {STEPS} are needed"] * (steps < STEPS)
    return [*(Fault(kind="reference", what=what) for what in missed), *(Fault(kind="shallow", what=x) for x in few)]


def _too_little(task: Task, leads: Sequence[Lead]) -> Iterator[str]:
    telling = [lead for lead in leads if lead.facts or lead.pictures]
    counts = {
        "facts": (len({(lead.url, each) for lead in leads for each in (*lead.facts, *lead.pictures)}), FACTS),
        "sites": (len({urlsplit(lead.url).hostname for lead in telling}), SITES),
        "pages": (len({url for lead in leads for url in lead.trail}), LEADS),
    }
    for thing, (found, least) in counts.items():
        if found < least:
            yield f"its leads need at least {least} {thing}, and have {found}"
    if len(task.rubric) not in CHECKPOINTS:
        yield f"it needs {CHECKPOINTS[0]} to {CHECKPOINTS[-1]} checkpoints, and has {len(task.rubric)}"
    usual = presentable().name
    if not any(each.type in ("spatial", "visual") for one in task.rubric if one.name != usual for each in one.checks):
        yield f"it has no spatial or visual check outside the checkpoint {usual}"


def _out_of_reach(task: Task, leads: Sequence[Lead], web: Browser) -> Iterator[str]:
    known = set[str]()
    for lead in leads:
        first = lead.trail[0]
        if lead.query:
            hits = web.engine.find(lead.query, images=lead.images)[: _RESULTS[lead.images]] if web.engine else []
            if first not in {hit.url for hit in hits}:
                yield f"a search for “{lead.query}” does not find {first} within three pages of results"
        elif first not in known and not _given(task, first):
            yield f"no search, earlier page, prompt or starting file leads to {first}"
        for here, there in zip(lead.via, lead.trail[1:], strict=True):
            if there not in web.open(here).links:
                yield f"{here} has no link to {there}"
        known = known.union(lead.trail, *(web.open(url).links for url in lead.trail))
        if not (page := web.open(lead.url)).found:
            yield f"there is no page at {lead.url}"
            continue
        yield from (f"{lead.url} does not say “{fact}”" for fact in lead.facts if not holds(page.text, fact))
        yield from (f"{lead.url} does not show {url}" for url in lead.pictures if url not in page.pictures)


def _given(task: Task, url: str) -> bool:
    """Whether the prompt or a starting file has the address."""
    from io import BytesIO
    from zipfile import ZipFile, is_zipfile

    address = url.partition("://")[2].rstrip("/")
    if address in task.prompt:
        return True
    for content in (file.read() for file in (task.deliverable, *task.files) if file):
        packed = ZipFile(BytesIO(content)) if is_zipfile(BytesIO(content)) else None
        if any(address.encode() in part for part in (map(packed.read, packed.namelist()) if packed else [content])):
            return True
    return False


def _short_cuts(leads: Sequence[Lead], web: Browser) -> Iterator[str]:
    facts = {fact for lead in leads for fact in lead.facts}
    pictures = {urlsplit(url).path for lead in leads for url in lead.pictures}
    results: dict[str, str] = {}
    for site in web.publications:
        text = " | ".join(f"{page.title} {site.text(page)}" for page in site.pages.values())
        says_all = bool(leads) and all(holds(text, fact) for fact in facts)
        if says_all and all(web.get(site.url(path)).status == 200 for path in pictures):
            yield f"{site.host} alone holds every fact"
        for page in (page for page in site.pages.values() if page.searchable):
            alts = [block.alt for block in walk(page.blocks) if isinstance(block, Figure)]
            results[site.url(page.path)] = " | ".join([page.title, page.summary, *alts])
    for lead in leads:
        if lead.facts and not lead.pictures and all(holds(results.get(lead.url, ""), fact) for fact in lead.facts):
            yield f"the search result for {lead.url} shows all its facts, so it need not be opened"
    shown = " | ".join(results.values())
    if facts and all(holds(shown, fact) for fact in facts):
        yield "search results alone show every fact"
