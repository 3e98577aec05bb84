"""Tell which of many codes or short names a cell gives, however it is spaced, and whatever else it says."""

import re
from collections.abc import Iterable


class Labels:
    """Known labels, such as `RQ-4821`, which is also found as `rq 4821` and in `RQ4821 (urgent)`."""

    def __init__(self, labels: Iterable[str]) -> None:
        self._known = {_parts(label): label for label in labels}
        self._lengths = sorted(set(map(len, self._known)))

    def given_by(self, text: str) -> str | None:
        """The one label in the text. None if it has none, or several, or another number as long as that label's."""
        parts = _parts(text)
        runs = (parts[at : at + length] for length in self._lengths for at in range(len(parts)))
        if len(found := {run for run in runs if run in self._known}) != 1:
            return None
        label = found.pop()
        lengths = {len(part) for part in label if part.isdigit()}
        has_rival = any(part.isdigit() and len(part) in lengths and part not in label for part in parts)
        return None if has_rival else self._known[label]


def _parts(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d_]+|\d+", text.casefold()))
