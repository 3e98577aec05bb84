import json
import subprocess
import sys
import threading
import time

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from support import note_task
from support.cli import deskwork, until

from deskwork.errors import BadInput, HarnessError
from deskwork.gym import DeskEnv
from deskwork.gym.choosing import Chooser
from deskwork.suites.selection import select
from deskwork.tools.session import Session
from deskwork.tools.transcript import Transcript

FINISH = {"tool": "finish"}


def shell(command):
    return {"tool": "shell", "arguments": {"command": command}}


@pytest.mark.full
@pytest.mark.filterwarnings("error::UserWarning")
def test_gymnasiums_own_checker_passes():
    with gymnasium.make("deskwork/Desk-v0", task="desktop/timezone", screenshot_width=320, prepare_ahead=False) as env:
        check_env(env.unwrapped)


def test_an_episode_is_an_attempt_with_its_score_as_the_reward(tmp_path):
    with DeskEnv("desktop/timezone", max_steps=3, out=tmp_path) as env:
        seen, info = env.reset(seed=0)
        assert ("Tokyo" in seen["prompt"], seen["screenshot"].shape) == (True, (800, 1280, 3))
        assert seen["screenshot"].any()
        assert {"shell", "click", "finish"} <= {tool["name"] for tool in info["tools"]}
        seen, *rest, info = env.step("nonsense")
        assert ("an action is" in seen["result"], rest, info["ok"]) == (True, [0, False, False], False)
        link = shell("sudo ln -sfv /usr/share/zoneinfo/Asia/Tokyo /etc/localtime; echo é")
        seen, *rest, info = env.step([link, {"tool": "click", "arguments": {"x": np.int64(9), "y": 9}}])
        assert (seen in env.observation_space, "é" in seen["result"], info["ok"]) == (True, True, True)
        assert rest == [0, False, False]
        _, *rest, info = env.step(json.dumps(FINISH))
        assert (rest, info["status"]) == ([1, True, False], "finished")
        (attempt,) = json.loads(deskwork("report", info["folder"], "--json").stdout)["attempts"]
        assert (attempt["success"], attempt["steps"]) == (True, 2)
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(FINISH)

        assert "Tokyo" not in env.reset(seed=1)[0]["prompt"]
        assert [env.step(link)[1:4] for _ in range(4)] == [(0, False, False)] * 3 + [(0, False, True)]


def test_a_task_at_each_reset_a_reward_at_each_step_and_the_next_box_ready(tmp_path):
    made, undone = shell("mkdir ~/Documents/reports"), shell("rmdir ~/Documents/reports")
    with DeskEnv("desktop", reward="sf_change", render_mode="rgb_array", observe="tree", out=tmp_path) as env:
        _, info = env.reset(seed=0, options={"task": "T5", "next": {"task": "T1", "seed": 7}})
        assert (info["task"], env.render().shape, env.render().any()) == ("desktop/rename-folder", (800, 1280, 3), True)
        assert [env.step(each)[1] for each in (shell("true"), made, undone, made, FINISH)] == [0, 1, -1, 1, 0]
        ready = until(lambda: (tmp_path / "2/run.json").exists() and (tmp_path / "2/run.json").read_text())
        assert env.reset(seed=7, options={"task": "desktop/timezone"})[1]["task"] == "desktop/timezone"
        assert (tmp_path / "2/run.json").read_text() == ready
        for wrong in ({"task": "office/letter/1"}, {"task": "desktop"}, {"colour": 1}, {"next": "T1"}):
            with pytest.raises(BadInput):
                env.reset(options=wrong)
        assert env.step(FINISH)[4]["status"] == "finished"
    assert sorted(each.name for each in tmp_path.iterdir()) == ["1", "2"]


