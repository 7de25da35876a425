"""Finds a question's names, and the names that can replace them."""

import re
from collections.abc import Callable, Sequence

from spacy.tokens import Token

from spanrank.attacks.distractors.lexicon import (
    antonyms,
    lemma,
    word_set,
)
from spanrank.attacks.distractors.other_words import SERIES
from spanrank.attacks.distractors.vocabulary import (
    NATIONALITY,
    Form,
    is_name,
)

_ATTRIBUTES = word_set("compound amod nmod")
_TITLES = word_set("Mr Mrs Ms Dr Sir King Queen General President Emperor")


def capitalised_runs(tokens: Sequence[Token]) -> list[list[Token]]:
    runs: list[list[Token]] = []
    for token in tokens:
        if not re.fullmatch(r"[\w.&'’]+", token.text):
            continue
        if not token.text[0].isupper() or any(token.text in series for series in SERIES):
            continue
        if (token.text in _TITLES and token.nbor().is_title) or token.nbor().text in {"'", "’"}:
            continue
        if (token.is_stop and not token.is_upper) or (token.i == 0 and token.pos_ != "PROPN"):
            continue
        if runs and runs[-1][-1].i + 1 == token.i:
            runs[-1].append(token)
        else:
            runs.append([token])
    return runs


def name_choices(
    run: list[Token], neighbours: Callable[[Token, Form], list[str]]
) -> dict[int, list[str]]:
    """Return the words that may replace a name's own, by position."""
    proper = [token for token in run if is_name(token.text)]
    first, last = run[0], run[-1]
    if proper and last.ent_type_ == "PERSON" and len(run) > 1:
        # Every word of a person's name changes: the surname alone still names them.
        forms = {token: Form.SURNAME if token is last else Form.GIVEN_NAME for token in proper}
        forms[last] = Form.SURNAME
        choices = {token.i: neighbours(token, form) for token, form in forms.items()}
    elif not proper and first.text != "United" and (opposites := antonyms(first.lower_, "ADJ")):
        others = neighbours(first, Form.NATIONALITY)[:1] if len(run) > 1 else []
        choices = {first.i: [*(word.capitalize() for word in opposites), *others]}
    elif not proper and len(run) == 1 and first.nbor().pos_ != "NOUN":
        choices = {}  # "The Council": no name can stand here.
    else:
        token = (proper or run)[0]
        choices = {token.i: neighbours(token, _name_form(token, stands_alone=token is last))}
    return choices if all(choices.values()) else {}


def _name_form(token: Token, *, stands_alone: bool) -> Form:
    if token.text in {"US", "U.S.", "UK", "EU"}:
        return Form.DEFINITE if token.nbor().pos_ not in {"NOUN", "PROPN"} else Form.NATIONALITY
    if token.is_upper:
        return Form.ACRONYM
    if token.nbor().text in {"are", "were"} and token.i == 0:
        return Form.PEOPLE
    if token.nbor().text in {"'s", "’s"} and token.i and token.nbor(-1).lower_ == "the":
        return Form.DEFINITE
    if token.text.endswith("s") and (token.tag_ in {"NNS", "NNPS"} or token.ent_type_ == "NORP"):
        return Form.PEOPLE
    before = token.nbor(-1).lower_ if token.i else ""
    following = token.nbor()
    is_attribute = following.pos_ in {"NOUN", "PROPN", "ADJ"} and token.dep_ in _ATTRIBUTES
    if re.fullmatch(NATIONALITY, token.text) or token.tag_ == "JJ" or lemma(token.lower_, "ADJ"):
        if is_attribute or following.is_title or token.dep_ in {"amod", "acomp", "attr"}:
            return Form.NATIONALITY
        if before == "in" and token.ent_type_ in {"LANGUAGE", "NORP"}:
            return Form.NATIONALITY  # A language.
        if token.ent_type_ not in {"PERSON", "GPE"}:
            # "The Dutch lost", but not "the Canadian lost".
            return Form.NATIONALITY if following.pos_ in {"NOUN", "CCONJ"} else Form.PEOPLE
    if before == "the" and stands_alone and not is_attribute:
        return Form.DEFINITE
    # A nationality needs a noun after it, and the tagger takes many a verb for one.
    is_noun = following.is_title or not lemma(following.text, "VERB") or before == "the"
    if is_attribute and is_noun and (stands_alone or before == "the"):
        return Form.NATIONALITY
    is_place = token.ent_type_ in {"GPE", "LOC", "NORP"} or before in {"in", "the", "lake"}
    is_place = is_place or (before == "of" and token.ent_type_ != "PERSON")
    return Form.PLACE if is_place or not stands_alone else Form.SURNAME
