"""From the options as they were given to what each agent's run stores."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from deskwork import masking
from deskwork.agents.choice import is_function, is_model, is_named, is_outside
from deskwork.agents.model.settings import check_max_cost, settle
from deskwork.api.options import RunOptions, flag_of, joined, listed
from deskwork.box.guest import DEFAULT_SCREEN
from deskwork.box.screens import parse_screen
from deskwork.errors import BadInput
from deskwork.runs.plan.accounts import whole_path
from deskwork.runs.plan.planning import parse_routes
from deskwork.runs.store.records import Options
from deskwork.tools.faults import writable

_BUILT_IN = ("observe", "screenshot_width", "context_tokens", "coordinates", "native_computer", "step_model")
_LONGEST_NAME = 200


def stored_options(agents: Sequence[str], given: RunOptions) -> list[Options]:
    """Each agent's. An option that only one of two agents can use goes to that one alone."""
    common, values = _common(given, len(agents)), dict[str, Any](given)
    switches = {name: values[name] for name in _BUILT_IN if values.get(name) not in (None, False)}
    if switches and not any(map(is_model, agents)):
        raise BadInput(f"{flag_of(next(iter(switches)))} goes with a model: agent")
    if (width := switches.get("screenshot_width", 0)) > common.screen.width:
        raise BadInput(f"--screenshot-width takes 160 to the screen's {common.screen.width} pixels, not {width}")
    check_max_cost(max_cost := given.get("max_cost"))
    if max_cost and all(agent in ("reference", "idle") for agent in agents):
        raise BadInput("--max-cost goes with a model: agent, or one that reports its usage")

    def own(agent: str, prices: Sequence[str]) -> dict[str, Any]:
        if is_model(agent):
            return dict(settle(agent, common.routes, **switches, max_cost=max_cost, price=prices))
        if is_named(agent):
            from deskwork.agents.named.agent import prices_for

            return {"max_cost_usd": max_cost, "prices": prices_for(agent, prices) or None}
        return {"max_cost_usd": max_cost} if is_outside(agent) or is_function(agent) else {}

    for price in listed(given.get("price")):
        if not any(own(agent, [price]).get("prices") for agent in agents):
            raise BadInput(f"--price {price} names no model of this run")
    unconfined = bool(given.get("unconfined"))
    return [
        common.model_copy(
            update=own(agent, listed(given.get("price"))) | {"unconfined": unconfined and is_outside(agent)}
        )
        for agent in agents
    ]


def names(given: RunOptions, agents: int) -> list[str | None]:
    """What reports are to call each agent."""
    words = [" ".join(masking.known().mask(writable(each)).split()) for each in listed(given.get("name"))]
    if words and len(words) != agents:
        raise BadInput(f"--name is given once for each --agent: here that is {agents}, not {len(words)}")
    if any(not 0 < len(each) <= _LONGEST_NAME for each in words):
        raise BadInput(f"--name takes 1 to {_LONGEST_NAME} characters")
    return [*words] or [None] * agents


def metadata(given: RunOptions) -> dict[str, str]:
    """As text, with any secret masked."""
    found = given.get("metadata")
    if isinstance(found, Mapping):
        pairs = {key: str(value) for key, value in found.items()}
    else:
        split = [each.partition("=") for each in listed(found)]
        if wrong := [key + equals + value for key, equals, value in split if not (key.strip() and equals)]:
            raise BadInput(f"--metadata takes KEY=VALUE, not {wrong[0]!r}")
        pairs = {key.strip(): value for key, _, value in split}
    secrets = masking.Secrets([*masking.known().long, *masking.in_environment(pairs)])
    return {writable(key): secrets.mask(writable(value)) for key, value in pairs.items()}


def _common(given: RunOptions, agents: int) -> Options:
    template, keep_skills = given.get("agent_template"), bool(given.get("keep_skills"))
    screen = given.get("screen")
    return Options(
        runs=given.get("runs") or 1,
        routes=parse_routes(joined(given.get("routes"))),
        max_steps=given.get("max_steps"),
        timeout_seconds=given.get("timeout"),
        screen=parse_screen(DEFAULT_SCREEN if screen is None else screen),
        agent_template=str(Path(template).expanduser().resolve()) if template else None,
        image=given.get("image"),
        runtime=given.get("runtime"),
        judge=given.get("judge"),
        web=str(given.get("web", "frozen")),
        allowed_hosts=tuple(listed(given.get("allow_host"))),
        browser_state=whole_path(given.get("browser_state")),
        credentials=whole_path(given.get("credentials")),
        keep_skills=keep_skills,
        skills=_skills_folder(given.get("skills"), keep_skills, agents),
    )


def _skills_folder(given: Path | str | None, keep: bool, agents: int) -> str | None:
    if not given:
        return None
    if not keep:
        raise BadInput("--skills goes with --keep-skills: without that, every attempt starts clean")
    if agents > 1:
        raise BadInput("two agents cannot share --skills, since each would learn from the other")
    folder = Path(given).expanduser().resolve()
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise BadInput(f"--skills cannot be kept in {folder}: {nearest} is not a folder that can be written to")
    return str(folder)
