"""`say` and `usage`, and the time that an agent has after `finish`."""

import json
from types import SimpleNamespace

import pytest
from support.cli import attempt, script

from deskwork import AttemptOver, Desk
from deskwork.box.guest import DEFAULT_SCREEN
from deskwork.errors import BadInput
from deskwork.reports.analysis import transcripts
from deskwork.runs.store.folder import AttemptFolder, RunFolder
from deskwork.tools import ledger
from deskwork.tools.session import Session
from deskwork.tools.transcript import Spent, Transcript

KEY = "sk-" + "a1" * 12


@pytest.fixture
def session(tmp_path):
    return Session(SimpleNamespace(screen=DEFAULT_SCREEN), (), 5, Transcript(tmp_path), lambda action: None)


def test_a_command_reports_before_its_steps_and_well_after_finish(tmp_path):
    agent = script(
        "deskwork say --first, a folder; deskwork usage input_tokens=100 cached_tokens=40 cost_usd=0.1; "
        "deskwork act shell 'command=mkdir ~/Documents/reports'; deskwork finish; "
        "sleep 4; deskwork usage output_tokens=7 cost_usd=0.2"
    )
    result = attempt(tmp_path, "T5", agent)
    assert (result["status"], result["success"], result["steps"]) == ("finished", True, 1)
    assert (result["tokens"], result["cached_tokens"], result["cost_usd"]) == (107, 40, 0.3)
    calls = transcripts.calls(RunFolder(tmp_path).attempt(result["task"], 1))
    assert [(each.step, each.text, each.cost_usd) for each in calls] == [(1, "--first, a folder", 0.1), (2, "", 0.2)]


@pytest.mark.parametrize(
    "figures",
    [{"input_tokens": -1}, {"output_tokens": 1.5}, {"cost_usd": float("nan")}, {"cost_usd": "a"}, {"cost_usd": 1e300}],
)
def test_a_figure_that_cannot_be_one_is_refused_and_is_no_step(session, figures):
    with pytest.raises(BadInput, match=next(iter(figures))):
        Desk(session.handle).usage(**figures)
    assert (session.ledger.total, session.steps, session.status) == (Spent(), 0, None)


def test_the_cost_limit_ends_the_attempt_unless_it_was_finished(session):
    desk, session.max_cost_usd = Desk(session.handle), 0.8
    desk.usage(cost_usd=0.7)
    with pytest.raises(AttemptOver, match="limit of cost"):
        desk.usage(cost_usd=0.1)
    assert session.ledger.total == Spent(cost_usd=0.8)
    session.status = "finished"
    desk.usage(cost_usd=1)
    assert (session.status, session.ledger.total.cost_usd) == ("finished", 1.8)


def test_what_is_said_is_masked_and_bounded_while_usage_still_adds_up(session, tmp_path, monkeypatch):
    monkeypatch.setattr(ledger, "_STORED_BYTES", 30_000)
    desk = Desk(session.handle)
    desk.say(f"{KEY} \0\ud83d")
    for _ in range(3):
        desk.say("x" * 2_000_000)
        desk.usage(input_tokens=1)
    (call,) = transcripts.calls(AttemptFolder(tmp_path))
    assert call.text == f"REDACTED �\n\n{'x' * 20_000}…"
    assert session.ledger.total.tokens == 3


def test_reports_are_not_among_the_tools_that_an_agent_gives_its_model(session):
    desk = Desk(session.handle)
    assert [each["name"] for each in desk.tools()] == ["finish"]
    assert [each["name"] for each in json.loads(json.dumps(desk.report_tools()))] == ["say", "usage"]
