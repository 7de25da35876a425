"""Answers as phrases of a type, told from their text, their question and the word before them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.language import Language
from spacy.tokens import Doc

from spanrank.attacks.distractors.lexicon import (
    ARTICLES,
    AUXILIARIES,
    MONTHS,
    PREPOSITIONS,
    can_be_mass_noun,
    is_common_word,
    is_verb_form,
    lemma,
)
from spanrank.data.example import Answer, Example


class Kind(Enum):
    YEAR = auto()
    DAY = auto()
    PERIOD = auto()
    COUNT = auto()
    PERCENT = auto()
    MONEY = auto()
    DURATION = auto()
    LENGTH = auto()
    QUANTITY = auto()
    PERSON = auto()
    PLACE = auto()
    NAME = auto()
    NOUN = auto()
    GERUND = auto()
    ADJECTIVE = auto()
    ADVERB = auto()
    VERB = auto()
    FINITE_VERB = auto()
    CLAUSE = auto()


TIMES = frozenset({Kind.YEAR, Kind.DAY, Kind.PERIOD})
AMOUNTS = frozenset(
    {Kind.COUNT, Kind.PERCENT, Kind.MONEY, Kind.DURATION, Kind.LENGTH, Kind.QUANTITY}
)
NAMES = frozenset({Kind.PERSON, Kind.PLACE, Kind.NAME})

_HEDGE = (
    r"(?:(?:about|around|approximately|roughly|nearly|almost|over|under|only|just|some|up to"
    r"|at least|(?:more|less|fewer) than|between) )*"
)
_NUMERAL = (
    r"(?:\d[\d,.]*|(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|[mb]illion|dozen|half)s?\b)"
)
_NUMBER = rf"{_HEDGE}{_NUMERAL}(?:(?:[ –-]| to | and | or ){_NUMERAL})*"
_MONTH = f"(?-i:{'|'.join(sorted(MONTHS))})"
_PATTERNS = {
    kind: re.compile(pattern, re.IGNORECASE)
    for kind, pattern in {
        Kind.YEAR: r"1\d{3}|20\d\d",
        Kind.DAY: rf"\d\d? {_MONTH},?( \d+)?|{_MONTH} \d\d?(th|st|nd|rd)?(,? \d+)?",
        Kind.PERIOD: rf"(\S+ ){{0,2}}(\S+[ -]century|\S*\d0'?s|{_MONTH}( of)?( \d{{4}})?"
        r"|\d+ (BCE?|AD|CE|BP))|\d{4} ?(–|-|to|and) ?\d{2,4}",
        Kind.COUNT: _NUMBER,
        Kind.PERCENT: rf"{_NUMBER} ?(%|per ?cent)",
        Kind.MONEY: rf"{_HEDGE}(US)?[$£€]{_NUMBER}|{_NUMBER} (dollars|euros|pounds)",
        Kind.DURATION: rf"{_NUMBER}[ -](second|minute|hour|day|week|month|year|decade)s?",
        Kind.LENGTH: rf"{_NUMBER}[ -]?(k?m|(kilo)?met(er|re)s?|miles?|feet|ft)( \(.*\))?",
        Kind.QUANTITY: rf"{_HEDGE}\d.*",
    }.items()
}
_CONJUNCTIONS = ["because of", "due to", "because", "so that", "that", "when", "if"]
_OPENERS = "|".join([*_CONJUNCTIONS, *sorted(PREPOSITIONS - {"about", "around", "over"})])
_OPENING = re.compile(rf"({_OPENERS}) (?=\S)", re.IGNORECASE)
_TOPIC = re.compile(
    r"\b(?:what|which)(?: (?:is|was|are|were) the)?"
    r"(?: (?:type|kind|name|sort)s? of(?: the)?)? (\w+)"
)
_PLACE_LABELS = {"GPE", "LOC"}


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
    untyped = sorted({text for _, text in cut if _numeric_kind(text) is None})
    docs = dict(zip(untyped, parser.pipe(untyped, disable=["parser", "lemmatizer"]), strict=True))
    for (example, answer), (opening, text) in zip(answers, cut, strict=True):
        start = answer.start or 0
        before = re.findall(r"\w+|\S", example.context[max(start - 20, 0) : start])[-1:]
        previous = opening or "".join(before).lower()
        question = example.question.lower()
        after = re.match(r"[ -](\w+)", example.context[start + len(answer.text) :][:30])
        following = after[1] if after else ""
        kind, vector = _numeric_kind(text), None
        if kind is None:
            kind = _tagged_kind(docs[text], previous, following, question)
            plural, tidy = _is_plural(docs[text]), _is_tidy(docs[text], kind, question)
            tidy = tidy and (kind is Kind.ADJECTIVE or not _may_be_noun(following))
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
                if _lacks_determiner(docs[text]) and not _may_be_noun(following):
                    text = f"the {text}"
        asked = _TOPIC.search(question)
        topic = (lemma(asked[1], "NOUN") or "") if asked and asked[1] not in AUXILIARIES else ""
        topic = "who" if re.match(r"(\w+ )?whom? ", question) else topic
        yield Phrase(text, kind, opening, plural, topic, tidy, example.title, following, vector)


def _may_be_noun(word: str) -> bool:
    return word.lower() not in STOP_WORDS and bool(word.istitle() or lemma(word, "NOUN"))


def _lacks_determiner(doc: Doc) -> bool:
    head = next((token.nbor(-1) for token in doc[1:] if token.pos_ == "ADP"), doc[-1])
    is_count_noun = lemma(head.text, "NOUN") == head.text and not can_be_mass_noun(head.text)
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


def _numeric_kind(text: str) -> Kind | None:
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.fullmatch(text)), None)


def _tagged_kind(doc: Doc, previous: str, following: str, question: str) -> Kind:
    first, last = doc[0], doc[-1]
    words = [token for token in doc if len(token) > 3 and not token.is_stop] or [last]
    if all(token.text[0].isupper() for token in words):
        labels = {entity.label_ for entity in doc.ents}
        if labels == {"NORP"} and len(doc) == 1 and not last.text.endswith(("s", "ism", "ity")):
            is_noun = previous == "the" and not _may_be_noun(following)
            return Kind.NAME if is_noun else Kind.ADJECTIVE
        if (labels and labels <= _PLACE_LABELS) or question.startswith("where"):
            return Kind.PLACE
        is_person = labels == {"PERSON"} or (re.search(r"\bwho", question) and not labels)
        return Kind.PERSON if is_person and "the" not in {previous, first.lower_} else Kind.NAME
    if len(doc) == 1 and lemma(first.text, "ADJ") and first.text.endswith(("ic", "al", "ive")):
        return Kind.ADJECTIVE  # The tagger takes many a lone adjective for a noun.
    if previous not in ARTICLES:
        if first.tag_ == "RB" and len(doc) > 2 and doc[1].pos_ in {"VERB", "AUX"}:
            return Kind.FINITE_VERB
        if is_verb_form(first.text, "VB") and (
            first.tag_ == "VB" or (previous == "to" and first.pos_ == "VERB")
        ):
            return Kind.VERB
        if first.tag_ == "VBG" and len(doc) > 1:
            return Kind.GERUND
        if first.lower_ in AUXILIARIES or (
            first.tag_ in {"VBD", "VBZ", "VBN"} and len(doc) > 1 and doc[1].pos_ != "NOUN"
        ):
            return Kind.FINITE_VERB
    for token in doc[1:]:
        if token.tag_ in {"WDT", "WP", "WRB"} or token.lower_ == "that":
            break
        if token.lower_ in AUXILIARIES or (len(doc) > 3 and token.tag_ in {"VBD", "VBZ", "VBP"}):
            return Kind.CLAUSE
    if not any(token.pos_ in {"NOUN", "PROPN", "NUM", "DET", "PRON"} for token in doc):
        if last.pos_ == "ADV":
            return Kind.ADVERB
        if last.pos_ == "ADJ" or last.tag_ in {"VBN", "VBD"}:
            return Kind.ADJECTIVE
    return Kind.NOUN


def _is_plural(doc: Doc) -> bool:
    head = doc[0]
    for token in doc:
        if token.lower_ == "and":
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
