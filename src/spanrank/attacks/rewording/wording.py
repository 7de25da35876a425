"""The synonyms that suit each word of a text, in the word's own form."""

import re
from collections.abc import Iterator

from lemminflect import getInflection
from spacy.tokens import Doc, Span, Token

from spanrank.attacks.rewording.changes import Swap, letters
from spanrank.attacks.rewording.contexts import CONTEXTS
from spanrank.attacks.rewording.synonyms import ENTRIES, FIXED_PHRASES, Entry

_FIXED = re.compile(r"\b(?:" + re.sub(r"\n *", "", FIXED_PHRASES) + r")\b", re.IGNORECASE)
_QUOTED = re.compile(r"""["“][^"”]*["”]|(?<!\w)['‘][^'’]*['’](?!\w)""")
_INFLECTED = ("NOUN", "VERB")


def synonym_swaps(doc: Doc) -> list[Swap]:
    """Return the swaps that the table permits in `doc`."""
    fixed = [found.span() for pattern in (_FIXED, _QUOTED) for found in pattern.finditer(doc.text)]
    swaps = set()
    for token in doc:
        for entry, span in _entries_at(token):
            if any(start < span.end_char and span.start_char < end for start, end in fixed):
                continue
            if _is_free(span) and _suits(entry, span) and (words := _inflect(entry, token)):
                swaps.add(Swap(span.start, span.end, words))
    # "A kind or type of…" must not say one word twice.
    own = f" {' '.join(letters(doc.text))} "
    return sorted(swap for swap in swaps if f" {swap.words} " not in own)


def _entries_at(token: Token) -> Iterator[tuple[Entry, Span]]:
    lemma = token.lemma_.lower()
    for key in {token.lower_, lemma}:
        for entry in ENTRIES.get(key, ()):
            span = token.doc[token.i : token.i + len(entry.old)]
            first = lemma if entry.part_of_speech in _INFLECTED else token.lower_
            is_spelt = (first, *(word.lower_ for word in span[1:])) == entry.old
            if is_spelt and entry.part_of_speech in ("", token.pos_):
                yield entry, span


def _is_free(span: Span) -> bool:
    """Names, terms ("acquired immunity") and idioms ("take advantage") admit no synonym."""
    word, text = span[0], span.doc.text
    neighbours = text[span.start_char - 1 : span.start_char] + text[span.end_char :][:1]
    is_bare_noun = word.tag_ == "NN" and word.n_lefts == 0 and word.dep_ in ("dobj", "pobj")
    return not (
        (word.i > 0 and not word.is_lower)
        or bool(set(neighbours) & set("-–/"))
        or word.dep_ in ("compound", "nmod")
        or (word.pos_ == "VERB" and (word.dep_ == "amod" or _shares_its_object(word)))
        or is_bare_noun
        or (word.pos_ == "NOUN" and any(_makes_a_term(child) for child in word.lefts))
        or any(child.dep_ == "prt" or child.lower_.endswith("self") for child in word.children)
    )


def _shares_its_object(verb: Token) -> bool:
    return any(other.i == verb.i + 2 for other in verb.conjuncts)


def _makes_a_term(modifier: Token) -> bool:
    return modifier.dep_ == "compound" and modifier.pos_ == "NOUN"


def _suits(entry: Entry, span: Span) -> bool:
    word = span[0]
    related = [word.head, *word.children]
    if word.dep_ == "amod":
        related += [child for child in word.head.children if child.dep_ == "det"]
    has_partner = not entry.partners or any(t.lemma_.lower() in entry.partners for t in related)
    return has_partner and CONTEXTS[entry.context](span)


def _has_be(verb: Token) -> bool:
    return any(token.lemma_ == "be" for token in verb.doc[: verb.i])


def _inflect(entry: Entry, like: Token) -> str | None:
    """Return the entry's new words in the form of `like`, or None if that form is in doubt."""
    first, *rest = entry.new
    if entry.part_of_speech in _INFLECTED:
        if like.lower_ not in getInflection(entry.old[0], like.tag_) and like.lower_ != "people":
            return None
        tags = [like.tag_]
        roles = {child.dep_ for child in like.children}
        is_sure = roles & {"auxpass", "agent", "aux"} or ("nsubj" in roles and not _has_be(like))
        if like.tag_ in ("VBD", "VBN") and not is_sure:
            tags = ["VBD", "VBN"]  # The tagger confuses them, and "showed" is not "shown".
        forms = {form for tag in tags for form in getInflection(first, tag)[:1]}
        if len(forms) != 1:
            return None
        (first,) = forms
    return " ".join([first, *rest])
