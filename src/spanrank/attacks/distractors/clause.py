"""Undoes a question's inversion: "did the war end" becomes "the war ended"."""

from dataclasses import dataclass

from spacy.tokens import Token

from spanrank.attacks.distractors.lexicon import (
    ARTICLES,
    AUXILIARIES,
    BE,
    DO,
    HAVE,
    PREPOSITIONS,
    is_verb_form,
    lemma,
    word_set,
)
from spanrank.attacks.distractors.pieces import Inflected, Piece
from spanrank.attacks.distractors.question import is_finite, is_hyphenated, opens_relative_clause
from spanrank.attacks.distractors.skips import Reason, Unfit

NAMING_VERBS = word_set(
    "call name rename nickname dub term consider title label deem declare make elect appoint"
)
_TENSES = {"did": "VBD", "does": "VBZ", "do": "VBP"}
_CONTROL_VERBS = word_set(
    "try want attempt seek hope plan need begin start continue decide agree refuse fail intend "
    "aim tend help have expect choose promise wish threaten able unable require suppose mean "
    "think believe say seem appear like manage allow force likely know estimate propose combine"
)
_INTRANSITIVE_VERBS = word_set(
    "depend rely consist refer belong live die go come occur happen exist arrive result differ "
    "compare respond react emerge remain travel flow lie reside participate specialize account"
)
_SUBORDINATORS = word_set("when while because if after before since although whether")


@dataclass(frozen=True)
class Clause:
    """`verb` runs from the auxiliary to `main`, which is None for a bare "be"."""

    subject: list[Token]
    verb: list[Piece]
    main: Token | None
    complement: list[Token]

    @property
    def pieces(self) -> list[Piece]:
        return [*self.subject, *self.verb, *self.complement]

    @property
    def base(self) -> str:
        return verb_base(self.main) if self.main else "be"


def verb_base(token: Token) -> str:
    return lemma(token.lower_, "VERB") or token.lower_


def is_inverted(rest: list[Token]) -> bool:
    """Whether a subject, or with "be" any noun phrase, follows the auxiliary."""
    auxiliary = rest[0].lower_
    after = [token for token in rest[1:] if not (token.tag_[:2] == "RB" and token.is_lower)]
    if auxiliary in AUXILIARIES and rest[1:] and rest[1].lower_ == "there":
        return True
    if auxiliary not in AUXILIARIES or not after:
        return False
    first = after[0]
    if auxiliary in BE:
        if first.tag_ in {"VBN", "VBD", "VBG", "JJ", "JJR"} and first.is_lower:
            modifies = len(after) > 1 and after[1].tag_.startswith(("NN", "JJ", "HYPH"))
            return modifies and (first.tag_.startswith("JJ") or first.dep_ == "amod")
        return first.lower_ not in PREPOSITIONS
    if auxiliary in HAVE:
        if is_verb_form(first.text, "VBN") or first.lower_ == "to":
            return False
        verb = _find_verb(rest, "VBN")
        return verb is not None and (rest[0].dep_ == "aux" or verb == len(rest) - 1)
    if auxiliary in DO:
        return rest[1].lower_ != "not" or first.pos_ not in {"VERB", "AUX"}
    return not (first.text == "be" or (first.pos_ != "NOUN" and is_verb_form(first.text, "VB")))


def uninvert(rest: list[Token]) -> Clause:
    auxiliary = rest[0]
    negation: list[Token] = rest[1:2] if rest[1:] and rest[1].lower_ == "not" else []
    rest = [auxiliary, *rest[1 + len(negation) :]]
    if auxiliary.lower_ not in AUXILIARIES or len(rest) < 2:
        raise Unfit(Reason.FORM)
    if auxiliary.lower_ in BE:
        if rest[1].lower_ == "there":
            return Clause(rest[1:2], [auxiliary, *negation], None, rest[2:])
        at = _find_predicate(rest)
        if at is None:
            return Clause(rest[1:], [auxiliary, *negation], None, [])
    else:
        at = _find_verb(rest, "VBN" if auxiliary.lower_ in HAVE else "VB")
        if at is None:
            raise Unfit(Reason.FORM)
    start = at
    while start > 2 and (rest[start - 1].tag_ in {"RB", "RBS"} or rest[start - 1].text == "first"):
        start -= 1
    adverbs = [*negation, *rest[start:at]]
    if auxiliary.lower_ in DO and all(token.lower_ != "not" for token in adverbs):
        tense = _TENSES[auxiliary.lower_]
        complement = rest[at + 1 :]
        if any(_shares_auxiliary(token, rest[at]) for token in complement) and tense != "VBP":
            return Clause(rest[1:start], [auxiliary, *adverbs, rest[at]], rest[at], complement)
        return Clause(rest[1:start], [*adverbs, Inflected(rest[at], tense)], rest[at], complement)
    end = at + 1
    while rest[end - 1].lower_ in {"be", "been", "being", "have"} and end < len(rest):
        step = 1 + (rest[end].tag_ == "RB" and end + 1 < len(rest))
        if rest[end + step - 1].tag_ not in {"VBN", "VBG", "VBD"}:
            break
        end += step
    return Clause(rest[1:start], [auxiliary, *adverbs, *rest[at:end]], rest[end - 1], rest[end:])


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
            PREPOSITIONS | _SUBORDINATORS | {",", "according", "following"}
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
    at, base = 0, clause.base
    while base in _CONTROL_VERBS and at + 1 < len(words) and words[at].lower_ == "to":
        has_object = at + 2 < len(words) and words[at + 2].pos_ in {"DET", "NOUN", "PROPN", "ADJ"}
        if words[at + 1].tag_ != "VB" or (has_object and base in {"require", "need", "have"}):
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


