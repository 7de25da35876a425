"""Turns a question into statements, each with a slot for the answer."""

from dataclasses import replace

from spacy.tokens import Token

from spanrank.attacks.distractors.clause import (
    NAMING_VERBS,
    Clause,
    is_inverted,
    object_gap,
    stranded_preposition,
    uninvert,
)
from spanrank.attacks.distractors.lexicon import (
    ARTICLES,
    AUXILIARIES,
    BE,
    DO,
    PREPOSITIONS,
    word_set,
)
from spanrank.attacks.distractors.pieces import Inflected, Piece, Role, Slot
from spanrank.attacks.distractors.question import Question, is_finite
from spanrank.attacks.distractors.skips import Reason, Unfit
from spanrank.attacks.distractors.slots import (
    ADVERBIAL_ROLES,
    Statement,
    answer_phrase,
    asks_share,
    find_slot,
)

TIME_NOUNS = word_set("year years date day month century decade time period era")
_MOTION_VERBS = word_set("go move flee travel send migrate emigrate return relocate bring sail")
# With these, "how" asks for no means.
_NO_MEANS = word_set("feel compare compared differ different rank view describe fare")
_TAKE_A_PLACE = word_set("control occupy invade conquer visit reach leave colonize capture")
_LABEL_NOUNS = word_set("name term word example")
_REPORTING_VERBS = word_set(
    "say believe think argue claim state suggest conclude show mean imply find prove indicate "
    "predict assert note hold rule discover be feel ensure"
)


def statements(question: Question) -> list[Statement]:
    slot = find_slot(question)
    if _is_unreliable(question, slot):
        raise Unfit(Reason.FORM)
    if question.in_situ:
        return [_in_situ(question, slot)]
    if slot.role is Role.MEASURE and not question.preposition:
        found = _measure(question, slot)
    elif question.preposition or (question.word in ADVERBIAL_ROLES and slot.role is not Role.COUNT):
        found = _adverbial(question, slot)
    elif not is_inverted(question.rest):
        found = _subject(question, slot)
    elif question.rest[0].lower_ in BE:
        found = _with_be(question, slot)
    else:
        found = _object(question, slot, uninvert(question.rest))
    if not found:
        raise Unfit(Reason.FORM)
    return [replace(each, pieces=[*question.lead, *each.pieces]) for each in found]


def _is_unreliable(question: Question, slot: Slot) -> bool:
    """Whether the question has a form whose statement is too often not English."""
    rest = [token.lower_ for token in question.rest]
    if question.tail and question.tail[0].lower_ in ARTICLES:
        return True  # "What part the city is old?"
    if any(token.lower_ in {"when", "if", "while", "because"} for token in question.tail):
        return True  # The main verb was missed.
    if question.word == "where" and rest and rest[-1] in _TAKE_A_PLACE:
        return True
    if question.in_situ:
        return bool(rest) and question.rest[0].tag_ in {"NN", "NNS"}
    lead = question.lead
    if lead and lead[0].pos_ in {"DET", "NOUN", "PROPN"} and any(map(is_finite, lead)):
        return True  # A clause of its own, which a comma cannot join to the statement.
    if question.lead and question.preposition and question.lead[0].pos_ in {"NOUN", "PROPN", "DET"}:
        return question.lead[-1].text != ","  # "The works of which poet did he read?"
    if slot.role is Role.MANNER:
        return not _NO_MEANS.isdisjoint(rest)
    if slot.role is Role.MEASURE and question.wh[1].lower_ not in {"much", "often", "far"}:
        return rest[0] in DO
    if [token.tag_ for token in question.lead] == ["VBG"] and question.preposition:
        return True  # "Beginning in what year…"
    if question.word == "which" and not question.noun and rest[1:2] == ["of"]:
        return True  # The question's noun was taken for its verb.
    return rest[0] in BE and rest[1:4] == ["it", "called", "when"]


