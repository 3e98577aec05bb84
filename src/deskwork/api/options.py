"""A run's options, declared once for Python and for the command line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, get_type_hints

from pydantic import Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from deskwork.agents.model.settings import CONTEXT_TOKENS, LEAST_CONTEXT_TOKENS, SCREENSHOT_WIDTH
from deskwork.errors import BadInput


@dataclass(frozen=True)
class Flag:
    """How the command line shows an option. One with no `value` is a switch."""

    value: str | None
    help: str
    repeats: bool = False


Count = Annotated[int, Field(ge=1)]
Words = str | Sequence[str]
_BUILT_IN = " Only for a model: agent."


class RunOptions(TypedDict, total=False):
    """Each is the option of `deskwork run` that has its name. None stands for the default."""

    out: Annotated[Path | str | None, Flag("DIR", "The run folder. By default a new one under ./runs.")]
    name: Annotated[Words | None, Flag("TEXT", "What reports call the agent. Two agents take one each.", True)]
    metadata: Annotated[Mapping[str, object] | Words | None, Flag("KEY=VALUE", "Stored with the run.", True)]
    runs: Annotated[Count | None, Flag("N", "Attempts at each task. By default 1.")]
    tasks: Annotated[Words | None, Flag("NAMES", "Only these of the selected tasks, as in T1,T3.")]
    level: Annotated[
        int | str | None, Flag("N|A-B", "The size of projects, from 1 to 6, or a range such as 1-4. By default 2.")
    ]
    seed: Annotated[
        int | str | None,
        Flag("S|random", "Varies the tasks' facts. By default 0. Use random for scores that you publish."),
    ]
    jobs: Annotated[
        Count | None,
        Flag("J", "Attempts at a time, as far as memory allows. By default 1, and with --ray one for each CPU."),
    ]
    ray: Annotated[str | None, Flag("ADDRESS", "Make the attempts on this Ray cluster.")]
    routes: Annotated[Words | None, Flag("NAMES", "The routes to allow, of shell,screen,browser.")]
    max_steps: Annotated[Count | None, Flag("N", "Steps for each attempt.")]
    timeout: Annotated[float | None, Flag("SECONDS", "The agent's time for each attempt.")]
    max_cost: Annotated[float | None, Flag("DOLLARS", "End an attempt once it has cost this much.")]
    price: Annotated[Words | None, Flag("NAME=IN,OUT", "A model's dollars for a million tokens.", True)]
    screen: Annotated[
        str | tuple[int, int] | None, Flag("WxH", "The screen's size, from 1024x768 to 2560x1440. By default 1280x800.")
    ]
    agent_template: Annotated[Path | str | None, Flag("DIR", "Copied for each attempt, as {state}.")]
    unconfined: Annotated[bool | None, Flag(None, "Let an outside agent keep all its powers. The run is labelled.")]
    resume: Annotated[bool | None, Flag(None, "Go on with the run in --out, repeating nothing that is finished.")]
    view: Annotated[bool | None, Flag(None, "Watch the attempts' screens in your browser.")]
    keep_skills: Annotated[bool | None, Flag(None, "Carry what an attempt learned into later attempts.")]
    skills: Annotated[Path | str | None, Flag("DIR", "Keep the skills here, for later runs too.")]
    observe: Annotated[str | None, Flag("tree|screenshot|both", "What the model sees. By default both." + _BUILT_IN)]
    screenshot_width: Annotated[
        Annotated[int, Field(ge=160)] | None,
        Flag("PIXELS", f"Scale screenshots to this. By default {SCREENSHOT_WIDTH}." + _BUILT_IN),
    ]
    coordinates: Annotated[
        str | None, Flag("pixels|grid", "How it points. By default Gemini has its grid of 0 to 999." + _BUILT_IN)
    ]
    native_computer: Annotated[bool | None, Flag(None, "Give a model: agent its provider's own computer tool.")]
    context_tokens: Annotated[
        Annotated[int, Field(ge=LEAST_CONTEXT_TOKENS)] | None,
        Flag("N", f"Keep a request within this. By default {CONTEXT_TOKENS}." + _BUILT_IN),
    ]
    step_model: Annotated[str | None, Flag("NAME", "A fast model, to carry out the routine steps." + _BUILT_IN)]
    judge: Annotated[str | None, Flag("MODEL", "The model for checks that need one, as PROVIDER:NAME.")]
    web: Annotated[Path | str | None, Flag("frozen|live|ARCHIVE", "The web that the box reaches. By default frozen.")]
    allow_host: Annotated[Words | None, Flag("HOST", "Let the live web reach this private host.", True)]
    browser_state: Annotated[Path | str | None, Flag("FILE", "Start the browser with this Playwright storage state.")]
    credentials: Annotated[Path | str | None, Flag("FILE", "Google's, to fetch a deliverable that is in Drive.")]
    image: Annotated[str | None, Flag("NAME", "An image built on deskwork's: see `deskwork image`.")]
    docker_host: Annotated[str | None, Flag("ADDRESS", "Use the Docker client, with this engine.")]
    runtime: Annotated[str | None, Flag("NAME", "The container runtime, such as runsc for gVisor.")]


@cache
def flags() -> dict[str, Flag]:
    """Each option's, by its name in Python."""
    return {name: hint.__metadata__[-1] for name, hint in get_type_hints(RunOptions, include_extras=True).items()}


def checked(options: Mapping[str, Any]) -> RunOptions:
    """Those that are given, with numbers read from text. Raises BadInput for a wrong name or value."""
    if unknown := sorted(options.keys() - flags().keys()):
        raise BadInput(f"there is no option {unknown[0]}: the options are {', '.join(flags())}")
    try:
        return TypeAdapter(RunOptions).validate_python({key: each for key, each in options.items() if each is not None})
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        wanted = first["msg"].partition(",")[0].removeprefix("Input ")
        raise BadInput(f"{flag_of(name)} {wanted}, not {options[name]!r}") from None


def flag_of(name: str) -> str:
    """As in `--max-steps`."""
    return f"--{name.replace('_', '-')}"


def listed(words: Words | None) -> list[str]:
    """An option that may be given several times, as a list."""
    return [words] if isinstance(words, str) else list(words or ())


def joined(words: Words | None) -> str | None:
    """An option that takes names with commas between them, as that text."""
    return None if words is None else ",".join(listed(words))
