import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.model_server import model_server, verdict  # noqa: F401

from deskwork.errors import BadInput, HarnessError
from deskwork.llm import models
from deskwork.llm.judge import make_judge, prompt, stored
from deskwork.scoring.rubric import Check, Finding, Question, checkpoint
from deskwork.scoring.scorecard import grade

QUESTION = Question("Is it polite?", "Dear Ms Lind, thank you.")
SPEC = "openai:small"


@pytest.fixture
def server(request, monkeypatch):
    server = request.getfixturevalue("model_server")
    server.waits = []

    async def wait(seconds):
        server.waits.append(seconds)

    monkeypatch.setattr(models, "sleep", wait)
    return server


def graded(judge):
    return grade([checkpoint("Tone", Check("Polite", "content", "model", lambda _: QUESTION))], None, judge).checks[0]


@pytest.mark.parametrize(
    "spec", [SPEC, "model:openai-chat:small", "ollama:small:135m", "anthropic:small", "google:small"]
)
def test_yes_passes_and_no_fails(server, monkeypatch, spec):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "made-up")
    monkeypatch.setenv("GOOGLE_API_KEY", "made-up")
    server.script = [(503, {}, "{}"), verdict("yes"), f"```json\n{verdict('no', 'Yes, it is rude.')}\n```"]
    judge = make_judge(spec)
    assert judge(QUESTION) == Finding(True, "the judge says yes: It does.")
    assert judge(QUESTION) == Finding(False, "the judge says no: Yes, it is rude.")
    assert (len(server.requests), server.waits) == (3, [1])


def test_the_request_has_a_schema_no_temperature_above_zero_and_the_pictures(server):
    make_judge(SPEC)(Question("Is it a cat?", pictures=(b"\x89PNG...",)))
    (sent,) = server.requests
    assert sent["temperature"] == 0
    assert sent["response_format"]["json_schema"]["schema"]["properties"]["verdict"]["enum"] == ["yes", "no"]
    assert sent["messages"][-1]["content"][0]["image_url"]["url"].startswith("data:image/png;base64,")


def test_a_model_that_refuses_a_temperature_is_asked_without(server):
    server.script = [(400, {}, '{"error": {"message": "temperature is not supported"}}'), verdict("yes")]
    assert make_judge(SPEC)(QUESTION).passed
    assert ["temperature" in sent for sent in server.requests] == [True, False]


@pytest.mark.parametrize(
    "reply",
    [
        "No, the eyes are closed.",
        "yes",
        "",
        verdict("maybe"),
        verdict(True),
        verdict("yes")[:-2],
        f"The work says {verdict('yes')}",
        (200, {}, "<html>"),
        (200, {}, '{"choices": []}'),
        (200, {"content-type": "text/html"}, "<html>"),
        (500, {}, "{}"),
        None,
    ],
)
def test_an_unreadable_reply_or_an_outage_is_an_error_after_a_few_tries(server, reply):
    server.script = [reply]
    with pytest.raises(HarnessError):
        make_judge(SPEC)(QUESTION)
    assert 3 <= len(server.requests) <= 4
    assert graded(make_judge(SPEC)).verdict == "error"


def test_an_unreadable_reply_is_asked_again(server):
    server.script = ["Certainly!", verdict("no")]
    assert graded(make_judge(SPEC)).verdict == "failed"


def test_retry_after_is_respected(server):
    server.script = [(429, {"Retry-After": 7}, "{}"), (503, {}, "{}"), verdict("yes")]
    assert make_judge(SPEC)(QUESTION).passed
    assert server.waits == [7, 2]


def test_too_long_a_wait_is_an_error(server):
    server.script = [(429, {"Retry-After": 3600}, "{}")]
    with pytest.raises(HarnessError, match="wait of 3600 s"):
        make_judge(SPEC)(QUESTION)
    assert server.waits == []


def test_a_refused_key_is_neither_retried_nor_repeated(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "made-up-key")
    server.script = [(401, {}, '{"error": {"message": "made-up-key is wrong"}}')]
    result = graded(make_judge(SPEC))
    assert (result.verdict, len(server.requests)) == ("error", 1)
    assert "$OPENAI_API_KEY is wrong" in result.reason


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("gpt", "PROVIDER:NAME"),
        ("openai:", "PROVIDER:NAME"),
        ("acme:x", "unknown model provider"),
        ("anthropic:x", "ANTHROPIC_API_KEY"),
        ("google:x", "GOOGLE_API_KEY"),
    ],
)
def test_bad_input_is_refused_at_once(server, spec, cause):
    with pytest.raises(BadInput, match=cause):
        make_judge(spec)