def _in_situ(question: Question, slot: Slot) -> Statement:
    lead, rest = question.lead, question.rest
    if not any(is_finite(token) or token.pos_ == "VERB" for token in [*lead, *rest]):
        raise Unfit(Reason.FORM)
    before = lead[-1].lower_ if lead else ""
    if slot.role is Role.THING and rest and rest[0].lower_ == "of" and not asks_share(question):
        # The answer stands for all of "what part of the city".
        ends = (
            at for at, t in enumerate(rest) if is_finite(t) or (t.pos_ == "ADP" and t.text != "of")
        )
        rest = rest[next(ends, len(rest)) :]
    if before == "do" and len(question.wh) == 1:
        return Statement([*lead[:-1], Slot(Role.ACTION), *rest])
    if before in DO | {"doing"}:
        raise Unfit(Reason.FORM)
    if before in PREPOSITIONS:
        return Statement(
            [*lead[:-1], *answer_phrase(question, replace(slot, preposition=before)), *rest]
        )
    if before in BE and slot.role is Role.THING:
        slot = replace(slot, role=Role.PREDICATE)
    return Statement([*lead, *answer_phrase(question, slot), *rest])


def _subject(question: Question, slot: Slot) -> list[Statement]:
    verb = next((token for token in question.rest if token.tag_ not in {"RB", "RBS"}), None)
    if verb is None or stranded_preposition(question.rest) == len(question.rest):
        return _described(question, slot, list(question.rest)) if question.noun else []
    plural = None
    if verb.lower_ in {"are", "were"} or verb.tag_ == "VBP":
        plural = True
    elif verb.lower_.endswith("s"):
        plural = False
    found = [Statement([*answer_phrase(question, replace(slot, plural=plural)), *question.rest])]
    return found + _described(question, slot, list(question.rest))


def _described(question: Question, slot: Slot, clause: list[Piece]) -> list[Statement]:
    """Return "The treaty that ended the war was…", which keeps the question's noun."""
    if slot.role is not Role.THING or question.word == "whose":
        return []
    verb = next((token for token in question.rest if is_finite(token)), question.rest[0])
    past = verb.tag_ == "VBD" or verb.lower_ in {"did", "was", "were", "had"}
    noun = [token for token in question.noun if token.lower_ != "else"]
    if not noun:
        if question.word != "what" or question.tail:
            return []
        return [Statement(["what", *clause, _be(past, False), Slot(Role.PREDICATE)], 0.001)]
    words = [token.lower_ for token in noun]
    head = noun[words.index("of") - 1] if "of" in words else noun[-1]
    be = _be(past, head.tag_ in {"NNS", "NNPS"})
    described: list[Piece] = ["the", *noun, *question.tail, "that", *clause]
    subject = replace(slot, plural=head.tag_ in {"NNS", "NNPS"})
    return [
        Statement([*described, be, Slot(Role.PREDICATE, plural=subject.plural or None)], 0.35),
        Statement([subject, be, *described], 0.35),
    ]


def _be(past: bool, plural: bool) -> str:
    return (("is", "are"), ("was", "were"))[past][plural]


def _with_be(question: Question, slot: Slot) -> list[Statement]:
    be, *after = question.rest
    if after[0].lower_ == "there":
        if after[1:] and after[1].text == "to":
            return []  # It belongs to the question's noun.
        slot = replace(slot, plural=be.lower_ in {"are", "were"})
        return [Statement([after[0], be, *answer_phrase(question, slot), *after[1:]])]
    clause = uninvert(question.rest)
    asks_time = question.wh[-1].lower_ in TIME_NOUNS
    stranded = stranded_preposition(after)
    embeds = any(t.lower_ in AUXILIARIES or t.tag_ in {"VBZ", "VBP"} for t in after[:stranded])
    if after[1:] and after[1].text in _LABEL_NOUNS and after[-1].tag_ == "VBG":
        return _equation(question, slot)  # "What is another term for roof tiling?"
    if clause.main is not None:
        if (stranded and not embeds) or slot.role is Role.COUNT or _lacks_object(clause, embeds):
            return _object(question, slot, clause)
        if question.noun and clause.main.tag_ == "DT" and not asks_time:
            return []  # "What school was he a captain?" lacks its preposition.
    elif stranded and not embeds:
        # "What country is Lima in?" In "is Lima home to", the subject's end is not known.
        subject, complement = after[: stranded - 1], after[stranded - 1 :]
        if not subject or _ends_in_state(subject) or subject[-1].text.endswith("ing"):
            return []
        if subject[-1].pos_ == "NOUN" and complement[0].lower_ in {"of", "to"}:
            return []
        return _object(question, slot, Clause(subject, [be], None, complement))
    if asks_time and (clause.main is not None or after[0].lower_ == "the"):
        return _adverbial(question, slot)
    return _equation(question, slot)


