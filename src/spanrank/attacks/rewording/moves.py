"""Ways to move the phrases of a statement, some of which suit a question too."""

import re
from collections.abc import Iterator

from lemminflect import getInflection
from spacy.tokens import Doc, Span, Token

from spanrank.attacks.rewording.asking import QUESTION_WORDS
from spanrank.attacks.rewording.changes import Order

_CLAUSES = {"ccomp", "xcomp", "advcl", "relcl", "acl", "pcomp", "csubj", "conj", "parataxis"}
_ASIDES = (
    r"(?:However|Therefore|Meanwhile|For example|For instance)$|(?:According to|Despite|Unlike|Like"
    r"|Because of|Due to|As a result of|Along with|Although|Though|After|Following|With its) "
)
_RANKS = {"first", "last", "main", "only", "principal", "dominant", "primary"}
_POINTERS = {"this", "these", "those", "such", "then", "also", "still", "other", "others"}
_OWNED = """capital population economy death army theory history mouth father son brother wife
    grandfather successor profession nationality goal reign empire government leader
    budget campus duty role engine work plan mother"""


def is_one_clause(doc: Doc | Span) -> bool:
    """Elsewhere a moved phrase could attach to another verb, or leave a negation's reach."""
    return not any(t.dep_ == "neg" or (t.dep_ in _CLAUSES and t.pos_ != "PROPN") for t in doc)


def subject_of(root: Token) -> Token | None:
    """Return the subject, if all of it comes before the verb."""
    subjects = (t for t in root.lefts if t.dep_ in ("nsubj", "nsubjpass"))
    return next((subject for subject in subjects if subject.right_edge.i < root.i), None)


def may_lose_its_capital(first: Token) -> bool:
    return first.pos_ in ("PROPN", "DET", "ADP") or first.lower_ in QUESTION_WORDS


def _opening_phrase_last(doc: Doc, root: Token) -> Iterator[Order]:
    """In 1802, who built it? -> Who built it in 1802?"""
    commas = [token.i for token in doc if token.text == ","]
    if len(commas) != 1 or doc[0].dep_ != "prep" or doc[0].head != root:
        return
    comma, last = commas[0], len(doc) - 1
    if {t.lower_ for t in doc[:comma]} & QUESTION_WORDS or doc[0].right_edge.i > comma:
        return
    if re.search(r'[;:"]', doc.text) or any(t.tag_ in ("PRP", "PRP$") for t in doc[comma:]):
        return
    if not any(t.dep_ in ("nsubj", "nsubjpass") and t.i > comma for t in root.children):
        return
    if doc[comma + 1].text[0].isdigit():
        return
    main = (*range(comma + 1, last),)
    if doc[0].lower_ in ("according", "besides", "despite"):
        yield (*main, comma, *range(comma), last)
    elif _takes_a_last_phrase(doc[comma:]) and _is_a_time(doc[:comma].text):
        yield (*main, *range(comma), last)


def _takes_a_last_phrase(clause: Span) -> bool:
    return is_one_clause(clause) and clause[-2].pos_ != "ADP" and not _is_a_time(clause.text)


def _is_a_time(phrase: str) -> bool:
    return re.search(r"\d{4}|century|^During|^After|^Before|^Since", phrase) is not None


def _year_first(doc: Doc, root: Token) -> Iterator[Order]:
    """Who built it in 1802? -> In 1802, who built it?"""
    last = len(doc) - 1
    is_dated = re.fullmatch(r"in \d{4}", doc[-3:-1].text) and doc[-3].head == root
    is_plain = is_one_clause(doc) and "," not in doc.text and doc[0].pos_ != "ADP"
    is_plain &= sum(token.pos_ == "ADP" for token in doc) <= 2
    is_plain &= len(re.findall(r"\d{4}", doc.text)) == 1
    if is_dated and is_plain and may_lose_its_capital(doc[0]):
        yield (last - 2, last - 1, ",", *range(last - 2), last)


def _owner_moved(doc: Doc, root: Token) -> Iterator[Order]:
    """Veland's capital -> the capital of Veland, and back."""
    name = r"[A-Z][a-z]+(?: [A-Z][a-z]+)?"
    owned = "|".join(_OWNED.split())
    free = r"(?=[?.]| (?:in|is|was|at|during)\b)"
    for found in re.finditer(rf"(?<= )({name})'s ({owned}){free}", doc.text):
        span = doc.char_span(*found.span())
        if span and span[-1].left_edge.i == span.start and span[0].pos_ == "PROPN":
            moved: Order = ("the", span.end - 1, "of", *range(span.start, span.end - 2))
            yield (*range(span.start), *moved, *range(span.end, len(doc)))
    for found in re.finditer(rf"\b[Tt]he ({owned}) of ({name})(?<!s){free}", doc.text):
        if span := doc.char_span(*found.span()):
            moved = (*range(span.start + 3, span.end), "'s", span.start + 1)
            yield (*range(span.start), *moved, *range(span.end, len(doc)))


