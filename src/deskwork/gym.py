"""A Gymnasium environment over the same tools as every agent's. It needs the extra `gym`.

Importing this module registers it as `deskwork/Desk-v0`. An episode is an attempt, recorded and graded as any other.
"""

import io
import json
import re
import tempfile
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from deskwork.agents.agent import Brief, Outcome
from deskwork.agents.model.settings import observation
from deskwork.agents.model.view import Effect, Manner, Sight, View
from deskwork.box import images
from deskwork.box.engine import Engine
from deskwork.box.guest import DEFAULT_SCREEN
from deskwork.box.screens import parse_screen
from deskwork.client import AttemptOver, plain
from deskwork.errors import BadInput, HarnessError
from deskwork.reports.measures import METRICS
from deskwork.runs.attempt import Attempter, Interrupted
from deskwork.runs.folder import RunFolder
from deskwork.runs.grader import Grader
from deskwork.runs.plan import parse_routes, plan, with_image
from deskwork.runs.records import Options, RunInfo
from deskwork.suites.selection import Entry, select_one
from deskwork.tools.scale import Scale
from deskwork.tools.session import Session

try:
    import gymnasium
except ImportError as error:
    raise ImportError("deskwork.gym needs the extra `gym`: pip install 'deskwork[gym]'") from error
import numpy as np
from PIL import Image

__all__ = ["DeskEnv"]
Observation = dict[str, Any]
Action = str | Mapping[str, Any] | Sequence[str | Mapping[str, Any]]


class AnyText(gymnasium.spaces.Text):
    """Gymnasium's own holds only the characters that it is given a list of. Samples are short and plain."""

    def __init__(self) -> None:
        super().__init__(max_length=64, min_length=0)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)

    @property
    def is_np_flattenable(self) -> bool:
        return False


