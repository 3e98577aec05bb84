"""The film list can be made as a person would make it, with the routes that an agent gets by default."""

from pathlib import Path

import pytest
from support.cli import attempt, verdicts

TASK = Path(__file__).parents[1] / "support" / "film_list_by_hand.py"


@pytest.mark.full
def test_a_list_made_in_calc_passes(tmp_path):
    done = attempt(tmp_path / "run", TASK, "reference", "--routes", "screen,browser", "--max-steps", 400)
    assert done["status"] == "finished", done
    assert not done["cause"], "no snapshot crashes LibreOffice"
    assert set(verdicts(done).values()) == {"passed"}, done
