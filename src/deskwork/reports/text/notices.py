"""What a reader has to know before trusting a run's figures, in the same words in every form of output."""

from collections.abc import Iterator

from deskwork.reports.analysis.summary import Summary
from deskwork.reports.analysis.tool_use import NoToolUse
from deskwork.reports.text.formats import counted, shortened
from deskwork.reports.text.layout import Section


def no_tool_sentence(found: NoToolUse, agent: str = "The agent") -> str:
    """The sentence that introduces `found.error_output`."""
    some = f", in {found.attempts:,} of {found.of:,} attempts" * (found.of > 1)
    if not found.error_output:
        return f"{agent} never used a tool{some}. It left no error output."
    return f"{agent} never used a tool{some}. Its error output at {found.task} ends:"


def no_tool_sections(found: NoToolUse | None, agent: str = "The agent") -> Iterator[Section]:
    if found:
        yield Section(no_tool_sentence(found, agent), items=found.error_output.splitlines())


def agent_of(run: Summary) -> str:
    """Names a run's agent where several runs are reported."""
    return f"The agent of {run.folder.path}"


def abandoned(tries: int) -> str:
    return f"{counted(tries, 'try was', 'tries were')} abandoned and made again"


def damage(run: Summary) -> list[str]:
    return [f"{each.attempt.task} #{each.attempt.repeat} is damaged: {each.damage}" for each in run.damaged]


def overwhelmed(run: Summary) -> list[str]:
    """A sentence if checks failed by raising or stalling, which may be the checks' fault and not the work's."""
    found = [(each, check) for each in run.scored for check in each.card.having("failed") if check.overwhelmed]
    if not found:
        return []
    first, check = found[0]
    return [
        f"{counted(len(found), 'check')} could not cope with the work, and failed. If the work is right, mend the "
        f"check and regrade. At {first.attempt.task} #{first.attempt.repeat}, {check.name}: "
        f"{shortened(check.reason, 200)}"
    ]


def doubts(run: Summary) -> list[str]:
    """What went wrong in grading the run."""
    return [*damage(run), *overwhelmed(run)]


def gaps(run: Summary) -> Iterator[str]:
    """A sentence for each way in which the figures leave out some of the agent's tries."""
    if run.unscored:
        yield f"{counted(len(run.unscored), 'attempt has', 'attempts have')} no score."
    yield from doubts(run)
    if run.outstanding:
        yield f"{counted(run.outstanding, 'attempt has', 'attempts have')} not been made."
    if run.abandoned:
        yield f"{abandoned(run.abandoned)}."
