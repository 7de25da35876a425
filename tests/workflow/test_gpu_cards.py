"""Real processes and real locks, on cards that are only names."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import torch

from spanrank.errors import SpanrankError
from spanrank.gpu_cards import claimed_device

HOLD = """
import logging, os, sys
from spanrank.gpu_cards import claimed_cards, visible_cards
logging.basicConfig(level=logging.INFO, stream=sys.stdout, format="%(message)s")
with claimed_cards(visible_cards(), int(sys.argv[1])):
    print(os.environ["CUDA_VISIBLE_DEVICES"], flush=True)
    input()
"""


@pytest.fixture
def job(tmp_path):
    started = []

    def start(count, **variables):
        env = {**os.environ, "TMPDIR": str(tmp_path), "CUDA_VISIBLE_DEVICES": "3,5", **variables}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen([sys.executable, "-c", HOLD, str(count)], env=env, **pipes))
        return started[-1], started[-1].stdout.readline().strip()

    yield start
    for process in started:
        process.kill()
        process.communicate()


def test_jobs_never_share_a_card_and_a_killed_one_frees_its_own(job):
    (first, one), (second, other), (third, waiting) = job(1), job(1), job(2)
    assert (one, other, waiting) == ("Took GPU 3.", "Took GPU 5.", "Waiting for a free GPU.")
    assert second.stdout.readline() == "5\n"
    first.kill()
    second.kill()
    assert third.stdout.readline() == "Took GPU 3, 5.\n"


def test_slurm_jobs_with_the_same_card_numbers_do_not_wait_for_each_other(job):
    assert job(2, SLURM_JOB_ID="1")[1] == job(2, SLURM_JOB_ID="2")[1] == "Took GPU 3, 5."


def test_asking_for_more_cards_than_there_are_is_refused(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "0")
    with (
        pytest.raises(SpanrankError, match="2 GPUs, and the machine has 1"),
        claimed_device("cuda", 2),
    ):
        pass


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine with no GPU")
def test_with_no_card_auto_takes_the_cpu_and_cuda_fails():
    with claimed_device("auto") as device:
        assert device == "cpu"
    with pytest.raises(SpanrankError, match="asked for a GPU"), claimed_device("cuda"):
        pass


def test_no_script_loads_pytorch_before_it_claims_its_cards():
    scripts = [file.read_text() for file in Path(__file__).parents[2].glob("workflow_scripts/*.py")]
    claiming = [script for script in scripts if "claimed_device(" in script]
    imports = {line for s in claiming for line in s.splitlines() if line.startswith("from ")}
    check = "\n".join([*imports, "import sys; sys.exit('torch' in sys.modules)"])
    assert len(claiming) == 5
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
