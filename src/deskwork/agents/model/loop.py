"""The built-in agent's loop: look, ask a model, do what it says."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from deskwork.agents.model import prompts
from deskwork.agents.model.context import Context
from deskwork.agents.model.journal import Deed, Journal, Step
from deskwork.agents.model.prompts import Delegate, Finish, HandBack, Note, OwnTool
from deskwork.agents.model.replay import Recorder
from deskwork.agents.model.view import Effect, Manner, View, may_change_screen
from deskwork.errors import HarnessError
from deskwork.llm.chat import Reply
from deskwork.tools.transcript import Role

CHECK_IN_STEPS = 12
"""The most that the step model takes before the main model sees how it is going."""
MOST_SILENCES = 3
MOST_REFUSALS = 3
MOST_ANSWER = 100_000


class ModelStopped(Exception):
    """The model keeps refusing, or replying with nothing. Its work so far is graded."""


@dataclass
class Loop:
    task: str
    view: View
    journal: Journal
    minds: Mapping[Role, Context]
    manners: Mapping[Role, Manner]
    own_tools: Mapping[Role, Mapping[str, type[OwnTool]]]
    max_cost_usd: float | None
    recorder: Recorder | None
    role: Role = "main"
    ending: Finish | None = None

    async def run(self) -> None:
        """Until the main model finishes. A limit ends it with AttemptOver."""
        journal, session = self.journal, self.view.session
        journal.sight = self.view.look()
        while self._affordable():
            reply = await self.minds[self.role].decide(self.task, journal, session)
            step = journal.add(Step(self.role, "" if reply.flaw == "refused" else reply.text))
            with session.turn(self.role):
                for name, arguments in reply.calls:
                    stopped = reply.flaw or self.role != step.actor or (step.deeds and not step.ok)
                    effect = Effect(prompts.NOT_RUN, ok=False) if stopped else self._do(name, arguments)
                    step.deeds.append(Deed(name, arguments, effect))
                    if self.ending:
                        return
                if reply.flaw or not reply.calls:
                    self._without_action(step, reply)
            if self.ending:
                return
            if step.actor == "step":
                self._supervise(step)
            # The tree's coordinates are those of the model that is to read it.
            reframed = self.view.manner.grid != self.manners[self.role].grid
            self.view.adopt(self.manners[self.role])
            if reframed or any(may_change_screen(deed.tool) for deed in step.deeds):
                journal.sight = self.view.look()
        session.end("cost_limit")

    def _affordable(self) -> bool:
        if self.max_cost_usd is None:
            return True
        replies = [call for call in self.view.session.calls if call.replied]
        if unknown := [call.model for call in replies if call.cost_usd is None]:
            raise HarnessError(f"--max-cost cannot be kept to, since {unknown[0]} did not say what a reply took")
        return sum(call.cost_usd or 0 for call in replies) < self.max_cost_usd

    def _do(self, name: str, arguments: Any) -> Effect:
        own = self.own_tools[self.role].get(name)
        try:
            if own:
                return self._do_own(name, _checked(own, name, arguments))
            if name == "finish":
                raise ValueError("only the main model can finish: use hand_back")
            placed = self.view.on_screen(name, arguments)
        except ValueError as error:
            return self.view.settle(name, arguments, str(error), ok=False)
        return self.recorder.perform(name, placed) if self.recorder else self.view.perform(name, placed)

    def _do_own(self, name: str, call: OwnTool) -> Effect:
        if isinstance(call, Finish):
            effect = self.view.perform(name, {"answer": call.answer.replace("\0", "")[:MOST_ANSWER]})
            self.ending = call
            return effect
        if isinstance(call, Note):
            self.journal.note(call.text, call.replace)
        elif isinstance(call, Delegate):
            self.role, self.journal.plan = "step", call.plan
        elif isinstance(call, HandBack):
            self.role = "main"
        return self.view.settle(name, call.model_dump(), "Noted." if isinstance(call, Note) else "Handed over.")

    def _without_action(self, step: Step, reply: Reply) -> None:
        """The model is told once. Words without a call after that are its answer."""
        *earlier, _ = self.journal.steps[-MOST_SILENCES:]
        warned = [each.actor == "main" and each.remark == prompts.NO_CALL for each in earlier]
        if step.actor == "main" and not reply.flaw and warned[-1:] == [True]:
            if reply.text.strip():
                self._do_own("finish", Finish(answer=reply.text.strip()))
                return
            if warned == [True] * (MOST_SILENCES - 1):
                raise ModelStopped(
                    f"the model gave {MOST_SILENCES} replies in a row with no tool call, the last one empty"
                )
        step.remark = prompts.FLAWS[reply.flaw] if reply.flaw else prompts.NO_CALL if step.actor == "main" else ""
        said = {"text": reply.text, **({"finish_reason": reply.finish_reason} if reply.flaw else {})}
        self.view.settle("reply", said, step.remark or "Handed over.", ok=False)
        if [each.remark for each in self.journal.steps[-MOST_REFUSALS:]] == [prompts.FLAWS["refused"]] * MOST_REFUSALS:
            raise ModelStopped(f"{MOST_REFUSALS} replies in a row were refused or filtered ({reply.finish_reason})")

    def _supervise(self, step: Step) -> None:
        """The main model takes over if the step model fails, goes round in circles, or has run on for long."""
        recent = self.journal.steps[-CHECK_IN_STEPS:]
        if not step.ok:
            self.role = "main"
        elif self.role == "step" and [each.deeds for each in recent[-3:]] == [step.deeds] * 3:
            self.role, step.remark = "main", prompts.REPEATING
        elif self.role == "step" and all(each.actor == "step" for each in recent):
            self.role, step.remark = "main", prompts.CHECK_IN


def _checked(tool: type[OwnTool], name: str, arguments: Any) -> OwnTool:
    if not isinstance(arguments, dict):
        raise ValueError(f"the arguments of {name} must be one JSON object, and these could not be read as one")
    try:
        return tool.model_validate({key: value for key, value in arguments.items() if value is not None})
    except ValidationError as error:
        causes = "; ".join(f"{each['loc'][0]}: {each['msg'].lower()}" for each in error.errors())
        raise ValueError(f"{causes}. {name} takes {', '.join(tool.model_fields)}") from None
