"""Write examples and answers as they come. A file appears whole or not at all."""

import codecs
import csv
import gzip
import io
import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, BinaryIO, Literal, TextIO, cast

from spanrank.data.example import Example
from spanrank.data.files import StrPath, atomic_path
from spanrank.data.formats.provenance import provenance_keys
from spanrank.data.formats.reading import Row, plain
from spanrank.data.formats.spreadsheet import protect
from spanrank.errors import SpanrankError


def write_examples(path: StrPath, examples: Iterable[Example]) -> int:
    """Write nested SQuAD 2.0 (.json) or flat rows (.jsonl), gzipped after .gz; return the count.

    The order is kept. An answer that is not in its context gets the offset -1.
    """
    suffix = Path(Path(path).name.lower().removesuffix(".gz")).suffix
    if suffix not in (".json", ".jsonl"):
        raise SpanrankError(f"{path}: the name must end in .json or .jsonl, with or without .gz.")
    with _output(Path(path)) as file:
        if suffix == ".json":
            return _write_nested(file, examples)
        return _write_lines(file, map(_flat_row, examples))


def write_answers(
    records: Iterable[Mapping[str, Any]], out: Path | None, form: Literal["jsonl", "csv", "squad"]
) -> int:
    """Write one record a question to `out`, or to standard output; return the count.

    The "squad" form keeps only each record's id and answer.
    """
    writer = {"jsonl": _write_lines, "csv": _write_csv, "squad": _write_id_to_text}[form]
    rows = ({key: plain(value) for key, value in record.items()} for record in records)
    with _standard_output() if out is None else _output(Path(out)) as file:
        return writer(file, rows)


def _write_nested(file: TextIO, examples: Iterable[Example]) -> int:
    count = 0
    file.write('{"version": "v2.0", "data": [')
    for title, article in groupby(examples, lambda example: example.title):
        file.write(f'{"," if count else ""}\n{{"title": {_json(title)}, "paragraphs": [')
        for number, (context, paragraph) in enumerate(groupby(article, lambda e: e.context)):
            qas = [_nested_row(example) for example in paragraph]
            file.write(f"{',' if number else ''}\n{_json({'context': context, 'qas': qas})}")
            count += len(qas)
        file.write("]}")
    file.write("\n]}\n")
    return count


def _nested_row(example: Example) -> Row:
    row: dict[str, Any] = {"id": example.id, "question": example.question}
    if example.answers is not None:
        pairs = zip(example.gold_texts, _starts(example), strict=True)
        row["answers"] = [{"text": text, "answer_start": start} for text, start in pairs]
        row["is_impossible"] = not example.answers
    return row | provenance_keys(example)


def _flat_row(example: Example) -> Row:
    row = {name: getattr(example, name) for name in ("id", "title", "context", "question")}
    if example.answers is not None:
        row["answers"] = {"text": example.gold_texts, "answer_start": _starts(example)}
    return row | provenance_keys(example)


def _starts(example: Example) -> list[int]:
    return [-1 if answer.start is None else answer.start for answer in example.answers or ()]


def _write_lines(file: TextIO, rows: Iterable[Row]) -> int:
    count = 0
    for row in rows:
        file.write(_json(row) + "\n")
        count += 1
    return count


def _write_id_to_text(file: TextIO, rows: Iterable[Row]) -> int:
    count = 0
    file.write("{")
    for row in rows:
        file.write(f"{',' if count else ''}\n{_json(str(row['id']))}: {_json(row['answer'])}")
        count += 1
    file.write("\n}\n")
    return count


def _write_csv(file: TextIO, rows: Iterable[Row]) -> int:
    # The header needs every key, and the last row may bring a new one: the rows wait on disk.
    with TemporaryFile("w+", encoding="utf-8", newline="\n") as waiting:
        names = dict.fromkeys(("id", "answer"))
        count = 0
        for row in rows:
            names |= dict.fromkeys(row)
            count += _write_lines(waiting, [row])
        waiting.seek(0)
        writer = csv.DictWriter(file, list(names))
        writer.writeheader()
        for line in waiting:
            writer.writerow({key: _cell(value) for key, value in json.loads(line).items()})
    return count


def _cell(value: object) -> object:
    if isinstance(value, list | dict):
        return _json(value)
    return protect(value) if isinstance(value, str) else value


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=lambda array: array.tolist())


@contextmanager
def _output(path: Path) -> Iterator[TextIO]:
    try:
        with ExitStack() as stack:
            # A pipe or a device, such as /dev/null, must be written to, never replaced.
            in_place = path.exists() and not path.is_file()
            target = path if in_place else stack.enter_context(atomic_path(path.resolve()))
            file: BinaryIO = stack.enter_context(target.open("wb"))
            if path.suffix.lower() == ".gz":
                # With no name or time in it, the same content gives the same bytes.
                packed = gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0)
                file = cast(BinaryIO, stack.enter_context(packed))
            yield stack.enter_context(io.TextIOWrapper(file, "utf-8", newline=""))
    except OSError as error:
        raise SpanrankError(f"{path} was not written ({error}). Check the path.") from error


@contextmanager
def _standard_output() -> Iterator[TextIO]:
    """Write UTF-8 whatever the terminal's encoding is."""
    sys.stdout.flush()
    buffer = getattr(sys.stdout, "buffer", None)
    yield sys.stdout if buffer is None else cast(TextIO, codecs.getwriter("utf-8")(buffer))
    sys.stdout.flush()
