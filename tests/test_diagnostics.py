from support.cli import deskwork


def test_v_says_what_is_done_and_keeps_keys_out(tmp_path):
    key = "sk-" + "a1B2" * 8
    done = deskwork("run", "T7", "--agent", "reference", "--out", tmp_path / key, "-v", env={"OPENAI_API_KEY": key})
    assert all(words in done.stderr for words in ("starting deskwork-", "step 1, ", "grading desktop/"))
    assert not any(key in line for line in done.stderr.splitlines() if " deskwork." in line)


def test_v_shows_where_a_command_failed():
    assert "Traceback" in deskwork("-v", "report", "/nowhere", status=2).stderr
    assert "Traceback" not in deskwork("report", "/nowhere", status=2).stderr
