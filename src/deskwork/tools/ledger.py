"""What an agent reports of itself with `say` and `usage`: its reasoning, its tokens and its cost. Neither is a step."""

import threading
from typing import Annotated

from pydantic import Field

from deskwork.tools.declaration import Tool
from deskwork.tools.faults import as_answer, clipped
from deskwork.tools.transcript import Report, Spent, Transcript

_STORED_BYTES = 32 << 20
"""Past this, reports still add up but are not stored, so that they cannot fill the disk."""
_LINE_BYTES = 200
Tokens = Annotated[int | None, Field(ge=0, le=10**15)]
Dollars = Annotated[float | None, Field(ge=0, le=10**9)]


def say(_: object, text: str) -> str:
    """Keep your reasoning beside your next step, for whoever reads the report. It is no step, and is not graded."""
    return text


def usage(
    _: object,
    input_tokens: Tokens = None,
    output_tokens: Tokens = None,
    cached_tokens: Tokens = None,
    cost_usd: Dollars = None,
) -> str:
    """Add to the attempt's tokens and cost. It is no step. Give only figures that a provider has counted, and never a
    guess. input_tokens includes cached_tokens."""
    return ""


REPORTS = {each.__name__: Tool(each, None, changes_screen=False) for each in (say, usage)}
"""They are declared as tools are, for their descriptions and the checks of their arguments."""


class Ledger:
    """One attempt's reports. Threads may share it."""

    def __init__(self, transcript: Transcript) -> None:
        self.total = Spent()
        self.closed = False
        """Whether the attempt has been recorded, so that no report can count any more."""
        self._transcript, self._stored = transcript, 0
        self._lock = threading.Lock()

    def add(self, report: Report) -> None:
        """Store a report, and add its figures to the total."""
        report = report.model_copy(update={"text": clipped(as_answer(report.text))})
        with self._lock:
            self.total = self.total.plus(report)
            self._stored += _LINE_BYTES + len(report.text.encode())
            if self._stored <= _STORED_BYTES:
                self._transcript.add_report(report)
