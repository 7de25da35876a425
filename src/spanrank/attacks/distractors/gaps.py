"""Finds the place in a clause that its fronted wh-phrase has left."""

from spacy.tokens import Token

from spanrank.attacks.distractors.clause import SUBORDINATORS, Clause, verb_base
from spanrank.attacks.distractors.lexicon import (
    BE,
    PREPOSITIONS,
    word_set,
)
from spanrank.attacks.distractors.question import is_hyphenated

NAMING_VERBS = word_set(
    "call name rename nickname dub term consider title label deem declare make elect appoint"
)
_CONTROL_VERBS = word_set(
    "try want attempt seek hope plan need begin start continue decide agree refuse fail intend "
    "aim tend help have expect choose promise wish threaten able unable require suppose mean "
    "think believe say seem appear like manage allow force likely know estimate propose combine"
)
_INTRANSITIVE_VERBS = word_set(
    "depend rely consist refer belong live die go come occur happen exist arrive result differ "
    "compare respond react emerge remain travel flow lie reside participate specialize account"
)


def stranded_preposition(words: list[Token]) -> int | None:
    """Return the position after a preposition that lacks its object."""
    for at in reversed(range(len(words))):
        token = words[at]
        if token.lower_ not in PREPOSITIONS or is_hyphenated(token):
            continue
        if at + 1 == len(words):
            return at + 1
        following = words[at + 1]
        goes_on = following.lower_ in (
            PREPOSITIONS | SUBORDINATORS | {",", "according", "following"}
        )
        goes_on = goes_on or all(later.pos_ in {"ADV", "CCONJ"} for later in words[at + 1 :])
        is_hedge = following.lower_ in {"about", "around", "over", "under", "like", "within", "of"}
        if goes_on and not is_hedge and token.tag_ != "RP" and token.lower_ != "along":
            return at + 1
    return None


def object_gap(clause: Clause) -> int | None:
    """Return where in the complement the fronted object belongs."""
    words = clause.complement
    if (stranded := stranded_preposition(words)) is not None:
        return stranded
    if words and words[-1].lower_ in BE | {"be"}:
        return len(words)
    if clause.main is not None and clause.main.pos_ == "ADJ" and clause.subject[0].lower_ == "it":
        return len(words) if words and words[-1].tag_ == "VB" else None  # "Is it easy to see?"
    has_gerund = [token.tag_ for token in words[:2]] == ["IN", "VBG"]
    if has_gerund and words[0].text in {"on", "of"} and all(t.pos_ == "ADP" for t in words[2:3]):
        return 2  # "What did he plan on banning?"
    at, base = 0, clause.base
    while base in _CONTROL_VERBS and at + 1 < len(words) and words[at].lower_ == "to":
        has_object = at + 2 < len(words) and words[at + 2].pos_ in {"DET", "NOUN", "PROPN", "ADJ"}
        if (
            words[at + 1].tag_ != "VB"
            or base == "require"
            or (has_object and base in {"need", "have"})
        ):
            break
        at += 2
        base = verb_base(words[at - 1])
    if base in _INTRANSITIVE_VERBS:
        return None
    if base in {"begin", "start", "stop", "continue"} and words[at:] and words[at].tag_ == "VBG":
        at += 1
    is_passive = clause.main is not None and clause.main.tag_ == "VBN" and not at
    is_passive = is_passive and any(str(piece) in BE | {"be", "been"} for piece in clause.verb)
    if is_passive and base not in NAMING_VERBS | {"give", "award", "offer", "grant"}:
        return None
    at += at < len(words) and words[at].tag_ == "RP"
    if words[at:] and words[at].lower_ == "that" and words[at].tag_ == "IN":
        return None  # The gap is somewhere inside that clause.
    if at == len(words) or words[at].pos_ in {"ADP", "SCONJ", "ADV", "PART", "PUNCT"}:
        return at
    if words[at].lower_ in {"that", "which", "regarding", "according", "following"}:
        return at
    if base in NAMING_VERBS | {"give"} or words[-1].tag_ in {"VB", "VBP", "VBZ", "VBD"}:
        return len(words)
    return None