def _lacks_object(clause: Clause, embeds: bool) -> bool:
    """Whether a clause with "be" leaves a place open: "is it called", "was he trying to do"."""
    assert clause.main is not None
    words = [token.lower_ for token in clause.complement]
    if clause.base in NAMING_VERBS and (not words or words[0] == "in"):
        return True
    if clause.base in {"call", "consider"} and words[0] in {"to", "by", "when", "where"}:
        return all(token.tag_ != "VB" for token in clause.complement[1:2])
    if clause.main.tag_ == "VBG" and (clause.main.dep_ == "ROOT" or not words):
        return True
    ends_in_infinitive = words[-2:-1] == ["to"] and clause.complement[-1].tag_ == "VB"
    return words[-1:] == ["be"] or (ends_in_infinitive and not embeds)


def _equation(question: Question, slot: Slot) -> list[Statement]:
    """Return "Lima is the capital" and "The capital is Lima"."""
    be, *after = question.rest
    if any(token.lower_ in {"doing", "being"} for token in after):
        return []
    plural = be.lower_ in {"are", "were"}
    first = Statement([*answer_phrase(question, replace(slot, plural=plural)), be, *after], 0.5)
    if slot.role is Role.COUNT and not plural:
        return [Statement([*after, be, *answer_phrase(question, slot)])]
    if question.word == "whose" or slot.role is Role.COUNT or after[0].tag_ in {"RB", "JJS"}:
        return [first]
    if sum(token.text == "," for token in after) == 1:
        return [first]  # The aside has no closing comma.
    last = Statement([*after, be, replace(slot, role=Role.PREDICATE, plural=plural or None)])
    if question.noun and (after[0].pos_ == "PROPN" or slot.noun != question.noun):
        return [last]
    return [first, replace(last, weight=0.1) if question.noun or len(after) > 14 else last]


def _object(question: Question, slot: Slot, clause: Clause) -> list[Statement]:
    words = clause.complement
    stranded = stranded_preposition(words)
    if stranded is None and question.wh[-1].lower_ in TIME_NOUNS | {"times"}:
        return _adverbial(question, slot)
    gap = object_gap(clause)
    if gap is None:
        reports = clause.base in _REPORTING_VERBS
        return _embedded_subject(question, slot, clause) if reports else []
    before: list[Piece] = [*clause.subject, *clause.verb, *words[:gap]]
    if slot.role is Role.THING and not question.noun and _word(before[-1]) in {"do", "doing"}:
        do = before.pop()
        tense = do.tag if isinstance(do, Inflected) else "VB" if _word(do) == "do" else "VBG"
        return [Statement([*before, Slot(Role.ACTION, tense=tense), *words[gap:]])]
    in_place = slot
    if stranded is not None:
        in_place = replace(slot, preposition=_word(before.pop()))
    elif slot.role is Role.THING and clause.base in _REPORTING_VERBS and not words:
        in_place = replace(slot, role=Role.PREDICATE)
    plain = Statement([*before, *answer_phrase(question, in_place), *words[gap:]], 1.5)
    return [plain, *_described(question, slot, clause.pieces)]


