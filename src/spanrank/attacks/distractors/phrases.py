"""Answers as phrases of a type, told from their text, their question and the word before them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from spacy.language import Language
from spacy.tokens import Doc

from spanrank.attacks.distractors.kinds import (
    CONJUNCTIONS,
    NAMES,
    Kind,
    may_be_noun,
    numeric_kind,
    tagged_kind,
)
from spanrank.attacks.distractors.lexicon import (
    ARTICLES,
    AUXILIARIES,
    PREPOSITIONS,
    can_be_mass_noun,
    is_common_word,
    lemma,
)
from spanrank.data.example import Answer, Example

_OPENERS = "|".join([*CONJUNCTIONS, *sorted(PREPOSITIONS - {"about", "around", "over"})])
_OPENING = re.compile(rf"({_OPENERS}) (?=\S)", re.IGNORECASE)
_TOPIC = re.compile(
    r"\b(?:what|which)(?: (?:is|was|are|were) the)?"
    r"(?: (?:type|kind|name|sort)s? of(?: the)?)? (\w+)"
)


@dataclass(frozen=True)
class Phrase:
    """`opening` is a preposition or conjunction that the answer began with; `text` follows it.

    `topic` is the noun that its question asked for. `tidy` says that it can stand in any passage.
    `following` is the next word of its own passage. Numbers have no `vector`.
    """

    text: str
    kind: Kind
    opening: str
    plural: bool
    topic: str
    tidy: bool
    title: str
    following: str
    vector: NDArray[np.float32] | None = field(compare=False)


def read_phrases(parser: Language, answers: Sequence[tuple[Example, Answer]]) -> Iterator[Phrase]:
    cut = [_cut(example, answer) for example, answer in answers]
    untyped = sorted({text for _, text in cut if numeric_kind(text) is None})
    docs = dict(zip(untyped, parser.pipe(untyped, disable=["parser", "lemmatizer"]), strict=True))
    for (example, answer), (opening, text) in zip(answers, cut, strict=True):
        start = answer.start or 0
        before = re.findall(r"\w+|\S", example.context[max(start - 20, 0) : start])[-1:]
        previous = opening or "".join(before).lower()
        question = example.question.lower()
        after = re.match(r"[ -](\w+)", example.context[start + len(answer.text) :][:30])
        following = after[1] if after else ""
        kind, vector = numeric_kind(text), None
        if kind is None:
            kind = tagged_kind(docs[text], previous, following, question)
            plural, tidy = _is_plural(docs[text]), _is_tidy(docs[text], kind, question)
            tidy = tidy and (kind is Kind.ADJECTIVE or not may_be_noun(following))
            vector = _mean_vector(docs[text])
        else:
            kind = Kind.COUNT if kind is Kind.YEAR and "how many" in question else kind
            plural = kind is Kind.COUNT and text.lower() not in {"one", "1"}
            tidy = kind is not Kind.QUANTITY or bool(re.fullmatch(r"\S+ [^\sA-Z()][^\s()]*", text))
            tidy = tidy and not (kind is Kind.COUNT and re.search(r"\.\d+$|half|s$", text))
        takes_article = kind in NAMES | {Kind.NOUN, Kind.PERIOD}
        if takes_article and text.split()[0].lower() not in ARTICLES:
            if previous in ARTICLES:
                text = f"{previous} {text}"
            elif kind is Kind.PERIOD and re.search(r"century|0'?s", text):
                text = f"the {text}"
            elif kind is Kind.NOUN and not plural:
                # It may be a count noun that is cut off from its determiner.
                tidy = tidy and previous in PREPOSITIONS and not _lacks_determiner(docs[text])
                if _lacks_determiner(docs[text]) and not may_be_noun(following):
                    text = f"the {text}"
        asked = _TOPIC.search(question)
        topic = (lemma(asked[1], "NOUN") or "") if asked and asked[1] not in AUXILIARIES else ""
        topic = "who" if re.match(r"(\w+ )?whom? ", question) else topic
        yield Phrase(text, kind, opening, plural, topic, tidy, example.title, following, vector)


def _lacks_determiner(doc: Doc) -> bool:
    head = next((token.nbor(-1) for token in doc[1:] if token.pos_ == "ADP"), doc[-1])
    is_count_noun = (
        lemma(head.text, "NOUN") == head.text
        and not head.is_stop
        and not can_be_mass_noun(head.text)
    )
    opens_bare = doc[0].tag_ in {"NN", "JJ", "JJS", "NNP"} and "'" not in doc.text
    return opens_bare and (
        is_count_noun or (head is not doc[-1] and doc[head.i + 1 :].text[:3] == "of ")
    )


def _mean_vector(doc: Doc) -> NDArray[np.float32]:
    words = [token for token in doc if not token.is_stop] or list(doc)
    total: NDArray[np.float32] = np.sum([np.asarray(token.vector) for token in words], axis=0)
    return total / np.float32(np.linalg.norm(total) or 1)


def _cut(example: Example, answer: Answer) -> tuple[str, str]:
    text = " ".join(answer.text.split()).strip(" ,;:") or "?"
    if text.endswith(".") and not re.search(r"\b\w\.$|Inc\.$", text):
        text = text[:-1] or "?"
    if text.count('"') % 2:
        text = text.replace('"', "").strip() or "?"
    if text.count("(") > text.count(")"):
        text = text.rpartition("(")[0].strip() or "?"
    if text[0] in "'‘" and text[-1] not in "'’":
        text = text[1:].strip()
    first, *others = text.split()
    before = example.context[: answer.start or 0].rstrip()
    if (not before or before[-1] in ".!?") and first.istitle():
        is_plain = is_common_word(first) and not any(word.istitle() for word in others[:1])
        if is_plain or first.lower() in ARTICLES | PREPOSITIONS:
            text = text[0].lower() + text[1:]
    if (opening := _OPENING.match(text)) and text[0].islower():
        return opening[1], text[opening.end() :]
    return "", text


def _is_plural(doc: Doc) -> bool:
    head = doc[0]
    if head.lower_ in {"those", "these"}:
        return True
    for token in doc:
        if token.lower_ == "and":
            return True
        if token.text == "," and re.search(r",[^(]* and ", doc.text):
            return True
        if token.i and (token.pos_ in {"ADP", "SCONJ", "PRON"} or token.text in {",", "("}):
            break
        head = token if token.is_alpha else head
    if head.is_lower and (base := lemma(head.text, "NOUN")):
        return base != head.text or head.tag_ == "NNS"
    return head.tag_ in {"NNS", "NNPS"}


def _is_tidy(doc: Doc, kind: Kind, question: str) -> bool:
    if not re.fullmatch(r"[^\W\d][\w '’.-]+", doc.text):
        return False
    if any(token.pos_ == "PRON" or token.lower_ in {"this", "these", "other"} for token in doc):
        return False
    if kind is Kind.ADJECTIVE or kind is Kind.ADVERB:
        return len(doc) == 1 and not doc[0].is_stop and doc[0].tag_ in {"JJ", "RB"}
    if kind in {Kind.VERB, Kind.FINITE_VERB} and len(doc) < 2:
        return False
    if kind is Kind.NOUN and len(doc) == 1 and lemma(doc.text, "VERB"):
        return False
    if kind is Kind.NAME and re.fullmatch(r".*(an|ese|ish|ic|-\w+)", doc.text):
        return False
    if kind is Kind.NAME and len(doc) == 1 and is_common_word(doc.text):
        return False
    if kind is Kind.NOUN and doc[0].text.endswith("ing"):
        return False  # It may be a gerund, whose number is not its noun's.
    if kind is Kind.PERSON and "who" not in question:
        return False
    if kind is Kind.NOUN and any(token.pos_ in {"VERB", "ADV", "NUM"} for token in doc):
        return False
    return doc[-1].pos_ in {"NOUN", "PROPN"} and doc[0].pos_ not in {"ADP", "ADV", "CCONJ"}
