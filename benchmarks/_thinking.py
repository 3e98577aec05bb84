"""The deskwork command, with a reference agent that thinks for a second before each step."""

import sys
import time

from deskwork.cli import main
from deskwork.tasks.operator import Operator

THINK_SECONDS = 1
act = Operator.__call__


def think_and_act(self: Operator, tool: str, **arguments: object) -> str:
    if not self.blind:  # Otherwise its steps are only being counted.
        time.sleep(THINK_SECONDS)
    return act(self, tool, **arguments)


Operator.__call__ = think_and_act
sys.exit(main())
