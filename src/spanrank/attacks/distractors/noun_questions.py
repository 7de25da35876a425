"""Statements for a question that asks for a subject or an object."""

from dataclasses import replace

from spacy.tokens import Token

from spanrank.attacks.distractors.adverbial_questions import TIME_NOUNS, as_adverbial
from spanrank.attacks.distractors.clause import Clause
from spanrank.attacks.distractors.gaps import object_gap, stranded_preposition
from spanrank.attacks.distractors.lexicon import (
    BE,
    word_set,
)
from spanrank.attacks.distractors.pieces import Inflected, Piece, Role, Slot
from spanrank.attacks.distractors.question import Question, is_finite
from spanrank.attacks.distractors.slots import (
    Statement,
    answer_phrase,
)

_REPORTING_VERBS = word_set(
    "say believe think argue claim state suggest conclude show mean imply find prove indicate "
    "predict assert note hold rule discover be feel ensure"
)


def as_subject(question: Question, slot: Slot) -> list[Statement]:
    verb = next((token for token in question.rest if token.tag_ not in {"RB", "RBS"}), None)
    if verb is None or stranded_preposition(question.rest) == len(question.rest):
        return _described(question, slot, list(question.rest)) if question.noun else []
    plural = None
    if verb.lower_ in {"are", "were"} or verb.tag_ == "VBP":
        plural = True
    elif verb.lower_.endswith("s"):
        plural = False
    found = [Statement([*answer_phrase(question, replace(slot, plural=plural)), *question.rest])]
    is_only_verb = sum(map(is_finite, question.rest)) == 1 and verb.lower_ not in BE
    if verb.tag_ == "VBZ" and is_only_verb and not question.noun and not question.tail:
        # "Who leads it?" may have a plural answer.
        rest: list[Piece] = [Inflected(t, "VBP") if t == verb else t for t in question.rest]
        found.append(Statement([replace(slot, plural=True), *rest], 0.001))
    return found + _described(question, slot, list(question.rest))


def as_object(question: Question, slot: Slot, clause: Clause) -> list[Statement]:
    words = clause.complement
    stranded = stranded_preposition(words)
    if stranded is None and question.wh[-1].lower_ in TIME_NOUNS | {"times"}:
        return as_adverbial(question, slot)
    gap = object_gap(clause)
    if gap is None:
        reports = clause.base in _REPORTING_VERBS
        return _embedded_subject(question, slot, clause) if reports else []
    before: list[Piece] = [*clause.subject, *clause.verb, *words[:gap]]
    if slot.role is Role.THING and not question.noun and _word(before[-1]) in {"do", "doing"}:
        do = before.pop()
        tense = do.tag if isinstance(do, Inflected) else "VB" if _word(do) == "do" else "VBG"
        return [Statement([*before, Slot(Role.ACTION, tense=tense), *words[gap:]])]
    in_place = slot
    if stranded is not None:
        in_place = replace(slot, preposition=_word(before.pop()))
    elif slot.role is Role.THING and clause.base in _REPORTING_VERBS and not words:
        in_place = replace(slot, role=Role.PREDICATE)
    plain = Statement([*before, *answer_phrase(question, in_place), *words[gap:]], 1.5)
    return [plain, *_described(question, slot, clause.pieces)]


def _described(question: Question, slot: Slot, clause: list[Piece]) -> list[Statement]:
    """Return "The treaty that ended the war was…", which keeps the question's noun."""
    if slot.role is not Role.THING or question.word == "whose":
        return []
    verb = next((token for token in question.rest if is_finite(token)), question.rest[0])
    past = verb.tag_ == "VBD" or verb.lower_ in {"did", "was", "were", "had"}
    noun = [token for token in question.noun if token.lower_ != "else"]
    if not noun:
        if question.word != "what" or question.tail:
            return []
        return [Statement(["what", *clause, _be(past, False), Slot(Role.PREDICATE)], 0.001)]
    words = [token.lower_ for token in noun]
    head = noun[words.index("of") - 1] if "of" in words else noun[-1]
    be = _be(past, head.tag_ in {"NNS", "NNPS"})
    described: list[Piece] = ["the", *noun, *question.tail, "that", *clause]
    subject = replace(slot, plural=head.tag_ in {"NNS", "NNPS"})
    return [
        Statement([*described, be, Slot(Role.PREDICATE, plural=subject.plural or None)], 0.35),
        Statement([subject, be, *described], 0.35),
    ]


def _embedded_subject(question: Question, slot: Slot, clause: Clause) -> list[Statement]:
    """Handle "What did he say was needed?"."""
    if not clause.complement:
        return []
    if not (is_finite(clause.complement[0]) or clause.complement[0].tag_ == "VBN"):
        return []
    plural = clause.complement[0].lower_ in {"are", "were", "have"}
    phrase = answer_phrase(question, replace(slot, plural=plural))
    return [Statement([*clause.subject, *clause.verb, *phrase, *clause.complement])]


def _be(past: bool, plural: bool) -> str:
    return (("is", "are"), ("was", "were"))[past][plural]


def _word(piece: Piece) -> str:
    token = piece.token if isinstance(piece, Inflected) else piece
    return token.lower_ if isinstance(token, Token) else ""
