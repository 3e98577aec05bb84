"""The environment."""

import io
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from PIL import Image

from deskwork.agents.agent import Brief
from deskwork.agents.model.settings import observation
from deskwork.agents.model.view import Effect, Manner, Sight, View
from deskwork.api.options import listed
from deskwork.box.channel import Refused
from deskwork.box.engine import Engine
from deskwork.box.guest import DEFAULT_SCREEN
from deskwork.box.screens import parse_screen
from deskwork.client import AttemptOver
from deskwork.errors import BadInput, HarnessError
from deskwork.gym.actions import USAGE, calls_of
from deskwork.gym.choosing import Chooser
from deskwork.gym.text import AnyText
from deskwork.reports.analysis.measures import METRICS
from deskwork.runs.executors.driven import DrivenAttempt, Setting
from deskwork.runs.grading.grader import Grader
from deskwork.runs.plan.planning import parse_routes, with_image
from deskwork.runs.store.records import Options
from deskwork.suites.selection import Entry, select, select_one
from deskwork.tasks.task import ROUTES, Route
from deskwork.tools.scale import Scale
from deskwork.world.levels import LEVELS

Observation = dict[str, Any]
Action = str | Mapping[str, Any] | Sequence[str | Mapping[str, Any]]
Opening = tuple[str, View, Sight]
"""An episode's prompt, its tools and its first observation."""
STEP_REWARD = "sf_change"


