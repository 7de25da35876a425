"""What the commands share: the input file, with what was repaired in it."""

import logging
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator

from spanrank.data.example import Example
from spanrank.data.formats.read import read_examples
from spanrank.errors import SpanrankError

logger = logging.getLogger(__name__)


def input_examples(arguments: Namespace, *, labelled: bool = False) -> Iterator[Example]:
    """Stream the file, and then say what was moved, merged or left out."""
    file, out = arguments.file, getattr(arguments, "out", None)
    if out and out.exists() and file.is_file() and out.samefile(file):
        raise SpanrankError(f"--out is {out}, the input itself. Choose another name.")
    notes: Counter[str] = Counter()
    kept = 0
    for example in read_examples(file, columns=arguments.columns, notes=notes):
        if labelled and example.answers is None:
            notes["unlabelled rows left out"] += 1
        else:
            kept += 1
            yield example
    for note, count in notes.items():
        logger.warning("%s: %s: %d", file, note, count)
    if labelled and not kept:
        raise SpanrankError(f"{file} has no labelled question. Add an `answers` field.")
