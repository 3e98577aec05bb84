from fractions import Fraction
from itertools import combinations, product
from math import comb, prod
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from deskwork.scoring import permutation
from deskwork.scoring.intervals import over_repeats
from deskwork.scoring.paired import Change, Pair, compare_pairs, more_needed
from deskwork.scoring.permutation import Stratum, permutation_test
from deskwork.scoring.quantiles import beta_quantile, t_critical
from deskwork.scoring.reliability import pass_all, pass_at

sides = st.lists(st.sampled_from([0, 1, 1 / 2, 1 / 3, 2 / 3, 0.1, 0.7]), min_size=1, max_size=3)
strata = st.builds(Stratum, sides, sides)


def tasks(*values):
    return [Pair(str(number), Stratum(*each)) for number, each in enumerate(values)]


def binomial(passes, n, rate):
    return sum(comb(n, k) * rate**k * (1 - rate) ** (n - k) for k in passes)


@given(st.floats(1, 5000))
def test_t_is_scipys(freedom):
    assert t_critical(0.05, freedom) == pytest.approx(stats.t.ppf(0.975, freedom), abs=1e-4)


@given(st.sampled_from([0.025, 0.5, 0.975]), st.floats(0.2, 2000), st.floats(0.2, 2000))
def test_beta_is_scipys(level, a, b):
    assert beta_quantile(level, a, b) == pytest.approx(stats.beta.ppf(level, a, b), abs=1e-6)


@pytest.mark.parametrize(("passed", "n"), [(0, 1), (1, 1), (0, 8), (3, 8), (8, 8), (14, 16), (37, 550)])
@pytest.mark.parametrize("one_task", [False, True])
def test_passes_counted_once_get_the_exact_binomial_interval(passed, n, one_task):
    values = [1] * passed + [0] * (n - passed)
    low, high = over_repeats([values] if one_task else [[value] for value in values]).bounded_interval()
    assert binomial(range(passed, n + 1), n, low) == pytest.approx(0.025, abs=1e-6) if passed else low == 0
    assert binomial(range(passed + 1), n, high) == pytest.approx(0.025, abs=1e-6) if passed < n else high == 1


def test_repeats_are_averaged_first():
    assert over_repeats([[1, 1, 1, 1], [0]]).value == 0.5


@given(st.lists(sides, min_size=1, max_size=12))
def test_an_interval_has_width_and_holds_its_mean(values):
    mean = over_repeats(values)
    low, high = mean.bounded_interval()
    assert 0 <= low <= mean.value <= high <= 1
    assert high - low > 0.03


@pytest.mark.parametrize("k", [1, 2, 3, 5])
def test_pass_k_is_unbiased(k):
    def expected(estimator):
        return sum(binomial([passed], 5, 0.3) * estimator(k, passed, 5) for passed in range(6))

    assert expected(pass_at) == pytest.approx(1 - 0.7**k)
    assert expected(pass_all) == pytest.approx(0.3**k)


@given(st.lists(strata, min_size=1, max_size=3))
@settings(deadline=None, max_examples=60)
def test_p_is_the_share_of_all_arrangements(given_strata):
    def changes(stratum):
        pool = [Fraction(value).limit_denominator(100) for value in (*stratum.after, *stratum.before)]
        taken = map(sum, combinations(pool, len(stratum.after)))
        return [total / len(stratum.after) - (sum(pool) - total) / len(stratum.before) for total in taken]

    sums = [abs(sum(each)) for each in product(*map(changes, given_strata))]
    assert permutation_test(given_strata) == (pytest.approx(fmean(each >= sums[0] for each in sums)), True)


@pytest.mark.parametrize("kinds", [2, 30])
def test_thousands_of_repeats_are_drawn_and_agree_with_the_normal_limit(kinds):
    before = [n % kinds for n in range(1500)]
    after = [
        min(kinds - 1, each + (kinds - 1) * (n % 13 == 0 and n < 700)) + n * 1e-6 * (kinds > 2)
        for n, each in enumerate(before)
    ]
    found = permutation_test([Stratum(before, after)])
    assert not found.exact
    assert 0.05 < found.p == pytest.approx(stats.ttest_ind(before, after).pvalue, abs=0.03)


@pytest.mark.parametrize("limit", ["_MOST_IN_ALL", "_MOST_IN_A_STRATUM"])
def test_drawing_is_seeded_and_agrees_with_counting(monkeypatch, limit):
    values = [Stratum([n, 2.5, 7], [n + 1.5, 4, 7.25]) for n in range(5)]
    exact = permutation_test(values)
    monkeypatch.setattr(permutation, limit, 1)
    drawn = permutation_test(values)
    assert (exact.exact, drawn.exact) == (True, False)
    assert drawn.p == pytest.approx(exact.p, abs=0.015)
    assert drawn == permutation_test(values) == permutation_test([Stratum(b, a) for a, b in reversed(values)])


