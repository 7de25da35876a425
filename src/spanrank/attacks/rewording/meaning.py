"""The rules that a rewording must pass, apart from the cosine."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from spacy.tokens import Doc, Token

from spanrank.attacks.rewording.asking import QUESTION_WORDS, asks_the_same
from spanrank.attacks.rewording.wording import ARTICLES, FRAME_WORDS, Pairs, Word, content_words

_AUXILIARIES = {"is", "are", "was", "were", "do", "does", "did"}


def letters(text: str) -> list[str]:
    """Return the words of a text with no case and no punctuation."""
    return re.findall(r"\w+", text.casefold())


def find_fault(original: Doc, rewording: Doc, *, question: bool) -> str | None:
    """Return the first rule that `rewording` breaks, or None."""
    if _bare(original.text) == _bare(rewording.text):
        return "same words"
    pairs = _pair_up(
        content_words(original, question=question), content_words(rewording, question=question)
    )
    if pairs is None:
        return "word lost or invented"
    broken = {
        "name or number altered": not _keeps_names(original, rewording),
        "punctuation": _marks(original.text) != _marks(rewording.text),
        "word order": not _keeps_order(pairs),
        "roles swapped": _is_recast(original, rewording, pairs) and not _keeps_roles(pairs),
        "auxiliary": not _keeps_auxiliaries(original, rewording),
        "preposition": not _keeps_prepositions(pairs),
        "links between words": not _keeps_links(pairs),
        "verb": not all(_keeps_verb(a.token, b.token) for a, b in pairs),
        "stray that": letters(rewording.text).count("that") > letters(original.text).count("that"),
        "tense": _is_past(original) != _is_past(rewording),
        "grammar": _slips(rewording) > _slips(original),
        "asks for something else": question and not asks_the_same(original, rewording, pairs),
    }
    return next((rule for rule, is_broken in broken.items() if is_broken), None)


def _bare(text: str) -> str:
    return "".join(word for word in letters(text) if word not in ARTICLES)


def _pair_up(before: Sequence[Word], after: Sequence[Word]) -> Pairs | None:
    """Match the words one to one: names, numbers and negations can match only themselves."""
    if len(before) != len(after):
        return None
    if all(new.text in old.forms for old, new in zip(before, after, strict=True)):
        return list(zip(before, after, strict=True))
    free = dict(enumerate(after))
    partners: dict[int, Word] = {}
    for exact in (True, False):
        for index, word in enumerate(before):
            forms = {word.text} if exact else word.forms
            found = next((key for key, other in free.items() if other.text in forms), None)
            if index not in partners and found is not None:
                partners[index] = free.pop(found)
    return None if free else [(word, partners[index]) for index, word in enumerate(before)]


def _keeps_names(original: Doc, rewording: Doc) -> bool:
    after_first_word = original[1:].text
    names = re.findall(r"\b[A-Z]\w*(?: (?:of (?:the )?)?[A-Z]\w*)*|\d[\d.,–-]*\d", after_first_word)
    quotations = re.findall(r'["“(][^"”)]*["”)]', original.text)
    return all(text in rewording.text for text in (*names, *quotations))


def _marks(text: str) -> Counter[str]:
    return Counter(re.findall(r'[()\[\]"“”;:]|[.!](?=\s)|\?(?=.)', text))


def _keeps_order(pairs: Pairs) -> bool:
    """Allow one phrase to move, and no modifier to pass to another word."""
    order = sorted(range(len(pairs)), key=lambda index: pairs[index][1].token.i)
    if sum(second != first + 1 for first, second in pairwise(order)) > 3:
        return False
    for (left, new_left), (right, new_right) in pairwise(pairs):
        modifies = left.token.dep_ in (
            "amod",
            "nummod",
            "neg",
            "advmod",
            "prep",
            "det",
            "cc",
            "compound",
        )
        beside = left.token.i + 1 == right.token.i and left.text not in QUESTION_WORDS
        if modifies and beside and not 0 < new_right.token.i - new_left.token.i <= 2:
            return False
    return True


def _role(token: Token) -> str | None:
    while token.dep_ in ("compound", "amod", "det", "conj", "poss") and token.head != token:
        token = token.head
    if token.dep_ == "nsubj" and token.head.pos_ == "VERB":
        return "doer"
    if token.dep_ == "pobj" and token.head.dep_ == "agent":
        return "doer"
    return "done to" if token.dep_ in ("dobj", "nsubjpass", "dative", "oprd") else None


def _auxiliaries(doc: Doc) -> list[str]:
    return [token.lower_ for token in doc if token.lower_ in _AUXILIARIES]


def _is_recast(original: Doc, rewording: Doc, pairs: Pairs) -> bool:
    """Where nothing has moved, a difference between the two parses is the parser's slip."""
    moved = any(first.token.i > second.token.i for (_, first), (_, second) in pairwise(pairs))
    return moved or _auxiliaries(original) != _auxiliaries(rewording)


