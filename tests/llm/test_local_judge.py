"""The local judge: the real model, its stored verdicts, and where it comes from."""

import json

import pytest
from support.cli import deskwork
from support.references import handed_in

from deskwork.errors import HarnessError
from deskwork.llm.local import model, weights
from deskwork.llm.local.judge import LocalJudge
from deskwork.suites.selection import select_one

FACT = "We object to the demolition of the market hall."
OF_TRANSFORMERS = [
    ("Add a pinch of bicarbonate of soda.", "A pinch of bicarbonate of soda ruins it.", (0.0026, 0.1053, 0.8921)),
    ("The hall opened in 1901.", "The hall is old.", (0.3479, 0.6495, 0.0025)),
    (
        f"{FACT} " * 9,
        "The council hopes that the hall comes down, and so do we — all of us, café owners too.",
        (0.0001, 0.0132, 0.9868),
    ),
]
"""What Transformers 5.27.1 gives with the same weights on PyTorch 2.13.0."""


@pytest.mark.parametrize(("premise", "hypothesis", "expected"), OF_TRANSFORMERS)
def test_the_model_gives_what_its_own_library_does(premise, hypothesis, expected):
    assert model.chances(premise, hypothesis) == pytest.approx(expected, abs=0.005)


def test_any_text_can_be_weighed():
    for text in ("", "[SEP] [CLS]", "word " * 5000, "\0🙂"):
        assert sum(model.chances(FACT, text)) == pytest.approx(1, abs=1e-4)


def test_names_are_told_from_words():
    names, ordinary = ["Nobel", "Oxford", "Quillmore"], ["Total", "Kilometres", "Takeaways"]
    assert list(filter(model.is_name, names + ordinary)) == names


def test_stored_verdicts_need_no_model(tmp_path, monkeypatch):
    def verdicts():
        judge = LocalJudge(tmp_path / "judge.json")
        return judge.contradicts(FACT, "We welcome the demolition."), judge.contradicts(FACT, "Keep the hall.")

    assert verdicts() == (True, False)
    monkeypatch.delattr(model, "chances")
    assert verdicts() == (True, False)
    assert json.loads((tmp_path / "judge.json").read_text())["format"] == 1


def test_a_folder_must_hold_the_very_model(tmp_path, monkeypatch):
    real = weights.path_of(weights.TOKENIZER)
    (tmp_path / weights.TOKENIZER).symlink_to(real)
    monkeypatch.setenv(weights.FOLDER_VARIABLE, str(tmp_path))
    assert weights.path_of(weights.TOKENIZER) == tmp_path / weights.TOKENIZER
    with pytest.raises(HarnessError, match=r"without a readable model\.safetensors"):
        weights.fetch()
    (tmp_path / weights.WEIGHTS).write_bytes(b"another model")
    with pytest.raises(HarnessError, match=r"is not the model\.safetensors of"):
        weights.fetch()


def test_a_run_without_the_model_stops_before_it_begins(tmp_path):
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "empty")}
    words = "run", "office/car-comparison/1", "--agent", "idle", "--out", tmp_path / "run"
    [said] = deskwork(*words, env=offline, status=1).stderr.splitlines()
    assert weights.FOLDER_VARIABLE in said
    assert not (tmp_path / "run").exists()


def test_a_regrade_repeats_its_verdicts_without_the_model(tmp_path):
    import pptx

    task = select_one("office/car-comparison/1").make(0)
    (tmp_path / "cars.pptx").write_bytes(handed_in(task)[0][task.deliverable.path])
    deck = pptx.Presentation(tmp_path / "cars.pptx")
    deck.slides[1].notes_slide.notes_text_frame.text = "It was dropped from the shortlist."
    deck.save(tmp_path / "cars.pptx")
    deskwork("grade", task.id, tmp_path / "cars.pptx", "--out", tmp_path / "run")
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "empty")}
    deskwork("regrade", tmp_path / "run", env=offline)
    cards = [path.read_text() for path in tmp_path.glob("run/**/scorecards/*.json")]
    assert ["shortlist.” is false" in card for card in cards] == [True, True]
