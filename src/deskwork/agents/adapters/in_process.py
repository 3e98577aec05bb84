"""An agent that is a function of the calling program, as in a notebook. It runs in a thread, and is not confined."""

import functools
import inspect
import json
import os
import threading
import traceback
from collections.abc import Callable

from deskwork import masking
from deskwork.agents.agent import Brief, Outcome, instructions
from deskwork.client import AttemptOver, Desk, Message
from deskwork.errors import BadInput
from deskwork.tools.faults import described, writable

AgentFunction = Callable[[str, Desk], object]
"""It takes the prompt and the desk, and returns its answer or None. It may be `async`."""


class InProcess:
    outside = False

    def __init__(self, function: AgentFunction) -> None:
        try:
            inspect.signature(function).bind("prompt", "desk")
        except (TypeError, ValueError):
            raise BadInput(f"{name_of(function)} must take two arguments, the prompt and a deskwork.Desk") from None
        self._function = function

    def run(self, brief: Brief) -> Outcome:
        """A thread cannot be killed, so one that outlives its attempt is left behind. Its desk takes no action."""
        outcomes: list[Outcome] = []
        thread = threading.Thread(target=self._call, args=(brief, outcomes), daemon=True)
        thread.start()
        brief.session.ended.wait()
        if brief.session.answer is not None:
            brief.wait_for_exit(thread)
        return outcomes[0] if outcomes else Outcome()

    def _call(self, brief: Brief, outcomes: list[Outcome]) -> None:
        def send(message: Message) -> Message:
            return brief.session.handle(json.loads(json.dumps(message, default=os.fspath)))

        desk = Desk(send)
        try:
            answer = self._function(instructions(brief.task), desk)
            if inspect.iscoroutine(answer):
                import asyncio

                answer = asyncio.run(answer)
            if not (finished := desk.finish("" if answer is None else str(answer))).ok:
                outcomes.append(Outcome(error=f"its answer was refused: {finished.text}"))
        except AttemptOver:
            pass
        except BaseException as error:  # noqa: BLE001
            outcomes.append(Outcome(error=described(error) if isinstance(error, Exception) else repr(error)))
            if not brief.session.ledger.closed:
                log = masking.known().mask(writable(traceback.format_exc()))
                (brief.folder / "agent.stderr").write_text(log, "utf-8")
        finally:
            brief.session.end("agent_error")  # Unless it has ended already.


def name_of(function: AgentFunction) -> str:
    """What a run calls it, as in `function:solve`."""
    while isinstance(function, functools.partial):
        function = function.func
    return f"function:{getattr(function, '__name__', type(function).__name__)}"
