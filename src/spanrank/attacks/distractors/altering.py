"""Changes a statement's words, so that it is about something other than its question."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from spacy.tokens import Token

from spanrank.attacks.distractors.articles import BARE_IN_IDIOMS
from spanrank.attacks.distractors.lexicon import (
    BE,
    PREPOSITIONS,
    is_verb_form,
    lemma,
)
from spanrank.attacks.distractors.names import NameForm
from spanrank.attacks.distractors.other_names import capitalised_runs, name_choices
from spanrank.attacks.distractors.other_words import (
    FRAMING,
    common_form,
    near_numbers,
    opposites_of,
    sisters_of,
)
from spanrank.attacks.distractors.question import is_mistagged_verb
from spanrank.attacks.distractors.vocabulary import (
    Form,
    Vocabulary,
    is_name,
)
from spanrank.data.example import Example

Changes = dict[int, str]
# How many phrases change, with the odds of each number.
_HOW_MANY = {1: 0.7, 2: 0.3}


class _Strength(IntEnum):
    """How surely a change makes the statement about something else, and still reads well."""

    DECISIVE = 0
    SISTER = 1
    LOOSE = 2
    PARTIAL = 3


@dataclass(frozen=True)
class Option:
    """The tokens of one phrase, by position, each with the words that may replace it."""

    choices: dict[int, list[str]]
    strength: _Strength

    @property
    def is_decisive(self) -> bool:
        return self.strength is _Strength.DECISIVE


def find_options(tokens: Sequence[Token], source: Example, vocabulary: Vocabulary) -> list[Option]:
    def neighbours(token: Token, form: Form | NameForm) -> list[str]:
        avoid = f"{source.question} {source.context}"
        return vocabulary.neighbours(token.text, form, source.title, avoid)

    options = []
    for run in capitalised_runs(tokens):
        is_proper = len(run) > 1 or is_name(run[0].text)
        strength = _Strength.DECISIVE if is_proper else _Strength.LOOSE
        options.append(Option(name_choices(run, neighbours), strength))
    taken = set(re.findall(r"\w+", source.question.lower()))
    for token in tokens:
        # A plural before a noun may be the verb, and one before "'s" may be irregular.
        if token.tag_ == "NNS" and (token.dep_ == "compound" or token.nbor().tag_ == "POS"):
            continue
        if token.nbor().text in {"'", "’", "thirds"} or is_mistagged_verb(token):
            continue
        if _is_fixed(token):
            continue
        form = common_form(token)
        for words, strength in (
            (near_numbers(token) or opposites_of(token), _Strength.DECISIVE),
            (sisters_of(token, vocabulary), _Strength.SISTER),
            (neighbours(token, form) if form else [], _Strength.LOOSE),
        ):
            choices = [word for word in words if word.lower() not in taken | FRAMING]
            if choices:
                options.append(Option({token.i: choices}, strength))
            if len(choices) > 1:
                break
    return [
        # With one of two joined phrases changed, the statement still answers for the other.
        replace(option, strength=_Strength.PARTIAL)
        if any(_is_joined(tokens[0].doc[at]) for at in option.choices)
        else option
        for option in options
        if option.choices
    ]


def alter(options: Sequence[Option], rng: random.Random, *, widely: bool) -> Changes:
    """Return new words by position, for one phrase or two. `widely` takes two, even if weak."""
    ranked = sorted(rng.sample(options, len(options)), key=lambda option: option.strength)
    [count] = rng.choices(list(_HOW_MANY), list(_HOW_MANY.values()))
    decisive = sum(option.is_decisive for option in options)
    count = 2 if widely else min(count, max(decisive, 1))
    changes: Changes = {}
    for option in ranked[:count]:
        if not changes.keys().isdisjoint(option.choices) and rng.random() < 0.5:
            continue  # Two options for one word: either may win.
        for at, words in option.choices.items():
            changes[at] = rng.choice([w for w in words if w not in changes.values()] or words)
    return changes


def _is_fixed(token: Token) -> bool:
    """Whether this "noun" is part of an idiom ("at odds with"), or may be a verb."""
    if token.pos_ != "NOUN" or not token.i:
        return False
    before, after = token.nbor(-1).lower_, token.nbor()
    if before == "to" and lemma(token.text, "VERB") and after.pos_ in {"NOUN", "DET"}:
        return True
    follows_subject = token.nbor(-1).tag_ == "NNS" and is_verb_form(token.text, "VB")
    if follows_subject or (
        before == "and" and is_verb_form(token.text, "VBZ") and after.pos_ == "ADP"
    ):
        return True
    if is_verb_form(token.text, "VB") and after.lower_ in {"what", "which", "whom"}:
        return True
    if after.tag_ == "TO" or (after.text == "that" and after.tag_ == "IN"):
        return token.dep_ in {"dobj", "attr"} and token.tag_ == "NN"  # "A tendency to go".
    if before in {"as", "and", "or"} or token.nbor(-1).tag_ in {"VB", "RP"}:
        return token.tag_ == "NN" and token.dep_ != "compound"  # A role, or half of a set phrase.
    if before in PREPOSITIONS | BE and token.text in BARE_IN_IDIOMS:
        return True
    return before in {"at", "in", "by", "on"} and after.text in {"with", "of", "for", "to"}


def _is_joined(token: Token) -> bool:
    head = token.head if token.dep_ == "compound" else token
    return bool(head.conjuncts) or token.nbor().text in {"-", "–"}
