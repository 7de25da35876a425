from builders import example, reading

from spanrank.reader.reread import likeliest_sentences, reread

TRUE, LOOK_ALIKE = "Agnes Holt bought the ferry in 1938.", "Tom Reed bought the tram in 1954."
ATTACKED = example(
    question="Who bought the ferry in 1938?", context=f"It rained. {TRUE} {LOOK_ALIKE}"
)


def texts(spans):
    return [ATTACKED.context[start:end] for start, end, *_ in spans]


def test_a_doubtful_reader_also_rereads_the_sentence_most_like_the_question():
    doubtful = reading(ATTACKED, {"Tom Reed": 1, "rained": -20}, no_answer=5)
    assert texts(likeliest_sentences(ATTACKED, doubtful)) == [LOOK_ALIKE, TRUE]


def test_a_settled_answer_is_not_read_again():
    assert likeliest_sentences(ATTACKED, reading(ATTACKED, {"Agnes Holt": 15, "Tom": 0})) == []


def test_a_sentence_with_no_rival_is_read_again_only_for_a_doubtful_answer():
    plain = example(question=ATTACKED.question, context=f"It rained. {TRUE}")
    abstained, doubtful = (reading(plain, {"Agnes": 3, "rained": 2}, no_answer=n) for n in (5, 1))
    assert likeliest_sentences(plain, abstained) == []
    assert texts(likeliest_sentences(plain, doubtful)) == [TRUE, "It rained."]


def test_alone_the_true_sentence_answers_and_the_look_alike_does_not(int8_reader):
    first = reading(ATTACKED, {"Tom Reed": 1, "Agnes": 0}, no_answer=5)
    (((true, look_alike), without_rivals),) = reread(int8_reader, [ATTACKED], [first])
    assert without_rivals[0][0] == "Agnes Holt"
    assert true.margin > 0 > look_alike.margin
    assert texts([true.spans[0][1:]]) == [true.spans[0].text] == ["Agnes Holt"]
