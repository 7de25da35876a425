"""Puts in the articles that askers leave out, and that a changed word may call for."""

import re

from spacy.tokens import Doc, Token

from spanrank.attacks.distractors.lexicon import (
    MONTHS,
    PREPOSITIONS,
    can_be_mass_noun,
    indefinite_article,
    is_common_word,
    lemma,
    word_set,
)
from spanrank.attacks.distractors.question import KIND_NOUNS, is_hyphenated
from spanrank.attacks.distractors.usage import Usage

# Count nouns that idioms leave bare: "at home", "as president", "for example".
BARE_IN_IDIOMS = word_set(
    "home school example president part place percent today addition turn case order "
    "chairman speaker governor emperor king office court college church prison bed "
    "person hand foot sea earth site total chair average fact advantage charge favor behalf "
    "spite front top way regard respect effect comparison contrast response relation question "
    "half"
)
PEOPLES = word_set("British French Dutch Chinese English Spanish Portuguese Japanese Swiss")
_ARGUMENTS = word_set("nsubj nsubjpass dobj pobj attr")
_MODIFIERS = word_set("amod compound nmod nummod advmod npadvmod punct")
_DEFINITE_ADJECTIVES = word_set("first second third last same main only entire")
_BARE_NAME_OPENERS = word_set("Lake Mount Fort Saint King Queen President Sir Downtown")
_TAKE_BARE_NOUNS = KIND_NOUNS | word_set("title role position rank office unit piece style")
# A noun with a smaller share of bare uses is taken for a count noun.
_BARE_SHARE = 0.15
_BARE_SHARE_IF_NARROWED = 0.45  # With "of" after it, or a name before.
_BARE_SHARE_OF_NAME = 0.12


def with_articles(sentence: Doc, passage: Usage, pool: Usage) -> str:
    """Return the text with "the" before each phrase that needs it, and "a" or "an" as is due.

    A needless "the" is nearly always still English, so doubt goes in its favour.
    """
    starts = {
        start.i
        for noun in sentence
        if (start := _bare_start(noun)) is not None and _needs_article(start, noun, passage, pool)
    }
    words = []
    for token in sentence:
        text = token.text
        if token.i in starts and token.i:
            text = f"the {text}"
        elif token.i in starts:
            is_plain = token.pos_ != "PROPN" and is_common_word(text)
            text = f"The {text.lower() if is_plain and text.istitle() else text}"
        elif re.fullmatch(r"\d{3}0s", text) and token.i and token.nbor(-1).lower_ in PREPOSITIONS:
            text = f"the {text}"
        elif text in {"a", "an"} and token.tag_ == "DT" and token.nbor().is_lower:
            text = indefinite_article(token.nbor().text) if token.nbor().is_alpha else text
        words.append(text + token.whitespace_)
    return "".join(words)


def _bare_start(noun: Token) -> Token | None:
    """Return the first word of the phrase that `noun` heads, if an article could go before it."""
    is_argument = noun.dep_ in _ARGUMENTS or (noun.dep_ == "poss" and noun.is_lower)
    if not is_argument or not noun.is_alpha or noun.pos_ not in {"NOUN", "PROPN", "ADJ"}:
        return None
    if (
        is_hyphenated(noun)
        or noun.nbor().text[0].isdigit()
        or len(noun.nbor()) == noun.nbor().is_alpha
    ):
        return None  # "Article 5", "vitamin D".
    if any(child.dep_ not in _MODIFIERS for child in noun.lefts):
        return None
    start = noun.left_edge
    for token in noun.doc[start.i : noun.i + 1]:
        is_counted = token.pos_ == "NUM" and not (len(token) == 4 and noun.is_title)
        if is_counted or token.pos_ in {"DET", "PRON"} or token.tag_ == "POS":
            return None
        if token.is_punct and token.text != "-":
            return None
    if start.lower_ in {"more", "less", "much", "many", "such", "other", "little", "enough"}:
        return None
    if start.pos_ == "ADV" and start.tag_ != "RBS":
        return None
    if not start.i:
        return start
    before = start.nbor(-1)
    if before.text == "of" and before.i and before.nbor(-1).lower_ in _TAKE_BARE_NOUNS:
        return None
    if before.text == "to" and lemma(start.text, "VERB") == start.text:
        return None
    is_verb = before.pos_ in {"VERB", "AUX"} and before.dep_ not in {"amod", "compound"}
    is_verb = (
        is_verb
        and before.text not in {"called", "named"}
        and before.tag_ != "VBG"
        and bool(lemma(before.lower_, "VERB"))
    )
    is_opening = before.text == "," or before.pos_ == "SCONJ" or before.text == "that"
    opens = before.lower_ in PREPOSITIONS or is_verb or (is_opening and "subj" in noun.dep_)
    return start if opens and before.whitespace_ else None


def _needs_article(start: Token, noun: Token, passage: Usage, pool: Usage) -> bool:
    before = start.nbor(-1).lower_ if start.i else ""
    if not noun.is_lower and (noun.i or noun.pos_ != "NOUN"):
        return _name_needs_article(start, noun, before, passage, pool)
    if noun.pos_ != "NOUN":
        return False
    is_superlative = start.tag_ == "JJS" and start.lower_ not in {"most", "least"}
    if start != noun and (is_superlative or start.lower_ in _DEFINITE_ADJECTIVES - {"only"}):
        return noun.lower_ not in {"year", "place"}
    word = noun.lower_
    if noun.tag_ != "NN" or lemma(word, "NOUN") != word or word.endswith(("ing", "s")):
        return False
    if start == noun and (word in BARE_IN_IDIOMS or noun.is_stop or before in {"as", "per"}):
        return False
    if start == noun and ((before, word) in pool.pairs or (before, word) in passage.pairs):
        return not can_be_mass_noun(word) and before == "of"
    if start.lower_ in {"most", "least"} and start.tag_ != "RBS":
        return False
    if not can_be_mass_noun(word):
        return True
    share = pool.bare_share(word, least=3)
    if noun.nbor().text == "of" or (start.i and start.is_title and share is not None):
        return share is None or share < _BARE_SHARE_IF_NARROWED
    return share is not None and share < _BARE_SHARE and not passage.bare[word]


def _name_needs_article(
    start: Token, noun: Token, before: str, passage: Usage, pool: Usage
) -> bool:
    if noun.text in MONTHS or noun.nbor().is_title or before == "as":
        return False
    if noun.text in PEOPLES:
        is_language = before in {"in", "into", "from", "to"} or noun.dep_ == "attr"
        is_language = is_language or noun.nbor().text in {"is", "has"}
        return start == noun and not is_language and bool(passage.determined[noun.text])
    if noun.pos_ == "ADJ" or (noun.tag_ == "NNPS" and start == noun):
        return False
    if start.text in _BARE_NAME_OPENERS or (start.is_lower and noun.nbor().text != "of"):
        return False
    if not is_common_word(noun.text):  # "The Rhine", but not "the chairman Anna Berg".
        return (
            start == noun
            and passage.bare_share(noun.text) == 0
            and ("the", noun.text) in passage.pairs
        )
    share = passage.bare_share(noun.text)
    if share is None:
        share = pool.bare_share(noun.text, least=3)
    if share is None:
        return noun.nbor().text == "of" and lemma(noun.lower_, "NOUN") == noun.lower_
    return share < _BARE_SHARE_OF_NAME
