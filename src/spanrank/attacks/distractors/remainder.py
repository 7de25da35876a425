"""Whether a passage may still answer its question once the gold sentences are gone."""

import re
from collections.abc import Sequence

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.vocab import Vocab

from spanrank.attacks.distractors.editing import holds
from spanrank.attacks.distractors.kinds import AMOUNTS, NAMES, TIMES, Kind
from spanrank.attacks.distractors.lexicon import MONTHS, NUMBER_WORDS, content_words, lemma
from spanrank.attacks.distractors.phrases import Phrase
from spanrank.attacks.distractors.vocabulary import unit_vector
from spanrank.data.sentences import sentence_spans

# Many wordings answer these, or many things do, so the gold words tell little.
_OPEN_QUESTION = re.compile(
    r"\bwhy\b|\bhow (?:did|do|does|is|are|was|were|has|have|can|could|would)\b|\bwhat happen"
    r"|\b(?:example|besides|else|another|reason)\b|\b(?:what|which) other\b"
    r"|\bwhat (?:effect|impact)\b|\b(?:kind|type|sort) of \w+ (?:is|was) (?-i:[A-Z])"
    r"|\b(?:is|was|are|were|name) (?:one|some|other)\b",
    re.IGNORECASE,
)
_CUES = {
    TIMES: rf"\b\d{{3,4}}s?\b|century|\bago\b|\bB[CP]|{'|'.join(sorted(MONTHS))}",
    AMOUNTS: rf"\b(?!1\d{{3}}\b|20\d\d\b)\d+|\b(?:{'|'.join(NUMBER_WORDS)}|hundred|thousand|half)",
    NAMES: r"(?<=[ (\"])[A-Z]\w+|^[A-Z]\w+(?= [a-z]+(?:ed|s) )",
}
# The share of the question's words at which a remaining sentence may answer it.
_SHARE_ALONE = 0.75
_SHARE_FOR_AMOUNT = 0.65
_SHARE_FOR_OPEN_NAME = 0.4
_SHARE_FOR_COMMON_WORDS = 0.3  # Such an answer can be put in many other ways.
_SHARE_FOR_OPEN_QUESTION = 0.15
_SHARE_WITH_ANSWER_WORD = 0.5
_SAME_MEANING = 0.7  # The cosine from which two words count as one.


def hints_at_gold(text: str, question: str, gold: Sequence[Phrase]) -> bool:
    """Whether a gold is there respelt, in parts, by most of its name or a third of its words."""
    asked, present = content_words(question), content_words(text)
    names = content_words(" ".join(re.findall(r"\b[A-Z]\w+", text)))
    letters = re.sub(r"\W", "", text.lower())
    for phrase in gold:
        joined = re.sub(r"\W", "", phrase.text.lower().removeprefix("the "))
        if len(joined) > 8 and joined.isalpha() and joined[:-1] in letters:
            return True
        choices = re.split(r" or | and ", phrase.text)
        if all(holds(text, choice) for choice in choices):
            return True  # "Yes or no".
        own = content_words(phrase.text) - asked
        if not own or phrase.kind in TIMES | AMOUNTS:
            continue
        if not phrase.text.islower() and 2 * len(own & names) > len(own):
            return True
        if phrase.kind not in NAMES and 3 * len(own & present) >= len(own):
            return True
        head = content_words(phrase.text.split()[-1])
        if len(own) <= 2 and not own.isdisjoint(head & present):
            return True
    return False


def may_still_answer(text: str, question: str, gold: Sequence[Phrase], vocab: Vocab) -> bool:
    """Whether a sentence has most of the question's words, or some and a word of the answer.

    A word counts as there if one with the same stem or a near vector is. The sentence must also
    hold something of the answer's type, where that is a date, an amount or a name.
    """
    kinds = {phrase.kind for phrase in gold}
    is_exact = kinds <= TIMES | AMOUNTS | NAMES
    least = _SHARE_FOR_AMOUNT if kinds <= AMOUNTS else _SHARE_ALONE
    if not is_exact:
        least = _SHARE_FOR_COMMON_WORDS
    if _OPEN_QUESTION.search(question) and not kinds <= TIMES | AMOUNTS:
        least = _SHARE_FOR_OPEN_NAME if is_exact else _SHARE_FOR_OPEN_QUESTION
    asked = _words(question)
    stems = {_stem(word) for word in asked}
    answer = _words(" ".join(phrase.text for phrase in gold))
    # All names, and all numbers, have near vectors.
    answer = [word for word in answer if _stem(word) not in stems and not is_exact]
    for start, end in sentence_spans(text):
        if is_exact and not _has_candidate(text[start:end], question, kinds):
            continue
        words = _words(text[start:end])
        share = _count_found(asked, words, vocab) / max(len(asked), 1)
        if share >= least:
            return True
        if share >= _SHARE_WITH_ANSWER_WORD and _count_found(answer, words, vocab):
            return True
    return False


def _has_candidate(sentence: str, question: str, kinds: set[Kind]) -> bool:
    cues = [cue for group, cue in _CUES.items() if not group.isdisjoint(kinds)]
    return any(word not in question for cue in cues for word in re.findall(cue, sentence))


def _words(text: str) -> list[str]:
    return sorted(set(re.findall(r"[^\W\d]{3,}|\d{3,}", text.lower())) - STOP_WORDS)


def _stem(word: str) -> str:
    return (lemma(word, "VERB") or lemma(word, "NOUN") or word)[:5]


def _count_found(wanted: list[str], words: list[str], vocab: Vocab) -> int:
    if not words:
        return 0
    stems = {_stem(word) for word in words}
    vectors = np.stack([unit_vector(vocab, word) for word in words])
    return sum(
        _stem(word) in stems
        # Rounded, so that a near tie does not hang on the processor.
        or (
            word.isalpha()
            and round(float((vectors @ unit_vector(vocab, word)).max()), 3) >= _SAME_MEANING
        )
        for word in wanted
    )
