import os
import re
import shutil
import signal
import subprocess
import time

import pytest

READING = {"prepare_reader", "dump_candidates", "reread"}


def test_a_second_run_does_nothing_even_after_a_fresh_checkout(study):
    for file in [*study.folder.glob("src/**/*.py"), *study.folder.glob("workflow_scripts/*.py")]:
        file.touch()
    assert not study.jobs()


def test_a_new_temperature_redoes_features_and_no_dump(study):
    jobs = study.jobs("--dry-run", "--config", "features={temperature: 2}")
    assert {"build_features", "fit_manual_grid", "make_table"} <= set(jobs)
    assert not READING & set(jobs)


@pytest.mark.parametrize(
    ("module", "redone", "kept"),
    [
        ("features/probabilities.py", {"build_features", "fit_paper", "make_report"}, READING),
        ("features/slate_words.py", {"fit_ranker"}, {*READING, "build_features", "fit_paper"}),
        ("reader/decoding.py", {"dump_candidates", "make_table"}, {"prepare_reader"}),
        ("reader/reread.py", {"reread"}, {"dump_candidates", "fit_paper"}),
        ("evaluation/intervals.py", {"evaluate_paper"}, {*READING, "fit_paper", "fit_ranker"}),
        ("report/tables/claims.py", {"make_table"}, {*READING, "evaluate_paper", "make_figure"}),
    ],
)
def test_an_edit_redoes_the_steps_that_run_it(study, module, redone, kept):
    study.edit(module)
    jobs = set(study.jobs("--dry-run"))
    assert redone <= jobs
    assert not kept & jobs


@pytest.mark.parametrize(
    ("module", "reused"), [("data/formats/flat.py", 1), ("reader/decoding.py", 0)]
)
def test_a_shard_is_reused_only_if_its_examples_and_code_are_unchanged(study, module, reused):
    study.edit(module)
    assert study.jobs("results/demo/candidates/tinyroberta/mine/000.parquet")["dump_candidates"]
    log = study.results / "logs/dump_candidates/tinyroberta/mine/000.log"
    assert log.read_text().count("Reused") == reused


def test_a_deleted_table_is_rebuilt_by_one_job(study):
    table = study.results / "tables/summary.md"
    before = table.read_bytes()
    table.unlink()
    assert study.jobs() == {"make_table": 1, "all": 1}
    assert table.read_bytes() == before


def test_bad_cases_needs_no_calibrator(study):
    shutil.rmtree(study.results)
    jobs = study.jobs("results/demo/tables/bad_cases.md", "--dry-run")
    assert jobs["dump_candidates"] == 5
    assert not [rule for rule in jobs if rule.startswith(("fit_", "evaluate_", "reread"))]


def test_a_killed_run_goes_on_from_its_last_shard_and_gives_the_same_bytes(study, finished):
    table, shards = "results/demo/tables/bad_cases.md", study.results / "candidates/tinyroberta"
    for folder in ("candidates/tinyroberta/sample", "cache", "features", "metrics", "tables"):
        shutil.rmtree(study.results / folder)
    command = study.command(table, cores=1)
    logs = study.results / "logs/dump_candidates/tinyroberta/sample"
    shutil.rmtree(logs)
    with subprocess.Popen(command, cwd=study.folder, start_new_session=True) as process:
        while len(list(logs.glob("*.log"))) < 2:  # The second shard's job has begun.
            assert process.poll() is None
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGKILL)
    (done,) = shards.glob("sample/*.parquet")
    written = done.stat().st_mtime_ns

    study.run("--unlock")
    assert study.jobs(table)["dump_candidates"] == 2
    assert done.stat().st_mtime_ns == written
    for file in [*shards.glob("sample/*.parquet"), study.folder / table]:
        assert file.read_bytes() == (finished.folder / file.relative_to(study.folder)).read_bytes()


@pytest.mark.parametrize(("preset", "downloads"), [("laptop", 3), ("paper", 8)])
def test_the_large_presets_have_a_whole_graph(study, preset, downloads):
    (study.folder / "small.yaml").write_text(f"preset: {preset}")
    jobs = study.jobs("--dry-run")
    assert (jobs["download"], jobs["make_table"]) == (downloads, 11)


def test_in_the_paper_preset_only_training_reading_and_rewording_ask_for_a_gpu(study):
    (study.folder / "small.yaml").write_text("preset: paper")
    jobs = re.findall(r"^(?:local)?rule (\w+):.*?resources: (.*?)$", study.run("-n"), re.M | re.S)
    with_gpu = {rule for rule, resources in jobs if " gpu=" in resources}
    assert with_gpu == {"fine_tune", "dump_candidates", "reread", "reword"}
    assert not with_gpu & {rule for rule, resources in jobs if " gpu=" not in resources}
