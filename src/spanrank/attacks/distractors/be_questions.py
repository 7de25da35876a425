"""Statements for a question whose inverted verb is a form of "be"."""

from dataclasses import replace
from itertools import pairwise

from spanrank.attacks.distractors.adverbial_questions import TIME_NOUNS, as_adverbial, ends_in_state
from spanrank.attacks.distractors.clause import Clause, uninvert
from spanrank.attacks.distractors.gaps import NAMING_VERBS, stranded_preposition
from spanrank.attacks.distractors.lexicon import (
    ARTICLES,
    AUXILIARIES,
    PREPOSITIONS,
    word_set,
)
from spanrank.attacks.distractors.noun_questions import as_object
from spanrank.attacks.distractors.pieces import Role, Slot
from spanrank.attacks.distractors.question import Question, opens_relative_clause
from spanrank.attacks.distractors.slots import (
    QUALITIES,
    Statement,
    answer_phrase,
)

_NAMING_ENDINGS = (("called",), ("known", "as"), ("referred", "to", "as"))
_ADJECTIVES_WITH_INFINITIVE = word_set("able unable likely unlikely willing unwilling")
_LABEL_NOUNS = word_set("name term word example")


def with_be(question: Question, slot: Slot) -> list[Statement]:
    be, *after = question.rest
    if after[0].lower_ == "there":
        if after[1:] and after[1].text == "to":
            return []  # It belongs to the question's noun.
        if after[1:] and after[1].lower_ in ARTICLES:
            return as_adverbial(question, slot) if question.wh[-1].lower_ in TIME_NOUNS else []
        slot = replace(slot, plural=be.lower_ in {"are", "were"})
        return [Statement([after[0], be, *answer_phrase(question, slot), *after[1:]])]
    for at, word in enumerate(after[1:-2], 1):
        if word.text in {"called", "named"} and opens_relative_clause(after[at + 1]):
            # "What is the rock called that the river skirts?"
            subject = [*after[:at], *after[at + 1 :]]
            return [Statement([*subject, be, word, *answer_phrase(question, slot)])]
    for ending in _NAMING_ENDINGS:
        subject, verb = after[: -len(ending)], after[-len(ending) :]
        if (
            subject
            and tuple(word.text for word in verb) == ending
            and subject[-1].pos_ not in {"ADV", "AUX"}
        ):
            return as_object(question, slot, Clause(subject, [be, verb[0]], verb[0], verb[1:]))
    clause = uninvert(question.rest)
    asks_time = question.wh[-1].lower_ in TIME_NOUNS
    stranded = stranded_preposition(after)
    embeds = any(t.lower_ in AUXILIARIES or t.tag_ in {"VBZ", "VBP"} for t in after[:stranded])
    if after[1:] and after[1].text in _LABEL_NOUNS and after[-1].tag_ == "VBG":
        return _equation(question, slot)  # "What is another term for roof tiling?"
    if clause.main is not None:
        if (stranded and not embeds) or slot.role is Role.COUNT or _lacks_object(clause, embeds):
            return as_object(question, slot, clause)
        if question.noun and clause.main.tag_ == "DT" and not asks_time:
            return []  # "What school was he a captain?" lacks its preposition.
        is_passive = clause.main.tag_ == "VBN" and (
            clause.main.dep_ == "ROOT" or not clause.complement
        )
        if (
            question.noun
            and is_passive
            and not asks_time
            and not embeds
            and after[0].text not in {"a", "an"}
        ):
            return []  # "What style was it built?" lacks one too.
    elif stranded and not embeds:
        # "What country is Lima in?" In "is Lima home to", the subject's end is not known.
        subject, complement = after[: stranded - 1], after[stranded - 1 :]
        if not subject or ends_in_state(subject) or subject[-1].text.endswith("ing"):
            return []
        if subject[-1].pos_ == "NOUN" and complement[0].lower_ in {"of", "to"}:
            return []
        return as_object(question, slot, Clause(subject, [be], None, complement))
    if asks_time and (clause.main is not None or after[0].lower_ == "the"):
        return as_adverbial(question, slot)
    return _equation(question, slot)


def _lacks_object(clause: Clause, embeds: bool) -> bool:
    """Whether a clause with "be" leaves a place open: "is it called", "was he trying to do"."""
    assert clause.main is not None
    words = [token.lower_ for token in clause.complement]
    if clause.base in NAMING_VERBS and (not words or words[0] == "in"):
        return True
    if clause.base in {"call", "consider"} and words[0] in {
        "to",
        "by",
        "when",
        "where",
        "regarding",
    }:
        return all(token.tag_ != "VB" for token in clause.complement[1:2])
    if clause.main.tag_ == "VBG" and (clause.main.dep_ == "ROOT" or not words):
        return True
    if clause.main.text in _ADJECTIVES_WITH_INFINITIVE and words[:1] == ["to"] and not embeds:
        return words[2:3] == [] or words[2] in PREPOSITIONS
    if clause.main.text == "called" and words[0] in PREPOSITIONS:
        return True
    if clause.main.text in {"trying", "attempting", "hoping"} and words[0] == "to" and not embeds:
        return True
    if clause.main.text == "using" and words[0] in PREPOSITIONS:
        return True
    if words[-2:-1] in (["for"], ["about"]) and clause.complement[-1].tag_ == "VBG":
        return not embeds and clause.main.pos_ == "ADJ"  # "What is it famous for making?"
    ends_in_infinitive = words[-2:-1] == ["to"] and clause.complement[-1].tag_ == "VB"
    return words[-1:] == ["be"] or (ends_in_infinitive and not embeds)


def _equation(question: Question, slot: Slot) -> list[Statement]:
    """Return "Lima is the capital" and "The capital is Lima"."""
    be, *after = question.rest
    if any(token.lower_ in {"doing", "being"} for token in after):
        return []
    if after[-1].tag_ == "VB" and any(
        a.tag_[:2] == "NN" and b.text in {"too", "less", "more"} for a, b in pairwise(after)
    ):
        return []  # "What was the army too weak to stop?"
    plural = be.lower_ in {"are", "were"}
    first = Statement([*answer_phrase(question, replace(slot, plural=plural)), be, *after], 0.5)
    if slot.role is Role.COUNT and not plural:
        cut = next((at for at, word in enumerate(after) if at and word.text == "from"), len(after))
        return [Statement([*after[:cut], be, *answer_phrase(question, slot), *after[cut:]])]
    if question.word == "whose" or slot.role is Role.COUNT or after[0].tag_ in {"RB", "JJS"}:
        return [first]
    if sum(token.text == "," for token in after) == 1:
        return [first]  # The aside has no closing comma.
    last = Statement([*after, be, replace(slot, role=Role.PREDICATE, plural=plural or None)])
    asks_quality = question.wh[-1].lower_ in QUALITIES
    if question.noun and (after[0].pos_ == "PROPN" or slot.noun != question.noun or asks_quality):
        return [last]
    return [first, replace(last, weight=0.1) if question.noun or len(after) > 14 else last]
