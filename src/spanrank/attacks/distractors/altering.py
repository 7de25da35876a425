"""Changes a statement's words, so that it is about something other than its question."""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from spacy.tokens import Token

from spanrank.attacks.distractors.lexicon import (
    MONTHS,
    NUMBER_WORDS,
    PREPOSITIONS,
    antonyms,
    inflect,
    is_common_word,
    lemma,
    sisters,
    word_set,
)
from spanrank.attacks.distractors.question import KIND_NOUNS, is_hyphenated, is_mistagged_verb
from spanrank.attacks.distractors.vocabulary import (
    CLASSIFYING_ADJECTIVE,
    NATIONALITY,
    Form,
    Vocabulary,
    is_name,
    unit_vector,
)
from spanrank.data.example import Example

Changes = dict[int, str]

# Words that only frame a question: with another in their place it still asks the same.
_FRAMING = KIND_NOUNS | word_set(
    "name term word example way thing part number amount reason result use time year people "
    "person place area addition order purpose factor other many much more most same such some "
    "have be do make take come go get give call know refer well also often usually specific "
    "common main certain particular possible generally typically actually able likely due kind "
    "percentage percent group one lot case regard respect fact role effect basis located date "
    "century decade day system process method problem idea concept piece point level act manage "
    "less former latter recent modern major general important direct usual normal typical true "
    "real present current believe follow significance importance"
)
_TITLES = word_set("Mr Mrs Ms Dr Sir King Queen General President Emperor")
_PREDICATE_ONLY = word_set("asleep awake alive afraid unafraid alike unlike")
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_SERIES = (
    NUMBER_WORDS,
    _ORDINALS,
    tuple(sorted(MONTHS)),
    ("II", "III", "IV", "VI", "VII", "IX"),
    tuple("BCDKMNPQT"),
)
# Cosines of word vectors. Above the range a sister is all but a synonym, and below it unrelated.
_SISTER_SIMILARITY = (0.35, 0.62)
# How many phrases change, with the odds of each number.
_HOW_MANY = {1: 0.5, 2: 0.35, 3: 0.15}
_SHARE_WITH_WEAK_CHANGE = 0.15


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


def find_options(tokens: Sequence[Token], source: Example, vocabulary: Vocabulary) -> list[Option]:
    def neighbours(token: Token, form: Form) -> list[str]:
        avoid = f"{source.question} {source.context}"
        return vocabulary.neighbours(token.text, form, source.title, avoid)

    options = [_name_option(run, neighbours) for run in _capitalised_runs(tokens)]
    taken = set(re.findall(r"\w+", source.question.lower()))
    for token in tokens:
        # A plural before a noun may be the verb, and one before "'s" may be irregular.
        if token.tag_ == "NNS" and (token.dep_ == "compound" or token.nbor().tag_ == "POS"):
            continue
        if token.nbor().text in {"'", "’", "thirds"} or is_mistagged_verb(token):
            continue
        if _is_fixed(token):
            continue
        form = _common_form(token)
        for words, strength in (
            (_near_numbers(token) or _opposites(token), _Strength.DECISIVE),
            (_sisters(token, vocabulary), _Strength.SISTER),
            (neighbours(token, form) if form else [], _Strength.LOOSE),
        ):
            choices = [word for word in words if word.lower() not in taken | _FRAMING]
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
    """Return new words by position, for one phrase or a few. `widely` makes weak changes too."""
    ranked = sorted(rng.sample(options, len(options)), key=lambda option: option.strength)
    [count] = rng.choices(list(_HOW_MANY), list(_HOW_MANY.values()))
    decisive = sum(option.strength is _Strength.DECISIVE for option in options)
    if widely or not decisive:
        count = 2
    elif rng.random() > _SHARE_WITH_WEAK_CHANGE:
        count = min(count, decisive)
    changes: Changes = {}
    for option in ranked[:count]:
        if not changes.keys().isdisjoint(option.choices) and rng.random() < 0.5:
            continue  # Two options for one word: either may win.
        for at, words in option.choices.items():
            changes[at] = rng.choice([w for w in words if w not in changes.values()] or words)
    return changes