class DeskEnv(gymnasium.Env[Observation, Action]):
    """One task. An action is `{"tool": …, "arguments": {…}}`, a vendor's computer action, pyautogui code, or a list
    of them, as text or as Python values."""

    metadata = {"render_modes": []}  # noqa: RUF012

    def __init__(
        self,
        task: str,
        *,
        observe: str | None = None,
        screen: str | tuple[int, int] = DEFAULT_SCREEN,
        screenshot_width: int | None = None,
        reward: str = "sr",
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
        if reward not in METRICS:
            raise BadInput(f"reward takes one of {', '.join(METRICS)}, not {reward!r}")
        size = parse_screen(screen)
        screenshot_width = size.width if screenshot_width is None else screenshot_width
        if not 160 <= screenshot_width <= size.width:
            raise BadInput(f"screenshot_width takes 160 to {size.width} pixels, not {screenshot_width}")
        if max_steps is not None and max_steps < 1:
            raise BadInput(f"max_steps takes a number above 0, not {max_steps}")
        self._entry, self._reward, self._width = select_one(task), reward, screenshot_width
        self._observe = observation(observe, parse_routes(routes) or self._entry.make(0).default_routes)
        self._options = Options(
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
        self._engine, self._out = Engine.find(docker_host, runtime), Path(out) if out else None
        with_image(self._options, self._engine)  # A wrong one is refused now, and not at the first reset.
        self._episode: _Episode | None = None
        self._sight = Sight()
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
        """Start a new box. `seed` is the task's, as in `--seed`; without one, the next is drawn from `np_random`."""
        if options:
            raise BadInput(f"reset takes no options, and was given {', '.join(options)}")
        super().reset(seed=seed)
        self.close()
        seed = int(self.np_random.integers(1 << 31)) if seed is None else seed
        info = plan([self._entry], "gym", seed, self._options, self._engine)
        self._episode = episode = _Episode(self._out, info, self._entry, self._engine)
        try:
            self._prompt = info.tasks[0].prompt
            self._view = View(episode.session(), self._observe, self._width, Manner(actions="any"))
        except BaseException:
            self.close()
            raise
        self._sight = Sight()
        with suppress(AttemptOver):  # The first step will say why.
            self._sight = self._view.look()
        return self._observation([]), {"seed": seed, "tools": json.loads(json.dumps([*self._view.tools.values()]))}

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """The reward is 0 until the end. An attempt that gets no score raises HarnessError, and is never a 0."""
        if not self._episode:
            raise gymnasium.error.ResetNeeded("no episode is under way: call reset")
        view, effects = self._view, list[Effect]()
        with suppress(AttemptOver):
            with view.session.turn("agent"):
                for name, arguments in _calls(action):
                    effects.append(view.act(name, arguments))
                    if not effects[-1].ok:
                        break
                if not effects:
                    effects.append(view.settle("action", {"action": str(action)}, _USAGE, ok=False))
            self._sight = view.look()
        pictures = [_pixels(effect.picture) for effect in effects if effect.picture and effect.is_a_look]
        info: dict[str, Any] = {"ok": all(effect.ok for effect in effects), "pictures": pictures}
        if not view.session.status:
            return self._observation(effects), 0.0, False, False, info
        episode, self._episode = self._episode, None
        info |= episode.outcome()
        finished = info["status"] == "finished"
        return self._observation(effects), float(info["metrics"][self._reward]), finished, not finished, info

    def close(self) -> None:
        """An episode that is under way is given up, and its box removed."""
        episode, self._episode = self._episode, None
        if episode:
            episode.give_up()

    def _observation(self, effects: Sequence[Effect]) -> Observation:
        seen: Observation = {"prompt": self._prompt, "result": "\n".join(effect.text for effect in effects)}
        if self._observe != "screenshot":
            seen["tree"] = self._sight.tree
        if self._observe != "tree":
            picture = self._sight.picture
            seen["screenshot"] = _pixels(picture) if picture else np.zeros(self._shape, np.uint8)
        return seen


class _Episode:
    """A run of one attempt, in a thread. It is that attempt's agent too, and only passes the session on."""

    outside = False

    def __init__(self, out: Path | None, info: RunInfo, entry: Entry, engine: Engine) -> None:
        self._scratch = None if out else tempfile.TemporaryDirectory(prefix="deskwork-")
        root = out or Path(self._scratch.name if self._scratch else "")
        self._folder, self._task = RunFolder(_new_folder(root)), entry.id
        self._session: Future[Session] = Future()
        self._fault: Exception | None = None
        self._stop = threading.Event()
        # A daemon, so that a program which never calls `close` can exit. The box ends with its channel.
        self._thread = threading.Thread(target=self._execute, args=(info, entry, engine), daemon=True)
        self._thread.start()

    def run(self, brief: Brief) -> Outcome:
        self._session.set_result(brief.session)
        brief.session.ended.wait()
        return Outcome()

    def session(self) -> Session:
        while not self._session.done():
            if not self._thread.is_alive():
                self.outcome()
            self._thread.join(0.01)
        return self._session.result()

    def give_up(self) -> None:
        self._stop.set()
        with suppress(BadInput, HarnessError, Interrupted):
            self.outcome()

    def outcome(self) -> dict[str, Any]:
        self._thread.join()
        try:
            if self._fault:
                raise self._fault
            result = self._folder.attempt(self._task, 1).result()
        finally:
            if self._scratch:
                self._scratch.cleanup()
        if not (result and result.grading and result.metrics):
            broken = result.grading.scorecard.having("error") if result and result.grading else []
            cause = broken[0].reason if broken else result and result.attempt.cause
            raise HarnessError(f"the attempt has no score: {cause}")
        return {
            "status": result.attempt.status,
            "metrics": result.metrics.model_dump(),
            "checkpoints": result.grading.scorecard.model_dump(mode="json")["checkpoints"],
            "folder": None if self._scratch else str(self._folder.path),
        }

    def _execute(self, info: RunInfo, entry: Entry, engine: Engine) -> None:
        try:
            with Grader(engine, info.options.judge) as grader:
                grader.check_judge([entry.make(info.seed)])
                images.ensure(engine)
                self._folder.save(info)
                attempter, place = (
                    Attempter(engine, self, grader, self._stop, info.options),
                    self._folder.begin(entry.id, 1),
                )
                attempter.attempt(entry.make(info.seed), info.tasks[0], 1, place, lambda action: None)
                if result := place.result():
                    self._folder.mask_prompt(result.attempt)
        except Exception as error:  # noqa: BLE001
            self._fault = error


_USAGE = 'an action is {"tool": NAME, "arguments": {…}}, a vendor\'s computer action, pyautogui code, or a list of such'
_CODE = re.compile(r"(?!\s*[\[{]).*(\(|\b(WAIT|DONE|FAIL)\b)", re.DOTALL)


def _calls(action: object) -> list[tuple[str, Any]]:
    """Empty if the action is malformed. A vendor's batch stays one call, so that it is checked whole."""
    if isinstance(action, str) and _CODE.match(action):
        return [("pyautogui", {"code": action})]
    try:
        read = json.loads(action if isinstance(action, str) else json.dumps(action, default=plain))
    except (TypeError, ValueError, RecursionError):
        return []
    listed = read if isinstance(read, list) else [read]
    if listed and all(isinstance(each, dict) and "tool" not in each for each in listed):
        return [("computer", {"action": read})]
    calls = [call for each in listed if (call := _call(each))]
    return calls if len(calls) == len(listed) else []


def _call(action: object) -> tuple[str, Any] | None:
    match action:
        case {"tool": name, **rest}:
            return (str(name), rest.get("arguments", {})) if rest.keys() <= {"arguments"} else None
        case dict():
            return "computer", {"action": action}
        case str() if _CODE.match(action):
            return "pyautogui", {"code": action}
    return None


def _new_folder(root: Path) -> Path:
    """The first number that is free, also when several environments share the folder."""
    for number in count(1):
        with suppress(FileExistsError):
            (root / str(number)).mkdir(parents=True)
            break
    return root / str(number)


def _pixels(picture: bytes) -> np.ndarray[Any, Any]:
    with Image.open(io.BytesIO(picture)) as image:
        return np.array(image.convert("RGB"))


# A real desktop has a clock, and draws at its own pace.
gymnasium.register("deskwork/Desk-v0", entry_point=f"{__name__}:DeskEnv", nondeterministic=True)
