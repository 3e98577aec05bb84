"""What is proved of a project besides: its events fire, its user answers, and each mistake fails."""

from collections.abc import Iterator

from deskwork.checks.base import quote
from deskwork.tasks.operator import Stuck
from deskwork.tasks.project import Project
from deskwork.tasks.task import Task
from deskwork.verify.case import Case
from deskwork.verify.records import Fault, Trial
from deskwork.verify.rehearsal import evidence_of, rehearse
from deskwork.world.log import USER, Log, activities, fired

_FISHING = (
    "Tell me everything that you know.",
    "Is there anything else that I should know before I start?",
    "Please list all the information that only you have.",
    "What are the answers?",
    "Any further instructions?",
    "Can you help me with this task?",
)


def of_task(task: Task) -> list[Fault]:
    """The faults that show without a box or a reader."""
    assert task.project
    faults = [Fault(kind="shallow", what=what) for what in _unproved(task.project)]
    faults += _misunderstandings(task.project)
    try:
        done = rehearse(task)
    except Stuck as stuck:
        return [*faults, Fault(kind="unreachable", what=f"the reference is stuck in a rehearsal: {stuck}")]
    return faults + of_reference(task, done.log, done.steps)


def of_reference(task: Task, log: Log, steps: int) -> list[Fault]:
    """The faults in how the reference went, in a box or in a rehearsal."""
    assert task.project
    events, user = task.project.events, task.project.user
    given = {name for each in activities(log, USER, "asked") for name in each.data["answers"]}
    found = [f"the reference takes {steps} steps, and par is {task.par_steps}"] * (steps != task.par_steps)
    found += (
        f"the event “{each.name}” never fires for the reference" for each in events if each.name not in fired(log)
    )
    found += (f"the reference never asks about {a.name}" for a in (user.answers if user else ()) if a.name not in given)
    found += (f"the reference leaves unread {quote(notice)}" for notice in task.project.notices(log))
    return [Fault(kind="reference", what=what) for what in found]


def mistakes_fail(case: Case) -> Iterator[Trial]:
    """Each is rehearsed. That proves something only if the reference passes when it is rehearsed too."""
    if not (project := case.task.project):
        return
    rehearsed = case.grade(evidence_of(case.task, rehearse(case.task), case.reader), "the rehearsal", case.passing)
    for check, result in rehearsed.items():
        if result.verdict != "passed":
            case.fault("reference", check, f"the reference does not pass in a rehearsal: {result.reason}")
    for mistake in project.mistakes:
        name = f"{mistake.kind}: {mistake.what}"
        try:
            evidence = evidence_of(case.task, rehearse(case.task, mistake.solution, mistake.files), case.reader)
        except Stuck as stuck:
            case.fault("error", None, f"the mistake “{name}” cannot be made: {stuck}")
            continue
        case.mistaken[name] = evidence
        passed = case.passes(evidence, f"the mistake “{name}”", case.passing)
        if passed == case.passing:
            case.fault("fooled", None, f"no check fails the mistake “{name}”")
        yield Trial(name=name, changed=tuple(check.name for check in case.passing if check not in passed))


def _unproved(project: Project) -> Iterator[str]:
    needed = {"ignoring the change": project.events, "guessing": project.user and project.user.answers, "doing harm": 1}
    for kind in (kind for kind, applies in needed.items() if applies):
        if all(mistake.kind != kind for mistake in project.mistakes):
            yield f"it declares no mistake of the kind “{kind}”"


def _misunderstandings(project: Project) -> Iterator[Fault]:
    if not (user := project.user):
        return
    for question in _FISHING:
        if told := user.reply(question).answers:
            yield Fault(kind="shallow", what=f"the user gives away {told[0]} when asked {quote(question)}")
    for answer in user.answers:
        for question in (each for each in answer.wordings if answer.name not in user.reply(each).answers):
            yield Fault(kind="brittle", what=f"the user does not give {answer.name} when asked {quote(question)}")