def _is_fixed(token: Token) -> bool:
    """Whether this "noun" is part of an idiom ("at odds with"), or a verb after "to"."""
    if token.pos_ != "NOUN" or not token.i:
        return False
    before, after = token.nbor(-1).lower_, token.nbor()
    if before == "to" and lemma(token.text, "VERB") and after.pos_ in {"NOUN", "DET"}:
        return True
    return before in {"at", "in", "by", "on"} and after.text in {"with", "of", "for", "to"}


def _is_joined(token: Token) -> bool:
    head = token.head if token.dep_ == "compound" else token
    return bool(head.conjuncts) or token.nbor().text in {"-", "–"}


def _name_option(run: list[Token], neighbours: Callable[[Token, Form], list[str]]) -> Option:
    proper = [token for token in run if is_name(token.text)]
    first, last = run[0], run[-1]
    if proper and last.ent_type_ == "PERSON" and len(run) > 1:
        # Every word of a person's name changes: the surname alone still names them.
        forms = {token: Form.SURNAME if token is last else Form.GIVEN_NAME for token in proper}
        forms[last] = Form.SURNAME
        choices = {token.i: neighbours(token, form) for token, form in forms.items()}
    elif not proper and first.text != "United" and (opposites := antonyms(first.lower_, "ADJ")):
        others = neighbours(first, Form.NATIONALITY)[:1] if len(run) > 1 else []
        choices = {first.i: [*(word.capitalize() for word in opposites), *others]}
    elif not proper and len(run) == 1 and first.nbor().pos_ != "NOUN":
        choices = {}  # "The Council": no name can stand here.
    else:
        token = (proper or run)[0]
        choices = {token.i: neighbours(token, _name_form(token, stands_alone=token is last))}
    strength = _Strength.DECISIVE if proper or len(run) > 1 else _Strength.LOOSE
    return Option(choices if all(choices.values()) else {}, strength)


def _name_form(token: Token, *, stands_alone: bool) -> Form:
    if token.text in {"US", "U.S.", "UK", "EU"}:
        return Form.DEFINITE if token.nbor().pos_ not in {"NOUN", "PROPN"} else Form.NATIONALITY
    if token.is_upper:
        return Form.ACRONYM
    if token.nbor().text in {"are", "were"} and token.i == 0:
        return Form.PEOPLE
    if token.nbor().text in {"'s", "’s"} and token.i and token.nbor(-1).lower_ == "the":
        return Form.DEFINITE
    if token.text.endswith("s") and (token.tag_ in {"NNS", "NNPS"} or token.ent_type_ == "NORP"):
        return Form.PEOPLE
    before = token.nbor(-1).lower_ if token.i else ""
    is_attribute = token.nbor().pos_ in {"NOUN", "PROPN", "ADJ"}
    is_nominal = not is_attribute and (before == "the" or token.dep_.startswith("nsubj"))
    if is_nominal and re.fullmatch(NATIONALITY, token.text):
        return Form.PEOPLE  # "The Dutch lost", but not "the Canadian lost".
    if re.fullmatch(NATIONALITY, token.text) or token.tag_ == "JJ" or lemma(token.lower_, "ADJ"):
        return Form.NATIONALITY
    if before == "the" and stands_alone and token.nbor().pos_ != "NOUN":
        return Form.DEFINITE
    modifies = token.nbor().pos_ == "NOUN" and not lemma(token.nbor().text, "VERB")
    if (token.ent_type_ != "PERSON" and modifies) or (
        before == "the" and token.ent_type_ != "PERSON"
    ):
        return Form.NATIONALITY
    if token.ent_type_ == "NORP" and is_attribute:
        return Form.NATIONALITY
    is_place = token.ent_type_ in {"GPE", "LOC", "NORP"} or before in {"in", "the", "lake"}
    is_place = is_place or (before == "of" and token.ent_type_ != "PERSON")
    return Form.PLACE if is_place or not stands_alone else Form.SURNAME


def _common_form(token: Token) -> Form | None:
    if not (token.is_lower and token.is_alpha) or is_hyphenated(token) or token.is_stop:
        return None
    if (lemma(token.text, "NOUN") or token.text) in _FRAMING:
        return None
    if token.tag_ == "JJ" and re.fullmatch(CLASSIFYING_ADJECTIVE, token.text):
        return Form.ADJECTIVE
    if token.tag_ in {"NN", "NNP"} and token.dep_ != "ROOT":
        if token.text.endswith("ing") and token.nbor().pos_ in {"NOUN", "DET"}:
            return None  # It may be a verb with its object.
        if (
            token.dep_ != "compound"
            and not is_common_word(token.text)
            and re.search(r"\b(do|are|were)\b", token.doc.text)
        ):
            return Form.PLURAL_NOUN  # A foreign plural, such as "cnidaria".
        return Form.MASS_NOUN if _is_bare(token) else Form.NOUN
    return Form.PLURAL_NOUN if token.tag_ == "NNS" else None


