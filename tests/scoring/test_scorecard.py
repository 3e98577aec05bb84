import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskwork.scoring.metrics import BEST, WORST, measure, over_tasks
from deskwork.scoring.rubric import Check, Finding, Question, Unmet, checkpoint, validate
from deskwork.scoring.scorecard import grade


def fixed(name, passed):
    return Check(name, "content", "exact", lambda evidence: Finding(passed, f"{name} said so"))


def raising(error):
    def test(evidence):
        raise error

    return Check("raises", "content", "exact", test)


TONE = Check("tone", "content", "model", lambda evidence: Question("Is it polite?"))


def verdicts(*checks, judge=None):
    return [check.verdict for check in grade([checkpoint("All", *checks)], None, judge).checks]


def test_the_four_metrics():
    rubric = [
        checkpoint("Whole", fixed("a", True)),
        checkpoint("Part", [fixed("a", True), fixed("b", False), fixed("c", False), fixed("d", False)]),
    ]
    assert measure(grade(rubric, None)).model_dump() == {"sr": 0, "asc": 0.5, "acf": 0.625, "sf": 0.4}


def test_a_blocked_check_counts_as_failed_and_names_the_first_cause():
    first = fixed("first", False)
    second = fixed("second", True).after(first)
    card = grade([checkpoint("All", fixed("third", True).after(second), second, first)], None)
    assert [check.verdict for check in card.checks] == ["blocked", "blocked", "failed"]
    assert card.checks[0].reason == "needs “first”: first said so"
    assert measure(card) == WORST


def test_a_broken_check_is_an_error_and_leaves_no_score():
    broken = raising(KeyError("cell"))
    assert verdicts(broken, fixed("later", True).after(broken), raising(Unmet("no table"))) == [
        "error",
        "error",
        "failed",
    ]
    assert measure(grade([checkpoint("All", broken, fixed("fine", True))], None)) is None


def test_without_a_judge_its_checks_are_left_out_for_every_agent_alike():
    assert verdicts(TONE.after(fixed("no", False)), fixed("after", True).after(TONE)) == ["skipped", "skipped"]
    assert measure(grade([checkpoint("Tone", TONE), checkpoint("Facts", fixed("a", True))], None)) == BEST


def test_the_judge_decides_or_errs():
    assert verdicts(TONE, judge=lambda question: Finding(False, "rude")) == ["failed"]
    assert verdicts(TONE, judge=lambda question: 1 / 0) == ["error"]


def test_repeats_are_averaged_before_tasks():
    assert over_tasks([("a", BEST), ("a", BEST), ("a", BEST), ("b", WORST)]).sr == 0.5
    assert over_tasks([]) is None


@pytest.mark.parametrize(
    "rubric", [[], [checkpoint("Empty")], [checkpoint("A", TONE, TONE)], [checkpoint("A", TONE), checkpoint("A", TONE)]]
)
def test_a_rubric_that_cannot_be_scored_is_refused(rubric):
    with pytest.raises(ValueError, match="checkpoint"):
        validate(rubric)


@given(st.lists(st.lists(st.booleans(), min_size=1, max_size=5), min_size=1, max_size=5))
def test_the_metrics_are_ordered(points):
    rubric = [checkpoint(str(n), [fixed(str(m), ok) for m, ok in enumerate(point)]) for n, point in enumerate(points)]
    metrics = measure(grade(rubric, None))
    assert 0 <= metrics.sr <= metrics.asc <= metrics.acf <= 1
    assert (metrics.sf == 1) == (metrics.sr == 1) == all(map(all, points))


def test_a_checkpoint_after_a_check_is_blocked_whole():
    checks = fixed("a", True), [fixed("b", True).typed("visual")]
    card = grade([checkpoint("All", *checks, after=fixed("begun", False))], None)
    assert [each.verdict for each in card.checks] == ["blocked", "blocked"]
    assert card.checks[1].type == "visual"
