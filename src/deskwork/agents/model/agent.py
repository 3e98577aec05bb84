"""The built-in agent: its models, and what it does before and after the loop."""

import asyncio
from contextlib import AsyncExitStack, suppress

from deskwork.agents.agent import Brief, Outcome
from deskwork.agents.model import prompts
from deskwork.agents.model.journal import Journal
from deskwork.agents.model.loop import Loop, Silent
from deskwork.agents.model.mind import CHARACTERS, Mind
from deskwork.agents.model.replay import Recorder, replay
from deskwork.agents.model.settings import CONTEXT_TOKENS, ModelOptions, observation
from deskwork.agents.model.skills import Skill, Skills
from deskwork.agents.model.view import View
from deskwork.client import AttemptOver
from deskwork.errors import BadInput
from deskwork.llm.chat import has_price
from deskwork.llm.models import model_name, open_model
from deskwork.tools.session import Session
from deskwork.tools.transcript import Role


class ModelAgent:
    outside = False

    def __init__(self, name: str, options: ModelOptions) -> None:
        """A missing key, extra or price is BadInput here, before any box starts."""
        self._options, self._prices = options, options.prices or {}
        self._context = options.context_tokens or CONTEXT_TOKENS
        self._models: dict[Role, str] = {"main": model_name(name)}
        if options.step_model:
            self._models["step"] = options.step_model
        for model in self._models.values():
            open_model(model)
            if options.max_cost_usd and model not in self._prices and not has_price(model):
                raise BadInput(f"--max-cost needs the price of {model}, which is not known: add --price {model}=IN,OUT")

    def run(self, brief: Brief) -> Outcome:
        # Of the task, only the prompt goes any further. What is learned is kept before anything is graded.
        prompt, skills = brief.task.prompt, Skills(brief.skills) if brief.skills else None
        known = skills.find(prompt) if skills else None
        loop = self._loop(prompt, brief.session, learns=bool(skills))
        try:
            with suppress(AttemptOver):
                asyncio.run(_work(loop, known))
        except Silent as silence:
            return Outcome(error=str(silence), informed=bool(known))
        if skills and loop.recorder and loop.ending and (learned := loop.recorder.skill(prompt, loop.ending, known)):
            skills.keep(learned)
        return Outcome(informed=bool(known))

    def _loop(self, prompt: str, session: Session, learns: bool) -> Loop:
        options, delegates = self._options, "step" in self._models
        observe = options.observe if "screen" in session.routes else "tree"  # A task may withhold the screen.
        view = View(session, observation(observe, session.routes), options.screenshot_width)
        own = {role: prompts.own_tools(role, delegates, learns) for role in self._models}
        in_box = [tool for tool in view.tools.values() if tool["route"]]
        minds = {
            role: Mind(
                role,
                model,
                self._prices.get(model),
                prompts.system(role, view.observe, view.scale.size, delegates),
                [*in_box, *(prompts.described(*each) for each in own[role].items())],
                self._context,
            )
            for role, model in self._models.items()
        }
        journal = Journal(note_room=self._context * CHARACTERS // 6)
        recorder = Recorder(view) if learns else None
        return Loop(f"The task: {prompt}", view, journal, minds, own, options.max_cost_usd, recorder)


async def _work(loop: Loop, known: Skill | None) -> None:
    async with AsyncExitStack() as connections:
        for mind in loop.minds.values():
            await connections.enter_async_context(mind.chat)
        loop.view.session.start_clock()
        if known:
            loop.task += "\n\n" + prompts.ADVICE.format(prompt=known.prompt, approach=known.approach)
        if known and known.steps and loop.recorder:
            ending = replay(known, loop.view, loop.recorder, loop.journal)
            if loop.journal.steps:
                loop.journal.steps[-1].remark = ending
        await loop.run()