def _keeps_auxiliaries(original: Doc, rewording: Doc) -> bool:
    """Keep their number, and trade "do" for "be" only to change the voice or add "occur"."""
    before, after = Counter(_auxiliaries(original)), Counter(_auxiliaries(rewording))
    lost, gained = set(before - after), set(after - before)
    if not lost or not gained:
        return True
    if ({"do", "does", "did"} >= lost) == ({"do", "does", "did"} >= gained):
        return False
    changed = set(letters(original.text)) ^ set(letters(rewording.text))
    return not changed.isdisjoint({"by", "occur", "happen"})


def _keeps_roles(pairs: Pairs) -> bool:
    """Who does what stays, and so does the word that a prepositional phrase hangs on."""
    partners = {before.token.i: after.token.i for before, after in pairs}
    for before, after in pairs:
        old, new = before.token, after.token
        if {_role(old), _role(new)} == {"doer", "done to"}:
            return False
        hangs = old.dep_ == new.dep_ == "pobj" and old.head.head.i in partners
        if hangs and partners[old.head.head.i] != new.head.head.i:
            return False
    return True


def _preposition(token: Token) -> str:
    while token.dep_ in ("compound", "amod", "nummod") and token.head != token:
        token = token.head
    if token.dep_ != "pobj" or token.head.dep_ == "agent":
        return ""
    return "in" if token.head.lower_ in ("at", "on") else token.head.lower_


def _keeps_prepositions(pairs: Pairs) -> bool:
    changes = ({_preposition(a.token), _preposition(b.token)} for a, b in pairs if a.text == b.text)
    return not any(len(change) == 2 and change <= {"in", "of", "by"} for change in changes)


def _keeps_links(pairs: Pairs) -> bool:
    """Each word keeps its article, and words that stay neighbours keep what joins them."""
    if any(len({_article(a.token), _article(b.token)} - {None}) > 1 for a, b in pairs):
        return False
    ranks = {index: rank for rank, index in enumerate(sorted(b.token.i for _, b in pairs))}
    for (left, new_left), (right, new_right) in pairwise(pairs):
        neighbours = ranks[new_right.token.i] == ranks[new_left.token.i] + 1
        if neighbours and _link(left, right.token.i) != _link(new_left, new_right.token.i):
            return False
    if not pairs:
        return True
    last, new_last = pairs[-1]
    if ranks[new_last.token.i] < len(pairs) - 1:
        return True
    return _link(last, len(last.token.doc)) == _link(new_last, len(new_last.token.doc))


def _article(token: Token) -> str | None:
    """Return "a", "t" (the) or "". None suits any: "what river" may become "the river that"."""
    before = token.doc[token.i - 1].lower_ if token.i else ""
    if before in ("what", "which"):
        return None
    return before[0] if before in ARTICLES else ""


def _link(word: Word, stop: int) -> list[str]:
    between = word.token.doc[word.token.i + len(word.text.split()) : stop]
    loose = {"that", "which", "what", ",", *ARTICLES, *_AUXILIARIES, *FRAME_WORDS}
    links = (token.lower_ for token in between if token.lower_ not in loose)
    return ["in" if link == "at" else link for link in links]


def _keeps_verb(before: Token, after: Token) -> bool:
    """A verb stays a verb, and changes its form only along with its auxiliaries."""
    if before.pos_ != "VERB":
        return True
    helpers = [{c.lemma_ for c in v.children if c.dep_.startswith("aux")} for v in (before, after)]
    if helpers[0] == helpers[1]:
        return before.lower_ == after.lower_ or before.tag_ == after.tag_
    if ("be" in helpers[0]) != ("be" in helpers[1]) and before.tag_ != "VBG":
        doers = (child.dep_ == "agent" for verb in (before, after) for child in verb.children)
        return after.pos_ == "VERB" and any(doers)
    return after.pos_ == "VERB"


def _is_past(doc: Doc) -> bool:
    # "What is it called?" is often tagged as a past tense.
    return any(token.tag_ == "VBD" and token.lower_ != "called" for token in doc)


def _slips(doc: Doc) -> int:
    """Count the signs of broken grammar that a parse shows."""
    words = [token.lower_ for token in doc]
    slips = sum(a == b or {a, b} <= ARTICLES for a, b in pairwise(words))
    slips += len(re.findall(r"\ba [aeio]|\ban [^aeiouh\W]|\b(?:the|an?|of)\W*$", doc.text.lower()))
    slips += not any(token.tag_ in ("VBD", "VBZ", "VBP", "MD") for token in doc)
    slips += doc.text[:1].islower() + (doc.text.rstrip('"”)')[-1:] not in ".?!")
    slips += len(re.findall(r"\s[,.?]|,[,.?]|\bdo(?:es)? .* (?:must|can)\b", doc.text))
    slips += len(
        re.findall(
            r"\b(?:in|at|on|during|of) whe(?:n|re)\b|\bas\W*$|, (?:is|are) \w+ .*what\?",
            doc.text.lower(),
        )
    )
    for token in doc:
        if token.lower_ in ("do", "does", "did"):
            slips += token.dep_ != "aux" or token.head.tag_ != "VB"
        elif token.lemma_ == "be" and token.dep_ in ("aux", "auxpass"):
            slips += token.head.tag_ not in ("VBN", "VBG")
    return slips
