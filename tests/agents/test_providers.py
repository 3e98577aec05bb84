"""Providers as they behave: refusals, slow and broken replies, keys, quotas and contexts. All are stand-ins."""

import json
import time
from dataclasses import replace

import pytest
from support.cli import deskwork, refusal
from support.protocols import TOKENS_IN
from support.providers import Say, call, error

from deskwork.agents.model import prompts
from deskwork.agents.model.estimate import estimate
from deskwork.agents.model.settings import settle
from deskwork.box.container import Halt
from deskwork.errors import HarnessError
from deskwork.llm import models

FINISH, TOUCH = call("finish", answer="done"), call("shell", command="echo touched")
CHAT, RESPONSES, CLAUDE, GEMINI = EVERY = ["openai:big", "openai-responses:big", "anthropic:big", "google:big"]
QUICK = {"routes": ("shell",)}
HALF = Say(TOUCH.calls, "The answer is 50")


def shells(done):
    return [action for action in done.actions if action.tool == "shell"]


@pytest.mark.parametrize(
    ("model", "reply", "reason", "flaw"),
    [
        (CLAUDE, replace(HALF, ending="refusal"), "refusal", "refused"),
        (CLAUDE, replace(HALF, ending="model_context_window_exceeded"), "model_context_window_exceeded", "cut short"),
        (CLAUDE, error(400, "Output blocked by content filtering policy"), "content_filter", "refused"),
        (CHAT, replace(HALF, ending="content_filter"), "content_filter", "refused"),
        (CHAT, replace(HALF, refusal="I cannot help."), "refusal", "refused"),
        (CHAT, error(403, "Your input was flagged by moderation."), "content_filter", "refused"),
        (CHAT, error(500, "The model produced invalid content."), "unreadable", "unreadable"),
        (RESPONSES, replace(HALF, ending="content_filter"), "content_filter", "refused"),
        (RESPONSES, replace(HALF, refusal="I cannot help."), "refusal", "refused"),
        (RESPONSES, replace(HALF, cut_short=True), "max_output_tokens", "cut short"),
        (RESPONSES, error(400, "Invalid prompt.", "invalid_prompt"), "content_filter", "refused"),
        (GEMINI, replace(HALF, ending="SAFETY"), "SAFETY", "refused"),
        (GEMINI, replace(HALF, ending="RECITATION"), "RECITATION", "refused"),
        (GEMINI, replace(HALF, ending="OTHER"), "OTHER", "cut short"),
        (GEMINI, Say(refusal="PROHIBITED_CONTENT"), "PROHIBITED_CONTENT", "refused"),
        (GEMINI, Say(ending="MALFORMED_FUNCTION_CALL"), "MALFORMED_FUNCTION_CALL", "unreadable"),
        (GEMINI, replace(HALF, ending="UNEXPECTED_TOOL_CALL"), "UNEXPECTED_TOOL_CALL", "unreadable"),
    ],
)
def test_nothing_of_a_flawed_reply_is_done_or_taken_as_the_answer(work, provider, model, reply, reason, flaw):
    done = work(Say(text="Let me see."), reply, FINISH, model=model, **QUICK)
    assert (done.session.answer, done.session.steps, shells(done), provider.waits) == ("done", 2, [], [])
    assert done.session.calls[1].finish_reason == reason
    assert all(each.finish_reason for each in done.session.calls)
    assert prompts.FLAWS[flaw] in provider.asked[2].news
    assert provider.asked[2].fresh == (flaw == "refused")


def test_a_model_that_keeps_refusing_is_graded(work, provider):
    done = work(TOUCH, replace(HALF, ending="refusal"), model=CLAUDE, **QUICK)
    assert (done.outcome.error, len(shells(done))) == ("3 replies in a row were refused or filtered (refusal)", 1)
    assert "The answer is 50" not in provider.asked[-1].text


DEEP = '{"command": ' + "[" * 400 + "]" * 400 + "}"


@pytest.mark.parametrize("model", EVERY)
def test_no_reply_that_a_model_can_write_breaks_the_attempt(work, model):
    odd = [
        Say(text="\ud800\0"),
        call("\ud800", a=1),
        call("shell", command="\ud800"),
        Say([("shell", json.loads(DEEP))]),
    ]
    odd += [Say([("shell", '{"command": "da')]), Say([("shell", "[" * 5000)])] * (model != GEMINI)
    done = work(*odd, FINISH, model=model, **QUICK)
    assert (done.session.answer, done.session.steps) == ("done", len(odd))


@pytest.mark.parametrize(
    "rejection",
    [
        (400, {}, {"code": "invalid-argument", "error": "This model's maximum prompt length is 8192 but it has more."}),
        error(413, "Request exceeds the maximum size."),
        error(400, "Invalid value in the conversation."),
    ],
)
def test_a_request_that_the_models_own_words_spoil_is_made_without_them(work, provider, rejection):
    def reply(asked):
        return rejection if "poison" in asked.text else FINISH

    done = work(call("note", text="poison"), reply, model="xai:big", **QUICK)
    assert (done.session.answer, done.session.clock.wait_seconds) == ("done", 0)
    assert prompts.START_AGAIN in provider.asked[-1].text
    with pytest.raises(HarnessError, match=r"too long|refused the request"):
        work(rejection, model="xai:big", **QUICK)


