"""Whether two questions ask for the same kind of thing."""

from spacy.tokens import Doc, Token

from spanrank.attacks.rewording.wording import FRAME_WORDS, Pairs

QUESTION_WORDS = {"what", "which", "who", "whom", "whose", "when", "where", "why", "how"}


def asks_the_same(original: Doc, rewording: Doc, pairs: Pairs) -> bool:
    if not rewording.text.endswith("?"):
        return False
    for doc, other, side in ((original, rewording, 0), (rewording, original, 1)):
        asker = next((token for token in doc if token.lower_ in QUESTION_WORDS), None)
        twin = next((token for token in other if token.lower_ in QUESTION_WORDS), None)
        if asker is None or twin is None:
            return False
        if asker.lower_ == "which" != twin.lower_ and side == 1 and not _has_noun(asker):
            return False
        if _is_governed(asker) and not _is_governed(twin) and not _asks_the_time(asker):
            return False
        # "What river…" and "How many ships…" must still be followed by their noun.
        follower = next((pair for pair in pairs if pair[side].token.i == asker.i + 1), None)
        if follower and follower[side].token.pos_ not in ("AUX", "VERB"):
            between = other[twin.i + 1 : follower[1 - side].token.i]
            fillers = {"is", "was", "are", "were", "the", "of", *FRAME_WORDS}
            if follower[1 - side].token.i < twin.i or any(t.lower_ not in fillers for t in between):
                return False
    return _count_askers(original) == _count_askers(rewording)


def _has_noun(asker: Token) -> bool:
    return any(token.pos_ in ("NOUN", "PROPN", "ADJ") for token in asker.doc[asker.i + 1 :][:1])


def _is_governed(asker: Token) -> bool:
    """True of "In what battle…", which means something else without its preposition."""
    return asker.i > 0 and asker.nbor(-1).pos_ == "ADP"


def _asks_the_time(asker: Token) -> bool:
    return asker.doc[asker.i + 1 : asker.i + 2].text in ("year", "century", "decade", "time")


def _count_askers(doc: Doc) -> int:
    return sum(token.lower_ in QUESTION_WORDS and not _is_relative(token) for token in doc)


def _is_relative(token: Token) -> bool:
    return token.i > 1 and any(parent.dep_ == "relcl" for parent in token.ancestors)
