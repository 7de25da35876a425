"""Changes a statement's words, so that it is about something other than its question."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spacy.tokens import Token

from spanrank.attacks.distractors.lexicon import (
    MONTHS,
    NUMBER_WORDS,
    PREPOSITIONS,
    antonyms,
    can_be_mass_noun,
    inflect,
    lemma,
    sisters,
    word_set,
)
from spanrank.attacks.distractors.names import Names, is_name, unit_vector
from spanrank.attacks.distractors.question import KIND_NOUNS, is_hyphenated
from spanrank.data.example import Example

Changes = dict[int, str]

# Words that only frame a question: with another in their place it still asks the same.
_FRAMING = KIND_NOUNS | word_set(
    "name term word example way thing part number amount reason result use time year people "
    "person place area addition order purpose factor other many much more most same such some "
    "have be do make take come go get give call know refer well also often usually specific "
    "common main certain particular possible generally typically actually able likely due kind "
    "percentage percent group one lot case regard respect fact role effect basis located date"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_SERIES = (NUMBER_WORDS, _ORDINALS, tuple(sorted(MONTHS)), ("II", "III", "IV", "VI", "VII", "IX"))
# Cosines of word vectors. Above the range a sister is all but a synonym, and below it unrelated.
_SISTER_SIMILARITY = (0.2, 0.58)
# How many phrases change, with the odds of each number.
_HOW_MANY = {1: 0.5, 2: 0.35, 3: 0.15}


@dataclass(frozen=True)
class _Option:
    """`decisive` says that this change alone makes the statement about something else."""

    changes: Changes
    decisive: bool


def alter(
    tokens: Sequence[Token], asides: set[int], source: Example, names: Names, rng: random.Random
) -> Changes:
    """Return new words by token position, or none. `asides` are tokens that the answer ignores."""
    options = [*_name_options(tokens, source, names, rng), *_word_options(tokens, source, rng)]
    rng.shuffle(options)
    options.sort(key=lambda option: (min(option.changes) in asides, not option.decisive))
    if not options or min(options[0].changes) in asides:
        return {}
    [count] = rng.choices(list(_HOW_MANY), list(_HOW_MANY.values()))
    if not options[0].decisive:
        count = 2
    elif rng.random() < 0.75:
        count = min(count, sum(option.decisive for option in options))
    changes: Changes = {}
    for option in options[:count]:
        if changes.keys().isdisjoint(option.changes):
            changes |= option.changes
    return changes


def _name_options(
    tokens: Sequence[Token], source: Example, names: Names, rng: random.Random
) -> Iterator[_Option]:
    avoid = f"{source.question} {source.context}"
    topic = source.title.replace("_", " ").lower()
    for run in _capitalised_runs(tokens):
        # Every word of a person's name changes: the surname alone still names them.
        proper = [token for token in run if is_name(token.text) and len(token) > 1]
        is_person = run[-1].ent_type_ == "PERSON"
        changes = {}
        for token in (proper if is_person else proper[:1]) or run[:1]:
            opposites = [] if proper else antonyms(token.lower_, "ADJ")
            new = (
                rng.choice(opposites).capitalize()
                if opposites
                else names.draw(token.text, source.title, avoid, rng)
            )
            if new:
                changes[token.i] = new
        if changes:
            yield _Option(changes, decisive=bool(proper or len(run) > 1 or run[0].lower_ in topic))


def _capitalised_runs(tokens: Sequence[Token]) -> list[list[Token]]:
    runs: list[list[Token]] = []
    for token in tokens:
        if not token.text[0].isupper() or any(token.text in series for series in _SERIES):
            continue
        if (token.is_stop and not token.is_upper) or (token.i == 0 and token.pos_ != "PROPN"):
            continue
        if runs and runs[-1][-1].i + 1 == token.i:
            runs[-1].append(token)
        else:
            runs.append([token])
    return runs


def _word_options(
    tokens: Sequence[Token], source: Example, rng: random.Random
) -> Iterator[_Option]:
    taken = set(re.findall(r"\w+", source.question.lower()))
    for token in tokens:
        for words, decisive in ((_near_numbers, True), (_opposites, True), (_sisters, False)):
            if choices := [word for word in words(token) if word.lower() not in taken]:
                yield _Option({token.i: rng.choice(choices)}, decisive)
                break


def _near_numbers(token: Token) -> list[str]:
    if token.text == "first":
        return ["last"]
    for series in _SERIES:
        if token.text in series:
            return [word for word in series if word != token.text]
    number = re.fullmatch(r"(\d+)(st|nd|rd|th|'?s|[,.]\d[\d,.]*)?", token.text)
    if not number or len(number[1]) > 9:
        return []
    value, suffix = int(number[1]), number[2] or ""
    step = 10 if suffix.endswith("s") else 1
    reach = 12 if value > 100 and step == 1 else 3
    near = [value + step * k for k in range(-reach, reach + 1) if k and value + step * k > 1]
    if suffix in {"st", "nd", "rd", "th"}:
        return [f"{n}{_ordinal_suffix(n)}" for n in near]
    return [f"{n}{suffix}" for n in near]


def _ordinal_suffix(number: int) -> str:
    return "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def _opposites(token: Token) -> list[str]:
    if token.text in {"most", "least"} and token.tag_ == "RBS":
        return ["least" if token.text == "most" else "most"]
    if token.text in {"before", "after"}:
        return ["before" if token.text == "after" else "after"]
    base = lemma(token.text, token.pos_) if token.is_lower else None
    if base is None or base in _FRAMING or (token.pos_ == "ADV" and not base.endswith("ly")):
        return []
    following = token.doc[token.i + 1].lower_
    if token.pos_ == "VERB" and following in PREPOSITIONS - {"in", "by"} | {"up", "out", "that"}:
        return []  # The opposite may take another preposition.
    opposites = antonyms(base, token.pos_)
    if token.tag_ in {"JJR", "JJS"}:
        opposites = [word for word in opposites if len(word) < 7]
    return [inflect(word, token.tag_) for word in opposites]


def _sisters(token: Token) -> list[str]:
    is_noun = token.tag_ in {"NN", "NNS"} and token.is_lower and not is_hyphenated(token)
    base = lemma(token.text, "NOUN") if is_noun else None
    if base is None or base in _FRAMING:
        return []
    low, high = _SISTER_SIMILARITY
    vector = unit_vector(token.vocab, base)
    is_bare = token.tag_ == "NN" and token.dep_ != "compound"
    is_bare = is_bare and all(child.dep_ not in {"det", "poss"} for child in token.lefts)
    scored = [
        (round(float(unit_vector(token.vocab, word) @ vector), 3), word)
        for word in sisters(base)
        if word[:4] != base[:4] and word not in _FRAMING and lemma(word, "NOUN") == word
        if can_be_mass_noun(word) or not is_bare
    ]
    near = sorted((pair for pair in scored if low < pair[0] < high), reverse=True)[:4]
    return [inflect(word, token.tag_) for _, word in near]
