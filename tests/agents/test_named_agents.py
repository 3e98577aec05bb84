"""How the events of Claude Code and Codex are read. test_vendor_agents.py runs the real programs."""

import json
from types import SimpleNamespace

import pytest

from deskwork.agents.agent import Outcome
from deskwork.agents.choice import choose
from deskwork.agents.named.agent import prices_for
from deskwork.agents.named.claude_code import ClaudeCode
from deskwork.agents.named.codex import Codex
from deskwork.box.container import Halt
from deskwork.errors import BadInput, HarnessError
from deskwork.tools.session import Session
from deskwork.tools.transcript import Transcript

CLAUDE_REPLY = [
    {"type": "stream_event", "event": {"type": "message_start", "message": {"model": "new", "usage": {}}}},
    {"type": "stream_event", "event": {"type": "message_delta", "usage": {"output_tokens": 5}}},
]
CODEX_REPLY = [{"type": "token_usage_record", "payload": {"model": "new", "usage": {"output_tokens": 5}}}]


def claude_fails(error):
    return ClaudeCode, [*CLAUDE_REPLY, {"type": "assistant", "error": error, "message": {"content": [{"text": "42"}]}}]


def codex_fails(words):
    return Codex, [*CODEX_REPLY, {"type": "turn.failed", "error": {"message": words}}]


@pytest.fixture
def play(tmp_path):
    def play(kind, events, status="agent_error", answer=None, max_cost=None):
        session = Session(None, (), 5, Transcript(tmp_path), lambda action: None)
        session.max_cost_usd, program = max_cost, kind(session, "", {})
        with program.beside(SimpleNamespace(private=tmp_path, values={}, variables={})):
            lines = ["not JSON", "[1]", '{"type": "result"}', *map(json.dumps, events), '{"cut']
            (tmp_path / "events.jsonl").write_text("\n".join(lines))
        session.answer = answer
        session.end(status)
        return session, program.outcome(Outcome(error="exit status 1" * (status == "agent_error")))

    return play


@pytest.mark.parametrize(
    ("ending", "raised"),
    [
        (claude_fails("billing_error"), Halt),
        (claude_fails("server_error"), HarnessError),
        (codex_fails("unexpected status 401 Unauthorized"), Halt),
        (codex_fails("You've hit your usage limit."), Halt),
        (codex_fails("stream disconnected before completion"), HarnessError),
        ((Codex, []), Halt),
    ],
)
def test_a_providers_failure_gets_no_score_unless_the_agent_had_finished(play, ending, raised):
    with pytest.raises(HarnessError) as caught:
        play(*ending)
    assert caught.type is raised
    assert play(*ending, status="finished", answer="done")[1] == Outcome()


def test_time_that_ran_out_during_an_outage_is_not_the_agents_unless_the_outage_passed(play):
    retry = {"type": "system", "subtype": "api_retry", "attempt": 1, "error": "server_error", "retry_delay_ms": 1500}
    with pytest.raises(HarnessError, match="server_error"):
        play(ClaudeCode, [*CLAUDE_REPLY, retry], status="timeout")
    session, _ = play(ClaudeCode, [retry, *CLAUDE_REPLY], status="timeout")
    assert (session.status, session.clock.wait_seconds) == ("timeout", 1.5)


def test_the_last_message_is_the_answer_and_the_programs_own_error_is_none(play):
    message = {"type": "item.completed", "item": {"type": "agent_message", "text": "42"}}
    session, outcome = play(Codex, [message, {"type": "turn.completed", "usage": {"input_tokens": 7}}], "finished")
    assert (outcome, session.ledger.total.tokens) == (Outcome("42"), 7)
    assert play(*claude_fails("invalid_request"))[1] == Outcome("", "42")


def test_an_unknown_price_is_no_cost_of_nothing(play):
    assert play(Codex, CODEX_REPLY, "timeout")[0].ledger.total.cost_usd is None
    assert "--price" in str(play(Codex, CODEX_REPLY, "timeout", max_cost=1)[0].fault)
    assert prices_for("codex", ["1,2"]) == prices_for("codex:new", ["new=1,2", "other=3,4"]) == {"": (1, 2)}


@pytest.mark.parametrize(("agent", "cause"), [("codex", "npm install"), ("claude-code:", "name a model")])
def test_a_named_agent_that_cannot_start_is_refused(monkeypatch, tmp_path, agent, cause):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BadInput, match=cause):
        choose(agent)
