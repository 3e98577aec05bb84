"""One mistake costs once: an audit of the whole deliverable leaves alone what another check has failed for."""

import re
from collections.abc import Sequence

from deskwork.scoring.rubric import Audit, Fault, Finding, Spot

_MOST_SPOTS = 20


def settle(audit: Audit, failures: Sequence[Finding]) -> Finding:
    """The audit's finding, given those of the other checks of content that failed."""
    own = [fault for fault in audit.faults if not any(_is_charged(fault, failure) for failure in failures)]
    if not own:
        return Finding(True, "found only what another check counts" if audit.faults else "found no fault")
    more = f" (and {len(own) - 1} more)" if own[1:] else ""
    return Finding(False, own[0].reason + more, tuple(spot for fault in own[:_MOST_SPOTS] for spot in fault.spots))


def _is_charged(fault: Fault, failure: Finding) -> bool:
    """The other check points at the same place, or quotes the same words or the same truth."""
    if any(_overlap(one, other) for one in fault.spots for other in failure.spots):
        return True
    reason = _plain(failure.reason)
    return any(len(plain := _plain(words)) > 4 and plain in reason for words in fault.words)


def _plain(text: str) -> str:
    unmarked = re.sub(r"(?<=\d),(?=\d{3})|\.00\b", "", text.casefold())
    return " {} ".format(" ".join(re.findall(r"\w+(?:\.\d+)?", unmarked)))


def _overlap(one: Spot, other: Spot) -> bool:
    (left, top, width, height), (x, y, across, down) = one.box, other.box
    shared = max(0, min(left + width, x + across) - max(left, x)) * max(0, min(top + height, y + down) - max(top, y))
    return one.page == other.page and shared > min(width * height, across * down) / 2
