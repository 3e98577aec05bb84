"""The built-in agent's switches. A run stores them, so that `compare` can say how two runs differ."""

import math
from collections.abc import Sequence
from typing import Literal, get_args

from deskwork.errors import BadInput
from deskwork.llm.names import PROVIDERS, model_name
from deskwork.scoring.record import Record
from deskwork.tasks.task import Route

Observe = Literal["tree", "screenshot", "both"]
Coordinates = Literal["grid", "mixed"]
SCREENSHOT_WIDTH = 1024
"""Below the screen's own, since a provider that shrinks a large picture does not say by how much."""
CONTEXT_TOKENS = 60_000
LEAST_CONTEXT_TOKENS = 6000


class ModelOptions(Record):
    """All None in the run of any other agent, but for the limit of cost and the prices."""

    observe: Observe | None = None
    screenshot_width: int | None = None
    coordinates: Coordinates | None = None
    """None is pixels. With `mixed`, one of the two models is Gemini, and only that one has the grid."""
    native_computer: bool | None = None
    context_tokens: int | None = None
    step_model: str | None = None
    max_cost_usd: float | None = None
    prices: dict[str, tuple[float, float]] | None = None
    """Dollars for a million tokens in and out, by model, where the user has given them."""


def settle(
    agent: str,
    routes: Sequence[Route] | None,
    *,
    observe: str | None = None,
    screenshot_width: int | None = None,
    coordinates: str | None = None,
    native_computer: bool = False,
    context_tokens: int | None = None,
    step_model: str | None = None,
    max_cost: float | None = None,
    price: Sequence[str] = (),
) -> ModelOptions:
    """The switches as they were typed, checked, and with their defaults filled in."""
    main, seen = model_name(agent), observation(observe, routes)
    if seen == "tree" and screenshot_width:
        raise BadInput("--screenshot-width goes with --observe screenshot or both")
    if native_computer and seen == "tree":
        raise BadInput("--native-computer needs the screen route, and --observe screenshot or both")
    if native_computer and coordinates:
        raise BadInput("--coordinates does not go with --native-computer, whose tool has its own")
    check_max_cost(max_cost)
    step = None if step_model is None else _beside(main, step_model)
    given = dict(parse_price(main, each) for each in price)
    return ModelOptions(
        observe=seen,
        screenshot_width=None if seen == "tree" else screenshot_width or SCREENSHOT_WIDTH,
        coordinates=_coordinates(coordinates, [main, step or main], seen),
        native_computer=native_computer or None,
        context_tokens=context_tokens or CONTEXT_TOKENS,
        step_model=step,
        max_cost_usd=max_cost,
        prices={name: rates for name, rates in given.items() if name in (main, step)} or None,
    )


def check_max_cost(dollars: float | None) -> None:
    """Raise BadInput unless it can be a limit."""
    if dollars is not None and not 0 < dollars < math.inf:
        raise BadInput(f"--max-cost takes a number of dollars above 0, not {dollars:g}")


def observation(word: str | None, routes: Sequence[Route] | None) -> Observe:
    has_screen = routes is None or "screen" in routes
    if word is None:
        return "both" if has_screen else "tree"
    found: Observe | None = next((each for each in get_args(Observe) if each == word.strip().lower()), None)
    if not found:
        raise BadInput(f"--observe takes tree, screenshot or both, not {word!r}")
    if found != "tree" and not has_screen:
        raise BadInput(f"--observe {found} needs the screen route, which --routes withholds")
    return found


def points_on_grid(model: str, options: ModelOptions) -> bool:
    """Whether this one of the run's models points on a grid of 0 to 999, and not in pixels."""
    return _is_gemini(model) if options.coordinates == "mixed" else options.coordinates == "grid"


def _coordinates(word: str | None, models: Sequence[str], seen: Observe) -> Coordinates | None:
    """Gemini is trained to point on its grid, and does so whatever size it is told that a picture has."""
    if word is None:
        on_grid = [seen != "tree" and _is_gemini(model) for model in models]
        return "grid" if all(on_grid) else "mixed" if any(on_grid) else None
    if word.strip().lower() not in ("pixels", "grid"):
        raise BadInput(f"--coordinates takes pixels or grid, not {word!r}")
    return "grid" if word.strip().lower() == "grid" else None


def _is_gemini(model: str) -> bool:
    return "gemini" in model.lower()


def _beside(main: str, name: str) -> str:
    """A model that is named with no provider has the main model's. Some providers' own names hold a colon."""
    provider, name = main.partition(":")[0], name.removeprefix("model:")
    first, colon, _ = name.partition(":")
    bare = not colon or (first not in PROVIDERS and provider in ("ollama", "openrouter"))
    return model_name(f"{provider}:{name}" if bare and name else name)


def parse_price(main: str, text: str) -> tuple[str, tuple[float, float]]:
    """A value of `--price`, as a model and its rates. One that names no model is for `main`."""
    name, _, figures = text.rpartition("=")
    try:
        taken, given = (float(each.strip().removeprefix("$")) for each in figures.split(","))
    except ValueError:
        taken = given = math.nan
    if not (0 <= taken < math.inf and 0 <= given < math.inf):
        raise BadInput(f"--price takes dollars for a million tokens in and out, as in NAME=0.25,2, not {text!r}")
    return _beside(main, name.strip()) if name else main, (taken, given)
