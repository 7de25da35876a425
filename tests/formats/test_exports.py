import json

import pytest
from formats.samples import lines, read, table

from spanrank.data.example import Answer, Example
from spanrank.errors import SpanrankError


def test_mrqa_span_ends_are_inclusive_and_every_accepted_answer_scores(tmp_path):
    detected = [
        {"text": "Oslo", "char_spans": [[0, 3], [13, 16]]},
        {"text": "norway", "char_spans": [[19, 24]]},
    ]
    qa = {"qid": "m", "question": "Q?", "answers": ["Oslo", "norway", "Christiania"]}
    passage = {"context": "OSLO, Oslo,  Oslo, Norway", "qas": [qa | {"detected_answers": detected}]}
    (example,), _ = read(tmp_path, lines([{"header": {"dataset": "x"}}, passage]))
    assert example.id == "m"
    assert example.answers == (
        Answer("Oslo", 13),
        Answer("Norway", 19),
        Answer("Christiania", None),
    )


def test_open_natural_questions_keep_the_answers_in_the_gold_paragraph(tmp_path):
    gold = {"title": "Mill", "long_answer": "In 1902, yes 1902."}
    content = [
        {"question": "when", "answers": answers, "nq_annotated_gold": gold}
        for answers in (["1850"], ["1850", "1902"])
    ]
    (example,), notes = read(tmp_path, lines(content))
    assert (example.id, example.title) == ("nq-oracle-0001", "Mill")
    assert example.answers == (Answer("1902", 3),)
    assert notes["questions dropped: no answer is in the gold paragraph"] == 1


HAYSTACK = [  # document, question, text, start
    (1, 40, "Ann", 0),
    (1, 41, "", ""),
    (1, 40, "Bo", 8),
    (2, 40, "Cy", 0),
]
DOCUMENTS = {1: "Ann and Bo came.", 2: "Cy came."}


def haystack_csv():
    header = "answer_id document_id question_id text answer_start question context".split()  # noqa: SIM905
    body = [[n, *row, f"Q{row[1]}?", DOCUMENTS[row[0]]] for n, row in enumerate(HAYSTACK)]
    return table([header, *body])


def haystack_json():
    def qas(document):
        return [
            {"id": q, "question": f"Q{q}?", "answers": [{"text": text, "answer_start": start}]}
            for d, q, text, start in HAYSTACK
            if d == document
        ]

    paragraphs = [{"document_id": d, "context": c, "qas": qas(d)} for d, c in DOCUMENTS.items()]
    return {"data": [{"paragraphs": [paragraph]} for paragraph in paragraphs]}


@pytest.mark.parametrize("export", [haystack_csv, haystack_json])
def test_haystack_answers_are_gathered_for_each_question_and_document(tmp_path, export):
    assert [(e.id, e.context, e.answers) for e in read(tmp_path, export())[0]] == [
        ("40", DOCUMENTS[1], (Answer("Ann", 0), Answer("Bo", 8))),
        ("41", DOCUMENTS[1], ()),
        ("40@2", DOCUMENTS[2], (Answer("Cy", 0),)),
    ]


EMOJI = "🙂🙂🙂🙂 ox, ox"


def task(number, *annotations, context=EMOJI):
    return {"id": number, "data": {"text": context, "question": "Q?"}, "annotations": annotations}


def marked(cancelled=False, **value):
    return {"was_cancelled": cancelled, "result": [{"value": value}] if value else []}


def test_label_studio_tells_cancelled_from_unanswerable(tmp_path):
    span = {"start": 5, "end": 7, "text": "ox"}
    tasks = [task(1, marked(**span)), task(2, marked()), task(3, marked(True, **span)), task(4)]
    assert [(e.id, e.answers) for e in read(tmp_path, tasks)[0]] == [
        ("1", (Answer("ox", 5),)),
        ("2", ()),
        ("3", None),
        ("4", None),
    ]


def test_label_studio_offsets_may_count_utf16_units(tmp_path):
    context = "🙂🙂🙂 ox, ox"  # Unit 7 is the first "ox", although the second is nearer.
    tasks = [task(1, marked(start=7, end=9, text="ox"), context=context)]
    assert read(tmp_path, tasks)[0][0].answers == (Answer("ox", 4),)


def test_label_studio_span_without_text_is_cut_out_unless_ambiguous(tmp_path):
    span = marked(start=2, end=4)
    assert read(tmp_path, [task(1, span, context="a ox")])[0][0].answers == (Answer("ox", 2),)
    with pytest.raises(SpanrankError, match="characters or UTF-16 units"):
        read(tmp_path, [task(1, span)])


def test_label_studio_short_forms_agree(tmp_path):
    spans = [{"start": 2, "end": 4, "text": "ox", "labels": ["Answer"]}]
    row = {"text": "a ox", "question": "Q?", "id": 1, "annotator": 1, "annotation_id": 9}
    row |= {"lead_time": 2.5, "label": json.dumps(spans)}
    twin = [Example(id="1", question="Q?", context="a ox", answers=(Answer("ox", 2),))]
    assert read(tmp_path, [row | {"label": spans}])[0] == twin
    assert read(tmp_path, table([row, row.values()]))[0] == twin


def test_subjqa_marker_is_neither_context_nor_answer(tmp_path):
    review = "Loud, so loud! ANSWERNOTFOUND"
    content = [
        ["q_review_id", "question", "review", "human_ans_spans", "human_ans_indices"],
        ["a", "Sound?", review, "ANSWERNOTFOUND", "(15, 29)"],
        ["b", "Price?", review, "ANSWERNOTFOUND", "(15, 29)"],
        ["a", "Sound?", review, "so loud !", "(6, 14)"],
    ]
    assert [(e.id, e.context, e.answers) for e in read(tmp_path, table(content))[0]] == [
        ("a", "Loud, so loud!", (Answer("so loud!", 6),)),
        ("b", "Loud, so loud!", ()),
    ]
