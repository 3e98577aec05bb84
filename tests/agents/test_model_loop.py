"""The built-in agent in a real box, through the providers' own clients, against a loopback stand-in."""

import json
import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.cli import until
from support.protocols import TOKENS_CACHED, TOKENS_IN, TOKENS_OUT
from support.providers import Say, call, error

from deskwork.agents.model import prompts
from deskwork.agents.model.context import MOST_PICTURES
from deskwork.agents.model.journal import Deed, Journal, Step
from deskwork.agents.model.loop import CHECK_IN_STEPS
from deskwork.agents.model.view import Effect
from deskwork.box.guest import Size
from deskwork.errors import HarnessError
from deskwork.llm.chat import TRIES
from deskwork.tools.scale import Scale

FINISH = call("finish", answer="done")
BOTH = ["openai:big", "anthropic:big"]
QUICK = {"routes": ("shell",)}


def shell(command):
    return call("shell", command=command)


@pytest.mark.parametrize(
    ("model", "path"),
    [
        ("openai:gpt-4o", "/chat/completions"),
        ("openai-responses:gpt-5", "/responses"),
        ("anthropic:claude-sonnet-4-5", "/messages"),
        ("google:gemini-2.5-flash", ":streamGenerateContent"),
        ("xai:grok-4", "/chat/completions"),
    ],
)
@pytest.mark.filterwarnings("ignore:Model .* is deprecated")
def test_each_provider_gets_pictures_results_and_errors_and_is_priced(work, provider, model, path):
    provider.typed, busy = True, error(503, retry_after=0)
    done = work(
        shell("echo sum-$((600 + 66))"),
        busy,
        call("zoom", x=0, y=0, width=100, height=100) + call("fly"),
        FINISH,
        model=model,
        coordinates="pixels",
    )
    first, second, again, last = provider.asked
    assert (done.session.status, done.session.answer, done.session.steps) == ("finished", "done", 2)
    assert path in first.path
    assert [picture.size for picture in first.pictures] == [(1024, 640)]
    assert "sum-666" in second.news
    assert ("cache_control" in json.dumps(second.body)) == model.startswith("anthropic")
    assert again.body == second.body
    assert "there is no tool 'fly'" in last.news
    assert last.pictures[-1].size == (640, 640)
    for each in done.session.calls:
        assert (each.input_tokens, each.cache_read_tokens, each.output_tokens) == (TOKENS_IN, TOKENS_CACHED, TOKENS_OUT)
        assert 0 < each.cost_usd < 0.01
    assert [(each.step, each.wait_seconds > 0) for each in done.session.calls] == [(1, False), (2, True), (3, False)]


@pytest.mark.parametrize(("observe", "tree", "picture"), [("tree", 1, 0), ("screenshot", 0, 1), ("both", 1, 1)])
def test_the_model_sees_and_can_ask_for_only_what_observe_allows(work, provider, observe, tree, picture):
    done = work(call("read_screen"), call("screenshot"), FINISH, observe=observe)
    first, last = provider.asked[0], provider.asked[-1]
    assert ("The tree now" in first.text, len(first.pictures)) == (tree, picture)
    assert ("read_page" in first.tools, "fill" in first.tools, "zoom" in first.tools) == (tree, tree, picture)
    assert [action.ok for action in done.chosen()] == [tree, picture, True]
    assert len(last.pictures) == 2 * picture
    assert done.session.routes_taken == ["screen"] * (tree + picture)


@pytest.mark.parametrize("model", BOTH)
@pytest.mark.parametrize("failing", [shell("false"), call("click", id="d9999"), call("note")])
def test_actions_of_one_step_stop_at_the_first_error(work, provider, box_hands, model, failing):
    box_hands.sh("rm -f one two")
    done = work(shell("touch one") + failing + shell("touch two") + FINISH, FINISH, model=model, observe="tree")
    assert box_hands.sh("ls -d one two 2>/dev/null; true") == "one"
    assert provider.asked[1].news.count(prompts.NOT_RUN) == 2
    assert [action.step for action in done.chosen()] == [1, 1, None]


