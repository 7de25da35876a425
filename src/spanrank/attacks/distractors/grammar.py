"""Checks a finished distractor on a parse of its own."""

import re
from collections.abc import Container

from spacy.tokens import Doc, Token

from spanrank.attacks.distractors.articles import BARE_IN_IDIOMS, PEOPLES
from spanrank.attacks.distractors.lexicon import (
    ARTICLES,
    AUXILIARIES,
    BE,
    DO,
    HAVE,
    MODALS,
    can_be_mass_noun,
    is_common_word,
    is_verb_form,
    lemma,
    word_set,
)
from spanrank.attacks.distractors.question import KIND_NOUNS, is_hyphenated
from spanrank.attacks.distractors.vocabulary import NATIONALITY

_SUBJECTS = word_set("nsubj nsubjpass csubj csubjpass expl")
_FINITE_TAGS = word_set("VBZ VBD VBP MD")
# Either number of verb may follow these.
_EITHER_NUMBER = word_set(
    "number majority minority percent percentage half third lot variety range series species "
    "data means media staff rest most many some all people police couple portion total %"
)
_LINKS = word_set(
    "that which who whom whose what where when why how while because if whether although though "
    "since as and or but after before than until unless once so ,"
)
_BROKEN_SEQUENCE = re.compile(
    r"\b(?:(?:an?|the) (?:an?|the|of|is|was|are|were|in|to|and|though)"
    r"|(?:of|to|from|with|by|at|into) (?:of|for|from|with|into)"
    r"|(?:based|located|known) (?:is|are|was|were) (?:on|in|as)|its \w+ed as|less \w+[^s]s"
    r"|(?:is|are|was|were) (?:do|does|did|has|have))\b(?!-)"
    r"|[a-z]{3}\. [A-Z][a-z]* [a-z]"
    r"|\bhelp(?:s|ed)? [a-z]+[^e]ed\b|\b(?:known as|called) (?:is|are|was|were|that)\b"
    r"|(?<![Tt]here)(?<![Ii]t)(?:['’]s|s['’]) (?:the|an?) |\b(?:has|have|had) to [a-z]+[^e]ed\b"
    r"|\b(?:of|towards|from) in\b|\bthe (?:least|most) (?:the|of)\b"
    r"|(?<!nor )(?<!so )\b(?:did|does) [A-Z]|\b(?!had|that)([a-z]+(?: [a-z]+){0,2}) \1\b(?!-)"
    r"|\b(?:an?|the) what\b|\bwhat that\b|\b[Oo]ne of the [a-z]+[^s ] (?:that|is|was)\b"
    r"|\b(?:to|for|with|of) (?:or|and) (?:to|from) the\b|\bfor using\.|\bto do\.|\bis with\b"
    r"|\bknown by [A-Z]"
    r"|^Be \b|\b(?:the|an?) (?:no|some)thing\b"
    r"|'s who\b|\bknown as (?:which|that)\b"
    r"|\bthrough \w+ly (?:from|by|in|to|with)\b|\bto \w+ly to\b|\w- (?!and|or|to)\w"
    r"|\b(?:by|through|in|of) according\b|\bbeing (?:is|are|was|were)\b"
    r"|^What happened.* was \w+ed\.$|\bresult(?:s|ed)? to\b"
    r"|\b(?:is|are) (?:\w+ )?referred to (?!as|by|in)"
    r"|\bthe [a-z]+'s (?:through|in|of|by|because)\b"
    r"|\b(?:what|the|an?|and|of|to|from|with|into)\.$|\bwhat (?:kind|type)\b"
)


def is_well_formed(sentence: Doc, new_words: Container[str] = ()) -> bool:
    """`new_words` are those that replace the question's own."""
    if any(token.text in new_words and _is_misplaced(token) for token in sentence):
        return False
    if _BROKEN_SEQUENCE.search(sentence.text) or not _has_clause(sentence):
        return False
    faults = (
        _disagrees,
        _lacks_article,
        _has_wrong_article,
        _is_stray,
        _is_bare_nation,
        _is_wrong_class,
        _opens_verbless_clause,
    )
    return (
        _is_whole(sentence)
        and not _is_run_on(sentence)
        and not any(fault(token) for token in sentence for fault in faults)
    )


