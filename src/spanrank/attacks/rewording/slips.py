"""Slips of spelling and grammar in a source, which any rewording would copy."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from lemminflect import getAllLemmas
from spacy.tokens import Doc, Token

from spanrank.attacks.rewording.asking import QUESTION_WORDS

_FINITE = ("VBD", "VBZ", "VBP", "MD")
_DETERMINING = ("DT", "WDT", "WP", "WP$", "PRP$", "POS", "CD")
_IN_ANY_TEXT = re.compile(
    r"""\b([a-z]+)\ \1\b | \b(?:the|an?)\ (?:the|an?)\b | \ba\ (?!one|eu)[aeio]
    | \ban\ [b-df-gj-np-tv-z] | \b(?:more|less|other|rather)\ then\b | \s[,.?;] | ,[,.?]
    | \[[a-z][^\]]{3,}\] | \.:\d | [a-z]\.[A-Z][a-z] | ^[^A-Z0-9"“] | [^.?!"”)]$""",
    re.VERBOSE,
)
_MISWORDED = (
    r"\bit's\b|\bapart of\b|\b(?:an?|the) affect|\bas much people|\bresult(?:s|ed)? to\b",
    r"\balumni member|\ban? (?:\w+ )?alumni\?",
    r"\b(?:of|to|by|with|for) who\b|\bha(?:s|ve) been \w+ies\b",
    r"\b(?:did|does|do)\b.*\bused to\b|\bthe (?:world|bodie|countr[yi]e?)s (?!of|in|that)\w",
    r"\b(?:kind|type|sort) of (?:\w+ ){0,2}\w+s (?:are|were)\b",
    r"\bbetween \d+ to \d|\b[Oo]n [A-Z][a-z]+ \d{4}\?",
    r"^[A-Z]{2}[a-z]|\?.|\w- \w|^Of wh.* take\?|\b(?:bigg|larg|great|high)er\b.*\bmore than\b",
)
_SAID_TWICE = (
    r"^(?i:(?P<preposition>in|on|to|at|from|for) wh.* (?P=preposition)\?$)",
    r"\bname\b.*\bcalled\b|\b(?:to|in|of|for) (?:for|of)\b|ed to in (?!the|what|which)",
    r"^What (?:is|was) (?:(?!that|wh|how|if|because)[\w-]+ )+(?:is|was) an?\b",
)
_LEFT_OUT = (
    r"\b(?:the|an?)\?$|'s\?$|\w's (?:is|of|in)\b|\bbecause (?:does|do|did|is|was)\b",
    r"\b(?:did|in|during|after|before) war\b|^U\.?S\.? is",
    r"\b(?:of|in|to|from|by|did|does|for|with) (?:United (?:States|Kingdom)|U\.?S\.?|UK|EU"
    r"|Netherlands|Philippines)(?:\?| (?:in|during|and|to|have|where)\b)",
    r"\b(?:did|do|were|supported|help|with|against|to|for|and) (?:French|British)"
    r"(?:[?,]| (?:in|to|feel|learn|have|[a-z]+ed)\b)",
    r"^Wh(?:at|ich) (?:other )?(?:century|decade|locations?|way|direction) (?:was|did|do|does|can)"
    r"\b(?!.*\b(?:in|to|from)\?$)",
)
_IN_A_QUESTION = re.compile("|".join((*_MISWORDED, *_SAID_TWICE, *_LEFT_OUT)))
# Singular nouns that hardly ever stand without a determiner.
_COUNTED = """form name result example reason goal purpose group city country region area system
    process method term number type kind part member leader role effect problem company law
    treaty battle building river plan idea theory population majority percentage source element
    colony expedition attack fort army outcome objective project program community congress"""


def has_slip(doc: Doc, passage: str, *, question: bool) -> bool:
    """Whether the text shows a slip. `passage` vouches for the spelling of rare words."""
    text = doc.text
    if _IN_ANY_TEXT.search(text) or text.count("(") != text.count(")") or text.count('"') % 2:
        return True
    if not any(token.tag_ in _FINITE or token.pos_ == "AUX" for token in doc):
        return True
    if any(map(_lacks_a_determiner, doc)):
        return True
    if not question:
        return False
    return bool(
        _IN_A_QUESTION.search(text)
        or not any(token.lower_ in QUESTION_WORDS for token in doc)
        or any(token.lower_ == "the" and token.dep_ != "det" for token in doc)
        or any(_misspelt(doc, passage))
        or any(map(_has_no_place, doc))
        or any(_has_lost_its_article(token, passage) for token in doc)
        or any(_has_a_stray_article(token, passage) for token in doc)
        or any(_is_misconjugated(token) or _disagrees(token) for token in doc)
    )


def _misspelt(doc: Doc, passage: str) -> Iterator[Token]:
    written = set(re.findall(r"[^\W\d]+", passage))
    known = {word.lower() for word in written}
    for token in doc:
        word = token.lower_
        if not token.is_alpha or token.is_stop or token.text in written or len(word) < 2:
            continue
        is_listed = bool(getAllLemmas(word))
        if word in known:
            is_a_name = not is_listed or word.endswith(("ish", "an", "ant", "ese", "ench"))
            if token.is_lower and is_a_name and re.search(rf"[a-z,] {word.title()}\b", passage):
                yield token
        elif is_listed:
            if len(word) > 3 and any(_lacks_a_letter_of(word, other) for other in known):
                yield token
        elif token.is_lower:
            if not any(word[:-2] == other[: len(word) - 2] for other in known) or len(word) < 6:
                yield token
        elif not token.has_vector or _is_a_near_miss(word, known):
            yield token


def _lacks_a_letter_of(word: str, other: str) -> bool:
    return any(other[:i] + other[i + 1 :] == word for i in range(2, len(other) - 1))


def _has_no_place(noun: Token) -> bool:
    """True of the street in "Which street can you find shops?", which wants a preposition."""
    if noun.left_edge.i or noun.left_edge.lower_ not in ("what", "which") or noun.pos_ != "NOUN":
        return False
    if any(token.pos_ == "ADP" and not token.n_rights for token in noun.doc[noun.head.i :]):
        return False
    has_a_rival = any(child.dep_ == "dobj" for child in noun.head.rights)
    is_loose = noun.dep_ == "npadvmod" or (noun.dep_ == "dobj" and has_a_rival)
    return is_loose and noun.lower_ not in ("year", "day", "time")


def _is_a_near_miss(word: str, known: set[str]) -> bool:
    if any(sorted(word) == sorted(other) for other in known):
        return True
    near = get_close_matches(word, sorted(known), cutoff=0.82)
    # "Normans" beside "Norman" is another form, not a slip.
    return bool(near) and not any(word.startswith(n) or n.startswith(word) for n in near)


def _lacks_a_determiner(noun: Token) -> bool:
    before = noun.doc[max(noun.i - 1, 0)]
    if noun.text in ("British", "French") and before.lower_ not in ("the", "in", "into"):
        is_a_people = noun.dep_ in ("nsubj", "nsubjpass", "pobj") and not noun.n_lefts
        return is_a_people and noun.i > 0
    if noun.tag_ == "NN" and noun.dep_ == "pobj" and noun.head.head.lower_ == "one":
        return noun.head.lower_ == "of"  # "one of the reason"
    if noun.tag_ != "NN" or noun.lower_ not in _COUNTED.split():
        return False
    is_described = noun.dep_ == "pobj" and noun.n_lefts > 0 and noun.head.lower_ != "of"
    if noun.dep_ not in ("nsubj", "nsubjpass", "attr", "dobj") and not is_described:
        return False
    first = noun.left_edge
    before = noun.doc[max(first.i - 1, 0)]
    is_bare = not any(t.dep_ in ("det", "poss", "nummod") for t in noun.subtree if t.i < noun.i)
    is_asked = bool({first.lower_, before.lower_} & {*QUESTION_WORDS, "much", "take", "took"})
    return is_bare and not is_asked and noun.lower_ not in ("law", "theory", "part")


def _has_lost_its_article(noun: Token, passage: str) -> bool:
    """True of a bare singular that has "the" or "a" wherever the passage uses it."""
    if noun.tag_ != "NN" or noun.dep_ not in ("nsubj", "nsubjpass", "dobj", "pobj", "attr"):
        return False
    before = noun.doc[max(noun.left_edge.i - 1, 0) : noun.i]
    if any(t.tag_ in _DETERMINING or t.lower_ in ("of", "much", "per", "as") for t in before):
        return False
    word = re.escape(noun.text)
    uses = len(re.findall(rf"\b{word}\b", passage, re.IGNORECASE))
    determined = len(re.findall(rf"\b(?:the|an?) (?:\w+ )?{word}\b(?! of)", passage, re.IGNORECASE))
    return uses == determined > 0


def _has_a_stray_article(name: Token, passage: str) -> bool:
    """True of "the Mara Lind's boat"."""
    if name.dep_ != "poss" or name.tag_ != "NNP" or name.doc[name.left_edge.i].lower_ != "the":
        return False
    first = name.doc[name.left_edge.i + 1].text
    return first in passage and f"the {first.lower()}" not in passage.lower()


def _is_misconjugated(verb: Token) -> bool:
    """True of "did it sank" and "when was it occur"."""
    helpers = [child for child in verb.lefts if child.dep_ in ("aux", "auxpass")]
    if not helpers or verb.pos_ not in ("VERB", "AUX"):
        return False
    is_base_form = verb.lower_ in getAllLemmas(verb.lower_, "VERB").get("VERB", (verb.lower_,))
    if helpers[-1].lemma_ == "do":
        # In "What do increased costs cause?" the parser takes the wrong word for the verb.
        may_follow = len(verb.doc) > verb.i + 2 and helpers[-1].i + 1 == verb.i
        return (not is_base_form and not may_follow) or verb.lower_ == "be"
    return helpers[-1].lemma_ == "be" and verb.tag_ in ("VB", "VBZ", "VBP")


def _disagrees(subject: Token) -> bool:
    """True of "what groups runs it" and "does Ann and Bo agree"."""
    if subject.dep_ not in ("nsubj", "nsubjpass") or subject.pos_ not in ("NOUN", "PROPN"):
        return False
    helpers = (child for child in subject.head.lefts if child.dep_ in ("aux", "auxpass"))
    verb = next(helpers, subject.head)
    after = verb.doc[min(verb.i + 1, len(verb.doc) - 1)]
    if subject.i < verb.i and verb.pos_ == "AUX" and after.pos_ in ("DET", "PROPN", "NOUN"):
        return False  # In "How many ships does Ann own?" the subject is yet to come.
    if subject.i < verb.i and verb.lemma_ == "do":
        return False
    is_joined = any(child.lower_ == "and" for child in subject.rights)
    if verb.tag_ == "VBZ" or verb.lower_ == "was":
        return (subject.tag_ == "NNS" and not subject.lower_.endswith("ics")) or (
            is_joined and verb.i < subject.i
        )
    is_a_share = any(child.lower_ == "of" for child in subject.rights)
    is_a_share &= subject.lower_ not in ("type", "kind", "sort", "group", "set")
    is_singular = subject.tag_ == "NN" and not is_joined and not is_a_share
    return is_singular and (verb.tag_ == "VBP" or verb.lower_ == "were")