@pytest.mark.parametrize("width", [500, 1280])
def test_coordinates_are_those_of_the_scaled_picture(work, provider, box_hands, width):
    def press(asked):
        places = (asked.element("toggle button", name)[1:] for name in "75")
        return sum((call("click", x=int(x), y=int(y)) for x, y in places), Say())

    done = work(call("launch", app="calculator"), press, call("click", x=width, y=0), FINISH, screenshot_width=width)
    shown = box_hands.session.box.call("guest.widgets.shown_text", program="galculator")
    box_hands.sh("pkill galculator; pidwait galculator; true")
    last = provider.asked[-1]
    assert shown.strip() == "75"
    assert {picture.size for picture in last.pictures} == {(width, round(width * 5 / 8))}
    assert f"off the screen, which is {width} by" in last.news
    assert f"{width} by" in last.tools["screenshot"]["description"]
    assert last.tools["click"]["parameters"]["properties"]["x"]["maximum"] == width - 1
    pictures = [action.screenshot for action in done.actions if action.screenshot]
    assert len(set(pictures)) == len(pictures) == 7


SCREENS = st.builds(Size, st.integers(1024, 2560), st.integers(768, 1440))


@given(SCREENS, st.integers(160, 2560), st.integers(0, 1), st.floats(0, 1, exclude_max=True))
def test_a_point_of_the_picture_is_on_the_screen_and_comes_back(screen, width, axis, share):
    scale = Scale.of_picture(screen, width)
    value, whole = int(share * scale.size[axis]), screen[axis]
    on_screen = scale.to_screen(value, axis)
    assert 0 <= on_screen < whole
    assert abs((on_screen + 0.5) / whole - (value + 0.5) / scale.size[axis]) <= 0.501 / whole
    assert scale.to_frame(on_screen, axis) == value


def test_a_look_follows_the_browser_and_never_starts_it(work, provider, box_hands):
    page = call("navigate", url="data:text/html,<button>Order</button>")
    done = work(page, shell("pkill chromium; pidwait chromium; true"), FINISH, observe="tree")
    assert 'button "Order"' in provider.asked[1].news
    assert [each.tool for each in done.actions if each.by == "observer"] == ["read_screen", "read_page", "read_screen"]
    until(lambda: box_hands.sh("pgrep --exact chromium || echo none") == "none")  # A new browser would stay.


MALFORMED = [
    (Say([("shell", '{"command": "date"')]), "one JSON object"),
    (Say([("shell", "[1]")]), "one JSON object"),
    (Say([("shell", '{"command": "\\ud800"}')]), "one JSON object"),
    (Say([("shell", '{"command": "date", "timeout": NaN}')]), "one JSON object"),
    (Say([("finish", "yes")]), "one JSON object"),
    (call("functions.shell <|x|>", command="date"), "there is no tool"),
    (call("shell", cmd="date"), "shell takes command"),
    (call("click", x=[1, 2], y=3), "one number"),
    (call("finish", result="42"), "finish takes answer"),
    (call("delegate", plan="Do it."), "there is no tool"),
    (Say(text='<tool_call>{"name": "shell"'), prompts.NO_CALL),
    (Say(shell("touch cut").calls, cut_short=True), prompts.FLAWS["cut short"]),
    (error(500, 'Failed to parse input at pos 11: <tool_call>{"name": "tidy_up"}'), prompts.FLAWS["unreadable"]),
    (error(400, "Failed to call a function.", "tool_use_failed"), prompts.FLAWS["unreadable"]),
    (Say(), prompts.NO_CALL),
]


def test_malformed_calls_go_back_as_errors_and_count_as_steps(work, provider):
    done = work(*(reply for reply, _ in MALFORMED), call("shell", command="true", timeout=None), FINISH, observe="tree")
    for (_, cause), asked in zip(MALFORMED, provider.asked[1:], strict=False):
        assert cause in asked.news
    assert [action.ok for action in done.chosen()] == [False] * len(MALFORMED) + [True, True]
    assert (done.session.status, done.session.steps) == ("finished", len(MALFORMED) + 1)
    assert done.session.clock.wait_seconds == 0


