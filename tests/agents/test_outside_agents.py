"""Commands, Python functions, MCP clients and people at a shell, each in a real box."""

import json
import shlex
import sys
import textwrap

import pytest
from support.cli import attempt, box_exists, deskwork, in_box, marked, process_exists, refusal, run, script, until

DO = "mkdir ~/Documents/reports"


def transcript(out):
    (path,) = out.glob("attempts/**/transcript.jsonl")
    return path.parent, [json.loads(line) for line in path.read_text().splitlines()]


def python(tmp_path, source):
    (tmp_path / "bot.py").write_text(textwrap.dedent(source))
    return f"cmd:{shlex.quote(sys.executable)} bot.py"


def test_a_command_solves_a_task_and_everything_is_recorded(tmp_path):
    steps = f"shell 'command={DO}'", "screenshot", "nonsense", "click x=9 y=9", "shell command=true"
    agent = script("".join(f"deskwork act {step} >&2; " for step in steps) + "sleep 1; echo ' all done '")
    result = attempt(tmp_path, "T5", agent)
    assert (result["status"], result["success"], result["answer"]) == ("finished", True, "all done")
    assert (result["steps"], result["route_switches"], result["actions"]) == (5, 2, {"shell": 2, "screen": 2})
    seconds = result["seconds"]
    assert seconds["model"] >= 1
    assert min(seconds.values()) > 0
    assert seconds["model"] + seconds["tools"] + seconds["harness"] == pytest.approx(seconds["total"])
    folder, actions = transcript(tmp_path)
    assert [action["ok"] for action in actions] == [True, True, False, True, True]
    assert actions[3]["point"] == [9, 9]
    assert (folder / actions[3]["screenshot"]).read_bytes().startswith(b"\xff\xd8")
    assert (folder / actions[1]["screenshot"]).read_bytes().startswith(b"\x89PNG")
    assert ".png" in (folder / "agent.stderr").read_text()
    assert str(tmp_path) not in (folder / "agent.stderr").read_text()


def test_what_a_command_is_given(tmp_path):
    template = tmp_path / "template"
    template.mkdir()
    (tmp_path / "memory").write_text("first")
    (template / "memory").symlink_to(tmp_path / "memory")
    agent = python(
        tmp_path,
        """
        import json, os, pathlib, sys
        memory = pathlib.Path(sys.argv[2], "memory")
        print(json.dumps([os.listdir(), sys.argv[1], os.environ["DESKWORK_PROMPT"], memory.read_text(), sys.argv[3]]))
        memory.write_text("learned")
        open("litter", "w").close()
        """,
    )
    words = "--agent", agent + " {prompt} {state} '$HOME {other}'", "--agent-template", template, "--runs", 2
    for result in run(tmp_path / "out", "T6", *words, cwd=tmp_path)["attempts"]:
        files, prompt, variable, memory, literal = json.loads(result["answer"])
        assert (files, memory, literal) == ([], "first", "$HOME {other}")
        assert prompt == variable
        assert "`tree`" in prompt
        assert "Act only through the box" in prompt
        assert result["steps"] == 0


def test_finish_gives_the_answer_and_ends_the_attempt(tmp_path):
    agent = script(f"deskwork finish -5 and more; deskwork act shell 'command={DO}'; echo ignored")
    result = attempt(tmp_path, "T5", agent)
    assert (result["status"], result["answer"], result["steps"], result["success"]) == (
        "finished",
        "-5 and more",
        0,
        False,
    )


def test_a_crashed_agent_is_graded_and_the_run_goes_on(tmp_path):
    agent = script(f"deskwork act shell 'command={DO}'; echo boom >&2; exit 3")
    first, second = run(tmp_path, "T5", "T1", "--agent", agent)["attempts"]
    assert (first["status"], first["cause"], first["success"]) == ("agent_error", "exit status 3: boom", True)
    assert (second["status"], second["success"]) == ("agent_error", False)


@pytest.mark.parametrize("words", [[], pytest.param(["--unconfined"], marks=pytest.mark.full)])
def test_a_hung_agent_loses_its_whole_group_and_its_action(tmp_path, words):
    hang = f"trap '' TERM; sleep 600 & yes & deskwork act shell 'command={DO}; sleep 500' timeout=600"
    result = attempt(tmp_path, "T5", script(f"export MARK={tmp_path}; {hang}"), "--timeout", 8, *words)
    assert (result["status"], result["success"], result["steps"]) == ("timeout", True, 1)
    assert len(result["answer"]) <= 1 << 20
    until(lambda: not marked(tmp_path))


def test_the_step_limit(tmp_path):
    result = attempt(
        tmp_path / "over", "T5", script("while deskwork act shell command=true; do :; done"), "--max-steps", 2
    )
    assert (result["status"], result["steps"]) == ("step_limit", 2)
    within = script(f"deskwork act shell 'command={DO}'; deskwork finish")
    assert attempt(tmp_path / "within", "T5", within, "--max-steps", 1)["status"] == "finished"


@pytest.mark.parametrize("also", ["true", "deskwork act shell command=true"])
def test_work_done_straight_through_the_box_counts_and_its_steps_are_unknown(engine, tmp_path, also):
    agent = script(f"{also}; {shlex.join(engine.command)} exec $DESKWORK_BOX sh -c '{DO}'")
    result = attempt(tmp_path, "T5", agent, "--unconfined")
    assert result["success"]
    assert (result["steps"], result["route_switches"]) == (None, None)
    assert result["seconds"] | {"total": None} == dict.fromkeys(["total", "model", "tools", "harness"])


