"""The letter can be made as a person would make it, with the routes that an agent gets by default."""

from pathlib import Path

from support.cli import attempt, verdicts

TASK = Path(__file__).parents[1] / "support" / "letter_by_hand.py"


def test_a_letter_typed_in_writer_passes(tmp_path):
    done = attempt(tmp_path / "run", TASK, "reference", "--routes", "screen,browser")
    assert done["status"] == "finished", done
    unpassed = {name: verdict for name, verdict in verdicts(done).items() if verdict != "passed"}
    assert unpassed == {"The message does its job": "skipped"}
