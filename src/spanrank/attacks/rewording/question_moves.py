"""Ways to move the phrases of a question."""

import re
from collections.abc import Iterator

from lemminflect import getInflection
from spacy.tokens import Doc, Token

from spanrank.attacks.rewording.asking import QUESTION_WORDS
from spanrank.attacks.rewording.changes import Order
from spanrank.attacks.rewording.moves import (
    ANY_TEXT,
    is_one_clause,
    may_lose_its_capital,
    subject_of,
)

_DO = {"VBD": "did", "VBZ": "does", "VBP": "do"}
# With most other verbs a preposition cannot leave its verb ("look after", "come up with").
_MAY_LEAD = """belong to, locate in, base on, base in, depend on, rely on, live in, bear in,
    hold in, find in, build in, name after, associate with, derive from, focus on, flow into,
    divide into, occur in, know for, work for, separate from, replace by, situate in"""
_NO_OBJECTS = "year century decade day date time month way direction place country city"
_ONE_THING = r"Who|When|Where|Why|(?:Wh|(?:In|On|At|During) wh(?=\w+ ))(?:at|ich)(?: [\w-]+){0,3}"
_MAKING = """write build design develop create invent found establish discover introduce propose
    lead defeat publish describe produce cause replace compose patent improve fund conduct sign
    buy appoint kill capture attack rule control influence provide run own operate support"""


def _question_phrase_first(doc: Doc, root: Token) -> Iterator[Order]:
    """The guild built what? -> What did the guild build?"""
    askers = [token for token in doc if token.lower_ in QUESTION_WORDS]
    subject = subject_of(root)
    if len(askers) != 1 or subject is None or askers[0].lower_ not in ("what", "which"):
        return
    asker, last = askers[0], len(doc) - 1
    asked = asker.head if asker.dep_ == "det" else asker
    holder = asked.head.head if asked.dep_ == "pobj" else asked.head
    if holder.dep_ in ("attr", "acomp") and doc[asker.i - 1].lower_ == "of":
        holder = holder.head  # "…is an example of what?"
    if holder != root or asker.i < root.i or asked.right_edge.i != last - 1 or "," in doc.text:
        return
    if subject.left_edge.i or not may_lose_its_capital(doc[0]) or not is_one_clause(doc):
        return
    if any(t.pos_ == "ADP" and t.lower_ != "of" for t in doc[asker.i :]):
        return
    if "ADV" in (doc[asker.i - 2].pos_, doc[-2].pos_):
        return
    after = subject.right_edge.i + 1
    phrase, verb = (*range(asker.i, last),), doc[after]
    if asked.dep_ == "pobj" and doc[asker.i - 1].lower_ in ("in", "on", "at", "during", "to"):
        phrase = (asker.i - 1, *phrase)
    if verb.pos_ == "AUX" and verb.tag_ in (*_DO, "MD"):
        yield (*phrase, after, *range(after), *range(after + 1, phrase[0]), last)
    elif verb == root and root.tag_ in _DO:
        rest = range(after + 1, phrase[0])
        yield (*phrase, _DO[root.tag_], *range(after), root.lemma_, *rest, last)


def _preposition_first(doc: Doc, root: Token) -> Iterator[Order]:
    """What guild did she belong to? -> To what guild did she belong?"""
    last = len(doc) - 1
    may_lead = f"{root.lemma_} {doc[-2].lower_}" in re.split(r",\s+", _MAY_LEAD)
    is_asked = doc[0].lower_ in ("what", "which") and doc[1].pos_ in ("NOUN", "ADJ", "PROPN")
    if may_lead and is_asked and root.i == last - 2 and is_one_clause(doc):
        yield (last - 1, *range(last - 1), last)


def _without_the_name(doc: Doc, root: Token) -> Iterator[Order]:
    """What is the name of the ship that sank? -> What ship sank?"""
    if not re.match(r"What (?:is|was) the name of the (?!.*\b(?:name|called)\b)", doc.text):
        return
    noun, last = doc[5].head, len(doc) - 1
    clauses = [child for child in noun.rights if child.dep_ == "relcl"]
    is_ranked = any(t.tag_ in ("JJS", "RBS") or t.lower_ in ("first", "only") for t in noun.lefts)
    if clauses and not is_ranked and clauses[0].right_edge.i == last - 1:
        pronoun = doc[noun.i + 1]
        if pronoun.lower_ in ("that", "who", "which") and doc[pronoun.i + 1].pos_ in (
            "VERB",
            "AUX",
        ):
            yield (0, *range(6, pronoun.i), *range(pronoun.i + 1, last), last)
    elif len(doc) <= 13 and is_one_clause(doc) and doc[-2].pos_ in ("NOUN", "PROPN"):
        yield (0, 1, *range(5, last), "called", last)