def test_the_wait_for_a_reset_is_off_the_agents_clock(tmp_path):
    session, arrival = Session(None, (), 5, Transcript(tmp_path), lambda action: None), threading.Event()
    holding = threading.Thread(target=session.clock.hold, args=(arrival,))
    holding.start()
    until(lambda: session.clock.seconds_used == session.clock.seconds_used)
    stood_at, since = session.clock.seconds_used, time.monotonic()
    until(lambda: time.monotonic() - since > 0.2)
    assert session.clock.seconds_used == stood_at
    arrival.set()
    holding.join()
    assert session.clock.held_seconds > 0.2
    assert stood_at <= session.clock.seconds_used <= stood_at + time.monotonic() - since - 0.2


@pytest.mark.parametrize(
    "resets",
    [
        [(5, None), (None, None), (None, None)],
        [(0, None), (1, None), (2, None)],
        [(3, "T1"), (3, "T2"), (3, "T3")],
        [(None, "T4"), (None, "T4"), (None, "T4")],
    ],
)
def test_the_next_reset_of_a_usual_loop_is_foreseen(resets):
    chooser, generator, foreseen = Chooser(select(["desktop"])), np.random.default_rng(1), []
    for seed, task in resets:
        generator = generator if seed is None else gymnasium.utils.seeding.np_random(seed)[0]
        wish, told = chooser.read(seed, {"task": task})
        chosen = chooser.choose(wish, generator)
        foreseen.append(chooser.foresee(wish, told, generator))
    assert chosen == foreseen[-2]


def test_environments_in_processes_of_their_own_share_any_text():
    program = """if True:
        import gymnasium
        envs = gymnasium.make_vec(
            "deskwork.gym:deskwork/Desk-v0", 2, "async", task="T1", screenshot_width=160, prepare_ahead=False
        )
        first, _ = envs.reset(seed=0)
        seen, *_ = envs.step([{"tool": "shell", "arguments": {"command": f"printf {each}"}} for each in ("é", "終")])
        assert (first["result"], seen["result"], "Tokyo" in seen["prompt"][0]) == (("", ""), ("é", "終"), True)
        _, rewards, ended, _, info = envs.step([{"tool": "finish"}] * 2)
        assert (list(rewards), list(ended), list(info["status"])) == ([0, 0], [True, True], ["finished"] * 2)
        envs.close()
    """
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr


@pytest.mark.full
def test_unsaved_work_in_an_office_file_counts_at_its_own_step(tmp_path):
    """The note is right until something is typed into it."""
    look, spoil = {"tool": "screenshot"}, {"tool": "type", "arguments": {"text": "Not "}}
    with DeskEnv(note_task.__file__, reward="sf_change", prepare_ahead=False) as env:
        env.reset(seed=0)
        env.step(look)
        assert [env.step(each)[1] for each in (look, spoil, FINISH)] == [0, -1, 0]


def test_an_attempt_with_no_score_is_an_error_and_no_reward(tmp_path):
    (tmp_path / "broken.py").write_text(
        "from dataclasses import replace\n"
        "from deskwork.suites.desktop import timezone as real\n"
        "from deskwork.tasks.family import family\n"
        "@family('mine/broken')\n"
        "def broken(world):\n"
        "    return replace(real.timezone.make(1, 0), setup='echo no disk; false')\n"
    )
    with DeskEnv(str(tmp_path / "broken.py")) as env, pytest.raises(HarnessError, match=r"no score.*no disk"):
        env.reset()


@pytest.mark.full
def test_a_program_that_never_closes_it_can_exit():
    program = "from deskwork.gym import DeskEnv; env = DeskEnv('T1', observe='tree'); print(sorted(env.reset()[0]))"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stdout) == (0, "['prompt', 'result', 'tree']\n")


@pytest.mark.parametrize(
    "wrong", [{"task": []}, {"render_mode": "human"}, {"observe": "sound"}, {"reward": "joy"}, {"max_steps": 0}]
)
def test_bad_input_is_refused(wrong):
    with pytest.raises(BadInput):
        DeskEnv(**{"task": "T1"} | wrong)
