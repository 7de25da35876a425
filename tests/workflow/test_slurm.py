"""The workflow on a real SLURM of one node, whose two GPUs are pretend."""

import os
import re
import shutil
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import pytest
import torch
import yaml
from builders import small_encoder

CLUSTER = Path(__file__).parents[2] / "tools/one_node_slurm.sh"
PROFILE = ["--profile", "profiles/slurm", "--seconds-between-status-checks", "1"]
PROFILE += ["--slurm-init-seconds-before-status-checks", "1", "--latency-wait", "2"]


@pytest.fixture
def cluster(monkeypatch):
    if not shutil.which("slurmctld", path=f"{os.environ['PATH']}:/usr/sbin"):
        pytest.skip("needs SLURM: Debian's slurm-wlm and munge")
    with tempfile.TemporaryDirectory() as folder:  # A socket's path must be short.
        try:
            subprocess.run([CLUSTER, "start", folder], check=True)
            monkeypatch.setenv("SLURM_CONF", f"{folder}/slurm.conf")
            monkeypatch.setenv("PATH", f"{folder}/bin", prepend=os.pathsep)
            yield
        finally:
            subprocess.run([CLUSTER, "stop", folder], check=True)


def job_records():
    """Return SLURM's own record of each job, oldest first, by rule."""
    shown = subprocess.check_output(["scontrol", "show", "job", "--oneliner"], text=True)
    by_rule = defaultdict(list)
    for line in re.findall(r"^JobId=.*", shown, re.M):
        record = dict(re.findall(r"(\S+?)=(\S*)", line))
        by_rule[re.match(r"rule_(\w+?)(_wildcards_|$)", record["Comment"])[1]].append(record)
    return by_rule


def test_the_demo_gives_the_tables_of_a_local_run_though_a_job_is_cancelled(
    cluster, study, finished
):
    for entry in study.results.iterdir():
        if entry.name not in ("readers", "tools"):  # These come from local rules, and are slow.
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
    with subprocess.Popen(study.command(*PROFILE), cwd=study.folder) as process:
        while not (running := job_records()["dump_candidates"]):
            assert process.poll() is None
            time.sleep(0.2)
        subprocess.run(["scancel", running[0]["JobId"]], check=True)
    assert process.returncode == 0

    tables = sorted((finished.results / "tables").iterdir())
    assert len(tables) >= 30
    for table in tables:
        assert (study.results / "tables" / table.name).read_bytes() == table.read_bytes()
    records = job_records()
    tries = [job for job in records["dump_candidates"] if job["Comment"] == running[0]["Comment"]]
    assert [(job["JobState"], job["TimeLimit"], job["MinMemoryNode"]) for job in tries] == [
        ("CANCELLED", "01:00:00", "6000M"),
        ("COMPLETED", "02:00:00", "12000M"),
    ]
    assert {job["Partition"] for jobs in records.values() for job in jobs} == {"cpu"}
    assert not [rule for rule in records if rule.startswith(("evaluate", "make", "fetch"))]


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine with no GPU")
def test_only_gpu_rules_ask_for_a_gpu_and_they_fail_at_once_with_none(cluster, study):
    base = str(small_encoder(study.folder / "base"))
    config = yaml.safe_load((study.folder / "small.yaml").read_text())
    reader = {"model": "deepset/tinyroberta-squad2", "backend": "torch", "precision": "float16"}
    tuned = {**reader, "model": base, "fine_tune": {"datasets": ["train"], "gpus": 2}}
    config |= {"device": "cuda", "slurm": {"gpu_type": "pretend"}}
    config["readers"] = {"tinyroberta": {}, "half": reader, "tuned": tuned}
    config["datasets"]["perturb_question"] = {"cap": 2}
    config["datasets"]["train"] = {**config["datasets"]["mine"], "role": "fine_tuning"}
    (study.folder / "small.yaml").write_text(yaml.safe_dump(config))
    shutil.rmtree(study.results / "candidates/tinyroberta/mine")
    targets = ["fine_tuned/tuned", "attacks/perturb_question/000.parquet"]
    targets += [f"candidates/{name}/mine/000.parquet" for name in ("half", "tinyroberta")]
    command = study.command(*(f"results/demo/{t}" for t in targets), *PROFILE, "--retries", "0")
    assert subprocess.run(command, cwd=study.folder).returncode

    asked = {
        (rule, job["Partition"], job.get("TresPerJob", ""), job["JobState"])
        for rule, jobs in job_records().items()
        for job in jobs
    }
    assert asked == {
        ("build_dataset", "cpu", "", "COMPLETED"),
        ("dump_candidates", "cpu", "", "COMPLETED"),  # ONNX Runtime has no use for a GPU.
        ("dump_candidates", "gpu", "gres:gpu:pretend:1", "FAILED"),
        ("reword", "gpu", "gres:gpu:pretend:1", "FAILED"),
        ("fine_tune", "gpu", "gres:gpu:pretend:2", "FAILED"),
    }
    for log in ("fine_tune/tuned", "reword/perturb_question/000", "dump_candidates/half/mine/000"):
        assert "asked for a GPU" in (study.results / f"logs/{log}.log").read_text()
