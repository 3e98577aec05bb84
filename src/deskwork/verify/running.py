"""Make each task's two attempts in real boxes, and examine what they leave. All tasks share one warm reader."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from deskwork.agents.agent import Agent
from deskwork.agents.baselines import Idle, Reference
from deskwork.box import images
from deskwork.box.engine import Engine
from deskwork.errors import BadInput
from deskwork.runs.attempt.lifecycle import Attempter
from deskwork.runs.grading.grader import Grader
from deskwork.runs.plan.planning import plan
from deskwork.runs.store.evidence import EvidenceFolder
from deskwork.runs.store.folder import RunFolder
from deskwork.runs.store.records import Options, RunInfo, TaskInfo
from deskwork.suites.selection import Entry
from deskwork.tasks.evidence import Evidence
from deskwork.tasks.task import Task
from deskwork.verify import conditions, projects
from deskwork.verify.case import Case, OfficeFile
from deskwork.verify.examination import Findings, examine
from deskwork.verify.records import Fault, TaskProof, Verification
from deskwork.verify.rehearsal import evidence_of, rehearse

_AGENTS: dict[str, Agent] = {"reference": Reference(), "idle": Idle()}


def verify(
    entries: Sequence[Entry],
    engine: Engine,
    on_proof: Callable[[TaskProof], None],
    *,
    options: Options,
    seed: int = 0,
    jobs: int = 1,
    out: Path | None = None,
    rehearsed: bool = False,
) -> Verification:
    """`out` gets the run folders `reference` and `idle`, and under `files` every office file that was tried.

    If `rehearsed`, a project's reference is tried without a desktop, so its work in LibreOffice is not.
    """
    info = plan(entries, "reference", seed, options, engine)
    with ExitStack() as stack:
        root = out or Path(stack.enter_context(TemporaryDirectory(prefix="deskwork-verify-")))
        stack.enter_context(RunFolder(root).locked())
        if any((root / agent).exists() for agent in _AGENTS):
            raise BadInput(f"{root} already holds a verification: choose another --out")
        images.ensure(engine)
        # On Ctrl-C these unwind from the last: attempts stop and the reader closes before the pool is waited for.
        pool = stack.enter_context(ThreadPoolExecutor(jobs))
        prover = _Prover(engine, stack.enter_context(Grader(engine)), info, root, keep=out is not None)
        stack.callback(prover.stop.set)
        stack.callback(pool.shutdown, wait=False, cancel_futures=True)
        proofs = [pool.submit(prover.prove, *each, rehearsed) for each in zip(entries, info.tasks, strict=True)]
        for proof in as_completed(proofs):
            on_proof(proof.result())
    tasks = tuple(proof.result() for proof in proofs)
    return Verification(passed=not any(task.faults for task in tasks), seed=seed, tasks=tasks)


class _Prover:
    def __init__(self, engine: Engine, grader: Grader, info: RunInfo, root: Path, *, keep: bool) -> None:
        self._engine, self._grader, self._seed, self._root, self._keep = engine, grader, info.seed, root, keep
        self._options, self.stop = info.options, threading.Event()
        for agent in _AGENTS:
            RunFolder(root / agent).save(info.model_copy(update={"agent": agent}))
        if any(task.artifact for task in info.tasks):
            grader.reader.warm_up()

    def prove(self, entry: Entry, info: TaskInfo, rehearsed: bool) -> TaskProof:
        began, task = time.monotonic(), entry.make(self._seed)
        try:
            found = self._findings(task, info, rehearsed)
        except Exception as error:  # noqa: BLE001
            # A file that the reader or an editor chokes on leaves this task unproved, and the others go on.
            found = Findings([Fault(kind="error", what=f"cannot be examined: {type(error).__name__}: {error}")])
        return TaskProof(
            task=task.id,
            faults=tuple(found.faults),
            checks=tuple(found.checks),
            file_flaws=tuple(found.file_flaws),
            falsehoods=tuple(found.falsehoods),
            harmless=tuple(found.harmless),
            mistakes=tuple(found.mistakes),
            seconds=round(time.monotonic() - began, 1),
        )

    def _findings(self, task: Task, info: TaskInfo, rehearsed: bool) -> Findings:
        faults = conditions.of_task(task) if conditions.is_research(task) else []
        faults += projects.of_task(task) if task.project else []
        if any(fault.kind == "unreachable" for fault in faults):  # The reference would only wait for what is not there.
            return Findings(faults)
        if rehearsed and task.project:
            found = self._examine_rehearsal(task)
        else:
            unfinished = self._attempt("reference", task, info) or self._attempt("idle", task, info)
            found = Findings([unfinished]) if unfinished else self._examine(task)
        return replace(found, faults=list(dict.fromkeys([*faults, *found.faults])))

    def _attempt(self, agent: str, task: Task, info: TaskInfo) -> Fault | None:
        folder = RunFolder(self._root / agent).begin(task.id, 1)
        attempter = Attempter(self._engine, _AGENTS[agent], self._grader, self.stop, self._options)
        attempter.attempt(task, info, 1, folder, lambda _: None)
        if (result := folder.result()) and result.attempt.status != "finished":
            ending = ": ".join(filter(None, (result.attempt.status, result.attempt.cause)))
            return Fault(kind="reference", what=f"the {agent} attempt ended in {ending}")
        return None

    def _examine(self, task: Task) -> Findings:
        right, idle = (RunFolder(self._root / agent).attempt(task.id, 1).evidence for agent in _AGENTS)
        keep = self._root / "files" / task.id if self._keep else None
        case = Case(task, self._evidence(right), self._evidence(idle), self._grader.reader, keep)
        handed = right.collected().deliverable
        readable = handed and handed.blob and case.right.artifact and OfficeFile(handed.name, right.blobs[handed.blob])
        found = examine(case, readable or None)
        result = RunFolder(self._root / "reference").attempt(task.id, 1).result()
        steps = (result and result.attempt.steps) or 0
        if conditions.is_research(task):
            found.faults += conditions.of_reference(task, case.right, steps)
        if task.project:
            found.faults += projects.of_reference(task, case.right.log, steps)
        return found

    def _examine_rehearsal(self, task: Task) -> Findings:
        right = evidence_of(task, done := rehearse(task), self._grader.reader)
        idle = Evidence(artifact=right.original, original=right.original, blobs=right.blobs)
        keep = self._root / "files" / task.id if self._keep else None
        return examine(Case(task, right, idle, self._grader.reader, keep), done.deliverable)

    def _evidence(self, folder: EvidenceFolder) -> Evidence:
        """With its blobs in memory and no verdicts kept, since it is graded hundreds of times."""
        evidence = self._grader.evidence(folder)
        return replace(evidence, blobs=dict(evidence.blobs), meaning=None)
