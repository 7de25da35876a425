"""The types of answer, and how a text's type is told."""

import re
from enum import Enum, auto

from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokens import Doc

from spanrank.attacks.distractors.lexicon import (
    ARTICLES,
    AUXILIARIES,
    MONTHS,
    PREPOSITIONS,
    is_verb_form,
    lemma,
)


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
        Kind.QUANTITY: rf"{_HEDGE}\d(?!.* (?:[a-z]+[^e]ed|is|are|was|were|had|have) ).*",
    }.items()
}
CONJUNCTIONS = ["because of", "due to", "because", "so that", "that", "when", "if"]
_PLACE_LABELS = {"GPE", "LOC"}


def numeric_kind(text: str) -> Kind | None:
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.fullmatch(text)), None)


def tagged_kind(doc: Doc, previous: str, following: str, question: str) -> Kind:
    first, last = doc[0], doc[-1]
    words = [token for token in doc if len(token) > 3 and not token.is_stop] or [last]
    if all(token.text[0].isupper() for token in words):
        labels = {entity.label_ for entity in doc.ents}
        if labels == {"NORP"} and len(doc) == 1 and not last.text.endswith(("s", "ism", "ity")):
            is_noun = previous == "the" and not may_be_noun(following)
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
    if _is_clause(doc, previous):
        return Kind.CLAUSE
    if last.tag_ == "RB" and last.text.endswith("ly") and all(t.pos_ != "NOUN" for t in doc):
        return Kind.ADVERB
    if first.tag_ == "RB" and doc[1:] and doc[1].text == ",":
        return Kind.ADVERB
    adjective = next((token for token in doc if token.pos_ not in {"ADV", "PART"}), last)
    if adjective.pos_ == "ADJ" and adjective != last and previous not in ARTICLES:
        is_amount = adjective.lower_ in STOP_WORDS or adjective.tag_ != "JJ"
        if adjective.nbor().lower_ in PREPOSITIONS and not is_amount:
            return Kind.ADJECTIVE  # "Typical of Peru", "less willing to move".
    if not any(token.pos_ in {"NOUN", "PROPN", "NUM", "DET", "PRON"} for token in doc):
        if last.pos_ == "ADV":
            return Kind.ADVERB
        if last.pos_ == "ADJ" or last.tag_ in {"VBN", "VBD"}:
            return Kind.ADJECTIVE
    return Kind.NOUN


def _is_clause(doc: Doc, previous: str) -> bool:
    """Whether it has a finite verb outside its relative clauses."""
    if doc[0].lower_ in {"whether", "how", "what", "why"}:
        return False
    may_be_clause = len(doc) > 3 or previous in CONJUNCTIONS
    in_relative = False
    for token in doc[1:]:
        if token.tag_ == "VBZ" and token == doc[-1] and not token.nbor(-1).is_lower:
            break  # More likely a plural: "the Turing tests".
        if token.tag_ == "VBD" and token.nbor(-1).tag_ in {",", "DT", "IN", "JJ"}:
            continue  # A participle: "large, stiffened hairs".
        if token.tag_ in {"WDT", "WP", "WRB"} or token.lower_ == "that":
            in_relative = True
        elif token.lower_ in AUXILIARIES or (may_be_clause and token.tag_ in {"VBD", "VBZ", "VBP"}):
            if not in_relative:
                return True
            in_relative = False
    return False


def may_be_noun(word: str) -> bool:
    return word.lower() not in STOP_WORDS and bool(word.istitle() or lemma(word, "NOUN"))