def _question_word_last(doc: Doc, root: Token) -> Iterator[Order]:
    """What is the depth of the lake? -> The depth of the lake is what?"""
    last = len(doc) - 1
    is_plain = is_one_clause(doc) and "," not in doc.text and 6 <= len(doc) <= 15
    ends_in_a_noun = doc[-2].pos_ in ("NOUN", "PROPN", "NUM")
    is_asked = re.match(r"What (?:is|was|are|were) the (?!name)", doc.text) and root.i == 1
    is_plain &= sum(token.pos_ == "ADP" for token in doc) in (1, 2)
    if is_asked and is_plain and ends_in_a_noun and doc[2].head.right_edge.i == last - 1:
        yield (*range(2, last), 1, 0, last)


def _asked_in_place(doc: Doc, root: Token) -> Iterator[Order]:
    """What did the guild build? -> The guild built what?"""
    last = len(doc) - 1
    helper = next((token for token in doc[:4] if token.lemma_ in ("do", "be")), None)
    if helper is None or not helper.i or root.pos_ != "VERB" or root.i <= helper.i + 1:
        return
    asked, subject = doc[: helper.i], doc[helper.i + 1 : root.i]
    if "," in doc.text or not is_one_clause(doc) or subject[-1].pos_ not in ("NOUN", "PROPN"):
        return
    ending = [token.pos_ for token in doc[root.i + 1 : last]]
    has_gap = ending == ["ADP"] or (not ending and helper.lemma_ == "do" and root.lemma_ != "do")
    is_a_thing = (
        asked[0].lower_ in ("what", "which") and asked[-1].lemma_ not in _NO_OBJECTS.split()
    )
    if not (is_a_thing and has_gap) and not (asked.text == "When" and not ending):
        return
    whose, rest = range(subject.start, subject.end), range(root.i + 1, last)
    if helper.lemma_ == "be" and root.tag_ == "VBN":
        yield (*whose, helper.i, root.i, *rest, *range(helper.i), last)
    elif helper.lemma_ == "do" and root.lower_ == root.lemma_ and helper.tag_ in _DO:
        verb = getInflection(root.lemma_, helper.tag_)[0]
        yield (*whose, verb, *rest, *range(helper.i), last)


def _cleft(doc: Doc, root: Token) -> Iterator[Order]:
    """What did the guild build? -> What was it that the guild built?"""
    subject = subject_of(root)
    if subject is None or subject.lower_ == "it" or root.pos_ != "VERB" or root.lemma_ == "do":
        return
    helpers = [child for child in root.lefts if child.dep_ in ("aux", "auxpass")]
    finite = helpers[0] if helpers else root
    asked, rest = doc[: finite.i], range(root.i + 1, len(doc))
    if "," in doc.text or any(token.dep_ == "neg" for token in doc) or finite.tag_ not in _DO:
        return
    if not re.fullmatch(_ONE_THING, asked.text) or any(t.tag_ in ("NNS", "NNPS") for t in asked):
        return
    opening = (*range(finite.i), "was it that" if finite.tag_ == "VBD" else "is it that")
    is_inverted = (subject.left_edge.i, subject.right_edge.i) == (finite.i + 1, root.i - 1)
    if doc[0].head == subject == asked[-1] and finite.lemma_ != "do":
        if root.i == finite.i + len(helpers) and finite.tag_ != "VBP":
            yield (*opening, *range(finite.i, len(doc)))
    elif is_inverted and finite.lemma_ != "do" and root.tag_ in ("VBN", "VBG"):
        yield (*opening, *range(finite.i + 1, root.i), finite.i, root.i, *rest)
    elif (
        is_inverted and finite.lemma_ == "do" and root.lower_ == root.lemma_ and not root.conjuncts
    ):
        verb = getInflection(root.lemma_, finite.tag_)[0]
        yield (*opening, *range(finite.i + 1, root.i), verb, *rest)


def _passive(doc: Doc, root: Token) -> Iterator[Order]:
    """Who built the mill? -> By whom was the mill built?"""
    last = len(doc) - 1
    thing = next((child for child in root.rights if child.dep_ == "dobj"), None)
    if thing is None or root.i != 1 or root.tag_ not in ("VBD", "VBZ") or not is_one_clause(doc):
        return
    if root.lemma_ not in _MAKING.split() or thing.pos_ == "PRON" or thing.left_edge.i != 2:
        return
    end = thing.right_edge.i + 1
    if end - 2 > 8 or "," in doc.text or any(t.tag_ == "PRP$" for t in doc):
        return
    if thing.is_upper:  # The tagger cannot tell an acronym's number.
        return
    forms = ("were", "are") if thing.tag_ in ("NNS", "NNPS") else ("was", "is")
    be, done = forms[root.tag_ == "VBZ"], getInflection(root.lemma_, "VBN")[0]
    if doc[0].lower_ == "who":
        yield ("by whom", be, *range(2, end), done, *range(end, last), last)
    if doc[0].lower_ in ("who", "what") and end == last:
        yield (0, be, *range(2, end), done, "by", last)


QUESTIONS = (
    *ANY_TEXT,
    _question_phrase_first,
    _preposition_first,
    _without_the_name,
    _question_word_last,
    _asked_in_place,
    _cleft,
    _passive,
)
