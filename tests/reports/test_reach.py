import csv
import json
from math import exp, log
from random import Random

import pytest
from scipy.optimize import minimize
from support.cli import deskwork, refusal
from support.runs import tried, write_run

from deskwork.scoring.paired import Pair
from deskwork.scoring.permutation import Stratum
from deskwork.scoring.reach import compare_reach, fit


def drawn(chance, reach, slope=1.2, spread=0.0, families=8, instances=3, repeats=1):
    """Each task's level, family and successes. Families differ in difficulty, evenly about `reach`."""
    return [
        (level, f"f{family}", [float(chance.random() < 1 / (1 + exp(slope * (level - own)))) for _ in range(repeats)])
        for level in (1, 2, 3, 4)
        for family in range(families)
        for own in [reach + spread * (family - (families - 1) / 2)]
        for _ in range(instances)
    ]


def counts(*passes, of=24):
    return [(level, [float(n < passed)]) for level, passed in enumerate(passes, 1) for n in range(of)]


def test_the_reach_is_where_a_logistic_fit_crosses_a_half():
    tasks = counts(22, 17, 9, 3)

    def misfit(guess):
        return sum(log(1 + exp((1 if won else -1) * guess[1] * (level - guess[0]))) for level, (won,) in tasks)

    found = fit(tasks)
    assert (found.side, found.level) == ("within", pytest.approx(minimize(misfit, [2, 1]).x[0], abs=0.03))
    assert found.interval[0] < found.level < found.interval[1]


@pytest.mark.parametrize(
    ("passes", "side", "level", "open_ends"),
    [
        ((24, 24, 24, 24), "above", 4, (False, True)),
        ((24, 22, 20, 16), "above", 4, (False, True)),
        ((0, 0, 0, 0), "below", 1, (True, False)),
        ((24, 24, 0, 0), "within", 2.5, (False, False)),
    ],
)
def test_nothing_is_claimed_beyond_the_levels_that_were_run(passes, side, level, open_ends):
    found = fit(counts(*passes))
    assert (found.side, found.level, tuple(end is None for end in found.interval)) == (side, level, open_ends)
    assert fit(counts(passes[0])) is None


@pytest.mark.parametrize("trials", [60, pytest.param(1000, marks=pytest.mark.full)])
@pytest.mark.parametrize(("reach", "spread", "instances"), [(2.5, 0, 3), (3.4, 0.3, 3), (1.8, 0.3, 1)])
def test_the_interval_holds_the_true_reach(reach, spread, instances, trials):
    chance, held = Random(1), 0
    for _ in range(trials):
        tasks = drawn(chance, reach, spread=spread, instances=instances)
        low, high = fit([(level, won) for level, _, won in tasks]).interval
        held += (low or 0) <= reach <= (high or 9)
    assert held / trials >= (0.93 if trials > 100 else 0.88)


@pytest.mark.full
@pytest.mark.parametrize("scope", ["fixed", "similar"])
def test_the_same_agent_seldom_seems_to_have_changed(scope):
    chance, alarms = Random(2), 0
    for _ in range(200):
        sides = zip(drawn(chance, 2.5, spread=0.3), drawn(chance, 2.5, spread=0.3), strict=True)
        tasks = [(level, Pair(family, Stratum(old, new))) for (level, family, old), (_, _, new) in sides]
        alarms += compare_reach(tasks, scope).verdict != "unclear"
    assert alarms <= 16


def projects_run(path, reach):
    tasks = {
        f"projects/{family}/{n % 3 + 1}@{level}": (level, family, won)
        for n, (level, family, won) in enumerate(drawn(Random(reach), reach))
    }
    attempts = {
        name: [tried("pp" if won else "pf", steps=150 * level, cost_usd=level)]
        for name, (level, _, (won,)) in tasks.items()
    }
    infos = {
        name: {"level": level, "family": family, "par_steps": 100 * level} for name, (level, family, _) in tasks.items()
    }
    write_run(path, attempts, tasks=infos)
    return path


def test_reports_give_the_levels_and_compare_tests_the_reach(tmp_path):
    weak, strong = projects_run(tmp_path / "weak", 2), projects_run(tmp_path / "strong", 6)
    levels = json.loads(deskwork("report", weak, "--json").stdout)["levels"]
    assert [(row["level"], row["attempts"], row["par_steps"]) for row in levels["table"]] == [
        (n, 24, 100 * n) for n in (1, 2, 3, 4)
    ]
    assert (levels["table"][0]["steps_against_par"], levels["reach"]["side"]) == (1.5, "within")
    shown = deskwork("report", strong, "--html", tmp_path / "report.html").stdout
    assert all("above 4" in text for text in (shown, (tmp_path / "report.html").read_text()))
    rows = csv.DictReader(deskwork("report", weak, "--csv", "--table", "levels").stdout.splitlines())
    assert {float(row["reach"]) for row in rows} == {levels["reach"]["level"]}

    found = json.loads(deskwork("compare", weak, strong, "--primary", "reach", "--json").stdout)
    change = found["measures"]["reach"]
    assert (found["verdict"], change["after"], change["interval"][0] > 0) == ("better", 4, True)
    gated = ["--primary", "reach", "--fail-on-regression", "--html", tmp_path / "compared.html"]
    assert "reach is worse" in deskwork("compare", strong, weak, *gated, status=1).stdout
    assert json.loads(deskwork("compare", weak, weak, "--json").stdout)["measures"]["reach"]["verdict"] == "unclear"
    write_run(tmp_path / "plain", {"desktop/a": ["p"]})
    assert "needs projects at two levels" in refusal("compare", *[tmp_path / "plain"] * 2, "--primary", "reach")
