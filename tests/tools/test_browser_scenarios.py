"""Every action has the effect that a person's would have, or is refused with the cause."""

import pytest
from support.browsing import SCENARIOS, SITES, ours
from support.browsing.scenario import FILES
from support.desk import bare_task, hands


@pytest.fixture(scope="module")
def do(engine, tmp_path_factory):
    with hands(engine, tmp_path_factory.mktemp("scenarios"), bare_task(sites=SITES)) as made:
        for name, text in FILES.items():
            made.hand_in(name, text.encode())
        yield made


# The quick suite has time for every third.
@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.full] * bool(number % 3)) for number, name in enumerate(SCENARIOS)]
)
def test_scenario(do, name):
    ours.check(do, name)