def _is_whole(sentence: Doc) -> bool:
    """Whether the main verb has a subject, and each of its prepositions an object."""
    root = next(sentence.sents).root
    if root.pos_ in {"VERB", "AUX"} and _SUBJECTS.isdisjoint(t.dep_ for t in root.children):
        return False
    return not any(t.dep_ == "prep" and not t.n_rights and t.head == root for t in sentence)


def _is_misplaced(word: Token) -> bool:
    """Whether a new adjective stands where a noun must: "gold in Danish", "Celtic won"."""
    is_nation = bool(re.fullmatch(NATIONALITY, word.text))
    is_adjective = lemma(word.text, "ADJ") and not lemma(word.text, "NOUN")
    if not (is_nation or is_adjective):
        return False
    before, after = word.nbor(-1).lower_ if word.i else "", word.nbor()
    ends_phrase = (
        after.text in {".", ",", "'s"} or after.pos_ == "ADP" or after.tag_ in _FINITE_TAGS
    )
    if not ends_phrase or before in BE or (word.text in PEOPLES and before in {"the", "in"}):
        return False
    return is_nation or word.dep_ in _SUBJECTS | {"pobj", "dobj"} or before in ARTICLES


def _is_wrong_class(token: Token) -> bool:
    """Whether a verb stands for a noun ("an examine of"), or the reverse ("would plea")."""
    if not token.i or not token.is_lower or token.is_stop or is_hyphenated(token):
        return False
    classes = {part for part in ("NOUN", "VERB", "ADJ", "ADV") if lemma(token.text, part)}
    before = token.nbor(-1)
    if before.text in MODALS and before.tag_ == "MD":
        return classes == {"NOUN"}
    is_bare_verb = classes == {"VERB"} and lemma(token.text, "VERB") == token.text
    is_bare_verb = is_bare_verb and not is_verb_form(token.text, "VBN")
    opens_noun_phrase = before.lower_ in ARTICLES | {"for", "of", "by", "with", "this"}
    return is_bare_verb and opens_noun_phrase and token.nbor().pos_ in {"ADP", "PART"}


def _is_run_on(sentence: Doc) -> bool:
    """Whether "be" is the finite verb twice, with nothing to join two clauses."""
    words = [token.lower_ for token in sentence]
    return sum(word in BE for word in words) > 1 and _LINKS.isdisjoint(words)


def _is_bare_nation(token: Token) -> bool:
    """Whether this is the subject of "British lost the war"."""
    if token.text not in PEOPLES or token.nbor().pos_ not in {"VERB", "AUX"}:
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
        word in BARE_IN_IDIOMS | KIND_NOUNS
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
    """Whether the wrong form follows it: "can opened", "are ran", "can mills grind"."""
    if auxiliary.pos_ != "AUX":
        return False
    verb = next((t for t in auxiliary.doc[auxiliary.i + 1 :] if t.tag_ != "RB"), None)
    if verb is None or not verb.is_lower or not is_common_word(verb.text) or is_hyphenated(verb):
        return False
    if auxiliary.text in BE | HAVE | {"be", "been"}:
        is_past = is_verb_form(verb.text, "VBD") and not is_verb_form(verb.text, "VBN")
        return is_past and verb.pos_ == "VERB" and not verb.text.endswith("ed")
    is_base = is_verb_form(verb.text, "VB") or verb.text == "be"
    if auxiliary.text in MODALS:
        return not is_base and not verb.is_stop
    return auxiliary.text in DO and verb.tag_ in {"VBD", "VBZ", "VBN"} and not is_base


def _opens_verbless_clause(token: Token) -> bool:
    """Whether this is the "when" of "It fails when the valve less tight"."""
    if token.lower_ not in {"when", "if", "because"} or token.nbor().lower_ not in ARTICLES:
        return False
    later = token.doc[token.i + 2 :]
    return not any(t.pos_ in {"VERB", "AUX"} or lemma(t.text, "VERB") for t in later)
