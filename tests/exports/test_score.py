"""`deskwork score`, on result files made here. Every expected figure is worked out by hand."""

import json

import pytest
from support.cli import deskwork, refusal


def checkpoint(result, total, *steps):
    listed = [{"step_id": 1, "name": "Größe – “prüfen”", "success": each, "category": None} for each in steps]
    return {"total": total, "result": result, "name": None, "step_summary": {"steps": listed}}


# Points need not follow from the steps: the second checkpoint has every step and not every point.
MIXED = {"checkpoints": [checkpoint(2, 2, True), checkpoint(3, 10, True, True), checkpoint(5, 20, False, False)]}
MIXED_METRICS = {"sr": 0, "asc": 1 / 3, "acf": (1 + 0.3 + 0.25) / 3, "sf": 3 / 5}
FULL = {"checkpoints": [checkpoint(7, 7, True, True)]}
NOTHING = {"checkpoints": [checkpoint(0, 4, False)]}


def write(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(value if isinstance(value, str) else json.dumps(value))
    return path


def score(*paths, **options):
    return json.loads(deskwork("score", *paths, "--json", **options).stdout)


def test_a_file_keeps_its_own_points(tmp_path):
    assert score(write(tmp_path / "a.json", MIXED))["metrics"] == pytest.approx(MIXED_METRICS, abs=1e-12)


def test_an_error_is_a_failed_step_and_a_vacuous_pass_is_a_pass(tmp_path):
    point = checkpoint(1, 3, False, False, True)
    kinds = ("execution_error", "dependency_not_evaluated", "vacuous_pass")
    for step, category in zip(point["step_summary"]["steps"], kinds, strict=True):
        step["category"] = category
    assert score(write(tmp_path / "a.json", {"checkpoints": [point]}))["metrics"]["sf"] == pytest.approx(1 / 3)


def test_a_tree_is_a_mean_over_tasks_with_repeats_averaged_first(tmp_path):
    write(tmp_path / "one/results/docs_1_memo/instance_1.json", FULL)
    write(tmp_path / "two/results/docs_1_memo/instance_1.json", NOTHING)
    write(tmp_path / "one/results/slides_2_talk/instance_1.json", FULL)
    for other in (
        "one/histories/docs_1_memo/instance_1.json",
        "about.json",
        "one/results/docs_1_memo/._instance_1.json",
    ):
        write(tmp_path / other, [])
    found = score(tmp_path, tmp_path / "one/results/../results/docs_1_memo/instance_1.json")
    assert (found["metrics"]["sr"], found["tasks"], len(found["files"])) == (0.75, 2, 3)
    assert {kind: each["sr"] for kind, each in found["by_artifact"].items()} == {"document": 0.5, "deck": 1}
    assert "2 tasks in 3 files, repeats averaged" in deskwork("score", tmp_path).stdout


def test_a_linked_family_counts_and_a_loop_ends(tmp_path):
    write(tmp_path / "results/docs_1_memo/instance_1.json", FULL)
    write(tmp_path / "elsewhere/instance_1.json", NOTHING)
    (tmp_path / "results/sheets_2_sums").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "results/again").symlink_to(tmp_path / "results")
    assert score(".", cwd=tmp_path / "results")["metrics"]["sr"] == 0.5


def test_encodings_and_line_ends_change_nothing(tmp_path):
    text = json.dumps(MIXED, indent=1, ensure_ascii=False)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"):
        for name, end in {"unix": "\n", "windows": "\r\n", "mac": "\r"}.items():
            (tmp_path / f"{encoding}-{name}.json").write_bytes(text.replace("\n", end).encode(encoding))
    assert [file["metrics"] for file in score(tmp_path)["files"]] == [pytest.approx(MIXED_METRICS)] * 15
    (tmp_path / "old.json").write_bytes('{"name": "Café"}'.encode("cp1252"))
    assert "old.json is not Unicode text: save it as UTF-8" in refusal("score", tmp_path / "old.json")


def test_counts_that_differ_from_the_steps_are_pointed_out(tmp_path):
    point = checkpoint(1, 2, True, False)
    point["step_summary"] |= {"total_steps": 2.0, "successful_steps": 2}
    done = deskwork("score", write(tmp_path / "a.json", {"checkpoints": [point]}), "--json")
    assert json.loads(done.stdout)["metrics"]["sf"] == 0.5
    assert "checkpoint 1 has counts that differ" in done.stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "it is empty"),
        (json.dumps(FULL)[:-9], "not JSON"),
        ("[" * 100_000, "not JSON"),
        (["https://a.example/"], "not a JSON object"),
        ({}, "checkpoints is missing"),
        ({"checkpoints": []}, "at least 1 item"),
        ({"checkpoints": [3]}, "checkpoints[0] is 3: should be an object"),
        ({"checkpoints": [checkpoint(3, 2, True)]}, "earns 3 points of only 2"),
        ({"checkpoints": [checkpoint(0, 0, True)]}, "total is 0: should be greater than 0"),
        ({"checkpoints": [checkpoint(-1, 2, True)]}, "result is -1"),
        ({"checkpoints": [checkpoint(float("nan"), 2, True)]}, "result is NaN"),
        ({"checkpoints": [checkpoint(True, 1, True)]}, "result is true"),
        ({"checkpoints": [checkpoint(1, 1, "false")]}, 'steps[0].success is "false"'),
        ({"checkpoints": [checkpoint(1, 1)]}, "no steps"),
        (json.dumps(FULL).replace('"result": 7', '"result": 0, "result": 7'), "gives 'result' two values"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_one_malformed_file_is_named_with_its_cause(tmp_path, content, cause):
    write(tmp_path / "results/docs_1_memo/instance_1.json", FULL)
    bad = write(tmp_path / "results/docs_1_memo/instance_2.json", content)
    line = refusal("score", tmp_path, "--json")
    assert str(bad) in line
    assert cause in line


def test_nothing_to_score_is_refused(tmp_path):
    assert "holds no result files" in refusal("score", tmp_path)
    assert "gone.json cannot be read" in refusal("score", tmp_path / "gone.json")
