"""Fine-tune a pretrained encoder through the workflow, kill it once, and score it before and after.

    python benchmarks/fine_tuning_check.py train-v1.1.json dev-v2.0.json WORK_FOLDER

SQuAD 1.1 has no unanswerable questions, so a third of the rows come from a quarter of the dev
articles. The other articles test. Only short passages train, to suit a CPU.
"""

import argparse
import os
import random
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import yaml

from spanrank.data.example import Example
from spanrank.data.formats.read import read_examples
from spanrank.data.formats.write import write_examples

_LONGEST_PASSAGE = 650  # Characters.


def write_data(arguments: argparse.Namespace) -> None:
    def drawn(examples: Sequence[Example], count: int) -> list[Example]:
        short = [example for example in examples if len(example.context) <= _LONGEST_PASSAGE]
        return random.Random(0).sample(short, count)

    dev, from_dev = list(read_examples(arguments.dev)), arguments.questions // 3
    lent = sorted({example.title for example in dev})[::4]
    train = drawn(list(read_examples(arguments.train)), arguments.questions - from_dev)
    train += drawn([example for example in dev if example.title in lent], from_dev)
    tests = random.Random(0).sample([e for e in dev if e.title not in lent], arguments.tests)
    write_examples(arguments.work / "train.jsonl", train)
    write_examples(arguments.work / "test.jsonl", tests)


def write_config(arguments: argparse.Namespace) -> None:
    reader = {"model": arguments.model, "backend": "torch", "precision": "float32", "abstain": True}
    recipe = {
        "datasets": ["train"],
        "batch": arguments.batch,
        "device_batch": arguments.batch // 2,
        "learning_rate": arguments.learning_rate,
        "checkpoint_steps": max(arguments.questions // arguments.batch // 3, 1),
    }
    check = {
        "original": "test",
        "datasets": {
            "test": {"path": "test.jsonl"},
            "train": {"path": "train.jsonl", "role": "fine_tuning"},
        },
    }
    readers = {
        name: {**reader, "fine_tune": {**recipe, "epochs": epochs}}
        for name, epochs in (("before", 0), ("after", 1))
    }
    config = {"preset": "check", "presets": {"check": check}, "readers": readers}
    (arguments.work / "check.yaml").write_text(yaml.safe_dump(config))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("train", "dev", "work"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--model", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--questions", type=int, default=2100)
    parser.add_argument("--tests", type=int, default=500)
    parser.add_argument("--batch", type=int, default=12)
    parser.add_argument("--learning-rate", type=float, default=2e-4)
    parser.add_argument("--cores", default="all")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True)
    write_data(arguments)
    write_config(arguments)

    table, work = "results/check/tables/baseline.md", arguments.work
    command = [sys.executable, "-m", "spanrank", "run", table, "--cores", arguments.cores]
    command += ["--configfile", "check.yaml", "--quiet", "rules", "host"]
    with subprocess.Popen(command, cwd=work, start_new_session=True) as first_try:
        while not any(work.glob("results/check/cache/fine_tuning/*/checkpoint-*/whole")):
            if first_try.poll() is not None:
                sys.exit("The run ended before its first checkpoint.")
            time.sleep(0.2)
        os.killpg(first_try.pid, signal.SIGKILL)
    print("Killed after the first checkpoint.", file=sys.stderr)
    subprocess.run([*command, "--unlock"], cwd=work, check=True)
    subprocess.run(command, cwd=work, check=True)
    print((work / table).read_text())


if __name__ == "__main__":
    main()
