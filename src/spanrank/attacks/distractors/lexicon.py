"""What is known of a word out of context: its forms, its opposites and its sisters."""

import re
from functools import cache
from importlib.resources import files

import lemminflect
from spacy.lang.en.stop_words import STOP_WORDS


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


BE = word_set("is are was were")
DO = word_set("do does did")
HAVE = word_set("has have had")
MODALS = word_set("can could may might must shall should will would")
AUXILIARIES = BE | DO | HAVE | MODALS
ARTICLES = word_set("a an the")
PREPOSITIONS = word_set(
    "about above across after against along among around as at before behind below between "
    "beyond by during for from in inside into near of off on onto outside over since through "
    "throughout to toward towards under until upon via with within without than like"
)
MONTHS = word_set(
    "January February March April May June July August September October November December"
)
_UNITS = word_set("years days miles million century percent")
NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "twelve")


@cache
def lemma(word: str, part: str) -> str | None:
    """Return the dictionary form of `word` as a NOUN, VERB, ADJ or ADV, if it can be one."""
    lemmas = lemminflect.getAllLemmas(word).get(part, ())
    return word if word in lemmas else next(iter(lemmas), None)


@cache
def is_common_word(word: str) -> bool:
    return word.lower() in _sister_table() or bool(lemminflect.getAllLemmas(word.lower()))


@cache
def inflect(base: str, tag: str) -> str:
    """Return the form of `base` for a Penn Treebank tag."""
    if tag in {"VB", "VBP", "NN", "JJ", "RB"} or (base, tag) == ("bid", "VBD"):
        return base
    return str(next(iter(lemminflect.getInflection(base, tag)), base))


@cache
def is_verb_form(word: str, tag: str) -> bool:
    bases = lemminflect.getAllLemmas(word).get("VERB", ())
    return any(word in lemminflect.getInflection(base, tag) for base in bases)


@cache
def can_be_mass_noun(noun: str) -> bool:
    return noun in lemminflect.getAllInflections(noun, "NOUN").get("NNS", ())


def content_words(text: str) -> set[str]:
    """Return the first five letters of each longer word, less stop words and units."""
    words = re.findall(r"\w{4,}", text.lower())
    return {word[:5] for word in words if word not in STOP_WORDS and word not in _UNITS}


def indefinite_article(word: str) -> str:
    if word[:2].isupper():
        return "an" if word[0] in "AEFHILMNORSX" else "a"
    vowel_sound = r"(?!uni[^mn]|us[eau]|ut[io]|eu|one)[aeiou]|hour|hon[eo]|heir|8|1[18](?!\d)"
    return "an" if re.match(vowel_sound, word.lower()) else "a"


def antonyms(base: str, part: str) -> list[str]:
    return _antonym_table().get((part, base), [])


def sisters(noun: str) -> list[str]:
    """Return other kinds of the same thing: "valley" gives "basin", and never "vale"."""
    return _sister_table().get(noun, [])


@cache
def _antonym_table() -> dict[tuple[str, str], list[str]]:
    return {(part, word): opposites for part, word, *opposites in _rows("antonyms.txt")}


@cache
def _sister_table() -> dict[str, list[str]]:
    table = {}
    for family in _rows("sisters.txt"):
        for synonyms in family:
            others = [word for sense in family if sense != synonyms for word in sense.split("/")]
            table.update(dict.fromkeys(synonyms.split("/"), others))
    return table


def _rows(name: str) -> list[list[str]]:
    table = files("spanrank.attacks.distractors") / "wordnet" / name
    return [line.split() for line in table.read_text(encoding="ascii").splitlines()]