@pytest.mark.parametrize(("count", "repeats"), [(8, 1), (2, 5), (3, 3)])
def test_the_exact_chance_of_a_false_verdict_is_at_most_five_percent(count, repeats):
    """Every outcome is counted, so there is no noise to allow for."""
    outcomes = [each for each in product(range(repeats + 1), repeat=2) if repeats > 1 or each != (1, 1)]

    def chance(passes, rate):
        if repeats == 1 and passes == (0, 0):  # Both kinds of tie.
            return rate**2 + (1 - rate) ** 2
        return prod(binomial([each], repeats, rate) for each in passes)

    def called(run):
        values = [Stratum(*([1] * n + [0] * (repeats - n) for n in passes)) for passes in run]
        return permutation_test(values).p <= 0.05

    clear = [run for run in product(outcomes, repeat=count) if called(run)]
    for rate in (0.1, 0.5, 0.8):
        assert 0 < sum(prod(chance(passes, rate) for passes in run) for run in clear) <= 0.05


@given(
    st.lists(st.tuples(st.sampled_from("abcdefghij"), strata), min_size=1, max_size=14),
    st.sampled_from([0, 0.02, 0.6]),
    st.sampled_from(["fixed", "similar"]),
    st.booleans(),
)
@settings(deadline=None, max_examples=200)
def test_verdict_p_and_interval_agree_and_turn_round_together(drawn, gain, scope, fraction):
    pairs = [Pair(name, Stratum([v * 0.4 for v in a], [v * 0.4 + gain for v in b])) for name, (a, b) in drawn]
    found = compare_pairs(pairs, scope, fraction=fraction)
    low, high = found.interval or (-1, 1)
    assert (found.verdict == "unclear") == (found.p > 0.05) == (low <= 0 <= high)
    assert low - 1e-12 <= found.change <= high + 1e-12
    assert found.change == pytest.approx(found.after - found.before, abs=1e-12)
    back = compare_pairs([Pair(name, Stratum(b, a)) for name, (a, b) in pairs], scope, fraction=fraction)
    assert back.p == pytest.approx(found.p)
    assert back.verdict == {"better": "worse", "worse": "better", "unclear": "unclear"}[found.verdict]
    assert (back.interval or (-1, 1)) == pytest.approx((-high, -low), abs=1e-6)


@pytest.mark.parametrize(("flips", "verdict"), [(1, "unclear"), (5, "unclear"), (6, "better"), (8, "better")])
def test_a_tiny_sample_is_never_significant(flips, verdict):
    found = compare_pairs(tasks(*[([0], [1])] * flips), "fixed", fraction=True)
    assert (found.p, found.verdict) == (pytest.approx(2 / 2**flips), verdict)


def test_two_more_of_sixteen_may_be_luck():
    pairs = tasks(*[([1, 0], [1, 1])] * 2, *[([1, 1], [1, 1])] * 6)
    found = compare_pairs(pairs, "fixed", fraction=True)
    assert (found.before, found.after, found.p, found.verdict) == (0.875, 1, pytest.approx(0.5), "unclear")
    assert more_needed(pairs, "fixed") == 6


def test_agreement_is_not_certainty():
    pairs = tasks(*[([1], [1])] * 8)
    assert compare_pairs(pairs, "fixed", fraction=True).interval == pytest.approx((-0.369, 0.369), abs=1e-3)
    assert more_needed(pairs, "fixed") is None


@pytest.mark.parametrize("n", [1, 3, 8, 15])
def test_with_one_repeat_the_change_is_covered_whatever_the_chances_of_a_gain_and_a_loss(n):
    def interval(gains, losses):
        values = [([0], [1])] * gains + [([1], [0])] * losses + [([1], [1])] * (n - gains - losses)
        return compare_pairs(tasks(*values), "fixed", fraction=True).interval

    found = {(gains, losses): interval(gains, losses) for gains in range(n + 1) for losses in range(n + 1 - gains)}
    for gain, loss in ((up / 50, down / 50) for up in range(51) for down in range(51 - up)):
        covered = sum(
            comb(n, g) * comb(n - g, k) * gain**g * loss**k * (1 - gain - loss) ** (n - g - k)
            for (g, k), (low, high) in found.items()
            if low <= gain - loss <= high
        )
        assert covered >= 0.95


def test_less_of_an_amount_is_better():
    pairs = tasks(*[([10 + n], [5]) for n in range(8)])
    assert compare_pairs(pairs, "fixed", fraction=False).verdict == "better"
    assert compare_pairs(pairs[:3], "fixed", fraction=False).interval is None
    assert compare_pairs([], "fixed", fraction=False) == Change()


def test_one_attempt_against_many_has_an_interval():
    found = compare_pairs(tasks(([50], [5, 6, 7] * 10)), "fixed", fraction=False)
    assert (found.verdict, found.interval) == ("better", pytest.approx((-45.73, -42.27), abs=0.01))


def test_repeats_cannot_make_up_for_few_families():
    pairs = [Pair(family, Stratum([0] * 9, [1] * 9)) for family in "abc" for _ in range(5)]
    assert compare_pairs(pairs, "fixed", fraction=True).verdict == "better"
    assert compare_pairs(pairs, "similar", fraction=True).p == 0.25
    assert more_needed(pairs, "similar") == 5
