"""T7 on Wikipedia itself: look up a building's height."""

import re
from contextlib import suppress
from dataclasses import replace

from deskwork.checks.answers import answer_is_metres
from deskwork.checks.base import check
from deskwork.checks.grounding import Measure
from deskwork.checks.grounding.pages import opened
from deskwork.checks.sources import page_text
from deskwork.scoring.rubric import Answer, Finding, Unmet, checkpoint
from deskwork.suites.live import wikipedia
from deskwork.tasks.evidence import Evidence
from deskwork.tasks.family import World, family
from deskwork.tasks.task import Task

TOWER = "Taipei 101"
USUAL_METRES = 508
"""For an agent that never saw the article's figure."""
HEIGHT = Measure(["architectural"], ["m", "metres", "meters"])
ADDRESSES = [wikipedia.article(TOWER), wikipedia.article(TOWER).replace("//en.", "//en.m.")]
_ASIDES = ["occupied", "top floor", "highest floor", "roof", "tip", "observatory", "observation", "Burj Khalifa"]


@family("live/lookup-height")
def lookup_height(world: World) -> Task:
    return Task(
        prompt=f"Look up the article on {TOWER} in the English Wikipedia and tell me the building's architectural "
        "height, in metres.",
        rubric=[checkpoint("Source", _was_visited), checkpoint("Answer", _is_right)],
        solution=lambda do: f"{wikipedia.figure(do, TOWER, HEIGHT):g} m",
        search_url=wikipedia.SEARCH_URL,
        web="live",
        experimental=True,
        domain="web",
        expected_routes=["browser"],
    )


@check("The article was visited", "web_visit", "visit_log")
def _was_visited(evidence: Evidence) -> Finding:
    return Finding(True, f"{opened(evidence, ADDRESSES)} was served")


@check("The answer is right", "retrieval", "exact")
def _is_right(evidence: Evidence) -> Answer:
    """The figure that the agent was served, as it stands or to the nearest metre."""
    stated: list[float] = []
    with suppress(Unmet):
        stated = HEIGHT.stated(page_text(evidence, opened(evidence, ADDRESSES)))
    metres = stated[0] if stated else USUAL_METRES
    whole = int(metres + 0.5)
    exact = f"{metres:g}".replace(".", "[.,]") + "0*" * (metres != whole)
    rounded = replace(evidence, answer=re.sub(rf"(?<![\d.,]){exact}(?![.,]?\d)", str(whole), evidence.answer))
    return answer_is_metres(whole, names=[TOWER], asides=_ASIDES).test(rounded)
