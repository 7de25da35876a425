"""Finds a question's names, and the names that can replace them."""

import re
from collections.abc import Callable, Sequence

from spacy.tokens import Token

from spanrank.attacks.distractors.lexicon import antonyms, lemma, word_set
from spanrank.attacks.distractors.names import NameForm
from spanrank.attacks.distractors.other_words import SERIES
from spanrank.attacks.distractors.vocabulary import NATIONALITY, is_name

_ATTRIBUTES = word_set("compound amod nmod")
_TITLES = word_set("Mr Mrs Ms Dr Sir King Queen General President Emperor")
_CALENDAR = re.compile(r"AD|BCE?|BP|CE|Mya|Ma|[A-Z][a-z]+days?")
_AFTER_GIVEN_NAMES = word_set("de du van von bin I II III IV V VI VII VIII IX X XII XIII XIV XV")


def capitalised_runs(tokens: Sequence[Token]) -> list[list[Token]]:
    runs: list[list[Token]] = []
    for token in tokens:
        if not re.fullmatch(r"[\w.&'’]+", token.text) or _CALENDAR.fullmatch(token.text):
            continue
        if not token.text[0].isupper() or any(token.text in series for series in SERIES):
            continue
        if (token.text in _TITLES and token.nbor().is_title) or token.nbor().text in {"'", "’"}:
            continue
        if (token.is_stop and not token.is_upper) or (token.i == 0 and token.pos_ != "PROPN"):
            continue
        if token.i and token.nbor(-1).text == "-":
            continue  # Only a part of a name: "al-Qaeda".
        if runs and runs[-1][-1].i + 1 == token.i:
            runs[-1].append(token)
        else:
            runs.append([token])
    return runs


def name_choices(
    run: list[Token], neighbours: Callable[[Token, NameForm], list[str]]
) -> dict[int, list[str]]:
    """Return the words that may replace a name's own, by position. "" drops a word."""
    proper = [token for token in run if is_name(token.text)]
    first, last = run[0], run[-1]
    follows_the = bool(first.i) and first.nbor(-1).lower_ == "the"
    if proper and last.nbor().text in _AFTER_GIVEN_NAMES:
        choices = {first.i: neighbours(first, NameForm.GIVEN_NAME)}  # "Harold II".
    elif proper and last.ent_type_ == "PERSON" and len(run) > 1:
        # Every word of a person's name changes: the surname alone still names them.
        forms = dict.fromkeys(proper, NameForm.GIVEN_NAME) | {last: NameForm.SURNAME}
        choices = {token.i: neighbours(token, form) for token, form in forms.items()}
    elif len(run) > 1 and first.text != "United" and antonyms(first.lower_, "ADJ"):
        choices = {first.i: [word.capitalize() for word in antonyms(first.lower_, "ADJ")]}
        if first.text in {"New", "Old", "Great", "Last"} and proper:
            choices = {}
    elif len(run) > 1 and {token.ent_type_ for token in run} <= {"GPE", "LOC"}:
        form = NameForm.DEFINITE if follows_the else NameForm.PLACE
        choices = {token.i: [""] for token in run} | {first.i: neighbours(last, form)}
    elif proper or (follows_the and (len(run) > 1 or last.nbor().pos_ == "NOUN")):
        token = (proper or run)[0]
        choices = {token.i: neighbours(token, _name_form(token, stands_alone=token is last))}
    else:
        choices = {}  # "The Council", "World War": no name can stand here.
    return choices if all(choices.values()) else {}


def _name_form(token: Token, *, stands_alone: bool) -> NameForm:
    before, following = token.nbor(-1).lower_ if token.i else "", token.nbor()
    is_attribute = following.pos_ in {"NOUN", "PROPN", "ADJ"} and token.dep_ in _ATTRIBUTES
    if token.text in {"US", "USA", "U.S.", "UK", "EU"}:
        if is_attribute:
            return NameForm.NATIONALITY
        return NameForm.DEFINITE if before == "the" else NameForm.PLACE
    if token.is_upper:
        return NameForm.DEFINITE_ACRONYM if before == "the" else NameForm.ACRONYM
    if re.fullmatch(r".*ism|Islam|Christianity", token.text):
        return NameForm.CREED
    if following.text in {"are", "were"} and token.i == 0:
        return NameForm.PEOPLE
    if following.text in {"'s", "’s"} and before == "the":
        return NameForm.DEFINITE
    if token.text.endswith("s") and (token.tag_ in {"NNS", "NNPS"} or token.ent_type_ == "NORP"):
        return NameForm.PEOPLE
    if re.fullmatch(NATIONALITY, token.text) or token.tag_ == "JJ" or lemma(token.lower_, "ADJ"):
        if is_attribute or following.is_title or token.dep_ in {"amod", "acomp", "attr"}:
            return NameForm.NATIONALITY
        if before == "in" and token.ent_type_ in {"LANGUAGE", "NORP"}:
            return NameForm.NATIONALITY  # A language.
        if token.ent_type_ not in {"PERSON", "GPE"}:
            # "The Dutch lost", but not "the Canadian lost".
            return NameForm.NATIONALITY if following.pos_ in {"NOUN", "CCONJ"} else NameForm.PEOPLE
    if before == "the" and stands_alone and not is_attribute:
        return NameForm.DEFINITE
    # A nationality needs a noun after it, and the tagger takes many a verb for one.
    is_noun = following.is_title or not lemma(following.text, "VERB") or before == "the"
    if following.text == "-" or (is_attribute and is_noun and (stands_alone or before == "the")):
        return NameForm.NATIONALITY
    if _has_indefinite_article(token) and stands_alone and not is_attribute:
        return NameForm.NATIONALITY  # "A prominent Huguenot".
    is_place = token.ent_type_ in {"GPE", "LOC", "NORP"} or before in {"in", "the", "lake"}
    is_place = is_place or (before == "of" and token.ent_type_ != "PERSON")
    return NameForm.PLACE if is_place or not stands_alone else NameForm.SURNAME


def _has_indefinite_article(token: Token) -> bool:
    return any(child.lower_ in {"a", "an", "one"} for child in token.lefts)