def test_xais_words_for_an_overflow_lower_the_limit(work, provider):
    def reply(asked):
        if len(asked.text) > 30_000:
            return 400, {}, {"code": "invalid-argument", "error": "This model's maximum prompt length is 10000."}
        made = call("shell", command="seq 3000") if len(provider.asked) < 12 else FINISH
        return replace(made, tokens_in=len(asked.text) // 3)

    assert work(reply, model="xai:big", **QUICK).session.answer == "done"
    assert sum(len(asked.text) > 30_000 for asked in provider.asked) in (1, 2)


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("gpt-5.4-mini", "/responses"),
        ("gpt-5.6", "/responses"),
        ("openai/gpt-6-sol", "/responses"),
        ("gpt-5-codex", "/responses"),
        ("gpt-5-mini", "/chat/completions"),
        ("gpt-oss-120b", "/chat/completions"),
    ],
)
def test_a_gateway_is_sent_responses_for_the_models_that_need_it(work, provider, name, path):
    assert work(TOUCH, FINISH, model=f"openai:{name}", **QUICK).session.answer == "done"
    assert {asked.path for asked in provider.asked} == {path}


def test_a_gateways_own_name_for_such_a_model_gets_responses_once_the_server_asks(work, provider):
    advice = error(400, "Function tools with reasoning_effort are not supported. Please use /v1/responses instead.")
    done = work(advice, TOUCH, FINISH, model="openai:our-deployment", **QUICK)
    assert (done.session.answer, done.session.steps, provider.waits) == ("done", 1, [])
    assert [asked.path for asked in provider.asked] == ["/chat/completions", "/responses", "/responses"]


@pytest.mark.parametrize("model", EVERY)
def test_a_slow_reply_is_awaited_and_only_silence_is_tried_again(work, provider, monkeypatch, model):
    monkeypatch.setattr(models, "SILENCE_SECONDS", 1)
    slow = replace(HALF, pace=lambda number: time.sleep(0.3) if number < 4 else None)
    falls_silent = replace(FINISH, pace=lambda number: provider.hang(None) or False if number == 1 else None)
    done = work(slow, falls_silent, FINISH, model=model, price=["1,0"], **QUICK)
    first, last = done.session.calls
    assert (len(provider.asked), len(shells(done)), done.session.answer) == (3, 1, "done")
    assert (first.seconds > 1, first.wait_seconds, first.estimated) == (True, 0, False)
    assert (last.estimated, last.wait_seconds > 1, last.input_tokens > TOKENS_IN * 1.2) == (True, True, True)
    assert last.cost_usd == pytest.approx(last.input_tokens / 1e6)


@pytest.mark.parametrize("model", EVERY)
@pytest.mark.parametrize("ending", [False, error(529, "Overloaded", 503)[2]], ids=["cut", "error"])
def test_half_a_stream_is_never_acted_on(work, provider, model, ending):
    done = work(replace(HALF, pace=lambda number: ending if number == 3 else None), FINISH, model=model, **QUICK)
    assert (shells(done), done.session.steps, provider.waits) == ([], 0, [1])
    assert provider.asked[0].body == provider.asked[1].body


def test_a_tiny_wait_does_not_spend_the_tries(work, provider):
    busy = error(429, "Rate limit reached.", "rate_limit_exceeded", retry_after_ms=20)
    assert work(*[busy] * 5, FINISH, **QUICK).session.answer == "done"
    assert provider.waits == [1, 2, 4, 8, 16]


def test_googles_quota_for_a_minute_is_awaited_and_does_not_stop_the_run(work, provider):
    details = [
        {
            "@type": "type.googleapis.com/google.rpc.QuotaFailure",
            "violations": [{"quotaId": "GenerateRequestsPerMinutePerProjectPerModel", "quotaValue": "10"}],
        },
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "41s"},
    ]
    message = "You exceeded your current quota, please check your plan and billing details."
    busy = 429, {}, {"error": {"code": 429, "status": "RESOURCE_EXHAUSTED", "message": message, "details": details}}
    assert work(busy, FINISH, model=GEMINI, **QUICK).session.answer == "done"
    assert provider.waits == [41]


@pytest.mark.parametrize("place", [0, 2])
def test_a_call_that_the_server_cannot_read_in_mid_stream_is_no_outage(work, provider, place):
    unread = {"error": {"code": 500, "message": "Failed to parse input at pos 12", "type": "server_error"}}
    done = work(replace(HALF, pace=lambda number: unread if number == place else None), FINISH, **QUICK)
    assert (shells(done), done.session.steps, provider.waits) == ([], 1, [])
    assert prompts.FLAWS["unreadable"] in provider.asked[1].news


