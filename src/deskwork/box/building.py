"""Run the programs that build the box's image, and show how far they are in place of their thousands of lines."""

import logging
import re
import subprocess
import sys
import time
from collections import Counter, deque
from collections.abc import Sequence

_PHASES = {
    "downloading": re.compile(r"\bGet:\d+ "),
    "unpacking": re.compile(r"\bUnpacking \S+ \("),
    "setting up": re.compile(r"\bSetting up \S+ \("),
}
_PLAN = re.compile(r"(\d+) upgraded, (\d+) newly installed")
_SAVING = re.compile(r"\bWORKDIR ")
_LINES_ON_FAILURE = 30
_log = logging.getLogger(__name__)


class Progress:
    """Writes to standard error: on a terminal one line that changes, and elsewhere a line for each quarter."""

    def __init__(self) -> None:
        self._started, self._said = time.monotonic(), ""
        self._live = sys.stderr.isatty()
        self._packages = 0
        self._counts: Counter[str] = Counter()

    def say(self, text: str) -> None:
        """Show this as what is going on, with the time since the start."""
        if text != self._said:
            self._said, (minutes, seconds) = text, divmod(round(time.monotonic() - self._started), 60)
            line = f"  {minutes}:{seconds:02} {text}"
            print(f"\r{line}\x1b[K" if self._live else f"{line}\n", end="", file=sys.stderr, flush=True)

    def follow(self, command: Sequence[str]) -> bool:
        """Run a command to its end, and return whether it worked. If not, its last lines are shown."""
        last: deque[str] = deque(maxlen=_LINES_ON_FAILURE)
        with subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
        ) as child:
            for line in child.stdout or ():
                _log.debug("%s", line.rstrip())
                last.append(line)
                self._read(line)
        if self._live:
            print(file=sys.stderr)
        if child.returncode:
            print("".join(last), end="", file=sys.stderr, flush=True)
        return not child.returncode

    def _read(self, line: str) -> None:
        if plan := _PLAN.search(line):
            self._packages, self._counts = int(plan[1]) + int(plan[2]), Counter()
        elif _SAVING.search(line):
            self.say("saving the image")
        for phase, pattern in _PHASES.items():
            if pattern.search(line) and self._counts[phase] < self._packages:
                self._counts[phase] += 1
                is_early = phase == "setting up" and self._counts["unpacking"] < self._packages
                if not is_early and (self._live or (self._counts[phase] - 1) % (self._packages // 4 + 1) == 0):
                    self.say(f"{phase} package {self._counts[phase]} of {self._packages}")
