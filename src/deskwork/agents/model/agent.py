"""The built-in agent: its models, and what it does before and after the loop."""

import asyncio
import json
from contextlib import AsyncExitStack, suppress

from deskwork.agents.agent import Brief, Outcome
from deskwork.agents.model import prompts
from deskwork.agents.model.context import CHARACTERS, Context
from deskwork.agents.model.journal import Journal
from deskwork.agents.model.loop import Loop, ModelStopped
from deskwork.agents.model.replay import Recorder, replay
from deskwork.agents.model.settings import (
    CONTEXT_TOKENS,
    LEAST_CONTEXT_TOKENS,
    ModelOptions,
    observation,
    points_on_grid,
)
from deskwork.agents.model.skills import Skill, Skills
from deskwork.agents.model.view import Manner, View
from deskwork.box.container import Halt
from deskwork.client import AttemptOver
from deskwork.errors import BadInput
from deskwork.llm import ollama
from deskwork.llm.chat import Chat
from deskwork.llm.failures import Unusable
from deskwork.llm.models import open_model
from deskwork.llm.names import model_name
from deskwork.llm.native import has_computer_tool
from deskwork.llm.prices import cost_of_tokens
from deskwork.tools.session import Session
from deskwork.tools.transcript import Role
from deskwork.tools.vendors.tools import VENDOR_TOOLS


class ModelAgent:
    outside = False

    def __init__(self, name: str, options: ModelOptions) -> None:
        """A missing key, extra or price is BadInput here, before any box starts."""
        self._options, self._prices = options, options.prices or {}
        self._models: dict[Role, str] = {"main": model_name(name)}
        if options.step_model:
            self._models["step"] = options.step_model
        for model in self._models.values():
            open_model(model)
            if options.max_cost_usd and cost_of_tokens(model, self._prices.get(model), sent=1, written=1) is None:
                raise BadInput(f"--max-cost needs the price of {model}, which is not known: add --price {model}=IN,OUT")
        self._context = min(_context(model, options) for model in self._models.values())
        self._manners = {role: _manner(model, options) for role, model in self._models.items()}
        if options.native_computer and self._manners["main"].actions != "native":
            raise BadInput(f"--native-computer: {self._models['main']} is not known to have a computer tool of its own")

    def run(self, brief: Brief) -> Outcome:
        # Of the task, only the prompt goes any further. What is learned is kept before anything is graded.
        prompt, skills = brief.task.prompt, Skills(brief.skills) if brief.skills else None
        known = skills.find(prompt) if skills else None
        loop = self._loop(prompt, brief.session, learns=bool(skills))
        try:
            with suppress(AttemptOver):
                asyncio.run(_work(loop, known))
        except ModelStopped as stop:
            return Outcome(error=str(stop), informed=bool(known))
        except Unusable as failure:
            raise Halt(str(failure)) from failure
        if skills and loop.recorder and loop.ending and (learned := loop.recorder.skill(prompt, loop.ending, known)):
            skills.keep(learned)
        return Outcome(informed=bool(known))

    def _loop(self, prompt: str, session: Session, learns: bool) -> Loop:
        options, delegates = self._options, "step" in self._models
        manners = self._manners
        observe = options.observe if "screen" in session.routes else "tree"  # A task may withhold the screen.
        view = View(session, observation(observe, session.routes), options.screenshot_width, manners["main"])
        own = {role: prompts.own_tools(role, delegates, learns) for role in self._models}
        minds = {}
        for role, model in self._models.items():
            view.adopt(manners[role])
            system = prompts.system(role, view.observe, view.frame.describe(), delegates)
            tools = [tool for tool in view.tools.values() if tool["name"] not in (*VENDOR_TOOLS, "finish")]
            tools += [prompts.described(*each) for each in own[role].items()]
            computer = view.scale.size if "computer" in view.tools else None
            chat = Chat(model, system, tools, self._prices.get(model), computer)
            minds[role] = Context(role, chat, [system, json.dumps(tools)], self._context)
        view.adopt(manners["main"])
        journal = Journal(note_room=self._context * CHARACTERS // 6)
        recorder = Recorder(view) if learns else None
        return Loop(f"The task: {prompt}", view, journal, minds, manners, own, options.max_cost_usd, recorder)


def _context(model: str, options: ModelOptions) -> int:
    """The size to which a request may grow. With Ollama, a quarter of the context is left for the reply."""
    wanted, there = options.context_tokens or CONTEXT_TOKENS, ollama.context_tokens(model)
    if there and there * 3 // 4 < LEAST_CONTEXT_TOKENS:
        raise BadInput(
            f"{model} has a context of {there} tokens, and would silently lose the task: "
            f"{ollama.ADVICE}, of at least {LEAST_CONTEXT_TOKENS * 4 // 3}"
        )
    return min(wanted, there * 3 // 4) if there else wanted


def _manner(model: str, options: ModelOptions) -> Manner:
    """A step model that has no computer tool of its own uses the screen tools."""
    native = options.native_computer and has_computer_tool(model)
    return Manner(points_on_grid(model, options), "native" if native else "tools")


async def _work(loop: Loop, known: Skill | None) -> None:
    async with AsyncExitStack() as connections:
        for mind in loop.minds.values():
            await connections.enter_async_context(mind.chat)
        loop.view.session.clock.start()
        if known:
            loop.task += "\n\n" + prompts.ADVICE.format(prompt=known.prompt, approach=known.approach)
        if known and known.steps and loop.recorder:
            ending = replay(known, loop.view, loop.recorder, loop.journal)
            if loop.journal.steps:
                loop.journal.steps[-1].remark = ending
        await loop.run()
