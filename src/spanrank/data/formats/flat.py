"""One question a row: Hugging Face's layout, plain tables and our own stored examples."""

from collections.abc import Iterable, Iterator, Mapping

from spanrank.data.example import Example
from spanrank.data.formats.columns import has_question_and_context, resolve
from spanrank.data.formats.labels import gold_answers
from spanrank.data.formats.provenance import read_provenance
from spanrank.data.formats.reading import Located, Record, Row, Values


def matches(row: Row) -> bool:
    return True  # The last resort: its errors name the columns that are missing.


def read(records: Iterable[Record]) -> Iterator[Located]:
    for record in records:
        for row in record.reading.records(_rows(record)):
            yield row.where, flat_example(row, resolve(row))


def flat_example(record: Record, keys: Mapping[str, str]) -> Example:
    question, context = record.text(keys["question"]), record.text(keys["context"])
    if not question and not context:  # Often a row of totals.
        record.reading.note("rows with neither question nor context")
    return Example(
        id=record.id(*([keys["id"]] if "id" in keys else [])),
        question=question,
        context=context,
        answers=gold_answers(record, context, keys),
        title=record.text(keys["title"]) if "title" in keys else "",
        **read_provenance(record),
    )


def _rows(record: Record) -> Values:
    """Yield the record itself, or its rows if it is a whole table, as pandas writes one."""
    table = record.row
    if not table or not all(isinstance(value, Mapping | list) for value in table.values()):
        yield record.where, table
    elif has_question_and_context(table, record.reading.columns):
        columns = {
            name: cells if isinstance(cells, Mapping) else dict(enumerate(cells))
            for name, cells in table.items()
        }
        if any(cells.keys() != next(iter(columns.values())).keys() for cells in columns.values()):
            raise record.error("the columns have different rows. Give each a value in every row.")
        for number, label in enumerate(next(iter(columns.values())), 1):
            yield f"row {number}", {name: cells[label] for name, cells in columns.items()}
    elif all(isinstance(row, Mapping) for row in table.values()):
        yield from ((f"row {number}", row) for number, row in enumerate(table.values(), 1))
    else:
        yield record.where, table