def _embedded_subject(question: Question, slot: Slot, clause: Clause) -> list[Statement]:
    """Handle "What did he say was needed?"."""
    if not clause.complement:
        return []
    if not (is_finite(clause.complement[0]) or clause.complement[0].tag_ == "VBN"):
        return []
    plural = clause.complement[0].lower_ in {"are", "were", "have"}
    phrase = answer_phrase(question, replace(slot, plural=plural))
    return [Statement([*clause.subject, *clause.verb, *phrase, *clause.complement])]


def _measure(question: Question, slot: Slot) -> list[Statement]:
    """Handle "how much" and "how tall"."""
    if not is_inverted(question.rest):
        return _subject(question, slot)
    auxiliary, *after = question.rest
    if auxiliary.lower_ not in BE:
        if question.wh[1].lower_ == "much":
            return _object(question, slot, uninvert(question.rest))
    elif question.noun and any(token.tag_ == "VBG" for token in after):
        return []
    elif not stranded_preposition(after) and after[-1].tag_ != "VBN" and auxiliary.dep_ == "ROOT":
        stops = {"when", "from"} if question.wh[1].lower_ == "far" else {"when"}
        cut = next((at for at, word in enumerate(after) if word.lower_ in stops), len(after))
        phrase = answer_phrase(question, slot) + (["old"] if question.wh[1].text == "old" else [])
        return [Statement([*after[:cut], auxiliary, *phrase, *after[cut:]])]
    return _adverbial(question, slot)


def _adverbial(question: Question, slot: Slot) -> list[Statement]:
    if question.rest[1:] and question.rest[1].tag_ in {"VBN", "IN"}:
        return []
    clause = uninvert(question.rest)
    words = clause.complement
    preposition = " ".join(token.lower_ for token in question.preposition)
    if words and words[-1].lower_ in PREPOSITIONS:
        preposition, words = preposition or words[-1].lower_, words[:-1]
    elif len(clause.subject) > 1 and clause.subject[-1].lower_ in PREPOSITIONS:
        preposition = preposition or clause.subject[-1].lower_
        clause = replace(clause, subject=clause.subject[:-1])
    if slot.role is Role.THING and question.wh[-1].lower_ in TIME_NOUNS:
        slot, question = Slot(Role.TIME), replace(question, tail=[])
        preposition = "" if preposition in {"in", "on"} else preposition
    elif not preposition and slot.role is Role.PLACE and not words:
        preposition = "to" if clause.base in _MOTION_VERBS else ""
    elif not preposition and slot.role is Role.DURATION:
        is_object = clause.base in {"take", "last"} or clause.main is None
        preposition = "" if is_object or question.tail else "for"
    is_bare_be = clause.main is None and not words
    if (words and words[-1].tag_ == "TO") or clause.subject[-1].tag_ in {"DT", "POS"}:
        return []
    if is_bare_be and slot.role in {Role.REASON, Role.MANNER}:
        return []
    if is_bare_be and _ends_in_state(clause.subject):
        return []
    phrase = answer_phrase(question, replace(slot, preposition=preposition))
    start: list[Piece] = [*clause.subject, *clause.verb]
    if clause.base == "take" and slot.role is Role.DURATION and words and words[0].tag_ != "DT":
        return [Statement([*start, *phrase, *words])]
    gap = next((at for at, token in enumerate(words) if _opens_afterthought(token)), len(words))
    found = [Statement([*start, *words[:gap], *phrase, *words[gap:]])]
    if not is_bare_be and not question.lead and slot.role in {Role.TIME, Role.REASON}:
        found.append(Statement([*phrase, ",", *start, *words], 0.3 if words else 0.1))
    return found


def _opens_afterthought(token: Token) -> bool:
    return token.lower_ in {"when", "if"} or (token.text, token.nbor().text) == (",", "according")


def _ends_in_state(words: list[Token]) -> bool:
    """Whether they end in a predicate such as "in power" or "at its height"."""
    ending = [token for token in words if token.tag_ != "PRP$"][-2:]
    return ending[0].lower_ in {"in", "at", "under"} and ending[-1].tag_ == "NN"


def _word(piece: Piece) -> str:
    token = piece.token if isinstance(piece, Inflected) else piece
    return token.lower_ if isinstance(token, Token) else ""
