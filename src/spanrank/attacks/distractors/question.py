"""Finds a question's wh-phrase, and what stands before and after it.

The parser learnt from few questions and often misplaces their root, so word order and tags lead,
and dependencies settle what those leave open.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from spacy.tokens import Doc, Token

from spanrank.attacks.distractors.lexicon import (
    ARTICLES,
    AUXILIARIES,
    DO,
    PREPOSITIONS,
    is_verb_form,
    lemma,
    word_set,
)
from spanrank.attacks.distractors.skips import Reason, Unfit

WH_WORDS = word_set("what which who whom whose when where why how")
KIND_NOUNS = word_set("type types kind kinds sort sorts form forms style class category")
_HEDGES = word_set("about approximately around roughly exactly over")
_PREPOSITION_OPENERS = word_set("according due prior because up out next")
_FINITE_TAGS = word_set("VBZ VBD VBP MD")
_DEFINITE_NOUNS = "name|result|purpose|goal|outcome|majority|significance|objective|size|population"
_REPAIRS = (
    (r"\s+", " "),
    (r"\b([Ww])ho['’]s(?= .* (?:is|are|was|were|did|do|would|will) )", r"\1hose"),
    (r"\b([Ww])h(?:at|ich) (?!it|one)[a-z]+['’]s\b", r"\1hose"),
    (r"(?i)\b(what|who|where)['’]?s\b", r"\1 is"),
    (r"\bcan(?:['’]t|not)\b", "can not"),
    (r"\bwon['’]t\b", "will not"),
    (r"n['’]t\b", " not"),
    (r"(?i)\b(?!had )([a-z]+(?: [a-z]+)?) \1(?= )", r"\1"),
    (r"\bmuch (?=people\b)", "many "),
    (r"\b(of|in|to|for|on|has|had|have|with|from|by|to \w+) it['’]s\b", r"\1 its"),
    (r"(?<!that )(?<!when )(?<!if )\bit['’]s(?! (?:an?|the|not|been|\w+ed|\w+ing|known)\b)", "its"),
    (r"\b([Ww]hat|the|of) advise\b", r"\1 advice"),
    (r"\b(can|will|would|could|may|might|to) effect\b(?! change)", r"\1 affect"),
    (r"\b(an?|the|what) affect\b", r"\1 effect"),
    (
        r"\b([Ww]hat|[Ww]hich|an?)((?: [\w']+)?) alumni\b(?! (?:are|were|have|member))",
        r"\1\2 alumnus",
    ),
    (r"\b([Bb]etween \d+) to (?=\d)", r"\1 and "),
    (r"\bon (?=[A-Z][a-z]+ \d{4}\b)", "in "),
    (r"\b(is|are|was|were) ran\b", r"\1 run"),
    (r"\bapart of\b", "a part of"),
    (r"\b(more|less|rather|[Oo]ther|larger|greater|higher) then\b", r"\1 than"),
    (rf"\b(is|was|for|of) ({_DEFINITE_NOUNS}) of\b", r"\1 the \2 of"),
    (r"\b(constitutes?) as\b", r"\1"),
    (r"\bless (?=[a-z]+(?:er|or|ent)s\b)", "fewer "),
    (r"\bits (considered|called|known)\b(?= as| what)", r"it is \1"),
    (r"\bboth (?=(?:(?! and ).)* as well as )", ""),
    (r"^(?:Name|Give|List) ", "What is "),
    (r"(?<![ ?>/])(?:(?<!\.[A-Z])\.)?[ ?>/]*$|^$", "?"),
    (r"\?+(?=.)", ""),
)


@dataclass(frozen=True)
class Question:
    """The parts in order: "After 1900, | in | which city | of Peru | did he live"."""

    lead: list[Token]
    preposition: list[Token]
    wh: list[Token]
    tail: list[Token]
    rest: list[Token]
    in_situ: bool

    @property
    def word(self) -> str:
        return self.wh[0].lower_

    @property
    def noun(self) -> list[Token]:
        """The wh-phrase without "which" or "how many"."""
        return self.wh[2 if self.word == "how" else 1 :]


def tidy(question: str) -> str:
    question = question.strip().lstrip("?>/ ")
    for pattern, replacement in _REPAIRS:
        question = re.sub(pattern, replacement, question)
    return question


def split_question(doc: Doc) -> Question:
    words = [token for token in doc if token.text != "?"]
    at = _find_wh(words)
    if doc.text.count("(") != doc.text.count(")") or doc.text.count('"') % 2:
        raise Unfit(Reason.FORM)
    if words[0].lower_ in AUXILIARIES or any(_ends_sentence(token) for token in words):
        raise Unfit(Reason.FORM)
    if any(
        a.lower_ == "and" and b.lower_ in WH_WORDS for a, b in pairwise(words[max(at - 2, 0) :])
    ):
        raise Unfit(Reason.FORM)  # Two questions in one.
    start = at
    while start and words[at].lower_ == "how" and words[start - 1].lower_ in _HEDGES:
        start -= 1
    opening = start
    while opening and words[opening - 1].lower_ in PREPOSITIONS | _PREPOSITION_OPENERS:
        opening -= 1
    is_noun = _is_mistagged_noun(words, at + 1)
    end = at + 2 if is_noun else _phrase_end(words, at)
    verb = _first_finite(words, at + 1 + is_noun)
    if any(token.tag_ == "POS" or token.text in {"more", "less"} for token in words[at:end][2:]):
        raise Unfit(Reason.FORM)  # "Which king's son", "how much more".
    lead = words[:opening]
    if verb is None or not _stands_apart(lead, words[verb]):
        if verb is None and not lead:
            raise Unfit(Reason.FORM)
        start -= bool(start and words[start - 1].lower_ in ARTICLES)
        return Question(words[:start], [], words[at:end], [], words[end:], in_situ=True)
    end = min(end, verb)
    while verb > end and words[verb - 1].tag_ in {"RB", "RBS"} and words[verb].pos_ != "AUX":
        verb -= 1
    return Question(
        lead, words[opening:start], words[at:end], words[end:verb], words[verb:], in_situ=False
    )


def is_finite(token: Token) -> bool:
    if is_hyphenated(token) or not token.is_lower:
        return False
    if token.lower_ in AUXILIARIES:
        return token.i == 0 or token.nbor(-1).lower_ not in ARTICLES | {"to"}
    if is_mistagged_verb(token):
        return True
    is_verb = token.text.endswith(("ed", "s")) or lemma(token.text, "VERB") is not None
    return is_verb and token.tag_ in _FINITE_TAGS and token.dep_ not in {"amod", "compound", "acl"}


def is_mistagged_verb(token: Token) -> bool:
    """Whether this "noun" is the verb of "Which law states that the…"."""
    if token.text == "states" and token.nbor().text == "that" and token.i < 4:
        return token.nbor(-1).lower_ not in WH_WORDS
    if token.tag_ != "NNS" or not token.i or not is_verb_form(token.text, "VBZ"):
        return False
    after = token.nbor()
    opens_object = after.lower_ in ARTICLES or (after.lower_ == "that" and after.tag_ == "IN")
    return token.nbor(-1).tag_ in {"NN", "NNP"} and opens_object


def is_hyphenated(token: Token) -> bool:
    return any(other.text == "-" for other in token.doc[max(token.i - 1, 0) : token.i + 2])


def opens_relative_clause(token: Token) -> bool:
    return token.lower_ in {"that", "which", "who", "whose", "where"} and token.tag_ != "DT"


def _ends_sentence(token: Token) -> bool:
    return token.text in {".", ";", ":"} and bool(token.whitespace_)


def _find_wh(words: list[Token]) -> int:
    found = [at for at, token in enumerate(words) if token.lower_ in WH_WORDS]
    if not found:
        raise Unfit(Reason.NO_QUESTION_WORD)

    def likelihood(at: int) -> int:
        word = words[at].lower_
        before = words[at - 1].lower_ if at else ""
        after = words[at + 1] if at + 1 < len(words) else None
        if after is None:
            return 2
        if word in {"when", "where"} and after.lower_ not in AUXILIARIES | {"in", "on", "else"}:
            return 0
        if at == 0 or (at == 1 and before in PREPOSITIONS):
            return 3
        if word in {"what", "how"} or (word == "which" and after.pos_ in {"NOUN", "ADJ", "PROPN"}):
            return 2
        return int(before == "," or word != "which")

    best = max(found, key=likelihood)
    if likelihood(best) == 0:
        raise Unfit(Reason.NO_QUESTION_WORD)
    return best


def _phrase_end(words: list[Token], at: int) -> int:
    word, end = words[at].lower_, at + 1
    if end < len(words) and words[end].lower_ == "else":
        return end + 1
    if word == "how" and end < len(words) and words[end].lower_ not in AUXILIARIES:
        end += 1
        if words[end - 1].lower_ not in {"many", "much"}:
            return end
    elif word not in {"what", "which", "whose"}:
        return end
    while end < len(words) and (
        _continues_noun_phrase(words[end])
        or words[end - 1].lower_ == "of"
        or (words[end].lower_ == "of" and words[end - 1].lower_ in KIND_NOUNS)
    ):
        end += 1
    return end


def _continues_noun_phrase(token: Token) -> bool:
    if token.lower_ in AUXILIARIES or is_mistagged_verb(token):
        return False
    if token.tag_.startswith(("NN", "JJ")) or token.tag_ in {"CD", "POS"} or is_hyphenated(token):
        return True
    if token.pos_ == "VERB" and not is_finite(token) and not lemma(token.text, "VERB"):
        return token.dep_ != "ROOT"
    return token.dep_ in {"amod", "compound", "nmod"} or token.head.dep_ == "amod"


def _is_mistagged_noun(words: list[Token], at: int) -> bool:
    """Whether the "verb" here is the noun of "What compounds in the stomach protect…"."""
    if at + 1 >= len(words) or words[at - 1].lower_ not in {"what", "which"}:
        return False
    if words[at].tag_ != "VBZ" or words[at].lower_ in AUXILIARIES:
        return False
    verb = _first_finite(words, at + 1)
    return verb is not None and words[at + 1].lower_ in AUXILIARIES | {"in", "of"}


def _first_finite(words: list[Token], start: int) -> int | None:
    in_relative = False
    for at in range(start, len(words)):
        token = words[at]
        following = words[at + 1].lower_ if at + 1 < len(words) else ""
        if opens_relative_clause(token):
            in_relative = True
        elif is_finite(token) or (token.dep_ == "ROOT" and token.tag_ in {"VB", "VBN"}):
            if token.lower_ not in AUXILIARIES and following in AUXILIARIES:
                continue
            if not in_relative or token.dep_ == "ROOT":
                return at
            in_relative = False
    # The tagger takes a verb for a noun or a participle in "What force acts on…".
    for at in range(start, len(words) - 1):
        after_subject = at == start or words[at - 1].tag_.startswith("NN")
        is_verb = any(is_verb_form(words[at].text, tag) for tag in ("VBZ", "VBD"))
        if after_subject and is_verb and words[at + 1].lower_ != "of" and start == 1:
            return at
    return None


def _stands_apart(lead: list[Token], verb: Token) -> bool:
    """Whether `lead` is an opening adverbial, and so no part of the clause that asks."""
    if not lead or lead[-1].text == "," or verb.lower_ in DO:
        return True
    is_adverbial = lead[0].pos_ in {"ADP", "SCONJ", "ADV"} or lead[0].tag_ in {"VBG", "VBN", "TO"}
    if not is_adverbial or any(token.text == "," for token in lead):
        return False
    return sum(map(is_finite, lead)) <= (lead[0].pos_ == "SCONJ")