def _shares_auxiliary(token: Token, verb: Token) -> bool:
    return token.dep_ == "conj" and token.head == verb and token.tag_ in {"VB", "VBP"}


def _find_verb(rest: list[Token], tag: str) -> int | None:
    """Return the position of the verb that the auxiliary at the front belongs to."""
    scores: dict[int, float] = {}
    in_relative = False
    for at in range(2, len(rest)):
        token, before = rest[at], rest[at - 1]
        in_relative = in_relative or opens_relative_clause(before)
        tagged = token.pos_ in {"VERB", "AUX"}
        has_form = is_verb_form(token.text, tag) or token.text in {"be", "been"}
        # Askers often inflect twice: "What did he wrote?"
        doubled = tag == "VB" and token.tag_ in {"VBD", "VBZ"} and token.dep_ == "ROOT"
        in_phrase = before.lower_ in ARTICLES | PREPOSITIONS or before.tag_ in {"POS", "PRP$", "MD"}
        if (has_form or doubled) and not in_phrase and not is_hyphenated(token):
            following = rest[at + 1] if at + 1 < len(rest) else None
            scores[at] = (
                3 * (tagged and has_form)
                + 3 * (token.text in {"be", "been"} and rest[0].lower_ not in DO)
                + (rest[0].head == token)
                + (following is None or following.tag_ in {"DT", "IN", "TO", "PRP$"})
                - 2 * (following is not None and following.lower_ == "of" and not tagged)
                - 3 * (in_relative and tagged)
                - 1.5 * any(score >= 2.5 for score in scores.values())
                - at / 100
            )
        in_relative = in_relative and not tagged
    return max(scores, key=scores.__getitem__, default=None)


def _find_predicate(rest: list[Token]) -> int | None:
    """Return where the subject of "be" ends, or None if nothing but a noun phrase follows."""
    participles: list[int] = []
    others: list[int] = []
    in_relative = False
    for at in range(2, len(rest)):
        token, before = rest[at], rest[at - 1]
        following = rest[at + 1] if at + 1 < len(rest) else None
        if token.lower_ in _SUBORDINATORS and (participles or others):
            break
        if opens_relative_clause(token) or (is_finite(token) and token.lower_ in AUXILIARIES):
            in_relative = True
        modifies = token.dep_ == "amod" and following is not None and following.pos_ != "ADP"
        if is_hyphenated(token) or not token.is_lower or modifies:
            continue
        if before.lower_ in ARTICLES | PREPOSITIONS | {"and", "or"} or before.tag_ == "POS":
            continue
        if token.tag_ in {"VBN", "VBD", "VBG"} or (not following and token.text.endswith("ed")):
            fits = (
                token.tag_ == "VBG"
                or is_verb_form(token.text, "VBN")
                or token.text.endswith(("ed", "en"))
            )
            is_aside = token.text == "according" or (token.text == "compared" and bool(others))
            if fits and not is_aside and not (in_relative and following):
                participles.append(at)
            in_relative = False
        elif token.tag_ in {"JJ", "JJR"} and not in_relative:
            if (
                following is None
                or following.tag_ in {"IN", "TO", ","}
                or following.text == "compared"
            ):
                others.append(at)
        elif token.text in {"part", "home"} and before.pos_ == "PROPN" and following is not None:
            others += [at] if following.text in {"of", "to"} else []
        elif token.lower_ in ARTICLES and before.tag_.startswith(("NN", "PRP")):
            opens_clause = any(later.tag_ in {"VBZ", "VBP", "MD"} for later in rest[at:])
            others += [] if opens_clause else [at]
    if not participles:
        return others[0] if others else None
    last = participles[-1]
    if others and others[-1] == len(rest) - 2 and rest[-1].lower_ in PREPOSITIONS:
        return others[-1]
    if others and others[0] < last and rest[participles[0]].dep_ != "ROOT":
        return others[0]
    if (
        not {rest[last - 1].text, rest[last - 2].text}.isdisjoint({"be", "being", "been"})
        or rest[last].tag_ == "VBG"
    ):
        return participles[0]
    if last >= len(rest) - 2:
        return last
    return next((at for at in participles if rest[at].dep_ == "ROOT"), participles[0])