GOOGLES_KEY = {"code": 400, "status": "INVALID_ARGUMENT", "message": "API key not valid."}
GOOGLES_KEY["details"] = [{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": "API_KEY_INVALID"}]
NO_QUOTA = {"type": "insufficient_quota", "code": "insufficient_quota", "message": "You exceeded your current quota."}
NO_QUOTA_EVENT = {"type": "error", "sequence_number": 1, "error": NO_QUOTA}


@pytest.mark.parametrize(
    ("model", "reply", "cause"),
    [
        (CHAT, error(429, "You exceeded your current quota.", "insufficient_quota"), "no credit"),
        (CHAT, error(402, "Insufficient credits."), "no credit"),
        (RESPONSES, error(401, "Incorrect API key provided: made-up-key"), r"is refused.*\$\w+_KEY"),
        (
            CLAUDE,
            error(400, "Your credit balance is too low to access the API.", type="invalid_request_error"),
            "no credit",
        ),
        (CLAUDE, error(404, "model: big"), "not found"),
        (GEMINI, (400, {}, {"error": GOOGLES_KEY}), "is refused"),
        (RESPONSES, replace(HALF, pace=lambda number: NO_QUOTA_EVENT if number == 1 else None), "no credit"),
        ("xai:big", (400, {}, {"code": "invalid-argument", "error": "Incorrect API key provided."}), "is refused"),
        ("openai-chat:big", error(400, "To use function tools, use /v1/responses."), "openai-responses:big"),
    ],
)
def test_what_would_fail_every_attempt_stops_the_run_at_once(work, provider, model, reply, cause):
    with pytest.raises(Halt, match=cause):
        work(TOUCH, reply, model=model, **QUICK)
    assert len(provider.asked) == 2


@pytest.mark.full
def test_a_run_with_no_credit_stops_and_is_resumed_and_its_cost_is_estimated(provider, tmp_path):
    provider.script = [FINISH, error(429, "You exceeded your current quota.", "insufficient_quota")]
    words = ["run", "T1", "--runs", 3, "--agent", "model:openai:gpt-4o", "--routes", "shell", "--out", tmp_path]
    first, *_, last = deskwork(*words, status=1).stderr.splitlines()
    assert "estimated cost of 3 attempts with openai:gpt-4o: about $" in first
    assert ("no credit" in last, last.endswith("--resume"), len(provider.asked)) == (True, True, 2)
    provider.script = [FINISH]
    resumed = deskwork(*words, "--resume", "--json")
    assert "estimated cost of 2 attempts" in resumed.stderr
    assert [each["status"] for each in json.loads(resumed.stdout)["attempts"]] == ["finished"] * 3


def test_the_estimate_follows_the_price_and_the_limits():
    def said(model="openai:homemade", **switches):
        return estimate(model, settle(model, None, **switches), [3] * 10)

    # Requests of 7, 10, 13 and 16 thousand tokens.
    assert "about $0.17 if each takes a quarter of its steps, and about $0.46 if" in said(price=["1,0"])
    assert "about $0.20 if each takes all" in said(price=["1,0"], max_cost=0.02)
    assert [said(), said(price=["0,0"]), said("openai:gpt-4o", step_model="homemade")] == [None] * 3


def test_claude_gets_no_text_after_a_result(work, provider):
    provider.typed = True
    work(TOUCH, call("zoom", x=0, y=0, width=9, height=9), TOUCH + call("click", id="d9999"), FINISH, model=CLAUDE)
    turns = [[block["type"] for block in asked.messages[-1]["content"]] for asked in provider.asked[1:]]
    assert [[kind for kind in turn if kind != "image"] for turn in turns] == [["tool_result"] * n for n in (1, 1, 2)]
    assert prompts.UNCHANGED in provider.asked[1].news or "The screen now" in provider.asked[1].news
    assert provider.asked[2].pictures[-1].size == (88, 88)


@pytest.mark.full
def test_ollamas_context_is_kept_to(work, provider):
    def reply(asked):
        made = call("shell", command="seq 1000") if len(provider.asked) < 20 else FINISH
        return replace(made, tokens_in=len(json.dumps(asked.body)) // 3)

    provider.contexts = {"big": 12_000, "small": 4096}
    done = work(reply, model="ollama:big", **QUICK)
    assert 6000 < max(each.input_tokens for each in done.session.calls) < 10_000
    assert "context of 4096 tokens" in refusal("run", "T1", "--agent", "model:ollama:small")


@pytest.mark.parametrize("counted", [700, 4096])
def test_a_reply_to_a_request_that_ollama_cut_is_not_used(work, provider, counted):
    done = work(call("note", text="a"), replace(TOUCH, tokens_in=counted), FINISH, model="ollama:unlisted", **QUICK)
    assert (shells(done), provider.asked[2].fresh, done.session.answer) == ([], True, "done")


@pytest.mark.full
def test_a_model_that_is_still_writing_when_the_time_runs_out_is_graded(provider, tmp_path):
    provider.script = [replace(HALF, pace=lambda number: provider.hang(None) or False if number == 3 else None)]
    words = ["--agent", f"model:{CLAUDE}", "--routes", "shell", "--timeout", 10, "--price", "1,1", "--json"]
    (done,) = json.loads(deskwork("run", "T1", *words, "--out", tmp_path).stdout)["attempts"]
    assert (done["status"], done["success"], done["cost_usd"] > 0) == ("timeout", False, True)
