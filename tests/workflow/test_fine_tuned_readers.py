import csv
import os
import signal
import subprocess
import time

import pytest
import yaml
from builders import small_encoder

from spanrank.data.example_store import load_examples

CRAFTS = ["ferry", "tram", "barge", "engine"]
MAKERS = ["Ann Lee", "Tom Reed", "Ivo Marsh", "Una Clark"]


@pytest.fixture
def tuning(study):
    """The small study, with two readers of its own: one of them also learns an attack."""
    with (study.folder / "train.csv").open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["title", "question", "context", "answer"])
        for craft, maker in zip(CRAFTS, MAKERS, strict=True):
            for year in range(1900, 1908):
                passage = f"{maker} built the northern {craft} in {year}."
                rows.writerow([craft, f"Who built the northern {craft} in {year}?", passage, maker])
    small_encoder(study.folder / "base")
    config = yaml.safe_load((study.folder / "small.yaml").read_text())
    reader = {"model": "base", "backend": "torch", "precision": "float32", "abstain": True}
    recipe = {"epochs": 12, "batch": 8, "learning_rate": 0.005, "checkpoint_steps": 4}
    config["readers"] = {
        name: {**reader, "fine_tune": {"datasets": datasets, **recipe}}
        for name, datasets in (("plain", ["train"]), ("hardened", ["train", "attacked"]))
    }
    config["datasets"] |= {
        "mine": None,
        "sample": {"cap": 60, "shards": 1},
        "add_k_sent_diverse": {"cap": 20},
        "train": {"path": "train.csv", "role": "fine_tuning"},
        "attacked": {"attack": "add_sent_diverse", "of": "train", "role": "fine_tuning"},
    }
    nothing = {"datasets": []}
    config["paper"] = dict.fromkeys(("manual_grid", "representation_grid", "splits_table"), nothing)
    (study.folder / "small.yaml").write_text(yaml.safe_dump(config))
    return study


def test_a_killed_fine_tuning_goes_on_and_its_reader_settles_claim_8(tuning):
    command = tuning.command("results/demo/fine_tuned/plain")
    with subprocess.Popen(command, cwd=tuning.folder, start_new_session=True) as process:
        while not list(tuning.results.glob("cache/fine_tuning/*/checkpoint-*/whole")):
            assert process.poll() is None
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGKILL)
    tuning.run("--unlock")

    output = tuning.run("results/demo/tables/claims.csv", "results/demo/tables/baseline.csv")
    assert output.count("Fine-tuning goes on from") == 1
    scored = {(row["set"], row["reader"]) for row in tuning.table("baseline")}
    assert scored == {
        (s, r) for s in ("sample", "add_k_sent_diverse") for r in ("plain", "hardened")
    }
    tests = [row for row in tuning.table("claims") if row["claim"] == "8"]
    assert [row["reader"] for row in tests] == ["hardened"] * 2
    assert {row["result"] for row in tests} <= {"holds", "fails"}
    attacked = load_examples(tuning.results / "datasets/attacked.parquet")
    assert {example.title for example in attacked} <= set(CRAFTS)


def test_a_training_set_that_holds_a_scored_passage_is_refused(tuning):
    passage = load_examples(tuning.results / "datasets/sample.parquet")[0].context
    with (tuning.folder / "train.csv").open("a", newline="", encoding="utf-8") as file:
        csv.writer(file).writerow(["leak", "What is first?", passage, passage.split()[0]])
    command = tuning.command("results/demo/datasets/train.parquet")
    done = subprocess.run(command, cwd=tuning.folder, capture_output=True, text=True)
    assert done.returncode and "scored on what it learnt" in done.stderr
