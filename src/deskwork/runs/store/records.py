"""What a run folder stores. docs/runs.md describes the format: a change here needs a new version and a migration."""

from datetime import datetime
from typing import Literal

from pydantic import Field, field_validator

from deskwork import masking
from deskwork.agents.agent import Experience
from deskwork.agents.choice import is_function, is_outside
from deskwork.agents.model.settings import ModelOptions
from deskwork.agents.versions.record import AgentVersion
from deskwork.box.guest import DEFAULT_SCREEN
from deskwork.box.screens import Screen
from deskwork.scoring.record import Record
from deskwork.scoring.scorecard import Scorecard
from deskwork.tasks.task import Kind, Route
from deskwork.tools.session import Status
from deskwork.tools.transcript import Role

FORMAT = 2


class Options(ModelOptions):
    """What decides the results. Where a limit or the routes are None, each task has its own default."""

    runs: int = 1
    routes: tuple[Route, ...] | None = None
    max_steps: int | None = None
    timeout_seconds: float | None = None
    screen: Screen = DEFAULT_SCREEN
    agent_template: str | None = None
    runtime: str | None = None
    image: str | None = None
    """The name of the user's own image, if the attempts are made on one."""
    image_id: str | None = None
    """What that name stood for when the run began. None on Ray, where only the attempts record it."""
    judge: str | None = None
    web: str = "frozen"
    """`frozen`, `live`, or the path of a recording."""
    allowed_hosts: tuple[str, ...] = ()
    """Hosts that the live web may reach although their addresses are not public."""
    browser_state: str | None = None
    credentials: str | None = None
    """The paths of the files that sign the browser and the grader in. Their content is never stored."""
    keep_skills: bool = False
    skills: str | None = None
    """The folder in which they are kept, if it is not the run's own."""
    unconfined: bool = False
    """Whether a `cmd:` or `python:` agent kept all its powers."""

    @property
    def has_heavy_boxes(self) -> bool:
        """Whether they may need far more memory than those of the frozen web, on our own image, were found to."""
        return self.web != "frozen" or bool(self.image)


class TaskInfo(Record):
    id: str
    family: str
    version: str
    """A digest of the task's source."""
    path: str | None
    """Where a user's own task was loaded from."""
    prompt: str
    artifact: Kind | None
    domain: str
    routes: tuple[Route, ...]
    expected_routes: tuple[Route, ...]
    max_steps: int
    timeout_seconds: float
    experimental: bool = False
    level: int | None = None
    par_steps: int | None = None
    """For a project: its size, and the steps that its reference takes."""
    world: dict[str, str] | None = None
    """A digest of each part of what was built: prompt, starting files, set-up and sites. None in format 1."""
    probes: dict[str, str] | None = None
    """A digest of each probe. None in format 1."""

    def same_task(self, other: "TaskInfo") -> bool:
        """Whether both runs put the same task to their agents, as far as their records say. Rubrics may differ."""
        return self.world == other.world if self.world and other.world else self.prompt == other.prompt

    @property
    def ranked_apart(self) -> bool:
        """An office task done with the shell skips operating the application, so it is another contest."""
        return bool(self.artifact) and "shell" in self.routes


class RunInfo(Record):
    format: int = FORMAT
    deskwork: str
    started: datetime
    agent: str
    name: str | None = None
    """What `--name` calls the agent."""
    metadata: dict[str, str] = Field(default_factory=dict)
    agent_version: AgentVersion | None = None
    """None for deskwork's own agents, and in format 1."""
    seed: int
    random_seed: bool = False
    """Whether the seed was drawn by `--seed random`."""
    options: Options
    engine: str
    image: str
    tasks: tuple[TaskInfo, ...]
    helpers: dict[str, str] = Field(default_factory=dict)
    """A digest of each file that the user's own tasks read while they were built, by its path."""
    inherited_skills: bool = False
    """Whether the folder of skills held anything when the run began."""
    elsewhere: bool = False
    """Whether the work was made with no box, and only graded here."""

    @field_validator("agent")
    @classmethod
    def _masked(cls, agent: str) -> str:
        """Also when a run of format 1 is read, which stored its command line as it was."""
        return f"cmd:{masking.mask_command(agent.removeprefix('cmd:'))}" if agent.startswith("cmd:") else agent

    @property
    def agent_name(self) -> str:
        """What reports call the agent."""
        return self.name or self.agent

    @property
    def unconfined(self) -> bool:
        """Whether the agent could have read the answers: deskwork did not confine it, or did not start it."""
        return (
            self.elsewhere
            or self.agent in ("manual", "gym", "inspect")
            or is_function(self.agent)
            or (is_outside(self.agent) and (self.options.unconfined or self.format == 1))
        )


class Seconds(Record):
    """The parts add up to the total. They are None when the agent worked outside the tools, and the total is
    None too for work made elsewhere."""

    total: float | None
    model: float | None
    tools: float | None
    harness: float | None


class Usage(Record):
    """What one of the built-in agent's models took. Tokens and cost are None unless every reply's are known."""

    model: str
    calls: int
    seconds: float
    wait_seconds: float
    tokens: int | None
    cached_tokens: int | None
    """Those read from the provider's cache."""
    cost_usd: float | None


class Attempt(Record):
    task: str
    repeat: int
    status: Status | Literal["missing"]
    """`missing` is for work made elsewhere, where nothing was handed in."""
    cause: str = ""
    """Why the status is an error, and what went wrong in the box without ending the attempt."""
    crashes: int = 0
    """How often LibreOffice was seen to die with the deliverable open."""
    answer: str = ""
    steps: int | None = None
    route_switches: int | None = None
    actions: dict[Route, int] | None = None
    """How many took each route."""
    seconds: Seconds
    tokens: int | None = None
    cached_tokens: int | None = None
    cost_usd: float | None = None
    """Each is None when it is unknown, as it is for an outside agent that does not report it."""
    model_calls: int | None = None
    wait_seconds: float | None = None
    """Lost to a provider's rate limits and outages. It is part of the harness's time."""
    roles: dict[Role, Usage] | None = None
    experience: Experience | None = None
    """None unless the run keeps skills."""
    replayed_steps: int = 0
    cdp: bool = False
    """Whether the agent connected to the browser over CDP, and so could run scripts in pages."""
    started: datetime
    image_id: str
    evidence: dict[str, str] | None = None
    """A digest of each of the evidence's records, by which damage is seen. None in format 1."""
    masked: bool = False
    """Whether masking a secret changed what the evidence would score. The first scorecard then stands for good."""
    prompt: str | None = None
    """The task's prompt with its secrets masked, if it holds any."""


class Grading(Record):
    """One grading of an attempt. The last one counts."""

    deskwork: str
    grader: str
    """A digest of the check library's source."""
    task_version: str
    judge: str | None
    scorecard: Scorecard
    damage: str = ""
    """What was wrong with the evidence, if that kept it from being graded."""
