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

_TENSES = {"did": "VBD", "does": "VBZ", "do": "VBP"}
SUBORDINATORS = word_set("when while because if after before since although whether")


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
        if len(after) == 1 and first.tag_ == "JJ":
            return False  # "How many were Danish?"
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
    while start > 2 and (
        rest[start - 1].tag_ in {"RB", "RBR", "RBS"} or rest[start - 1].text == "first"
    ):
        start -= 1
    if start > 3 and [token.text for token in rest[start - 2 : start]] == ["to", "be"]:
        start -= 2  # "Where was the fort to be built?"
    adverbs = [*negation, *rest[start:at]]
    if auxiliary.lower_ in DO and all(token.lower_ != "not" for token in adverbs):
        if "be" in {rest[at].text, rest[at - 1].text}:
            raise Unfit(Reason.FORM)
        tense = _TENSES[auxiliary.lower_]
        if tense == "VBZ" and _is_plural(rest[1:start]):
            tense = "VBP"  # "What does the farmers grow?"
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


def _shares_auxiliary(token: Token, verb: Token) -> bool:
    return token.dep_ == "conj" and token.head == verb and token.tag_ in {"VB", "VBP"}


def _is_participle(token: Token) -> bool:
    is_only_verb = is_verb_form(token.text, "VBN") and not lemma(token.text, "NOUN")
    return is_only_verb or token.text.endswith("ed")


def _is_plural(subject: list[Token]) -> bool:
    if any(
        token.pos_ not in {"DET", "ADJ", "NOUN", "PROPN", "CCONJ"} and token.text != "-"
        for token in subject
    ):
        return False
    words, last = [token.text for token in subject], subject[-1]
    is_plural_noun = last.tag_ == "NNS" and lemma(last.text, "NOUN") not in {None, last.text}
    return "and" in words or (is_plural_noun and not last.text.endswith("ics"))


def _ends_subject(token: Token) -> bool:
    return token.pos_ in {"PROPN", "NOUN", "PRON"}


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
        if token.lower_ in SUBORDINATORS and (participles or others):
            break
        if opens_relative_clause(token) or (is_finite(token) and token.lower_ in AUXILIARIES):
            in_relative = True
        modifies = token.dep_ == "amod" and following is not None and following.pos_ != "ADP"
        if is_hyphenated(token) or not token.is_lower or modifies:
            continue
        if before.lower_ in ARTICLES | PREPOSITIONS | {"and", "or"} or before.tag_ == "POS":
            continue
        if token.tag_ in {"VBN", "VBD", "VBG"} or (not following and _is_participle(token)):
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
        elif token.text in {"part", "home"} and following is not None and _ends_subject(before):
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