@pytest.mark.parametrize("model", BOTH)
def test_words_are_the_answer_after_a_warning_and_silence_is_the_agents_error(work, provider, model):
    assert work(Say(text="Let me see."), Say(text="508 m"), model=model, **QUICK).session.answer == "508 m"
    assert "3 replies in a row" in work(Say(), model=model, **QUICK).outcome.error
    assert len(provider.asked) == 3


@pytest.mark.parametrize("reply", [shell("true") + shell("true"), call("finish", wrong=1), call("note", text="a")])
def test_the_limit_of_steps_holds_whatever_the_model_does(work, provider, reply):
    done = work(reply, steps=3, **QUICK)
    assert (done.session.status, done.session.steps, len(provider.asked)) == ("step_limit", 3, 4)
    assert work(reply, reply, reply, FINISH, steps=3, **QUICK).session.status == "finished"


def test_the_limit_of_cost_counts_both_models(work, provider):
    prices = ["big=10,0", "small=1,20"]
    done = work(
        call("delegate", plan="Count."),
        shell("echo $RANDOM$RANDOM"),
        step_model="small",
        price=prices,
        max_cost=0.015,
        **QUICK,
    )
    assert done.session.status == "cost_limit"
    assert [each.cost_usd for each in done.session.calls] == [0.01, 0.002, 0.002, 0.002]


def test_what_a_server_does_not_count_is_unknown_and_cannot_be_limited(work):
    uncounted = Say(shell("true").calls, tokens_in=0)
    (first, _) = work(uncounted, FINISH, price=["1,1"], **QUICK).session.calls
    assert (first.tokens, first.cost_usd) == (None, None)
    with pytest.raises(HarnessError, match="--max-cost cannot be kept to"):
        work(uncounted, price=["1,1"], max_cost=1, **QUICK)


def without_cache_marks(value):
    return re.sub(r', "cache_control": \{[^}]*\}', "", json.dumps(value))


