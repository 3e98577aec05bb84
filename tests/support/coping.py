"""Apply a rubric to extreme evidence, bare: without the guard that fails a check which raises."""

from random import Random

from deskwork.runs.grading.cpu_limit import call_within
from deskwork.scoring.rubric import Finding
from deskwork.scoring.scorecard import grade
from support.extremes import odd_evidence


def graded(task, evidence):
    return call_within(60, lambda: grade(task.rubric, evidence, lambda question: Finding(True, "")))


def seeds(task, count):
    return [f"{task.id} {number}" for number in range(count)]


def assert_none_raises(task, examples):
    """`examples` are pairs of a seed and evidence. Some must cost a check, or they have reached none."""
    cards = {seed: graded(task, evidence) for seed, evidence in examples}
    raised = [(seed, check.name, check.reason) for seed, card in cards.items() for check in card.having("error")]
    assert not raised, raised
    assert any(card.having("failed") for card in cards.values())


def assert_copes(task, reference, count):
    """The reference passes, and no check raises on so many extreme variants of it."""
    assert not (lost := graded(task, reference).having("failed", "blocked", "error")), lost
    assert_none_raises(task, ((seed, odd_evidence(reference, Random(seed))) for seed in seeds(task, count)))
