"""Why a question gets no distractor."""

from enum import StrEnum


class Reason(StrEnum):
    NO_QUESTION_WORD = "no question word"
    FORM = "question form not covered"
    MISSPELT = "misspelt word"
    ILL_FORMED = "statement fails the grammar check"
    NOTHING_TO_ALTER = "no word to alter"
    NO_FAKE_ANSWER = "no fake answer of the type"
    ANSWER_DOES_NOT_FIT = "answer does not fit the statement"
    HOLDS_GOLD = "distractor would hold a gold text"
    GOLD_REMAINS = "gold text remains"
    EVIDENCE_REMAINS = "another sentence may answer"
    NOTHING_REMAINS = "no sentence remains"


class Unfit(Exception):
    """Ends the work on one source, which becomes a `Skip`."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason
