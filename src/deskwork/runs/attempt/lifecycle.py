"""One attempt: a new box, the agent's work, the evidence, and, once the box is cut off, the scorecard."""

import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from itertools import pairwise
from pathlib import Path

from deskwork.agents.agent import EXIT_SECONDS, Agent, Brief, Experience, Outcome
from deskwork.box.channel import BoxGone, Unanswered
from deskwork.box.container import Halt
from deskwork.box.engine import Engine
from deskwork.errors import HarnessError
from deskwork.runs.attempt.preparation import Interrupted as Interrupted
from deskwork.runs.attempt.preparation import Preparation
from deskwork.runs.attempt.task_box import TaskBox
from deskwork.runs.grading.grader import Grader
from deskwork.runs.scrubbing.attempts import scrubbed
from deskwork.runs.scrubbing.files import Scrubber
from deskwork.runs.scrubbing.screens import ScreenWatch
from deskwork.runs.store import storage
from deskwork.runs.store.folder import AttemptFolder, holds_skills
from deskwork.runs.store.records import Attempt, Options, Seconds, TaskInfo
from deskwork.runs.store.usage import usage_fields
from deskwork.tasks.task import Task
from deskwork.tools.faults import as_answer, described, is_outside, writable
from deskwork.tools.session import Session
from deskwork.tools.transcript import Action, Spent, Transcript