def test_a_withheld_route_is_refused_and_recorded(tmp_path):
    report = run(tmp_path, "T5", "--agent", in_box(DO), "--routes", "browser, screen")
    assert report["run"]["options"]["routes"] == ["screen", "browser"]
    assert report["metrics"]["sf"] == 0


def test_a_python_function(tmp_path):
    python(
        tmp_path,
        f"""
        def solve(prompt, desk):
            print("a log line, not the answer")
            assert not desk.act("shell").ok
            desk.act("shell", command={DO!r})
            return len([tool for tool in desk.tools() if tool["route"] == "shell"])

        async def crash(prompt, desk):
            raise RuntimeError("no luck")

        def lonely():
            pass
        """,
    )
    result = attempt(tmp_path / "a", "T5", "python:bot:solve", cwd=tmp_path)
    assert (result["success"], result["answer"], result["steps"]) == (True, "1", 2)
    result = attempt(tmp_path / "b", "T5", "python:bot:crash", cwd=tmp_path)
    assert (result["status"], result["cause"]) == ("agent_error", "exit status 1: RuntimeError: no luck")
    assert "two arguments" in refusal("run", "T5", "--agent", "python:bot:lonely", cwd=tmp_path)
    assert "no attribute 'absent'" in refusal("run", "T5", "--agent", "python:bot:absent", cwd=tmp_path)


def test_a_real_mcp_client_solves_a_task(tmp_path):
    agent = python(
        tmp_path,
        """
        import asyncio, json, re, sys
        from mcp import ClientSession, StdioServerParameters, stdio_client

        async def main():
            server = StdioServerParameters(**json.load(open(sys.argv[1]))["mcpServers"]["deskwork"])
            async with stdio_client(server) as streams, ClientSession(*streams) as session:
                await session.initialize()
                tools = {tool.name: tool for tool in (await session.list_tools()).tools}
                assert tools["navigate"].input_schema["required"] == ["url"] and "shell" not in tools
                assert {"say", "usage"} < tools.keys()
                await session.call_tool("usage", {"output_tokens": 9})
                assert (await session.call_tool("page_click", {"id": "e999"})).is_error
                await session.call_tool("navigate", {"url": "https://encyclopedia.example/wiki/taipei-101"})
                assert (await session.call_tool("screenshot")).content[0].mime_type == "image/png"
                text = (await session.call_tool("page_text", {"search": "stands"})).content[0].text
                await session.call_tool("finish", {"answer": re.search(r"stands (.*) tall", text)[1]})

        asyncio.run(main())
        """,
    )
    result = attempt(tmp_path / "out", "T7", agent + " {mcp_config}", "--routes", "screen,browser", cwd=tmp_path)
    assert (result["status"], result["cause"], result["success"], result["steps"]) == ("finished", "", True, 4)
    assert result["tokens"] == 9


def test_open_act_and_finish(engine, tmp_path):
    opened = deskwork("open", "desktop/rename-folder", "--out", tmp_path).stdout
    assert opened.startswith("In ~/Documents")
    env = dict(line.split("=") for line in opened.splitlines() if line.startswith("DESKWORK_"))
    assert "shell command=… [timeout=…]" in deskwork("act", env=env).stdout
    assert deskwork("act", "shell", f"command={DO}; echo a=b", env=env).stdout == "a=b\n"
    assert len(transcript(tmp_path)[1]) == 1, "written as it happens"
    assert "key=value" in refusal("act", "shell", "ls", env=env)
    assert "in use" in refusal("open", "T5", "--out", tmp_path, "--resume")
    (result,) = json.loads(deskwork("finish", "done", "--json", env=env).stdout)["attempts"]
    assert (result["success"], result["answer"], result["steps"]) == (True, "done", 1)
    assert not box_exists(engine, env["DESKWORK_BOX"])
    assert "already holds a run" in refusal("open", "T5", "--out", tmp_path)
    assert "attempt" in refusal("act", "screenshot", env=env)
    assert deskwork("finish", env=env).stdout.startswith("desktop/rename-folder passed")


def test_finish_gives_the_result_of_an_attempt_that_had_ended_and_nothing_that_was_expected(tmp_path):
    opened = json.loads(deskwork("open", "T7", "--out", tmp_path, "--seed", "random", "--json").stdout)
    env = {"DESKWORK_ATTEMPT": opened["attempt"]}
    deskwork("act", "finish", "answer=3 m", env=env)
    late = deskwork("finish", "another", "--json", env=env)
    assert (json.loads(late.stdout)["attempts"][0]["answer"], "does not count" in late.stderr) == ("3 m", True)
    whole = json.loads(deskwork("report", tmp_path, "--json").stdout)
    checks = [check for point in whole["attempts"][0]["checkpoints"] for check in point["checks"]]
    assert json.loads(late.stdout)["metrics"] == whole["metrics"]
    printed = json.dumps(json.loads(late.stdout), ensure_ascii=False) + deskwork("finish", env=env).stdout
    secrets = [str(whole["run"]["seed"]), *filter(None, (check[key] for check in checks for key in ("name", "reason")))]
    assert len(secrets) > 2
    assert [each for each in secrets if each in printed] == []


def test_an_open_attempt_that_is_forgotten_times_out(engine, tmp_path):
    opened = json.loads(deskwork("open", "T5", "--out", tmp_path, "--timeout", 1, "--json").stdout)
    until(lambda: not process_exists(opened["pid"]))
    assert not box_exists(engine, opened["box"])
    assert json.loads(deskwork("report", tmp_path, "--json").stdout)["attempts"][0]["status"] == "timeout"
