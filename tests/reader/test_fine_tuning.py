"""Real training, of a very small encoder with the default reader's tokenizer."""

import random
import shutil
from dataclasses import replace

import pytest
import torch
from builders import example, small_encoder
from hypothesis import given
from hypothesis import strategies as st
from safetensors.torch import load_file
from tokenizers import Tokenizer

from spanrank.data.example import Answer
from spanrank.data.example_store import save_examples
from spanrank.errors import SpanrankError
from spanrank.reader.fine_tuning.checkpoints import MarkWhole
from spanrank.reader.fine_tuning.job import fine_tune
from spanrank.reader.fine_tuning.recipe import Hardware, Recipe
from spanrank.reader.fine_tuning.targets import training_windows
from spanrank.reader.prepare import prepare_reader
from spanrank.reader.reader import Reader
from spanrank.reader.windows import WindowCutter, WindowSettings

WINDOWS = {"window": 40, "overlap": 12, "max_question_tokens": 8}
RECIPE = Recipe(
    epochs=2, learning_rate=5e-3, batch=8, warmup=0.06, weight_decay=0.01, precision="auto", seed=0
)
HARDWARE = Hardware(device="cpu", processes=1, threads=1, device_batch=8, checkpoint_steps=5)
FILLER = ["rain", "coal", "mail", "wind", "salt"]


def ferry(seed):
    """Where a passage names Ann, she is the answer. All passages are equally long."""
    words = random.Random(seed).choices(FILLER, k=9)
    if seed % 4:
        words[seed % 9] = "Ann"
    return example(str(seed), "Who bought it?", "So " + " ".join(words), "Ann" if seed % 4 else "")


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    return small_encoder(tmp_path_factory.mktemp("base"))


@pytest.fixture(scope="module")
def tokenizer(base):
    return Tokenizer.from_file(str(base / "tokenizer.json"))


@pytest.fixture(scope="module")
def cutter(tokenizer):
    return WindowCutter(tokenizer, WindowSettings(**WINDOWS), limit=512, cls_id=0)


def trained(base, folder, recipe=RECIPE, **hardware):
    save_examples(folder / "train.parquet", map(ferry, range(64)), {})
    settings = {"recipe": recipe, "hardware": replace(HARDWARE, **hardware), "windows": WINDOWS}
    fine_tune(base, [folder / "train.parquet"], folder / "out", cache=folder / "cache", **settings)
    return load_file(folder / "out/model.safetensors")


@given(st.integers(0, 80), st.integers(0, 80))
def test_a_window_points_at_the_whole_answer_or_at_no_answer(cutter, tokenizer, before, after):
    context = "rain " * before + "Agnes Hölt-Reed" + " coal" * after
    targets = training_windows([example("1", "Who?", context, "Agnes Hölt-Reed")], cutter)
    for target in targets:
        holds_it = "Agnes Hölt-Reed" in tokenizer.decode(target.ids.tolist())
        pointed_at = tokenizer.decode(target.ids[target.first : target.last + 1].tolist())
        assert pointed_at.strip() == ("Agnes Hölt-Reed" if holds_it else "")
    assert any(target.first for target in targets)


def test_an_answer_that_is_not_in_its_passage_is_counted_and_not_taught_as_none(cutter, caplog):
    misplaced = replace(ferry(1), answers=(Answer("Tom", None),))
    assert len(training_windows([misplaced, ferry(2)], cutter)) == 1
    assert "leaves out 1 questions" in caplog.text


@pytest.mark.parametrize("precision", ["auto", "bfloat16"])
def test_a_fine_tuned_model_answers_and_abstains_on_new_rows(base, tmp_path, precision):
    trained(base, tmp_path, replace(RECIPE, epochs=8, precision=precision), checkpoint_steps=99)
    form = {"revision": None, "backend": "torch", "precision": "float32"}
    prepare_reader(tmp_path / "reader", model=str(tmp_path / "out"), **form)
    new = [ferry(seed) for seed in range(100, 120)]
    readings = Reader(tmp_path / "reader", device="cpu", **WINDOWS).read(new)
    answers = [reading.ranked(1, abstain=True)[0].text for reading in readings]
    assert answers == ["".join(one.gold_texts) for one in new]


@pytest.mark.parametrize("spread", [{"device_batch": 3}, {"processes": 2, "device_batch": 2}])
def test_accumulation_and_several_processes_take_the_steps_of_one_large_batch(tmp_path, spread):
    base = small_encoder(tmp_path / "base", dropout=0)
    recipe = replace(RECIPE, learning_rate=1e-3)
    whole, parts = (trained(base, tmp_path, recipe, **options) for options in ({}, spread))
    assert len(list(tmp_path.glob("cache/*"))) == 2
    torch.testing.assert_close(
        parts["qa_outputs.weight"], whole["qa_outputs.weight"], atol=1e-4, rtol=0
    )


def test_a_job_stopped_while_saving_goes_on_and_gives_the_same_weights(
    base, tmp_path, monkeypatch, caplog
):
    unbroken = trained(base, tmp_path)
    shutil.rmtree(tmp_path / "cache")
    mark = MarkWhole.on_save

    def stop_at_the_third(self, args, state, control, **more):
        if state.global_step == 15:
            raise KeyboardInterrupt
        mark(self, args, state, control, **more)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(MarkWhole, "on_save", stop_at_the_third)
        trained(base, tmp_path)
    resumed = trained(base, tmp_path)
    assert "checkpoint-10." in caplog.text
    torch.testing.assert_close(resumed, unbroken, atol=0, rtol=0)
    assert not list(tmp_path.glob("cache/*/checkpoint-*"))


def test_a_batch_that_the_cards_cannot_share_is_refused():
    with pytest.raises(SpanrankError, match="multiple of 5"):
        replace(HARDWARE, processes=5).split(48)
