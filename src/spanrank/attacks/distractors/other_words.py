"""The words that can replace a number or a common word."""

import re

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
from spanrank.attacks.distractors.question import KIND_NOUNS, is_hyphenated
from spanrank.attacks.distractors.vocabulary import (
    CLASSIFYING_ADJECTIVE,
    Form,
    Vocabulary,
    unit_vector,
)

# Words that only frame a question: with another in their place it still asks the same.
FRAMING = KIND_NOUNS | word_set(
    "name term word example way thing part number amount reason result use time year people "
    "person place area addition order purpose factor other many much more most same such some "
    "have be do make take come go get give call know refer well also often usually specific "
    "common main certain particular possible generally typically actually able likely due kind "
    "percentage percent group one lot case regard respect fact role effect basis located date "
    "century decade day system process method problem idea concept piece point level act manage "
    "less former latter recent modern major general important direct usual normal typical true "
    "real present current believe follow significance importance"
)
_PREDICATE_ONLY = word_set("asleep awake alive afraid unafraid alike unlike")
_VERB_PATTERNS = word_set("dative xcomp ccomp oprd prt acomp")
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
SERIES = (
    NUMBER_WORDS,
    _ORDINALS,
    tuple(sorted(MONTHS)),
    ("II", "III", "IV", "VI", "VII", "IX"),
    tuple("BCDKMNPQT"),
)
# Cosines of word vectors. Above the range a sister is all but a synonym, and below it unrelated.
_SISTER_SIMILARITY = (0.35, 0.62)


def near_numbers(token: Token) -> list[str]:
    if token.text == "first" and token.i and token.nbor(-1).lower_ in {"at", "a"}:
        return []
    if token.text == "first":
        return ["last", "second", "third"] if token.tag_ == "JJ" else ["last"]
    if token.text in _ORDINALS and (
        token.nbor().tag_ in {"JJS", "RBS"} or token.nbor().text == "to"
    ):
        return [word for word in _ORDINALS[1:] if word != token.text]  # Not "the first largest".
    for series in SERIES:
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


def opposites_of(token: Token) -> list[str]:
    if token.text in {"most", "least"} and token.tag_ == "RBS":
        if not is_common_word(token.nbor().text) or token.nbor().is_stop:
            return []
        return ["least" if token.text == "most" else "most"]
    if token.text in {"before", "after"} and token.i and token.nbor(-1).tag_ != "VBN":
        return ["before" if token.text == "after" else "after"]
    base = lemma(token.text, token.pos_) if token.is_lower else None
    if is_hyphenated(token) or token.text == "square":
        return []  # Not "anti-noncompetitive", nor "round miles".
    if token.dep_ == "conj":
        return []  # The other half would still match the question.
    if base is None or base in FRAMING or (token.pos_ == "ADV" and not base.endswith("ly")):
        return []
    following = token.doc[token.i + 1].lower_
    if token.pos_ == "VERB" and following in PREPOSITIONS - {"in", "by"} | {"up", "out", "that"}:
        return []  # The opposite may take another preposition.
    if token.pos_ == "VERB" and any(
        child.dep_ in _VERB_PATTERNS or child.text == "to" for child in token.rights
    ):
        return []  # "Sold it to her", but not "bought it to her".
    if token.pos_ == "ADJ" and following in {"on", "upon", "of", "about", "at"}:
        return []  # "Dependent on", but "independent of".
    if token.pos_ in {"ADJ", "NOUN"} and following in {"to", "that", "with", "from"}:
        prefixed = [word for word in antonyms(base, token.pos_) if word.endswith(base)]
        return [inflect(word, token.tag_) for word in prefixed if word not in _PREDICATE_ONLY]
    opposites = [word for word in antonyms(base, token.pos_) if word not in _PREDICATE_ONLY]
    if token.i and token.nbor(-1).lower_ in {"more", "most"}:
        opposites = [word for word in opposites if len(word) > 7]  # Not "more easy".
    if token.tag_ in {"JJR", "JJS"}:
        opposites = [word for word in opposites if len(word) < 6 and word not in FRAMING]
    return [inflect(word, token.tag_) for word in opposites]


def sisters_of(token: Token, vocabulary: Vocabulary) -> list[str]:
    is_noun = token.tag_ in {"NN", "NNS"} and token.is_lower and not is_hyphenated(token)
    base = lemma(token.text, "NOUN") if is_noun else None
    if base is None or base in FRAMING or token.dep_ == "ROOT":
        return []
    low, high = _SISTER_SIMILARITY
    vector = unit_vector(token.vocab, base)
    scored = [
        (round(float(unit_vector(token.vocab, word) @ vector), 3), word)
        for word in sisters(base)
        if word[:4] != base[:4] and word not in FRAMING and lemma(word, "NOUN") == word
        if not word.endswith("s") and (vocabulary.stands_bare(word) or not _is_bare(token))
    ]
    if any(child.lower_ in {"a", "an", "another", "one", "each"} for child in token.lefts):
        scored = [(score, word) for score, word in scored if vocabulary.is_countable(word)]
    near = sorted((pair for pair in scored if low < pair[0] < high), reverse=True)[:4]
    forms = [inflect(word, token.tag_) for _, word in near]
    return [form for form in forms if token.tag_ == "NN" or re.search(r"[^a]s$", form)]


def common_form(token: Token) -> Form | None:
    if not (token.is_lower and token.is_alpha) or is_hyphenated(token) or token.is_stop:
        return None
    if (lemma(token.text, "NOUN") or token.text) in FRAMING:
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
    has_determiner = has_determiner and noun.left_edge.lower_ not in {"some", "all", "much"}
    return noun.tag_ != "NNS" and noun.dep_ != "compound" and not has_determiner


def _ordinal_suffix(number: int) -> str:
    return "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
