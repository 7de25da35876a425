"""One small model-written data set, spelled in every form that spanrank reads."""

import csv
import io
import json
from collections import Counter

import numpy as np
import openpyxl
import pandas as pd

from spanrank.data.example import Answer, Example
from spanrank.data.formats.read import read_examples

MILL = ' The café by the mill opened in 1902; it shut, they say, "in 1902" too.\r\nCode 007 is NA.'
DIAL = "The dial reads 1e5 when the switch is TRUE – and =1+1 when it isn’t."
TWIN = [
    Example(id=id, question=question, context=context, title=title, answers=answers)
    for id, title, context, question, texts in [
        ("007", "Mill", MILL, "When did the café open?", ["1902", "in 1902"]),
        ("NA", "Mill", MILL, "Which code is NA?", ["007"]),
        ("q3", "Mill", MILL, "Who owns it?", []),
        ("1e5", "Dial", DIAL, "What does the dial read?", ["1e5"]),
        ("TRUE", "Dial", DIAL, "When does it?", ["TRUE"]),
        ("q6", "Dial", DIAL, "And otherwise?", ["=1+1 when it isn’t"]),
    ]
    for answers in [tuple(Answer(text, context.index(text)) for text in texts)]
]


def read(folder, content, **options):
    """Return the examples and the notes of a file whose name says nothing of its form."""
    path = folder / "data"
    if not isinstance(content, str | bytes):
        content = json.dumps(content)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    notes = Counter()
    return list(read_examples(path, notes=notes, **options)), notes


def objects(example):
    return [{"text": a.text, "answer_start": a.start} for a in example.answers]


def lists(example):
    return {"text": example.gold_texts, "answer_start": [a.start for a in example.answers]}


def rows(answers=lists):
    names = ("id", "title", "context", "question")
    return [{**{name: getattr(e, name) for name in names}, "answers": answers(e)} for e in TWIN]


def paragraph(context):
    qas = [
        {"id": e.id, "question": e.question, "answers": objects(e), "is_impossible": not e.answers}
        for e in TWIN
        if e.context == context
    ]
    return {"context": context, "qas": qas}


def nested():
    articles = [("Mill", MILL), ("Dial", DIAL)]
    return {"data": [{"title": t, "paragraphs": [paragraph(c)]} for t, c in articles]}


def lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def cells():
    """One answer a row, in plain columns."""
    return [["ID", " Title", "Context ", "QUESTION", "Answer", "Answer Start"]] + [
        [e.id, e.title, e.context, e.question, *answer]
        for e in TWIN
        for answer in [(a.text, a.start) for a in e.answers] or [("", "")]
    ]


def table(content, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(content)
    return text.getvalue()


def workbook(content, formats=()):
    book = openpyxl.Workbook()
    for row in content:
        book.active.append([c.replace("\r", "_x000D_") if isinstance(c, str) else c for c in row])
    for cell, number_format in formats:
        book.active[cell].number_format = number_format
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def numpy_dict(example):
    text, starts = lists(example).values()
    return str({"text": np.array(text, dtype=object), "answer_start": np.array(starts, "int32")})


def numpy_columns():
    frame = pd.DataFrame(rows(lambda e: str(np.array(e.gold_texts))))
    frame["answer_start"] = [str(np.array(lists(e)["answer_start"])) for e in TWIN]
    return frame.to_csv(lineterminator="\r\n")


def as_csv(records):
    return pd.DataFrame(records).to_csv(index=False, lineterminator="\r\n")


TITLED = [["[Draft] Questions, spring"], [], *cells()[:3], [""] * 6, *cells()[3:]]
TEXT_FORMS = {
    "nested": json.dumps(nested()),
    "nested, indented": json.dumps(nested(), indent=2, ensure_ascii=False),
    "lines": lines(rows()),
    "lines of answer objects": lines(rows(objects)),
    "list": json.dumps(rows()),
    "wrapped rows": json.dumps({"version": 1, "data": rows()}),
    **{
        f"pandas {orient}": pd.DataFrame(rows()).to_json(orient=orient)
        for orient in ("columns", "index", "split", "table")
    },
    "lists of columns": json.dumps(pd.DataFrame(rows()).to_dict("list")),
    "csv": table(cells()),
    "csv with semicolons and a title": table(TITLED, ";"),
    "tsv": table(cells(), "\t"),
    "csv of json": as_csv(rows(lambda e: json.dumps(lists(e)))),
    "csv of python": as_csv(rows(objects)),
    "csv of numpy in a dict": as_csv(rows(numpy_dict)),
    "csv of numpy": numpy_columns(),
}
FORMS = {
    **{name: text.encode() for name, text in TEXT_FORMS.items()},
    "parquet": pd.DataFrame(rows()).to_parquet(),
    "xlsx": workbook(TITLED),
}
