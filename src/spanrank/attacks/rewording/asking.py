"""Other ways to frame a question: "When…" as "In what year…", "what river" as "which river"."""

import re
from collections.abc import Iterator, Sequence

from spacy.tokens import Doc

from spanrank.attacks.rewording.changes import Swap

QUESTION_WORDS = {"what", "which", "who", "whom", "whose", "when", "where", "why", "how"}

_AUXILIARY = r"(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would|might)\b"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*"
_TIMES = {
    r"(?:in )?\d{4}": "in what year",
    rf"(?:on )?(?:\d\d? {_MONTH}|{_MONTH} \d\d?),? \d{{4}}": "on what date",
    r"(?:in )?(?:the )?\w+ century": "in what century",
    r"(?:in )?(?:the )?\d{3}0s": "in what decade",
}
_NAMED_THINGS = "city|river|port|company|university|school|park|airport|tributary|lake|island|town"
# "Which" picks from a set, so it does not suit an amount or a quality.
_NOT_FROM_A_SET = """percent percentage proportion portion amount number time size age effect
    impact role sort kind kinds sorts length distance speed temperature rate extent degree way
    fraction evidence information advice success purpose reason point color shape nationality
    name price level rank ranking place relationship influence term characteristic trait
    profession occupation job"""
_NOT_COUNTED = """time year day month week hour decade century percent mile kilometer kilometre
    meter metre foot ton dollar degree pound acre inch"""
_VERBS_OF_PLACE = """locate situate bear hold build base live sign happen occur work study die
    find found form teach meet settle reside establish construct discover originate take be
    headquarter fight"""
_PEOPLE = """leader president king emperor ruler governor founder author director chair head
    saint person man woman commander minister mayor scientist architect hero duke laureate
    general count earl son daughter wife queen prince"""
_VERBS_OF_MANNER = """affect change influence differ help support respond react contribute
    benefit use improve treat impact relate alter modify protect divide organize classify"""


def frame_swaps(doc: Doc, golds: Sequence[str]) -> list[Swap]:
    """Return the other frames that fit the question and its gold answers."""
    if len(doc) < 4:
        return []
    swaps = list(_what_or_which(doc))
    for pattern, frames in _openings(doc, golds):
        found = re.match(pattern, doc.text)
        if found and (span := doc.char_span(*found.span(1))):
            swaps += [Swap(span.start, span.end, frame) for frame in frames]
    return swaps


def _openings(doc: Doc, golds: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Yield patterns whose group may be replaced, each with its replacements."""
    root = next(token for token in doc if token.dep_ == "ROOT")
    yield rf"(Why) {_AUXILIARY}", ["for what reason"]
    yield r"Where (?:is|are|was|were) [^,]* (located)\?$", [""]
    if not any(token.lemma_.lower() in _PEOPLE.split() for token in doc[5:9]):
        yield (
            r"What (?:is|was) (the name of) (?:the|[A-Z]\w+'s) (?!.*\b(?:name|called|under))",
            [""],
        )
    if all(gold[:1].isupper() or gold.startswith("the ") for gold in golds):
        if root.i == 1 and doc[2].head.tag_ == "NN" and doc[2].head.lemma_ in _PEOPLE.split():
            yield r"(Who is) the ", ["what is the name of"]
            yield r"(Who was) the ", ["what was the name of"]
        named = rf"What (?:is|was) (the) (?:\w+est|main|first) (?:{_NAMED_THINGS}) (?:in|of) "
        yield named + r"(?!.*\b(?:name|called|known)\b)", ["the name of the"]
    if root.i == 1 and root.pos_ == "VERB" and root.tag_ in ("VBD", "VBZ"):
        cleft = f"{doc[0].lower_} {'was' if root.tag_ == 'VBD' else 'is'} it that"
        yield r"(Who|What) (?!happen|do|did|ha[sd])", [cleft]
    counted = doc[1].head
    if counted.tag_ == "NNS" and counted.lemma_ not in _NOT_COUNTED.split():
        yield r"(How many) (?!of|more|fewer|less|total)", ["what number of"]
    if all(re.search(r"%|percent|half|third|quarter|fifth", gold) for gold in golds):
        yield r"(How much) of (?:the|[A-Z])", ["what proportion", "what share"]
    yield r"(How old) (?:is|was) ", ["what age"]
    yield r"(How long) (?:did|has|have) (?!.*\b(?:take|for|ago)\b)", ["for how long"]
    yield r"What (?:is|was) (an) example of ", ["one"]
    yield r"What (?:is|was) the (term) for ", ["name"]
    yield r"What (happens) (?:when|if|as|during|after) ", ["occurs"]
    if root.lemma_ in _VERBS_OF_MANNER.split():
        yield r"(How) (?:did|does|do|can|could|would|was|were|is|are) ", ["in what way"]
    # "What year was it built in?" has its preposition already.
    if any(t.pos_ == "ADP" and t.dep_ == "prep" and not t.n_rights for t in doc):
        return
    if doc[-2].lower_ in ("in", "on", "at", "from", "to", "for"):
        return
    yield rf"((?:What|Which) year) {_AUXILIARY}", ["in what year", "when"]
    yield rf"(In (?:what|which) year) {_AUXILIARY}", ["when"]
    times = [frame for form, frame in _TIMES.items() if all(re.fullmatch(form, g) for g in golds)]
    if times and golds:
        yield rf"(When) {_AUXILIARY}", times
    elif root.lemma_ in ("begin", "start", "become", "stop", "decide", "reach"):
        yield r"(When) did ", ["at what point"]
    if root.lemma_ in _VERBS_OF_PLACE.split() and " place" not in doc.text:
        yield rf"(Where) {_AUXILIARY}", ["in what place", "in what location"]


def _what_or_which(doc: Doc) -> Iterator[Swap]:
    askers = [token for token in doc if token.lower_ in QUESTION_WORDS]
    if not askers or (len(askers) > 1 and askers[0].i > 1):
        return
    asker = askers[0]
    noun = asker.head
    if asker.dep_ != "det" or noun.pos_ != "NOUN" or not asker.i < noun.i <= asker.i + 4:
        return
    if asker.lower_ == "which" and noun.lemma_ != "one":
        yield Swap(asker.i, asker.i + 1, "what")
    elif asker.lower_ == "what" and noun.lemma_ not in _NOT_FROM_A_SET.split():
        yield Swap(asker.i, asker.i + 1, "which")
