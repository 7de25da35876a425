"""Time a dump on a GPU beside the paper's way: one example at a time, in float32.

    python benchmarks/gpu_reader.py dev-v2.0.json --model deepset/roberta-large-squad2

Both go from text to the best spans and pooled states. With --random-weights, the model's folder
needs only its config and tokenizer.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from transformers import AutoConfig, AutoModelForQuestionAnswering, AutoTokenizer

from spanrank.data.example import Example
from spanrank.data.formats.read import read_examples
from spanrank.data.hub import fetch_model
from spanrank.reader.decoding import best_spans
from spanrank.reader.prepare import prepare_reader
from spanrank.reader.reader import Reader

Way = Callable[[Sequence[Example]], object]


def papers_way(source: Path) -> Way:
    tokenizer = AutoTokenizer.from_pretrained(source)
    model = AutoModelForQuestionAnswering.from_pretrained(source, dtype=torch.float32).cuda()

    @torch.inference_mode()
    def read(example: Example) -> object:
        # Only the first window is read, which favours this peer.
        text = example.question, example.context
        inputs = tokenizer(*text, truncation=True, max_length=384, return_tensors="pt")
        output = model(**inputs.to("cuda"), output_hidden_states=True)
        logits = torch.stack([output.start_logits[0], output.end_logits[0]], 1).cpu().numpy()
        return best_spans(logits, longest=30, top=30), torch.cat(output.hidden_states).mean(1).cpu()

    return lambda examples: list(map(read, examples))


def our_way(source: Path, folder: Path, precision: str) -> Way:
    prepare_reader(folder, model=str(source), revision=None, backend="torch", precision=precision)
    reader = Reader(folder, device="cuda")
    return lambda examples: list(reader.read(examples))


def questions_a_second(way: Way, examples: Sequence[Example]) -> float:
    way(examples[-300:])  # Warms up.
    started = time.perf_counter()
    way(examples)
    return len(examples) / (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--model", required=True)
    parser.add_argument("--random-weights", action="store_true")
    arguments = parser.parse_args()
    examples = list(read_examples(arguments.file))
    with tempfile.TemporaryDirectory() as work:
        source = fetch_model(arguments.model)
        if arguments.random_weights:
            model = AutoModelForQuestionAnswering.from_config(AutoConfig.from_pretrained(source))
            AutoTokenizer.from_pretrained(source).save_pretrained(source := Path(work, "random"))
            model.save_pretrained(source)
        print(f"{torch.cuda.get_device_name()}, {len(examples)} questions")
        peer = questions_a_second(papers_way(source), examples)
        print(f"the paper's way    {peer:7.0f} questions a second")
        for precision in ("float32", "float16"):
            rate = questions_a_second(our_way(source, Path(work, precision), precision), examples)
            print(f"spanrank, {precision}  {rate:7.0f} questions a second, {rate / peer:.1f}×")


if __name__ == "__main__":
    main()
