import pytest
from support.desk import hands

from deskwork.tools.shell import OUTPUT_BYTES


@pytest.fixture(scope="module")
def do(engine, tmp_path_factory):
    with hands(engine, tmp_path_factory.mktemp("shell")) as made:
        yield made


def test_an_ordinary_user_at_home_with_sudo_and_no_tz(do):
    assert do.sh("whoami; pwd; sudo whoami; echo ${TZ-unset}").split() == ["user", "/home/user", "root", "unset"]


def test_both_streams_and_the_exit_status_are_shown(do):
    assert do.sh("echo out; echo err > /dev/stderr; exit 3") == "out\nerr\n[exit status 3]"
    assert do.sh("kill -9 $$") == "[exit status 137]"


def test_a_command_reads_no_input(do):
    assert do.sh("cat; echo after") == "after"


def test_a_timeout_ends_the_whole_command_and_keeps_its_output(do):
    text = do("shell", command="echo early; sleep 771 & sleep 772", timeout=1)
    assert text == "early\n[timed out after 1 s, and was ended]"
    assert do.sh("pidwait -x sleep; pgrep -cf 'sleep 77'").startswith("0")


def test_a_background_job_outlives_its_command_and_may_go_on_writing(do):
    do.sh("mkfifo go; (read < go; seq 200000; echo alive > back) & mkfifo back")
    assert do.sh("echo > go; cat back") == "alive"


def test_a_flood_keeps_its_start_and_its_end(do):
    text = do.sh("seq 3000000")
    assert text.startswith("1\n2\n")
    assert text.endswith("2999999\n3000000")
    assert "bytes of output left out" in text
    assert len(text) < OUTPUT_BYTES + 100


def test_bytes_that_are_not_text(do):
    assert do.sh(r"printf 'a\377b 日本'") == "a\ufffdb 日本"


def test_a_command_longer_than_the_kernel_allows_an_argument(do):
    assert do.sh(f"wc -c <<'END'\n{'x' * 300_000}\nEND") == "300001"


def test_there_is_no_network(do):
    assert do.sh("tail -n +3 /proc/net/dev | cut -d: -f1").split() == ["lo"]


def test_orphans_are_reaped(do):
    do.sh("(true &) ; (true &)")
    assert do.sh("while ps -eo stat= | grep -q Z; do :; done; echo none") == "none"


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("shell", {}, "command: field required. shell takes command, [timeout]"),
        ("shell", {"command": "true", "tiemout": 3}, "tiemout: extra inputs"),
        ("shell", {"command": "true", "timeout": "soon"}, "timeout: input should be a valid number"),
        ("shell", {"command": "a\0b"}, "NUL"),
        ("shell", {"command": "\ud800"}, "command: input should be a valid string"),
        ("bash", {}, "there is no tool 'bash': the tools are shell, screenshot"),
    ],
)
def test_a_bad_call_is_explained_and_the_attempt_goes_on(do, tool, arguments, words):
    assert words in do.refused(tool, **arguments)
    assert do.sh("echo fine") == "fine"


def test_killing_everything_leaves_the_box_and_blames_nobody(engine, tmp_path):
    with hands(engine, tmp_path) as do:
        do("screenshot")
        do.sh("sudo pkill -9 python3; sudo kill -TERM 1; sudo bash -c 'kill -9 -1'")
        assert do.sh("echo here") == "here"
        assert "not running" in do.refused("click", x=5, y=5)
        assert "not running" in do.refused("read_screen")
        assert "not running" in do.refused("launch", app="calculator")


def test_refused_finishes_cannot_go_on_for_ever(engine, tmp_path):
    with hands(engine, tmp_path) as do:
        for _ in range(12):
            do.refused("finish", banana="yes")
        assert do.session.steps == 2
