"""What kind of answer a wh-phrase asks for, and the statement that leaves room for it."""

from dataclasses import dataclass, replace

from spanrank.attacks.distractors.lexicon import word_set
from spanrank.attacks.distractors.pieces import Piece, Role, Slot
from spanrank.attacks.distractors.question import KIND_NOUNS, Question

_SHARE_NOUNS = word_set("percent percentage proportion fraction")
QUALITIES = word_set("nationality ethnicity religion color colour shape size")
ADVERBIAL_ROLES = {"when": Role.TIME, "where": Role.PLACE, "why": Role.REASON, "how": Role.MANNER}


@dataclass(frozen=True)
class Statement:
    """`weight` is how often to prefer this wording to the question's other ones."""

    pieces: list[Piece]
    weight: float = 1.0

    @property
    def slot(self) -> Slot:
        return next(piece for piece in self.pieces if isinstance(piece, Slot))


def find_slot(question: Question) -> Slot:
    words = [token.lower_ for token in question.wh]
    if words[:2] == ["how", "many"]:
        return Slot(Role.COUNT, question.noun)
    if words[:2] == ["how", "long"]:
        return Slot(Role.DURATION)
    if words[0] == "how" and words[1:] not in ([], ["else"]):
        return Slot(Role.MEASURE, question.noun)
    if words[0] in ADVERBIAL_ROLES:
        return Slot(ADVERBIAL_ROLES[words[0]])
    noun = question.noun
    kind_of = [at for at, word in enumerate(words) if word == "of" and words[at - 1] in KIND_NOUNS]
    if kind_of:
        noun = question.wh[kind_of[-1] + 1 :]
    return Slot(Role.THING, [] if words[-1] == "else" or words[0] == "whose" else noun)


def asks_share(question: Question) -> bool:
    return question.wh[-1].lower_ in _SHARE_NOUNS


def answer_phrase(question: Question, slot: Slot) -> list[Piece]:
    """Return what takes the place of the wh-phrase."""
    if question.word == "whose":
        return [replace(slot, plural=None), "'s", *question.noun, *question.tail]
    counts = slot.role in {Role.COUNT, Role.MEASURE} or asks_share(question)
    if question.tail[1:] and question.tail[0].text in {"that", "which", "who"}:
        # The relative clause's verb agrees with the answer.
        plural = {"VBZ": False, "VBP": True}.get(question.tail[1].tag_, slot.plural)
        slot = replace(slot, plural=plural)
    keeps_tail = counts or (question.tail and question.tail[0].lower_ not in {"of", "and", "or"})
    return [slot, *question.tail] if keeps_tail else [slot]
