"""The other orders that a text's phrases may take."""

from spacy.tokens import Doc

from spanrank.attacks.rewording.changes import Order
from spanrank.attacks.rewording.moves import STATEMENTS
from spanrank.attacks.rewording.question_moves import QUESTIONS


def recasts(doc: Doc) -> list[Order]:
    """Return the orders that keep the meaning of a text of one sentence."""
    roots = [token for token in doc if token.dep_ == "ROOT"]
    if len(roots) != 1 or len(doc) < 4 or doc[-1].text not in (".", "?"):
        return []
    moves = QUESTIONS if doc[-1].text == "?" else STATEMENTS
    return [order for move in moves for order in move(doc, roots[0])]
