"""Checks a finished distractor on a parse of its own."""

import re

from spacy.tokens import Doc, Token

from spanrank.attacks.distractors.lexicon import (
    AUXILIARIES,
    BE,
    DO,
    MODALS,
    can_be_mass_noun,
    is_verb_form,
    lemma,
    word_set,
)
from spanrank.attacks.distractors.question import is_hyphenated

_SUBJECTS = word_set("nsubj nsubjpass csubj csubjpass expl")
_FINITE_TAGS = word_set("VBZ VBD VBP MD")
# Either number of verb may follow these.
_EITHER_NUMBER = word_set(
    "number majority minority percent percentage half third lot variety range series species "
    "data means media staff rest most many some all people police couple portion total %"
)
# Count nouns that idioms leave bare: "at home", "as president", "for example".
_BARE_IN_IDIOMS = word_set(
    "home school example president part place term percent today addition turn case order "
    "chairman speaker governor emperor king head office court college church prison bed "
    "number type kind sort year day night person hand foot sea earth site total chair"
)
_LINKS = word_set(
    "that which who whom whose what where when why how while because if whether although though "
    "since as and or but after before than until unless once so ,"
)
_BROKEN_SEQUENCE = re.compile(
    r"\b(?:(?:an?|the) (?:an?|the|of|is|was|are|were|in|to|and)"
    r"|(?:of|to|from|with|by|at|into) (?:of|for|from|with|into)"
    r"|(?:based|located|known) (?:is|are|was|were) (?:on|in|as)|its \w+ed as|less \w+[^s]s"
    r"|(?:is|are|was|were) (?:do|does|did|has|have))\b(?!-)"
    r"|'s who\b|\bknown as (?:which|that)\b"
    r"|\bthrough \w+ly (?:from|by|in|to|with)\b|\bto \w+ly to\b|\w- (?!and|or|to)\w"
    r"|\b(?:by|through|in|of) according\b|\bbeing (?:is|are|was|were)\b"
    r"|^What happened.* was \w+ed\.$|\bresult(?:s|ed)? to\b"
    r"|\b(?:is|are) (?:\w+ )?referred to (?!as|by|in)"
    r"|\bthe [a-z]+'s (?:through|in|of|by|because)\b"
    r"|\b(?:what|the|an?|and|of|to|from|with|into)\.$|\bwhat (?:kind|type)\b"
)


def is_well_formed(sentence: Doc) -> bool:
    if _BROKEN_SEQUENCE.search(sentence.text) or not _has_clause(sentence):
        return False
    faults = (_disagrees, _lacks_article, _has_wrong_article, _is_stray, _is_bare_nation)
    return not _is_run_on(sentence) and not any(
        fault(token) for token in sentence for fault in faults
    )


def _is_run_on(sentence: Doc) -> bool:
    """Whether "be" is the finite verb twice, with nothing to join two clauses."""
    words = [token.lower_ for token in sentence]
    return sum(word in BE for word in words) > 1 and _LINKS.isdisjoint(words)


def _is_bare_nation(token: Token) -> bool:
    """Whether this is the subject of "British lost the war"."""
    if token.text not in {
        "British",
        "French",
        "Dutch",
        "Chinese",
        "English",
        "Spanish",
    } or token.nbor().pos_ not in {"VERB", "AUX"}:
        return False
    return (
        token.dep_ == "nsubj"
        and token.nbor().text not in {"is", "was", "has"}
        and "the" not in {before.lower_ for before in token.doc[max(token.i - 3, 0) : token.i]}
    )


def _has_clause(sentence: Doc) -> bool:
    """Whether it has a subject or a finite verb. The parser misses verbs, so forms count too."""
    return any(
        token.lower_ in AUXILIARIES
        or token.dep_ in _SUBJECTS
        or token.tag_ in _FINITE_TAGS
        or is_verb_form(token.text, "VBD")
        or is_verb_form(token.text, "VBZ")
        for token in sentence
    )


def _disagrees(subject: Token) -> bool:
    if subject.dep_ not in {"nsubj", "nsubjpass"} or subject.lower_ in _EITHER_NUMBER:
        return False
    verb = next((t for t in subject.head.lefts if t.dep_ in {"aux", "auxpass"}), subject.head)
    if subject.lower_ in {"that", "which"} and subject.i and subject.nbor(-1).tag_ == "NN":
        # With no preposition before it, only that noun can be the antecedent.
        is_only_noun = all(token.pos_ not in {"ADP", "CCONJ"} for token in subject.doc[: subject.i])
        return is_only_noun and verb.tag_ == "VBP"
    if verb.i < subject.i or not verb.is_lower:
        return False
    is_joined = any(token.lower_ == "and" for token in subject.doc[subject.i : verb.i])
    if verb.tag_ == "VBZ" or verb.text == "was":
        is_plural = subject.tag_ == "NNS" and lemma(subject.lower_, "NOUN") != subject.lower_
        return is_plural and not subject.text.endswith("ics")
    if verb.tag_ == "VBP" or verb.text == "were":
        is_singular = subject.tag_ in {"NN", "NNP"} or subject.lower_ == "one"
        is_collective = subject.text.endswith(("s", "ese", "ish", "ch", "ida", "ora"))
        return is_singular and not is_joined and not is_collective
    return False


def _lacks_article(noun: Token) -> bool:
    if noun.tag_ != "NN" or noun.dep_ not in {"nsubj", "nsubjpass", "dobj", "pobj", "attr"}:
        return False
    word = noun.lower_
    if (
        word in _BARE_IN_IDIOMS
        or noun.is_stop
        or word.endswith("ing")
        or is_hyphenated(noun)
        or (noun.i and not noun.is_lower)
    ):
        return False
    if lemma(word, "NOUN") != word or can_be_mass_noun(word) or noun.nbor().text[0].isdigit():
        return False
    for token in reversed(noun.doc[: noun.i]):
        if token.pos_ in {"DET", "NUM", "PRON"} or token.tag_ == "POS" or token.text == "per":
            return False
        if token.i < noun.left_edge.i and token.pos_ in {"ADP", "VERB", "AUX"}:
            return token.text != "of" or not re.search(r"(type|kind|form|sort)s? of", noun.doc.text)
    return True


def _has_wrong_article(article: Token) -> bool:
    """Whether this is the "a" of "a bridges"."""
    noun = article.head
    if (
        article.lower_ not in {"a", "an", "another"}
        or noun.tag_ != "NNS"
        or noun.i < article.i
        or noun.dep_ == "ROOT"
    ):
        return False
    between = article.doc[article.i + 1 : noun.i]
    is_counted = any(t.like_num or t.lower_ in {"few", "many", "of"} for t in between)
    return not is_counted and noun.lower_ not in _EITHER_NUMBER


def _is_stray(auxiliary: Token) -> bool:
    """Whether a modal or "do" stands before an inflected verb: "can opened"."""
    if auxiliary.text not in MODALS | DO or auxiliary.dep_ != "aux":
        return False
    verb = auxiliary.nbor()
    return verb.tag_ in {"VBD", "VBZ", "VBN"} and not is_verb_form(verb.text, "VB")
