"""Time spanrank beside its peers, on the same questions, from text to ranked candidates.

    python benchmarks/speed.py dev-v2.0.json

The contenders take turns, a round of questions each, so that a slow minute slows them alike.
All may use every core; loading is not timed. The first run installs transformers 4 into a venv.
Needs Linux, and a machine with nothing else to do.
"""

import argparse
import json
import random
import subprocess
import sys
import sysconfig
import venv
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from speed_parts import matmul_rate, model_share, multiplications, ranking_rate

from spanrank.answering.readers import ReaderChoice, available_cores, cache_folder
from spanrank.data.example import Example
from spanrank.data.formats.read import read_examples
from spanrank.evaluation.squad import score_predictions

LABELS = {
    "padded_script": "the padded script",
    "papers_way": "the paper's way",
    "old_pipeline": "the pipeline of transformers 4",
    "float32": "spanrank's dump, float32",
    "int8": "spanrank's dump, int8",
    "answers": "spanrank's answers: int8, re-reading, ranker",
}
PEERS = ("papers_way", "old_pipeline", "padded_script")
_ROUND = 64


@dataclass
class Contender:
    process: subprocess.Popen[str]
    seconds: float = 0
    megabytes: float = 0
    answers: dict[str, str] = field(default_factory=dict)

    def ask(self, examples: Sequence[Example], *, timed: bool = True) -> None:
        assert self.process.stdin and self.process.stdout
        questions = [{"question": e.question, "context": e.context} for e in examples]
        print(json.dumps(questions), file=self.process.stdin, flush=True)
        reply = json.loads(self.process.stdout.readline() or sys.exit("A contender failed."))
        self.megabytes = reply["megabytes"]
        if timed:
            self.seconds += reply["seconds"]
            self.answers |= zip((e.id for e in examples), reply["answers"], strict=True)


def old_python() -> Path:
    """Return a Python with transformers 4. It borrows this one's PyTorch, to be fair to both."""
    folder = cache_folder("transformers4-venv")
    python, done = folder / "bin/python", folder / "installed"
    if not done.exists():
        venv.create(folder, with_pip=True, clear=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", "transformers<5"], check=True)
        done.touch()
    (packages,) = folder.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return python


def start(name: str, model: str) -> Contender:
    python = old_python() if name == "old_pipeline" else sys.executable
    command = [python, Path(__file__).with_name("speed_worker.py"), name, model]
    pipe = subprocess.PIPE
    return Contender(subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True))


def whole_passages(file: str, count: int) -> list[Example]:
    """Draw passages at random, each with all its questions, as a file has them."""
    passages = [list(own) for _, own in groupby(read_examples(file), lambda e: e.context)]
    random.Random(0).shuffle(passages)
    return [example for own in passages for example in own][:count]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--model", default="deepset/tinyroberta-squad2")
    parser.add_argument("--questions", type=int, default=320)
    arguments = parser.parse_args()
    examples = whole_passages(arguments.file, arguments.questions)
    ReaderChoice(model=arguments.model, precision="float32").open()  # Exporting is not measured.
    reader = ReaderChoice(model=arguments.model).open()

    contenders = {name: start(name, arguments.model) for name in LABELS}
    for contender in contenders.values():
        contender.ask(examples[-4:], timed=False)
    rates: dict[str, list[float]] = {"float32": [], "int8": []}
    for first in range(0, len(examples), _ROUND):
        for contender in contenders.values():
            contender.ask(examples[first : first + _ROUND])
        for precision, measured in rates.items():
            measured.append(matmul_rate(precision, available_cores()))
    for contender in contenders.values():
        contender.process.communicate()

    peak = {precision: sum(measured) / len(measured) for precision, measured in rates.items()}
    work = multiplications(arguments.model, reader, examples)
    print(f"{len(examples)} questions, {arguments.model}, {available_cores()} cores.\n")
    columns = ["questions a second", *(f"× {LABELS[peer]}" for peer in PEERS), "F1", "peak MB"]
    print(f"| | {' | '.join(columns)} | share of the matrix-multiply rate |\n|---{'|---:' * 7}|")
    for name, own in contenders.items():
        precision = "int8" if name in ("int8", "answers") else "float32"
        cells = [
            LABELS[name],
            f"{len(examples) / own.seconds:.1f}",
            *(f"{contenders[peer].seconds / own.seconds:.2f}" for peer in PEERS),
            f"{score_predictions(examples, own.answers)['f1']:.1f}",
            f"{own.megabytes:.0f}",
            f"{work / own.seconds / peak[precision]:.0%} of {precision}'s",
        ]
        print(f"| {' | '.join(cells)} |")
    print(
        f"\n- Plain matrix multiplies: {peak['float32'] / 1e9:.0f} billion multiplications a second"
        f" in float32, {peak['int8'] / 1e9:.0f} in int8. A share counts one pass over real tokens."
    )
    one_core = ReaderChoice(model=arguments.model, threads=1).open()
    share, readings = model_share(one_core, examples)
    print(f"- All that is not the model, in a dump: {1 - share:.1%} of its time.")
    rate = ranking_rate(reader, examples, readings)
    print(f"- Features and ranking: {rate:,.0f} questions a second on one core.")


if __name__ == "__main__":
    main()