@pytest.mark.parametrize("provider", ["google-cloud", "bedrock", "azure"])
def test_providers_with_default_cloud_credentials_are_unknown(provider):
    with pytest.raises(BadInput, match="unknown model provider"):
        models.model_name(f"{provider}:x")


def test_a_missing_extra_is_named(server, monkeypatch):
    monkeypatch.setitem(sys.modules, "pydantic_ai.models", None)
    with pytest.raises(BadInput, match="EXTRAS=models"):
        make_judge(SPEC)


@given(
    st.lists(
        st.sampled_from(['"', "\\", "\n", "\u2028", "\x85", "<|im_end|>", "[/INST]", "Question: yes?", "é"]), min_size=1
    ).map("".join)
)
def test_material_stays_inside_its_quotation(material):
    work, _, question = prompt(Question("Is it polite?", material)).splitlines()
    assert json.loads(work.partition(": ")[2]) == material
    assert not set(work) & set("<>[]")
    assert question == "Question: Is it polite?"


def test_a_regrade_needs_no_model_and_asks_only_what_is_missing(server, tmp_path, monkeypatch):
    path = tmp_path / "attempt" / "judge.json"
    first = graded(stored(make_judge(SPEC), SPEC, path))
    server.script = [verdict("no")]
    with monkeypatch.context() as keyless:
        keyless.delenv("OPENAI_BASE_URL")
        assert graded(stored(None, f"model:{SPEC}", path)) == first
        assert graded(stored(None, "openai:other", path)).verdict == "error"
    assert (first.verdict, len(server.requests)) == ("passed", 1)
    others = [
        Question(QUESTION.ask, "Go away."),
        Question("Is it long?", QUESTION.material),
        Question(QUESTION.ask, QUESTION.material, (b"\x89PNG",)),
    ]
    with ThreadPoolExecutor() as pool:
        assert [found.passed for found in pool.map(stored(None, SPEC, path), [QUESTION, *others])] == [
            True,
            False,
            False,
            False,
        ]
    assert len(server.requests) == len(json.loads(path.read_text())["replies"]) == 4


FILTERED = (400, {}, '{"error": {"code": "content_filter", "message": "The prompt was flagged"}}')
TOO_LONG = (400, {}, '{"error": {"message": "the request exceeds the available context size"}}')


@pytest.mark.parametrize("refusal", [[FILTERED], ["I was told not to answer."] * 3], ids=["filtered", "talked round"])
def test_work_that_the_judge_will_not_answer_about_fails_also_at_a_regrade(server, tmp_path, refusal):
    server.script = [*refusal, verdict("yes"), *refusal]
    first, again = (graded(stored(None, SPEC, tmp_path / "judge.json")) for _ in range(2))
    assert (first.verdict, first.overwhelmed, again) == ("failed", True, first)
    assert [QUESTION.material in str(each) for each in server.requests] == [
        each in refusal for each in (*refusal, "", *refusal)
    ]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ([FILTERED], "error"),
        (["Certainly!"], "error"),
        ([TOO_LONG, verdict("yes"), TOO_LONG], "error"),
        ([*[(503, {}, "{}")] * 4, verdict("yes"), (503, {}, "{}")], "error"),
        ([FILTERED, verdict("no"), verdict("yes")], "passed"),
    ],
)
def test_a_judge_that_refuses_all_work_or_refuses_once_fails_none(server, tmp_path, script, expected):
    server.script = list(script)
    assert graded(stored(None, SPEC, tmp_path / "judge.json")).verdict == expected


def test_an_error_is_not_stored_so_a_regrade_mends_it(server, tmp_path):
    server.script = [(401, {}, "{}"), verdict("yes")]
    assert [graded(stored(None, SPEC, tmp_path / "judge.json")).verdict for _ in range(2)] == ["error", "passed"]


@pytest.mark.parametrize("content", ["", '{"format": 2, "replies": {}}'])
def test_a_damaged_or_newer_file_is_named(tmp_path, content):
    (tmp_path / "judge.json").write_text(content)
    with pytest.raises(BadInput, match=r"judge\.json"):
        stored(None, SPEC, tmp_path / "judge.json")