def _active(doc: Doc, root: Token) -> Iterator[Order]:
    """The mill was built by Mara in 1802. -> Mara built the mill in 1802."""
    subject, by, last = _opening_subject(root), doc[min(root.i + 1, len(doc) - 1)], len(doc) - 1
    doer = next((child for child in by.rights if child.dep_ == "pobj"), None)
    if subject is None or doer is None or by.dep_ != "agent" or subject.pos_ == "PRON":
        return
    after, end = subject.right_edge.i + 1, doer.right_edge.i + 1
    if doc[after].lower_ not in ("was", "were") or root.conjuncts or "," in doc.text:
        return
    adverbs = range(after + 1, root.i)
    is_plain = all(doc[i].pos_ == "ADV" for i in adverbs) and is_one_clause(doc)
    ends_well = re.fullmatch(r"(?:in \d{4})?", doc[end:last].text) and doer.pos_ != "PRON"
    if is_plain and ends_well and not any(token.tag_ == "PRP$" for token in doc):
        did = getInflection(root.lemma_, "VBD")[0]
        end -= 2 if re.fullmatch(r"in \d{4}", doc[end - 2 : end].text) else 0
        yield (*range(by.i + 1, end), *adverbs, did, *range(after), *range(end, last), last)


def _sides_swapped(doc: Doc, root: Token) -> Iterator[Order]:
    """Oslo is the largest port. -> The largest port is Oslo."""
    subject, last = _opening_subject(root), len(doc) - 1
    other = next((child for child in root.rights if child.dep_ == "attr"), None)
    if subject is None or other is None or root.lemma_ != "be" or subject.pos_ == "PRON":
        return
    edges = (subject.right_edge.i, other.left_edge.i, other.right_edge.i)
    if edges != (root.i - 1, root.i + 1, last - 1) or re.search(
        r"[,;:–—]| its? | their ", doc.text
    ):
        return
    sides = (subject, other)
    are_definite = all(s.pos_ == "PROPN" or s.left_edge.lower_ == "the" for s in sides)
    is_ranked = any(t.tag_ in ("JJS", "RBS") or t.lower_ in _RANKS for s in sides for t in s.lefts)
    agree = len({side.tag_.endswith("S") or bool(side.conjuncts) for side in sides}) == 1
    if are_definite and is_ranked and agree:
        yield (*range(root.i + 1, last), root.i, *range(root.i), last)


def _opening_clause_last(doc: Doc, root: Token) -> Iterator[Order]:
    """Although the mill burned, trade grew. -> Trade grew, although the mill burned."""
    clause, last = doc[0].head, len(doc) - 1
    if doc[0].lower_ not in ("although", "though", "because", "when", "if"):
        return
    comma = clause.right_edge.i + 1
    if clause.dep_ != "advcl" or clause.head != root or comma >= last or doc[comma].text != ",":
        return
    main = doc[comma + 1 : last]
    # A pronoun must not come before its noun.
    points_back = any(t.tag_ in ("PRP", "PRP$") or t.lower_ in _POINTERS for t in main)
    if not points_back and not re.search(r'[;:"]', doc.text) and not root.conjuncts:
        yield (*range(comma + 1, last), comma, *range(comma), last)


def _opening_after_subject(doc: Doc, root: Token) -> Iterator[Order]:
    """Built in 1802, the mill burned. -> The mill, built in 1802, burned."""
    subject = subject_of(root)
    if subject is None or subject.pos_ == "PRON" or subject.left_edge.i < 2:
        return
    start, end = subject.left_edge.i, subject.right_edge.i + 1
    opening, named = doc[: start - 1], doc[start:end]
    if doc[start - 1].text != "," or "," in opening.text + named.text or len(named) > 7:
        return
    is_participle = doc[0].tag_ in ("VBN", "VBG") and doc[0].dep_ == "advcl"
    may_interrupt = is_participle or re.match(_ASIDES, opening.text)
    points_back = any(t.tag_ == "PRP$" or t.lower_ in _POINTERS for t in named)
    if named[0].text[0].isdigit():
        return
    if may_interrupt and not points_back and doc[end].pos_ in ("VERB", "AUX"):
        yield (*range(start, end), ",", *range(start), *range(end, len(doc)))


def _participle_first(doc: Doc, root: Token) -> Iterator[Order]:
    """The mill, built in 1802, burned. -> Built in 1802, the mill burned."""
    subject = _opening_subject(root)
    commas = [token.i for token in doc[: root.i] if token.text == ","]
    if subject is None or len(commas) != 2 or doc[commas[1] + 1].pos_ not in ("VERB", "AUX"):
        return
    first, second = commas
    if doc[first + 1].tag_ == "VBN" and doc[first + 1].head == subject and first <= 7:
        yield (*range(first + 1, second + 1), *range(first), *range(second + 1, len(doc)))


def _opening_subject(root: Token) -> Token | None:
    """Return the subject, if it opens the text and can move from there."""
    subject = subject_of(root)
    opens = subject is not None and subject.left_edge.i == 0
    return subject if opens and may_lose_its_capital(root.doc[0]) else None


ANY_TEXT = (_opening_phrase_last, _year_first, _owner_moved)
STATEMENTS = (
    *ANY_TEXT,
    _active,
    _sides_swapped,
    _opening_clause_last,
    _opening_after_subject,
    _participle_first,
)
