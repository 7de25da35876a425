"""The contexts that the synonym table names, as tests on the words to be replaced."""

import re
from collections.abc import Callable

from spacy.tokens import Span, Token

_CLAUSES = {"ccomp", "xcomp"}
_TIME_UNITS = {"second", "minute", "hour", "day", "week", "month", "year", "decade", "century"}


def _roles(token: Token) -> set[str]:
    return {child.dep_ for child in token.children}


def _next(span: Span) -> Token:
    """The token after `span`. At the text's end, its own last."""
    return span.doc[min(span.end, len(span.doc) - 1)]


def _previous(span: Span) -> str:
    return span.doc[span.start - 1].lower_ if span.start else ""


def _is_passive(span: Span) -> bool:
    verb = span[0]
    return verb.tag_ == "VBN" and (verb.dep_ == "acl" or bool(_roles(verb) & {"auxpass", "agent"}))


def _has_object(span: Span) -> bool:
    roles = _roles(span[0])
    if roles & {*_CLAUSES, "dative", "oprd"} or _next(span).lower_ in ("to", "into", "from"):
        return False
    return "dobj" in roles or _is_passive(span)


def _has_no_object(span: Span) -> bool:
    is_infinitive = span[-1].tag_ == "TO"
    return not (_roles(span[0]) & {"dobj", *_CLAUSES} or _is_passive(span) or is_infinitive)


def _is_past_event(span: Span) -> bool:
    verb = span[0]
    is_past = verb.tag_ == "VBD" or any(child.lower_ == "did" for child in verb.children)
    return (
        is_past and _has_no_object(span) and _next(span).lower_ not in ("to", "with", "naturally")
    )


def _has_clause(span: Span) -> bool:
    has_that = _next(span).lower_ == "that"
    clauses = [child for child in span[0].children if child.dep_ == "ccomp"]
    is_finite = bool(clauses) and not any(word.tag_ == "TO" for word in clauses[0].lefts)
    return is_finite and (has_that or span[0].lemma_ in ("believe", "think"))


def _has_infinitive(span: Span) -> bool:
    return _next(span).tag_ == "TO" and "xcomp" in _roles(span[0])


def _has_object_and_infinitive(span: Span) -> bool:
    clauses = (child for child in span[0].rights if child.dep_ in _CLAUSES)
    has_to = any(word.tag_ == "TO" for clause in clauses for word in clause.lefts)
    has_object = _next(span).pos_ not in ("PART", "ADP", "SCONJ")
    return has_to and (has_object or "auxpass" in _roles(span[0]))


def _is_by_a_number(span: Span) -> bool:
    return _has_no_object(span) and bool(
        re.match(r"(?:by|from|to) (?:about |over )?\$?\d", span.doc[span.end :].text)
    )


def _is_unmodified(span: Span) -> bool:
    return not _roles(span[0]) & {"amod", "compound", "nmod"} and _next(span).lower_ != "of"


def _opens_a_plural(span: Span) -> bool:
    word = span[0]
    opens = word.dep_ == "amod" and word.head.left_edge == word and word.head.tag_ == "NNS"
    return opens and _previous(span) not in ("how", "as", "so", "too") and not _next(span).like_num


def _is_before_a_verb(span: Span) -> bool:
    return _next(span).pos_ == "VERB" and _next(span).tag_ != "VBG" and not _roles(span[0])


def _is_before_a_number(span: Span) -> bool:
    number = _next(span)
    if span.text.lower() == "over" and number.head.lemma_ in _TIME_UNITS:
        return False  # "over five years" may mean "during".
    is_amount = (number.pos_ == "NUM" or number.is_currency) and not _is_before_a_year(span)
    is_quantifier = span[-1].dep_ in ("quantmod", "advmod") and number.lower_ != "one"
    return (
        is_amount and is_quantifier and _previous(span) not in ("no", "not", "just", "well", "the")
    )


def _is_before_a_year(span: Span) -> bool:
    return re.fullmatch(r"1\d{3}|20\d\d", _next(span).text) is not None


def _is_before_a_noun_phrase(span: Span) -> bool:
    is_predicate = span.root.head.lemma_ == "be" and span.start > span.root.head.i
    opens = _next(span).pos_ in ("DET", "NOUN", "PROPN", "ADJ", "PRON")
    is_object = any(child.dep_ == "pobj" for word in span for child in word.children)
    return opens and is_object and not is_predicate


def _is_naming(span: Span) -> bool:
    name = _next(span)
    is_name = name.pos_ in ("DET", "NOUN", "PROPN", "ADJ", "PRON") or name.text in ('"', "?")
    is_name &= name.lower_ not in ("that", "which", "who")
    is_graded = _previous(span) in ("well", "best", "better", "widely", "so", "also", "be")
    has_become = any(child.lemma_ == "become" for child in (span[0].head, *span[0].children))
    ends_a_question = re.match(r"What (?:is|are|was|were) .* called\?$", span.doc.text)
    is_passive = _is_passive(span) or (name.text == "?" and ends_a_question is not None)
    is_plain = is_passive and "agent" not in _roles(span[0])
    return is_plain and is_name and not is_graded and not has_become


def _is_between_clauses(span: Span) -> bool:
    """True of "…, but it…", unless a "not" has prepared for it."""
    opens = _next(span).pos_ in ("PRON", "DET", "PROPN")
    is_paired = re.search(r"\b(?:not|only)\b|n't", span.doc[: span.start].text) is not None
    return opens and _previous(span) == "," and not is_paired


CONTEXTS: dict[str, Callable[[Span], bool]] = {
    "any": lambda span: True,
    "with an object": _has_object,
    "without an object": _has_no_object,
    "of a past event": _is_past_event,
    "passive": _is_passive,
    "passive before as": lambda span: _is_passive(span) and _next(span).lower_ == "as",
    "with a complement": lambda span: "oprd" in _roles(span[0]) and _is_passive(span),
    "with a clause": _has_clause,
    "with an infinitive": _has_infinitive,
    "with an object and an infinitive": _has_object_and_infinitive,
    "by a number": _is_by_a_number,
    "unmodified": _is_unmodified,
    "before of": lambda span: _next(span).lower_ == "of",
    "before its noun": lambda span: span[0].dep_ == "amod" and span[0].head.i > span.start,
    "opening a plural": _opens_a_plural,
    "before a verb": _is_before_a_verb,
    "before a plural": lambda span: (
        _next(span).tag_ == "NNS" and span[0].head.lemma_ not in _TIME_UNITS
    ),
    "between clauses": _is_between_clauses,
    "as a preposition": lambda span: span[0].dep_ == "prep" and _is_before_a_noun_phrase(span),
    "before a number": _is_before_a_number,
    "before a year": _is_before_a_year,
    "before a noun phrase": _is_before_a_noun_phrase,
    "before a comma": lambda span: span.start == 0 and _next(span).text == ",",
    "opening the text": lambda span: span.start == 0 and _next(span).lower_ != "of",
    "naming": _is_naming,
}
