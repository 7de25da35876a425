"""`spanrank predict`."""

import logging
from argparse import Namespace
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from spanrank.answering.setup import open_answerer
from spanrank.commands.inputs import input_examples
from spanrank.commands.reader_options import reader_choice
from spanrank.data.formats.write import write_answers
from spanrank.progress import track

logger = logging.getLogger(__name__)

_FORMS: dict[str, Any] = {"csv": "csv", "json": "squad"}


def main(arguments: Namespace) -> None:
    examples = input_examples(arguments)
    first = list(islice(examples, 1))  # A wrong file fails before the reader loads.
    answerer = open_answerer(
        arguments.calibrator, reader_choice(arguments), must_answer=arguments.must_answer
    )

    def records() -> Iterator[dict[str, Any]]:
        answers = answerer.answer([example] for example in chain(first, examples))
        for answered in track(answers, "Answering", None):
            if answered.flag:
                logger.warning('%s, question "%s": %s.', arguments.file, answered.id, answered.flag)
            best = [answerer.fields(answered, c) for c in answered.choices[: arguments.top_k]]
            record = {"id": answered.id, **best[0], "reader_answer": answered.reader_answer}
            yield record | ({"candidates": best} if arguments.top_k > 1 else {})

    ending = (
        arguments.out.name.lower().removesuffix(".gz").rpartition(".")[2] if arguments.out else ""
    )
    count = write_answers(records(), arguments.out, arguments.format or _FORMS.get(ending, "jsonl"))
    if arguments.out:
        logger.info("Wrote %d answers to %s.", count, arguments.out)
