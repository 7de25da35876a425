"""Statements for when, where, why and how, and for a preposition before the question word."""

from dataclasses import replace
from itertools import pairwise

from spacy.tokens import Token

from spanrank.attacks.distractors.clause import Clause, uninvert
from spanrank.attacks.distractors.lexicon import (
    PREPOSITIONS,
    word_set,
)
from spanrank.attacks.distractors.pieces import Piece, Role, Slot
from spanrank.attacks.distractors.question import Question, is_finite, opens_relative_clause
from spanrank.attacks.distractors.slots import (
    Statement,
    answer_phrase,
)

TIME_NOUNS = word_set("year years date day month century decade time period era")
_TAKE_OF = word_set("consist accuse die approve speak compose comprise make convict")
_MOTION_VERBS = word_set("go move flee travel send migrate emigrate return relocate bring sail")


def as_adverbial(question: Question, slot: Slot) -> list[Statement]:
    if question.rest[1:] and (
        question.rest[1].tag_ in {"VBN", "IN"} or question.rest[1].text == "be"
    ):
        return []
    clause = uninvert(question.rest)
    words = clause.complement
    preposition = " ".join(token.lower_ for token in question.preposition)
    if preposition == "of" and clause.base not in _TAKE_OF and not _ends_in_noun(clause):
        return []
    if words and words[-1].lower_ in PREPOSITIONS:
        preposition, words = preposition or words[-1].lower_, words[:-1]
    elif len(clause.subject) > 1 and clause.subject[-1].lower_ in PREPOSITIONS:
        preposition = preposition or clause.subject[-1].lower_
        clause = replace(clause, subject=clause.subject[:-1])
    if slot.role is Role.THING and question.wh[-1].lower_ in TIME_NOUNS:
        slot, question = Slot(Role.TIME), replace(question, tail=[])
        preposition = "" if preposition in {"in", "on"} else preposition
    elif not preposition and slot.role is Role.PLACE and not words:
        preposition = "to" if clause.base in _MOTION_VERBS else ""
    elif not preposition and slot.role is Role.DURATION:
        is_object = clause.base in {"take", "last"} or clause.main is None
        preposition = "" if is_object or question.tail else "for"
    is_bare_be = clause.main is None and not words
    if (words and words[-1].tag_ == "TO") or clause.subject[-1].tag_ in {"DT", "POS"}:
        return []
    if is_bare_be and slot.role in {Role.REASON, Role.MANNER}:
        return []
    if is_bare_be and ends_in_state(clause.subject):
        return []
    if is_bare_be and not _is_noun_phrase(clause.subject):
        return []
    phrase = answer_phrase(question, replace(slot, preposition=preposition))
    start: list[Piece] = [*clause.subject, *clause.verb]
    if (
        clause.base in {"take", "last"}
        and slot.role is Role.DURATION
        and words
        and words[0].tag_ != "DT"
    ):
        return [Statement([*start, *phrase, *words])]
    gap = next((at for at, token in enumerate(words) if _opens_afterthought(token)), len(words))
    found = [Statement([*start, *words[:gap], *phrase, *words[gap:]])]
    if not is_bare_be and not question.lead and slot.role in {Role.TIME, Role.REASON}:
        found.append(Statement([*phrase, ",", *start, *words], 0.3 if words else 0.1))
    return found


def _ends_in_noun(clause: Clause) -> bool:
    """Whether "of" can follow, as after "is he a member"."""
    is_predicate = clause.main is not None and clause.main.pos_ in {"DET", "NOUN"}
    return is_predicate and all(token.pos_ != "ADP" for token in clause.complement)


def _is_noun_phrase(words: list[Token]) -> bool:
    """Whether no predicate hides in them, as in "was the river *fully within* the empire"."""
    if words[0].lower_ == "it" and words[1:]:
        return False
    hiding = {"RB", "JJ", "JJR", "VBN", "VBD", "VBG"}
    for before, token in pairwise(words):
        if opens_relative_clause(token):
            break
        if (
            before.tag_[:2] == "NN"
            and token.tag_ in hiding
            and token.is_lower
            and token.dep_ != "amod"
        ):
            return False
    return True


def _opens_afterthought(token: Token) -> bool:
    if token.lower_ in {"before", "after", "while", "because", "until", "once"}:
        return any(map(is_finite, token.doc[token.i + 2 :]))
    return token.lower_ in {"when", "if"} or (token.text, token.nbor().text) == (",", "according")


def ends_in_state(words: list[Token]) -> bool:
    """Whether they end in a predicate such as "in power" or "at its height"."""
    ending = [token for token in words if token.tag_ != "PRP$"][-2:]
    return ending[0].lower_ in {"in", "at", "under"} and ending[-1].tag_ == "NN"
