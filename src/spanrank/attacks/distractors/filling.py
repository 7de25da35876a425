"""Puts an answer into a statement's slot, with the small words that it needs there."""

import re

from spacy.lang.en.stop_words import STOP_WORDS

from spanrank.attacks.distractors.kinds import AMOUNTS, NAMES, TIMES, Kind
from spanrank.attacks.distractors.lexicon import (
    ARTICLES,
    PREPOSITIONS,
    can_be_mass_noun,
    indefinite_article,
    inflect,
    lemma,
)
from spanrank.attacks.distractors.phrases import Phrase
from spanrank.attacks.distractors.pieces import Piece, Role, Slot
from spanrank.attacks.distractors.slots import QUALITIES, Statement

_NOMINAL = TIMES | AMOUNTS | NAMES | {Kind.NOUN, Kind.GERUND}
# The kinds of fake answer that suit each role. The first serves when the true kind is not here.
_SUITED = {
    Role.THING: [Kind.NOUN, Kind.ADJECTIVE, *_NOMINAL],
    Role.PREDICATE: [Kind.NOUN, Kind.ADJECTIVE, Kind.VERB, *_NOMINAL],
    Role.COUNT: [Kind.COUNT],
    Role.MEASURE: [Kind.PERCENT, *AMOUNTS],
    Role.DURATION: [Kind.DURATION, Kind.LENGTH],
    Role.TIME: [Kind.YEAR, *TIMES],
    Role.PLACE: [Kind.PLACE],
    Role.REASON: [Kind.NOUN, Kind.VERB],
    Role.MANNER: [Kind.NOUN, Kind.GERUND, Kind.ADVERB],
    Role.ACTION: [Kind.VERB],
}
_MASS_ENDINGS = ("ity", "gy", "ing", "ure", "ism", "ce", "ship", "th", "ics", "tion")
_ASKED_KINDS = {
    r"what percent|how much of": Kind.PERCENT,
    r"how (far|high|tall|deep|wide|large|big)": Kind.LENGTH,
    r"^whose": Kind.PERSON,
    r"how old": Kind.DURATION,
}


def fake_kind(slot: Slot, true: Phrase, question: str) -> Kind:
    """Return the true answer's kind if it suits the slot, and else one that does."""
    suited = _SUITED[slot.role]
    if true.kind not in AMOUNTS - {Kind.COUNT} and slot.role in {
        Role.MEASURE,
        Role.THING,
        Role.PREDICATE,
    }:
        for cue, kind in _ASKED_KINDS.items():
            if re.search(cue, question.lower()):
                return kind
    if (
        slot.role is Role.MEASURE
        and true.kind not in AMOUNTS
        and "how much" not in question.lower()
    ):
        return Kind.ADJECTIVE
    if true.kind is Kind.ADJECTIVE and not slot.noun and slot.role is Role.THING:
        return Kind.NAME if true.text[0].isupper() else Kind.NOUN
    if (true.kind, slot.role) == (Kind.GERUND, Role.THING) and slot.noun:
        return Kind.NOUN
    asks_part = slot.noun or "how much of" in question.lower()
    if true.kind in {Kind.COUNT, Kind.QUANTITY} and slot.role is Role.MEASURE and asks_part:
        return Kind.PERCENT  # Not "four of coal".
    return true.kind if true.kind in suited else suited[0]


def fill(statement: Statement, phrase: Phrase) -> list[Piece] | None:
    """Return the statement with `phrase` as its answer, or None if that would not be English."""
    slot = statement.slot
    words = _words(slot, phrase)
    if words is None:
        return None
    at = next(at for at, piece in enumerate(statement.pieces) if piece is slot)
    return [*statement.pieces[:at], *words, *statement.pieces[at + 1 :]]


def _words(slot: Slot, phrase: Phrase) -> list[Piece] | None:
    if slot.role is Role.ACTION:
        return _action(slot, phrase)
    opening = _opening(slot, phrase)
    core = _core(slot, phrase)
    if opening is None or core is None:
        return None
    return [opening, *core] if opening else core


def _action(slot: Slot, phrase: Phrase) -> list[Piece] | None:
    if phrase.kind is Kind.FINITE_VERB and slot.tense != "VB":
        return [phrase.text]
    if phrase.kind is not Kind.VERB or (" and " in phrase.text and slot.tense != "VB"):
        return None
    verb, space, rest = phrase.text.partition(" ")
    return [inflect(verb, slot.tense) + space + rest]