@pytest.mark.parametrize("model", [BOTH[0], pytest.param(BOTH[1], marks=pytest.mark.full)])
def test_150_steps_fit_the_context_with_their_notes_and_a_stable_prefix(work, provider, model):
    def reply(asked):
        step = len(provider.asked)
        made = FINISH if step > 150 else shell(f"echo step-{step}; seq {step}000 {step}400")
        made = call("note", text=f"fact-{step}-kept") + made if step % 40 == 1 else made
        return Say(made.calls, tokens_in=len(json.dumps(asked.body)) // 3)

    done = work(reply, model=model, context_tokens=30_000, prompt="Count the sheep.", **QUICK)
    requests = provider.asked
    assert (done.session.status, done.session.steps) == ("finished", 150)
    assert max(each.input_tokens for each in done.session.calls) <= 30_000 * 1.02
    restarts = [asked for asked in requests if asked.fresh]
    assert 3 <= len(restarts) <= 12
    for step, (before, asked) in enumerate(pairwise(requests), 1):
        assert f"step-{step}\n" in asked.news
        assert all(f"fact-{noted}-kept" in asked.text for noted in range(1, step + 1, 40))
        assert "Count the sheep." in asked.text
        assert (asked.body["tools"], asked.body.get("system")) == (before.body["tools"], before.body.get("system"))
        if not asked.fresh:
            assert without_cache_marks(asked.messages[: len(before.messages)]) == without_cache_marks(before.messages)
    assert "\n1200\n" not in requests[-1].text


def test_old_pictures_are_dropped(work, provider):
    work(*[call("zoom", x=0, y=0, width=9, height=9)] * 20, FINISH, observe="screenshot", screenshot_width=160)
    counts = [len(asked.pictures) for asked in provider.asked]
    assert (max(counts), min(counts[1:])) == (MOST_PICTURES, 2)


def test_a_context_that_proves_smaller_is_kept_to(work, provider):
    def reply(asked):
        if len(asked.text) > 30_000:
            return error(400, "This model's maximum context length is 8192 tokens.", "context_length_exceeded")
        return Say((shell("seq 3000") if len(provider.asked) < 12 else FINISH).calls, tokens_in=len(asked.text) // 3)

    assert work(reply, **QUICK).session.status == "finished"
    assert sum(len(asked.text) > 30_000 for asked in provider.asked) in (1, 2)
    with pytest.raises(HarnessError, match="too long"):
        work(error(400, "This model's maximum context length is 10 tokens.", "context_length_exceeded"), **QUICK)


def test_notes_that_are_full_are_refused_and_never_dropped(work, provider):
    long = [call("note", text=letter * 2000) for letter in "ab"]
    done = work(*long, call("note", text="b" * 2000, replace=True), FINISH, context_tokens=6000, **QUICK)
    assert [action.ok for action in done.chosen()] == [True, False, True, True]
    assert "replace=true" in provider.asked[2].news


@given(st.lists(st.lists(st.integers(0, 40_000), max_size=6), min_size=1, max_size=40), st.integers(1500, 40_000))
def test_an_account_keeps_to_its_room_and_ends_with_the_last_step(lengths, room):
    journal = Journal(100)
    for step in lengths:
        journal.add(Step("main", "why " * 500, [Deed("type", {"text": "a" * n}, Effect("b" * n)) for n in step]))
    account = journal.account(0, room)
    assert len(account) <= room + 40
    assert f"Step {len(lengths)} (" in account


@pytest.mark.parametrize("model", BOTH)
def test_retries_are_bounded(work, provider, model):
    for reply, tries in ((error(529, retry_after=0), TRIES), (error(429, retry_after=3600), 1)):
        with pytest.raises(HarnessError, match=f"failed on try {tries}"):
            work(reply, model=model, **QUICK)
        assert len(provider.asked) == tries


def test_the_step_model_does_the_routine_and_the_main_model_takes_over_at_an_error(work, provider):
    done = work(
        call("delegate", plan="Make the three files.") + shell("echo never"),
        shell("echo first-file") + call("note", text="one is made"),
        shell("echo no-room; false"),
        call("delegate", plan="Make the last file."),
        FINISH,
        call("delegate", plan="Make the last file, really."),
        call("hand_back", report="All three are there."),
        FINISH,
        step_model="anthropic:small",
        **QUICK,
    )
    asked = provider.asked
    assert [each.model for each in asked] == ["big", "small", "small", "big", "small", "big", "small", "big"]
    assert [each.role for each in done.session.calls] == [
        "main",
        "step",
        "step",
        "main",
        "step",
        "main",
        "step",
        "main",
    ]
    assert ({"delegate", "finish"} & asked[1].tools.keys(), "hand_back" in asked[0].tools) == (set(), False)
    assert "Your part: Make the three files." in asked[1].news
    assert all(told in asked[3].news for told in ("first-file", "one is made", "FAILED: no-room"))
    assert "Your part: Make the last file." in asked[4].news
    assert "All three are there." in asked[7].news
    assert [action.by for action in done.actions if action.tool == "shell"] == ["step", "step"]


@pytest.mark.parametrize(
    ("routine", "steps", "told"),
    [
        (shell("true"), 3, prompts.REPEATING),
        (shell("date +%N"), CHECK_IN_STEPS, prompts.CHECK_IN),
        (Say(text="I am lost."), 1, "I am lost."),
    ],
)
def test_a_step_model_that_gets_nowhere_is_stopped(work, provider, routine, steps, told):
    script = [call("delegate", plan="Go."), lambda asked: FINISH if asked.model == "big" else routine]
    work(*script, step_model="small", **QUICK)
    assert [asked.model for asked in provider.asked] == ["big", *["small"] * steps, "big"]
    assert told in provider.asked[-1].news