def _is_bare(noun: Token) -> bool:
    """Whether only a mass noun can stand here."""
    has_determiner = any(child.dep_ in {"det", "poss"} for child in noun.lefts)
    return noun.tag_ != "NNS" and noun.dep_ != "compound" and not has_determiner


def _capitalised_runs(tokens: Sequence[Token]) -> list[list[Token]]:
    runs: list[list[Token]] = []
    for token in tokens:
        if not re.fullmatch(r"[\w.&]+", token.text):
            continue
        if not token.text[0].isupper() or any(token.text in series for series in _SERIES):
            continue
        if (token.text in _TITLES and token.nbor().is_title) or token.nbor().text in {"'", "’"}:
            continue
        if (token.is_stop and not token.is_upper) or (token.i == 0 and token.pos_ != "PROPN"):
            continue
        if runs and runs[-1][-1].i + 1 == token.i:
            runs[-1].append(token)
        else:
            runs.append([token])
    return runs


def _near_numbers(token: Token) -> list[str]:
    if token.text == "first" and token.i and token.nbor(-1).lower_ in {"at", "a"}:
        return []
    if token.text == "first":
        return ["last", "second", "third"] if token.tag_ == "JJ" else ["last"]
    for series in _SERIES:
        if token.text in series:
            return [word for word in series if word != token.text]
    number = re.fullmatch(r"(\d+)(st|nd|rd|th|'?s|[,.]\d[\d,.]*)?", token.text)
    if not number or len(number[1]) > 9 or (token.i and token.nbor(-1).text in "-–"):
        return []
    value, suffix = int(number[1]), number[2] or ""
    step = 10 if suffix.endswith("s") or token.nbor().text in {"'s", "’s"} else 1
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
    if token.text in {"before", "after"} and token.i and token.nbor(-1).tag_ != "VBN":
        return ["before" if token.text == "after" else "after"]
    base = lemma(token.text, token.pos_) if token.is_lower else None
    if token.dep_ == "conj":
        return []  # The other half would still match the question.
    if base is None or base in _FRAMING or (token.pos_ == "ADV" and not base.endswith("ly")):
        return []
    following = token.doc[token.i + 1].lower_
    if token.pos_ == "VERB" and following in PREPOSITIONS - {"in", "by"} | {"up", "out", "that"}:
        return []  # The opposite may take another preposition.
    opposites = [word for word in antonyms(base, token.pos_) if word not in _PREDICATE_ONLY]
    if token.i and token.nbor(-1).lower_ in {"more", "most"}:
        opposites = [word for word in opposites if len(word) > 6]  # Not "more easy".
    if token.tag_ in {"JJR", "JJS"}:
        opposites = [word for word in opposites if len(word) < 6]
    return [inflect(word, token.tag_) for word in opposites]


def _sisters(token: Token, vocabulary: Vocabulary) -> list[str]:
    is_noun = token.tag_ in {"NN", "NNS"} and token.is_lower and not is_hyphenated(token)
    base = lemma(token.text, "NOUN") if is_noun else None
    if base is None or base in _FRAMING or token.dep_ == "ROOT":
        return []
    low, high = _SISTER_SIMILARITY
    vector = unit_vector(token.vocab, base)
    scored = [
        (round(float(unit_vector(token.vocab, word) @ vector), 3), word)
        for word in sisters(base)
        if word[:4] != base[:4] and word not in _FRAMING and lemma(word, "NOUN") == word
        if not word.endswith("s") and (vocabulary.stands_bare(word) or not _is_bare(token))
    ]
    near = sorted((pair for pair in scored if low < pair[0] < high), reverse=True)[:4]
    forms = [inflect(word, token.tag_) for _, word in near]
    return [form for form in forms if token.tag_ == "NN" or re.search(r"[^a]s$", form)]
