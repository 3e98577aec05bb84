"""Record an attempt's actions so that they can be done again, and do them again for as long as all looks the same."""

import json
import re
import time
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from deskwork.agents.model import prompts
from deskwork.agents.model.journal import Deed, Journal, Step
from deskwork.agents.model.skills import FORMAT, Element, Move, Skill, digest
from deskwork.agents.model.view import TREES, Effect, View
from deskwork.tasks.operator import NODE
from deskwork.tasks.task import Route
from deskwork.tools.catalogue import TOOLS

PATIENCE_SECONDS = 5
"""How long the screen has to become what it was. A replay does not pause to think, as the recorded attempt did."""
_ID = re.compile(r"^(\s*)\[\w+\] ", re.MULTILINE)
_PLACE = re.compile(r" at \d+,\d+$", re.MULTILINE)
_TERMINAL_HAS_FOCUS = re.compile(r'\s*\[\w+\] terminal ".* focused at \d+,\d+$')
_ASKS = re.compile(r"\?|\b(tell|report|say|answer|what|which|how)\b", re.IGNORECASE)
_POINTING = {"click", "drag", "scroll", "mouse_down", "mouse_up", "computer"}
_FORMS = {"fill", "select", "upload", "type"}


class Recorder:
    def __init__(self, view: View) -> None:
        self._view = view
        self._moves: list[tuple[int, Move]] = []
        """Each with its step."""
        self._used: list[str] = []
        self._repeatable = True

    def perform(self, tool: str, arguments: dict[str, Any], tree: Sequence[str] | None = None) -> Effect:
        """As `View.perform`. `tree` is the one that the action meets, if it has just been read."""
        view = self._view
        if tool in ("screenshot", "zoom"):
            return view.perform(tool, arguments)
        route = _tree_for(view, tool, arguments)
        if tree is None:
            tree = view.session.whole_tree(route) if route and self._repeatable else []
        effect = view.perform(tool, arguments)
        if effect.refused or (tool == "computer" and set(effect.parts) <= {"zoom"}):
            return effect
        self._used.append(tool)
        id = str(arguments.get("id", "")).strip("[] ")
        element = next((element for each, element in _elements(tree) if each == id), None)
        done = effect.parts or (tool,)
        is_command = done[0] == "type" and "type" not in done[1:] and any(map(_TERMINAL_HAS_FOCUS.match, tree))
        if (_FORMS.intersection(done) and not is_command) or (id and not element):
            self._repeatable = False
        move = Move(
            tool=tool,
            arguments={key: value for key, value in arguments.items() if key != "id"},
            element=element,
            tree=route,
            before=_likeness("\n".join(tree), tool in _POINTING and not id),
            result=_result(tool, effect),
        )
        self._moves.append((view.session.steps, move))
        return effect

    def skill(self, prompt: str, ending: prompts.Finish, earlier: Skill | None) -> Skill | None:
        """None if there is nothing to keep."""
        taught = ending if isinstance(ending, prompts.FinishAndTeach) else prompts.FinishAndTeach()
        used = [tool for tool, _ in groupby(self._used)]
        plain = f"Use these tools, in this order: {', '.join(used[:60])}." if used else ""
        if not (approach := taught.approach.strip()[:4000] or (earlier.approach if earlier else plain)):
            return None
        varies = taught.content_varies or not self._repeatable or _worked_out(prompt, ending.answer)
        steps = (tuple(move for _, move in moves) for _, moves in groupby(self._moves, lambda each: each[0]))
        return Skill(format=FORMAT, prompt=prompt, approach=approach, steps=() if varies else tuple(steps))


def replay(skill: Skill, view: View, recorder: Recorder, journal: Journal) -> str:
    """Do the skill's steps with no model, and return what the model is to be told of how that went."""
    for moves in skill.steps:
        step = None
        with view.session.turn("replay"):
            for move in moves:
                if (
                    move.tool not in view.tools
                    or move.tool == "finish"
                    or move.tree not in (None, *view.session.routes)
                ):
                    return prompts.DIVERGED.format(cause=f"one needed {move.tool}, which this run withholds")
                if not (found := _await_screen(move, view)):
                    return prompts.DIVERGED.format(cause="the screen was not as it had been")
                effect = recorder.perform(move.tool, *found)
                step = step or journal.add(Step("replay"))
                step.deeds.append(Deed(move.tool, view.in_picture(found[0]), effect))
                if effect.refused or _result(move.tool, effect) != move.result:
                    return prompts.DIVERGED.format(cause=f"{move.tool} gave another result than it had")
    return prompts.REPLAYED


def _await_screen(move: Move, view: View) -> tuple[dict[str, Any], list[str]] | None:
    """The move's arguments with today's id, and the tree, once that is as it was."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        tree = view.session.whole_tree(move.tree) if move.tree else []
        if _likeness("\n".join(tree), move.tool in _POINTING and not move.element) == move.before:
            if not move.element:
                return dict(move.arguments), tree
            if id := next((id for id, element in _elements(tree) if element == move.element), None):
                return {**move.arguments, "id": id}, tree
        if view.session.status or time.monotonic() >= deadline:
            return None
        time.sleep(0.1)


def _tree_for(view: View, tool: str, arguments: dict[str, Any]) -> Route | None:
    """The tree that holds the action's element, or else the one that the model was going by."""
    route = TOOLS[tool].route
    return route if route == "screen" or (route == "browser" and arguments.get("id")) else view.focus


def _elements(tree: Sequence[str]) -> Iterator[tuple[str, Element]]:
    counts: dict[tuple[str, str], int] = {}
    for node in filter(None, map(NODE.match, tree)):
        key = node["role"], json.loads(node["name"])
        counts[key] = counts.get(key, 0) + 1
        yield node["id"], Element(role=key[0], name=key[1], nth=counts[key])


def _likeness(tree: str, with_places: bool) -> str:
    """Ids never matter, and where things are matters only to an action that aims at a point."""
    bare = _ID.sub(r"\1", tree)
    return digest(bare if with_places else _PLACE.sub("", bare))


def _result(tool: str, effect: Effect) -> str:
    return _likeness(effect.text, False) if tool in TREES.values() else digest(effect.text)


def _worked_out(prompt: str, answer: str) -> bool:
    """Whether the task asked for a figure or a code, as a sum does."""
    return bool(_ASKS.search(prompt)) and any(word not in prompt for word in re.findall(r"\w*\d\w*", answer))
