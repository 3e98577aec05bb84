"""`--agent claude-code` and `--agent codex`, each with an optional `:MODEL`."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from deskwork.agents.adapters.command import Command, Confine
from deskwork.agents.agent import Brief, Outcome
from deskwork.agents.model.settings import ModelOptions, parse_price
from deskwork.agents.named.claude_code import ClaudeCode
from deskwork.agents.named.codex import Codex
from deskwork.agents.named.program import ANY_MODEL, Program
from deskwork.errors import BadInput
from deskwork.llm.prices import Price, cost_of_reply

_PROGRAMS: dict[str, type[Program]] = {each.name: each for each in (ClaudeCode, Codex)}


class NamedAgent:
    def __init__(self, name: str, template: Path | None, options: ModelOptions, confine: Confine) -> None:
        """A missing program, key or price is BadInput here, before any box starts."""
        self._program, self._model = program, model = _parsed(name)
        self._prices = options.prices or {}
        if not (found := shutil.which(program.executable)):
            raise BadInput(f"{program.executable} is not found: install it with npm install --global {program.package}")
        priced = f"{program.provider}:{model}"
        needs_price = options.max_cost_usd and model and not (program.keeps_own_budget or self._prices)
        if needs_price and cost_of_reply(priced, None, sent=1, written=1) is None:
            raise BadInput(f"--max-cost needs the price of {model}, which is not known: add --price {model}=IN,OUT")
        _, *arguments = program.command_line(model, template, options.max_cost_usd)
        words = [*program.redirected(), os.path.abspath(found), *arguments]
        self._command = Command(words, template, confine() if confine else None)
        self.outside = self._command.outside

    def run(self, brief: Brief) -> Outcome:
        program = self._program(brief.session, self._model, self._prices)
        return program.outcome(self._command.run(brief, program))


def prices_for(name: str, given: Sequence[str]) -> dict[str, Price]:
    """Those of the values of `--price` that may be for this agent's model."""
    program, model = _parsed(name)
    own = f"{program.provider}:{model}"
    prices = dict(parse_price(own, each) for each in given)
    if own in prices:  # The model may be named by an alias, or not at all.
        return {ANY_MODEL: prices[own]}
    return {} if model else {each: prices[each] for each in prices if each.startswith(own)}


def release(name: str) -> str | None:
    """What the agent's program says of its version. None if it is not on this machine."""
    try:
        words = [_parsed(name)[0].executable, "--version"]
        done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return done.stdout.strip()[:100] or None


def _parsed(name: str) -> tuple[type[Program], str]:
    kind, colon, model = name.partition(":")
    if colon and (not model.strip() or model.startswith("-")):
        raise BadInput(f"name a model as {kind}:MODEL, or leave the colon out")
    return _PROGRAMS[kind], model.strip()