@dataclass
class Attempter:
    """What a run's attempts share."""

    engine: Engine
    agent: Agent
    grader: Grader
    stop: threading.Event
    options: Options
    skills: Path | None = None
    """Where the run keeps skills, if it does."""
    inherited_skills: bool = False

    def attempt(
        self, task: Task, info: TaskInfo, repeat: int, folder: AttemptFolder, on_step: Callable[[Action], None]
    ) -> None:
        with Preparation(self.engine, lambda: task, info, folder, self.options) as prepared:
            self.make(prepared, repeat, on_step)

    def make(
        self,
        prepared: Preparation,
        repeat: int,
        on_step: Callable[[Action], None],
        on_ready: Callable[[], None] = lambda: None,
    ) -> None:
        """Its time runs from now, so it holds only as much of the preparation as has to be waited for."""
        folder = prepared.folder
        try:
            attempt, task = self._make(prepared, repeat, on_step, on_ready)
        except BaseException:
            Scrubber(folder.path, folder.evidence).everything()
            raise
        grade = partial(self.grader.grade, task_version=prepared.info.version, folder=folder.evidence)
        folder.complete(scrubbed(attempt, folder, task, grade, self.skills))

    def _make(
        self, prepared: Preparation, repeat: int, on_step: Callable[[Action], None], on_ready: Callable[[], None]
    ) -> tuple[Attempt, Task | None]:
        """Returns the record of the graded attempt, and its task if that could be set up."""
        started, began = datetime.now(UTC), time.monotonic()
        box, info, folder, faults = prepared.box, prepared.info, prepared.folder, prepared.faults
        stage, session, outcome, unseen, lingered = None, None, Outcome(), False, 0.0
        # What an outside agent keeps is its own affair, so it is taken to know a task that it may have met.
        may_know = holds_skills(self.skills) and (repeat > 1 or self.inherited_skills)
        try:
            try:
                stage = prepared.stage(self.stop)
                if excess := stage.overstepped():
                    raise HarnessError(f"the task's set-up went too far: {excess}")
                if self.agent.outside:
                    box.watch_entries()
                on_ready()
                watch = ScreenWatch(box, folder.path, folder.evidence.overheard, on_step)
                session = Session(box, info.routes, info.max_steps, Transcript(folder.path), watch.saw)
                session.max_cost_usd = self.options.max_cost_usd
                brief = Brief(stage.task, session, folder.path, self.skills, self.stop)
                stage.begin(session)
                outcome, unseen, lingered = self._work_and_collect(brief, stage, info.timeout_seconds)
            finally:
                box.channel.close()
                if session:
                    session.ledger.closed = True
            folder.add_grading(self.grader.grade(stage.task, info.version, folder.evidence))
        except (Interrupted, Halt):
            raise
        except Exception as error:
            if storage.is_full(error):
                raise
            faults.append(str(error) if isinstance(error, HarnessError) else f"{type(error).__name__}: {error}")
            _keep_tracebacks(folder, [error])
        if faults and self.stop.is_set():
            raise Interrupted
        if session and session.errors and not faults:
            _keep_tracebacks(folder, session.errors)
        causes = faults[:1] or [outcome.error, *(stage.mishaps if stage else ())]
        timed = None if unseen else session
        attempt = Attempt(
            task=info.id,
            repeat=repeat,
            status=session.status if session and session.status and not faults else "harness_error",
            cause=writable("; ".join(filter(None, causes))),
            crashes=stage.autosave.crashes if stage and stage.autosave else 0,
            answer=outcome.answer,
            steps=timed.steps if timed else None,
            route_switches=sum(a != b for a, b in pairwise(timed.routes_taken)) if timed else None,
            actions=Counter(timed.routes_taken) if timed else None,
            seconds=_split(time.monotonic() - began - lingered - (session.clock.held_seconds if session else 0), timed),
            started=started,
            image_id=box.image_id,
            experience=_experience(session, outcome, may_know) if self.skills else None,
            cdp=bool(session and session.cdp),
            replayed_steps=session.replayed_steps if session else 0,
            **usage_fields(session.calls if session else (), session.ledger.total if session else Spent()),
        )
        return attempt, stage.task if stage else None

    def _work_and_collect(self, brief: Brief, stage: TaskBox, seconds: float) -> tuple[Outcome, bool, float]:
        """Returns how the agent ended, whether it worked outside the tools, and the seconds that it took to exit."""
        session, unseen, overstepped = brief.session, None, stage.overstepped
        wind_up = self._work(brief, stage, seconds)
        try:
            # Work that ends with `finish` is graded as it stood then, so the box is gone while the agent exits.
            if session.answer is not None and not session.fault and not stage.overstepped():
                unseen = self._collect(stage, session, session.answer)
                overstepped = partial(str, stage.overstepped())
                session.box.channel.close()
        except Exception as error:  # noqa: BLE001
            session.fail(error)
        waiting_since = time.monotonic()
        outcome = wind_up(overstepped)
        lingered = 0 if unseen is None else time.monotonic() - waiting_since
        if session.fault:
            raise session.fault
        if unseen is None:
            unseen = self._collect(stage, session, outcome.answer)
        return outcome, unseen, lingered

    def _collect(self, stage: TaskBox, session: Session, answer: str) -> bool:
        """Returns whether the agent worked outside the tools."""
        with ThreadPoolExecutor(1) as meanwhile:
            entered = meanwhile.submit(lambda: self.agent.outside and session.box.entered_directly())
            stage.collect(answer)
        # Without the engine's record, an agent that used no tool may have done anything.
        return not session.steps if entered.result() is None else bool(entered.result())

    def _work(self, brief: Brief, stage: TaskBox, seconds: float) -> Callable[[Callable[[], str]], Outcome]:
        """Let the agent work until the session ends. What is returned waits for the agent itself to end."""
        session, outcomes = brief.session, []

        def work() -> None:
            try:
                outcomes.append(outcome := self.agent.run(brief))
                session.end("agent_error" if outcome.error else "finished")
            except Exception as error:  # noqa: BLE001
                if _is_the_agents(error, session):
                    session.errors.append(error)
                    outcomes.append(Outcome(error=described(error)))
                    session.end("agent_error")
                else:
                    session.fail(error)

        worker = threading.Thread(target=work, daemon=True)
        worker.start()
        while not session.ended.wait(max(0, min(0.1, seconds - session.clock.seconds_used))):
            if self.stop.is_set() or session.clock.seconds_used >= seconds:
                session.end("timeout")
            try:
                if stage.overstepped():
                    session.end("agent_error")
            except HarnessError as fault:
                session.fail(fault)
        session.close()
        return partial(self._wind_up, worker, outcomes, session)

    def _wind_up(
        self, worker: threading.Thread, outcomes: list[Outcome], session: Session, overstepped: Callable[[], str]
    ) -> Outcome:
        worker.join(15 + EXIT_SECONDS * (session.status in ("finished", "step_limit")))
        if self.stop.is_set() and session.status == "timeout":
            raise Interrupted
        outcome = outcomes[0] if outcomes else Outcome()
        if outcome.filled_disk and session.fault and is_outside(session.fault):  # There is room again by now.
            session.fault, session.status = None, "agent_error"
        if excess := "" if session.fault else overstepped():
            session.status = "agent_error"  # Also if the agent, with its programs killed, was quicker to give up.
        answer = as_answer(outcome.answer) if session.answer is None else session.answer
        return outcome._replace(
            answer=answer, error=(excess or outcome.error) if session.status == "agent_error" else ""
        )


def _is_the_agents(error: Exception, session: Session) -> bool:
    """Whether the agent can have caused what its own code raised. A provider's or this machine's fault says so."""
    says_whose = isinstance(error, HarnessError) and not isinstance(error, BoxGone | Unanswered)
    has_begun = session.steps or any(call.replied for call in session.calls)
    return bool(has_begun) and not says_whose and not is_outside(error)


def _keep_tracebacks(folder: AttemptFolder, errors: Sequence[Exception]) -> None:
    text = "\n".join("".join(traceback.format_exception(error))[-20_000:] for error in errors)
    (folder.path / "fault.txt").write_text(writable(text), "utf-8")


def _experience(session: Session | None, outcome: Outcome, may_know: bool) -> Experience:
    if session and session.replayed_steps:
        return "replayed"
    return "informed" if (may_know if outcome.informed is None else outcome.informed) else "first"


def _split(total: float, session: Session | None) -> Seconds:
    if not session:
        return Seconds(total=round(total, 3), model=None, tools=None, harness=None)
    total, model, tools = (round(each, 3) for each in (total, session.clock.model_seconds, session.clock.tool_seconds))
    return Seconds(total=total, model=model, tools=tools, harness=round(total - model - tools, 3))