def _opening(slot: Slot, phrase: Phrase) -> str | None:
    """Return the preposition or conjunction before the answer: "" for none, None if none fits."""
    kind, own = phrase.kind, phrase.opening
    if kind is Kind.FINITE_VERB:
        return None
    if slot.preposition:
        if kind is Kind.VERB:
            return "to" if slot.preposition in {"to", "for"} else None
        if kind in {Kind.CLAUSE, Kind.ADVERB}:
            return None
        return own if own in PREPOSITIONS and slot.role is not Role.THING else slot.preposition
    if slot.role in {Role.TIME, Role.PLACE, Role.REASON, Role.MANNER} and own not in {"", "that"}:
        return own
    if kind is Kind.VERB:
        return "to" if slot.role in {Role.PREDICATE, Role.REASON} else None
    if kind is Kind.CLAUSE:
        conjunctions = {Role.PREDICATE: "that", Role.REASON: "because", Role.TIME: "when"}
        return conjunctions.get(slot.role)
    if kind in {Kind.ADJECTIVE, Kind.ADVERB} and slot.role is Role.MANNER:
        return "" if kind is Kind.ADVERB else None
    if kind is Kind.ADVERB and slot.role is not Role.PREDICATE:
        return "" if slot.role in {Role.TIME, Role.PLACE, Role.MEASURE, Role.DURATION} else None
    match slot.role:
        case Role.TIME if phrase.text.startswith(("about", "around")) or " ago" in phrase.text:
            return ""
        case Role.TIME if re.match(r"\d+ (to|through|until|and) ", phrase.text):
            return "between" if " and " in phrase.text else "from"
        case Role.TIME if re.search(r"\d ?[ap]\.?m\b|\b(noon|night)$", phrase.text):
            return "at"
        case Role.TIME if re.search(r"\b[A-Z][a-z]+days?\b", phrase.text):
            return "on"
        case Role.TIME:
            return "on" if kind is Kind.DAY else "in" if kind in TIMES | AMOUNTS else "during"
        case Role.PLACE:
            return "in"
        case Role.REASON:
            return "because of"
        case Role.MANNER:
            return "by" if kind is Kind.GERUND else "through"
        case Role.PREDICATE | Role.COUNT | Role.MEASURE | Role.DURATION:
            return own
    return "" if own in {"", "as", "by"} else None


def _core(slot: Slot, phrase: Phrase) -> list[Piece] | None:
    text, kind, noun = phrase.text, phrase.kind, list(slot.noun)
    if slot.role is Role.COUNT:
        if kind is not Kind.COUNT:
            return [text] if kind in AMOUNTS | {Kind.NOUN} else None
        if noun and text.lower().endswith("half"):
            return [text, "of", "the", *noun]
        if noun and text.endswith("s"):
            return [text, "of", *noun]
        return None if noun and not phrase.plural else [text, *noun]
    if slot.role in {Role.MEASURE, Role.DURATION}:
        is_bare = kind in AMOUNTS - {Kind.MONEY} and " of " not in text
        return [text, "of", *noun] if noun and is_bare and noun[-1].pos_ == "NOUN" else [text]
    if slot.role not in {Role.THING, Role.PREDICATE}:
        is_stray = kind is Kind.ADJECTIVE and slot.role is not Role.MANNER and text.islower()
        return None if is_stray else [text]
    plural = phrase.plural
    words: list[Piece] = [text]
    if kind is Kind.COUNT and noun and noun[-1].lower_.startswith("percent"):
        return [text, "percent"]
    if slot.role is Role.PREDICATE and noun and noun[-1].lower_ in QUALITIES:
        return words  # "He was Swiss", not "Swiss nationality".
    modifies = bool(noun) and noun[-1].lower_.rstrip("s") == phrase.following.rstrip("s")
    if modifies and text.split()[0] in ARTICLES:
        words = [text, phrase.following]
    elif (
        noun
        and kind is Kind.ADJECTIVE
        and not STOP_WORDS.isdisjoint(set(text.split()) - {"and", "or"})
    ):
        return words if slot.role is Role.PREDICATE else None  # Not "a typical of Peru style".
    elif noun and (modifies or kind is Kind.ADJECTIVE):
        head = noun[-1].lower_
        plural = lemma(head, "NOUN") not in {head, None}
        article = "the" if text[0].isupper() else indefinite_article(text)
        is_bare = (
            plural
            or head.endswith("ing")
            or (can_be_mass_noun(head) and head.endswith(_MASS_ENDINGS))
        )
        noun = noun[-1:] if modifies else noun
        words = [text, *noun] if is_bare else [article, text, *noun]
    elif kind in {Kind.ADJECTIVE, Kind.ADVERB} and slot.role is Role.THING and text[0].islower():
        return None
    return words if slot.plural in {None, plural} or kind is Kind.PERCENT else None
