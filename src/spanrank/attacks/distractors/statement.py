"""Turns a question into statements, each with a slot for the answer."""

from dataclasses import replace
from itertools import pairwise

from spanrank.attacks.distractors.adverbial_questions import as_adverbial
from spanrank.attacks.distractors.be_questions import with_be
from spanrank.attacks.distractors.clause import is_inverted, uninvert
from spanrank.attacks.distractors.gaps import stranded_preposition
from spanrank.attacks.distractors.lexicon import (
    ARTICLES,
    BE,
    DO,
    PREPOSITIONS,
    lemma,
    word_set,
)
from spanrank.attacks.distractors.noun_questions import as_object, as_subject
from spanrank.attacks.distractors.pieces import Role, Slot
from spanrank.attacks.distractors.question import Question, is_finite
from spanrank.attacks.distractors.skips import Reason, Unfit
from spanrank.attacks.distractors.slots import (
    ADVERBIAL_ROLES,
    Statement,
    answer_phrase,
    asks_share,
    find_slot,
)

# With these, "how" asks for no means.
_NO_MEANS = word_set("feel compare compared differ different rank view describe fare seem look")
_TAKE_A_PLACE = word_set("control occupy invade conquer visit reach leave colonize capture")


def statements(question: Question) -> list[Statement]:
    slot = find_slot(question)
    if _is_unreliable(question, slot):
        raise Unfit(Reason.FORM)
    if question.in_situ:
        return [_in_situ(question, slot)]
    if slot.role is Role.MEASURE and not question.preposition:
        found = _measure(question, slot)
    elif question.preposition or (question.word in ADVERBIAL_ROLES and slot.role is not Role.COUNT):
        found = as_adverbial(question, slot)
    elif not is_inverted(question.rest):
        found = as_subject(question, slot)
    elif question.rest[0].lower_ in BE:
        found = with_be(question, slot)
    else:
        found = as_object(question, slot, uninvert(question.rest))
    if not found:
        raise Unfit(Reason.FORM)
    return [replace(each, pieces=[*question.lead, *each.pieces]) for each in found]


def _is_unreliable(question: Question, slot: Slot) -> bool:
    """Whether the question has a form whose statement is too often not English."""
    rest = [token.lower_ for token in question.rest]
    if question.tail and question.tail[0].lower_ in ARTICLES:
        return True  # "What part the city is old?"
    if any(token.lower_ in {"when", "if", "while", "because"} for token in question.tail):
        return True  # The main verb was missed.
    if question.word == "which" and not question.noun and "or" in rest:
        return True  # "Which is older, the mill or the bridge?"
    if question.word == "what" and not question.noun:
        inner = [at for at, token in enumerate(question.rest) if token.lower_ == "do" and at]
        if any(rest[at + 1 : at + 2] in (["to"], ["for"], ["with"]) for at in inner):
            return True  # "What did the law do for them?": the rest has no place in the answer.
    if question.word == "where" and rest and rest[-1] in _TAKE_A_PLACE:
        return True
    if question.in_situ:
        return _is_inside_noun_phrase(question)
    lead = question.lead
    if lead and lead[0].pos_ in {"DET", "NOUN", "PROPN"} and any(map(is_finite, lead)):
        return True  # A clause of its own, which a comma cannot join to the statement.
    if question.lead and question.preposition and question.lead[0].pos_ in {"NOUN", "PROPN", "DET"}:
        return question.lead[-1].text != ","  # "The works of which poet did he read?"
    if slot.role is Role.MANNER:
        return not _NO_MEANS.isdisjoint(rest)
    if slot.role is Role.MEASURE and question.wh[1].lower_ not in {"much", "often", "far"}:
        return rest[0] in DO
    if [token.tag_ for token in question.lead] == ["VBG"] and question.preposition:
        return True  # "Beginning in what year…"
    if question.word == "which" and not question.noun and rest[1:2] == ["of"]:
        return True  # The question's noun was taken for its verb.
    return rest[0] in BE and rest[1:4] == ["it", "called", "when"]


def _is_inside_noun_phrase(question: Question) -> bool:
    """Whether the wh-phrase was cut short ("what *notably named district*"), or follows a noun."""
    if question.lead and question.lead[-1].tag_ == "NN" and question.word in {"what", "which"}:
        return question.lead[-1].dep_ in {"dobj", "pobj"} and not lemma(
            question.lead[-1].text, "VERB"
        )
    following = [token for token in question.rest if token.tag_ != "RB"]
    return bool(following) and (following[0].tag_ in {"NN", "NNS"} or following[0].dep_ == "amod")


def _in_situ(question: Question, slot: Slot) -> Statement:
    lead, rest = question.lead, question.rest
    if not any(is_finite(token) or token.pos_ == "VERB" for token in [*lead, *rest]):
        raise Unfit(Reason.FORM)
    before = lead[-1].lower_ if lead else ""
    if slot.role is Role.THING and rest and rest[0].lower_ == "of" and not asks_share(question):
        # The answer stands for all of "what part of the city".
        ends = (
            at for at, t in enumerate(rest) if is_finite(t) or (t.pos_ == "ADP" and t.text != "of")
        )
        rest = rest[next(ends, len(rest)) :]
    if before == "do" and len(question.wh) == 1:
        return Statement([*lead[:-1], Slot(Role.ACTION), *rest])
    if before in DO | {"doing"}:
        raise Unfit(Reason.FORM)
    if before in PREPOSITIONS:
        return Statement(
            [*lead[:-1], *answer_phrase(question, replace(slot, preposition=before)), *rest]
        )
    if before in BE and slot.role is Role.THING:
        slot = replace(slot, role=Role.PREDICATE)
    return Statement([*lead, *answer_phrase(question, slot), *rest])


def _measure(question: Question, slot: Slot) -> list[Statement]:
    """Handle "how much" and "how tall"."""
    if not is_inverted(question.rest):
        return as_subject(question, slot)
    auxiliary, *after = question.rest
    if auxiliary.lower_ not in BE:
        if question.wh[1].lower_ == "much":
            return as_object(question, slot, uninvert(question.rest))
    elif question.noun and any(token.tag_ == "VBG" for token in after):
        return []
    elif any(a.text == "to" and b.text == "have" for a, b in pairwise(after)):
        return []  # "How much is it thought to have cost?"
    elif not stranded_preposition(after) and after[-1].tag_ != "VBN" and auxiliary.dep_ == "ROOT":
        stops = {"when", "from"} if question.wh[1].lower_ == "far" else {"when"}
        cut = next((at for at, word in enumerate(after) if word.lower_ in stops), len(after))
        phrase = answer_phrase(question, slot) + (["old"] if question.wh[1].text == "old" else [])
        return [Statement([*after[:cut], auxiliary, *phrase, *after[cut:]])]
    return as_adverbial(question, slot)