class DeskEnv(gymnasium.Env[Observation, Action]):
    """A selection of tasks. An action is `{"tool": …, "arguments": {…}}`, a vendor's computer action, pyautogui code,
    or a list of them, as text or as Python values."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        task: str | Sequence[str],
        *,
        level: int | None = None,
        observe: str | None = None,
        screen: str | tuple[int, int] = DEFAULT_SCREEN,
        screenshot_width: int | None = None,
        reward: str = "sr",
        render_mode: str | None = None,
        prepare_ahead: bool = True,
        routes: str | None = None,
        max_steps: int | None = None,
        timeout: float | None = None,
        judge: str | None = None,
        web: str = "frozen",
        out: str | Path | None = None,
        image: str | None = None,
        docker_host: str | None = None,
        runtime: str | None = None,
    ) -> None:
        if reward not in (*METRICS, STEP_REWARD):
            raise BadInput(f"reward takes one of {', '.join(METRICS)} or {STEP_REWARD}, not {reward!r}")
        if render_mode not in (None, "rgb_array"):
            raise BadInput(f"render_mode takes rgb_array, not {render_mode!r}")
        size = parse_screen(screen)
        screenshot_width = size.width if screenshot_width is None else screenshot_width
        if not 160 <= screenshot_width <= size.width:
            raise BadInput(f"screenshot_width takes 160 to {size.width} pixels, not {screenshot_width}")
        if max_steps is not None and max_steps < 1:
            raise BadInput(f"max_steps takes a number above 0, not {max_steps}")
        entries = _selected(task, level)
        self._chooser, self._reward, self._width = Chooser(entries), reward, screenshot_width
        self._observe = observation(observe, parse_routes(routes) or _shared_routes(entries))
        self.render_mode, self._prepare_ahead = render_mode, prepare_ahead
        options = Options(
            routes=parse_routes(routes),
            max_steps=max_steps,
            timeout_seconds=timeout,
            screen=size,
            judge=judge,
            web=web,
            image=image,
            runtime=runtime,
            observe=self._observe,
            screenshot_width=None if self._observe == "tree" else screenshot_width,
        )
        engine = Engine.find(docker_host, runtime)
        with_image(options, engine)  # A wrong one is refused now, and not at the first reset.
        self._setting, self._grader = Setting("gym", options, engine, Path(out) if out else None), Grader(engine, judge)
        self._episode: DrivenAttempt[Opening] | None = None
        self._ahead: DrivenAttempt[Opening] | None = None
        self._leaving: list[DrivenAttempt[Opening]] = []
        self._sight, self._earned, self._frame = Sight(), 0.0, np.zeros((size.height, size.width, 3), np.uint8)
        width, height = Scale.of_picture(size, screenshot_width).size
        self._shape = height, width, 3
        spaces: dict[str, gymnasium.Space[Any]] = {"prompt": AnyText(), "result": AnyText()}
        if self._observe != "screenshot":
            spaces["tree"] = AnyText()
        if self._observe != "tree":
            spaces["screenshot"] = gymnasium.spaces.Box(0, 255, self._shape, np.uint8)
        self.observation_space, self.action_space = gymnasium.spaces.Dict(spaces), AnyText()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start an episode in a new box. `seed` is the task's, as in `--seed`, and `options["task"]` names the task.

        Either is drawn from `np_random` if it is not given. `options["level"]` is a project's size for this episode,
        and `options["next"]` says what the next reset will ask for.
        """
        wish, told = self._chooser.read(seed, options or {})
        super().reset(seed=seed)
        entry, seed = self._chooser.choose(wish, self.np_random)
        earlier, self._episode = self._episode, None
        self._leaving += [earlier] if earlier else []
        try:
            self._episode = self._take(entry, seed)
            self._prompt, self._view, self._sight = self._episode.begin()
            self._earned = 0.0
        except BaseException:
            self.close()
            raise
        tools = json.loads(json.dumps([*self._view.tools.values()]))
        first = (
            self._observation([]),
            {"task": entry.id, "seed": seed, "tools": tools, **({"level": entry.level} if entry.level else {})},
        )
        self._let_go()
        if self._prepare_ahead:
            self._ahead = self._new(*self._chooser.foresee(wish, told, self.np_random))
        return first

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take an action. An attempt that gets no score raises HarnessError, and is never a 0."""
        if not self._episode:
            raise gymnasium.error.ResetNeeded("no episode is under way: call reset")
        view, effects = self._view, list[Effect]()
        with suppress(AttemptOver):
            with view.session.turn("agent"):
                for name, arguments in calls_of(action):
                    effects.append(view.act(name, arguments))
                    if not effects[-1].ok:
                        break
                if not effects:
                    effects.append(view.settle("action", {"action": str(action)}, USAGE, ok=False))
            self._sight = view.look()
        pictures = [_pixels(effect.picture) for effect in effects if effect.picture and effect.is_a_look]
        info: dict[str, Any] = {"ok": all(effect.ok for effect in effects), "pictures": pictures}
        now = self._episode.metrics_now() if self._reward == STEP_REWARD and not view.session.status else None
        if not view.session.status:
            return self._observation(effects), self._gain(now.model_dump() if now else None), False, False, info
        episode, self._episode = self._episode, None
        info |= episode.outcome()
        finished = info["status"] == "finished"
        reward = self._gain(info["metrics"]) if self._reward == STEP_REWARD else info["metrics"][self._reward]
        return self._observation(effects), float(reward), finished, not finished, info

    def render(self) -> Any:
        """With `render_mode="rgb_array"`, the whole screen as it is now, or as it last was. It is no step."""
        if self.render_mode and self._episode:
            with suppress(HarnessError, Refused):  # The next step will say what has become of the box.
                self._frame = _pixels(self._view.session.box.call("guest.picture.frame"))
        return self._frame if self.render_mode else None

    def close(self) -> None:
        """An episode that is under way is given up, and every box removed."""
        episodes = [*self._leaving, self._episode, self._ahead]
        self._leaving, self._episode, self._ahead = [], None, None
        for episode in filter(None, episodes):
            episode.close()
        self._grader.close()
        self._grader = Grader(self._setting.engine, self._setting.options.judge)

    def _take(self, entry: Entry, seed: int) -> DrivenAttempt[Opening]:
        """The episode that was made ready, if it is the one that is wanted, and else a new one."""
        ahead, self._ahead = self._ahead, None
        if ahead and ahead.alive and (ahead.entry.id, ahead.seed) == (entry.id, seed):
            return ahead
        self._let_go()
        if ahead:
            ahead.close()
        return self._new(entry, seed)

    def _new(self, entry: Entry, seed: int) -> DrivenAttempt[Opening]:
        return DrivenAttempt(self._setting, self._grader, entry, seed, self._open)

    def _open(self, brief: Brief) -> Opening:
        view = View(brief.session, self._observe, self._width, Manner(actions="any"))
        with suppress(AttemptOver):  # The first step will say why.
            return brief.task.prompt, view, view.look()
        return brief.task.prompt, view, Sight()

    def _let_go(self) -> None:
        """An engine is slow to remove a box, so the last one that is given up is waited for only at the next reset."""
        for episode in self._leaving[:-1]:
            episode.close()
        self._leaving = self._leaving[-1:]
        for episode in self._leaving:
            episode.give_up()

    def _gain(self, metrics: Mapping[str, float] | None) -> float:
        """The change in SF since the last reward, so that an episode's rewards add up to its SF."""
        before, self._earned = self._earned, metrics["sf"] if metrics else self._earned
        return self._earned - before

    def _observation(self, effects: Sequence[Effect]) -> Observation:
        seen: Observation = {"prompt": self._prompt, "result": "\n".join(effect.text for effect in effects)}
        if self._observe != "screenshot":
            seen["tree"] = self._sight.tree
        if self._observe != "tree":
            picture = self._sight.picture
            seen["screenshot"] = _pixels(picture) if picture else np.zeros(self._shape, np.uint8)
        return seen


def _selected(task: str | Sequence[str], level: int | None) -> list[Entry]:
    if level is not None and level not in LEVELS:
        raise BadInput(f"level takes a number from {LEVELS[0]} to {LEVELS[-1]}, not {level!r}")
    is_one = isinstance(task, str) and "::" in task
    entries = [select_one(str(task), level)] if is_one else select(listed(task), None, [level] if level else None)
    if not entries:
        raise BadInput("no task is selected")
    return entries


def _shared_routes(entries: Sequence[Entry]) -> list[Route]:
    """Those that every family's first task allows."""
    firsts = {entry.family.name: entry for entry in reversed(entries)}
    allowed = [entry.make(0).default_routes for entry in firsts.values()]
    return [route for route in ROUTES if all(route in each for each in allowed)]


def _pixels(picture: bytes) -> np.ndarray[Any, Any]:
    with Image.open(io.BytesIO(picture)) as image:
        return np.array(image.convert("RGB"))
