"""A text as the words that a rewording must keep and the words that it may use."""

from collections.abc import Sequence
from dataclasses import dataclass

from lemminflect import getInflection
from spacy.tokens import Doc, Token

from spanrank.attacks.rewording.synonyms import PHRASES, synonyms

# Grammar words that come and go when a sentence is recast. Every other word carries meaning.
_GRAMMAR = "a an the is are was were be been do does did has have had 's ’s of by in at on that"
GRAMMAR_WORDS = frozenset([*_GRAMMAR.split(), "which", "what"])
# Words that only frame a question: "What is the name of…", "Where is … located?"
_FRAMES = "name called located situated occur occurred happen happened take took place"
FRAME_WORDS = frozenset(_FRAMES.split())
ARTICLES = frozenset({"a", "an", "the"})
# Words that no synonym can replace beside these heads: "play a role", "large amounts".
_SET_PARTNERS = {
    "role": ("play",),
    "part": ("play", "take"),
    "place": ("take",),
    "effect": ("take", "into"),
    "example": ("for", "set"),
    "result": ("as",),
    "large": ("amount", "number", "quantity", "extent", "scale", "part", "proportion", "degree"),
}
_BEFORE_NUMBERS = ("over", "about", "around", "approximately", "roughly")


@dataclass(frozen=True)
class Word:
    """A word that carries meaning. Any of `forms`, which are in lower case, may stand for it."""

    token: Token
    text: str
    forms: frozenset[str]
    synonyms: frozenset[str] = frozenset()


Pairs = Sequence[tuple[Word, Word]]  # A word of the original, and what stands for it.


def content_words(doc: Doc, *, question: bool) -> list[Word]:
    """Return the words that carry meaning, in order. A set phrase counts as one word."""
    words: list[Word] = []
    position = 0
    while position < len(doc):
        token = doc[position]
        phrase, group = _phrase_at(token, question=question)
        position += len(phrase.split()) or 1
        if question and (phrase or token.lower_) in FRAME_WORDS and token.is_lower:
            continue
        if phrase:
            words.append(Word(token, phrase, frozenset(group), frozenset(group) - {phrase}))
        elif _carries_meaning(token):
            swaps = _synonym_forms(token)
            words.append(Word(token, token.lower_, _own_forms(token) | swaps, swaps))
    return words


def _carries_meaning(token: Token) -> bool:
    if token.is_space or (token.is_punct and token.text not in "%&#"):
        return False
    if token.i and not token.is_lower:  # "vitamin A", "The Hague"
        return token.lower_ not in ("what", "which", "in", "the")
    if token.lemma_ == "have" and token.pos_ == "VERB":
        return True
    return token.lower_ not in GRAMMAR_WORDS


def _phrase_at(token: Token, *, question: bool) -> tuple[str, tuple[str, ...]]:
    ahead = " ".join(word.lower_ for word in token.doc[token.i : token.i + 4]) + " "
    groups = (*PHRASES, ("when", "what year", "which year")) if question else PHRASES
    found = [(p, group) for group in groups for p in group if ahead.startswith(p + " ")]
    phrase, group = max(found, key=lambda match: len(match[0]), default=("", ()))
    if phrase in _BEFORE_NUMBERS and token.head.pos_ != "NUM":
        return "", ()
    return phrase, group


def _own_forms(token: Token) -> frozenset[str]:
    forms = {token.lower_}
    if token.pos_ == "VERB" and token.is_lower:
        forms |= _inflect(token.lemma_, token)
    return frozenset(forms)


def _synonym_forms(token: Token) -> frozenset[str]:
    if _is_fixed(token):
        return frozenset()
    lemmas = synonyms(token.lemma_.lower(), token.pos_)
    return frozenset(form for lemma in lemmas for form in _inflect(lemma, token))


def _is_fixed(token: Token) -> bool:
    """Names, terms ("acquired immunity") and idioms ("take advantage") admit no synonym."""
    return (
        (token.i > 0 and not token.is_lower)
        or token.dep_ == "compound"
        or (token.dep_ == "amod" and token.pos_ == "VERB")
        or (token.dep_ == "dobj" and token.tag_ == "NN" and token.n_lefts == 0)
        or (token.pos_ == "ADJ" and token.head.lower_ == "in")  # "in particular"
        or token.head.lemma_ in _SET_PARTNERS.get(token.lemma_, ())
        or (token.lemma_ == "need" and any(child.dep_ == "xcomp" for child in token.children))
        or any(
            child.dep_ == "prt" or "Yes" in child.morph.get("Reflex", [])
            for child in token.children
        )
    )


def _inflect(lemma: str, like: Token) -> set[str]:
    """Return `lemma` in the form of `like`, or in any that a recast clause may give its verb."""
    tags = [like.tag_]
    may_turn = like.dep_ == "ROOT" or any(child.dep_ == "agent" for child in like.children)
    if like.pos_ == "VERB" and may_turn and like.tag_ != "VBG":
        tags = ["VB", "VBD", "VBN", "VBZ"]
    return {form for tag in tags for form in getInflection(lemma, tag)[:1]}


@dataclass(frozen=True)
class Vocabulary:
    """What the model may write: `words` and the text's own. `fresh` words earn a bonus."""

    words: frozenset[str]
    fresh: frozenset[str]


def vocabulary(doc: Doc, *, question: bool) -> Vocabulary:
    content = content_words(doc, question=question)
    words = {part for word in content for form in word.forms for part in form.split()}
    words |= GRAMMAR_WORDS | (FRAME_WORDS if question else set())
    words |= {token.text for token in doc if not token.is_space}
    fresh = {form.split()[0] for word in content for form in word.synonyms}
    fresh -= GRAMMAR_WORDS | {token.lower_ for token in doc} | {"and"}
    return Vocabulary(frozenset(words), frozenset(fresh))
