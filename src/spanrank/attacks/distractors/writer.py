"""Writes the distractors for one source."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from spacy.language import Language
from spacy.tokens import Doc, Token

from spanrank.attacks.distractors.altering import alter, find_options
from spanrank.attacks.distractors.articles import with_articles
from spanrank.attacks.distractors.editing import holds
from spanrank.attacks.distractors.filling import fake_kind, fill
from spanrank.attacks.distractors.grammar import is_well_formed
from spanrank.attacks.distractors.kinds import Kind
from spanrank.attacks.distractors.lexicon import content_words, word_set
from spanrank.attacks.distractors.phrases import Phrase
from spanrank.attacks.distractors.pieces import Inflected, Piece, render
from spanrank.attacks.distractors.pool import Pool
from spanrank.attacks.distractors.question import WH_WORDS, split_question
from spanrank.attacks.distractors.skips import Reason, Unfit
from spanrank.attacks.distractors.slots import Statement
from spanrank.attacks.distractors.spelling import is_misspelt
from spanrank.attacks.distractors.statement import statements
from spanrank.attacks.distractors.usage import Usage
from spanrank.data.example import Example

_UNUSED_STEPS = ("ner", "lemmatizer")
_ATTEMPTS = 8
_FAKE_ANSWERS = 2  # A second one is tried where the first gives no well-formed sentence.
# What follows these narrows nothing: "Besides Africa, where…" has the same answer without it.
_ASIDE_OPENERS = word_set(
    "besides along aside apart other according unlike despite although rather"
)


@dataclass(frozen=True)
class Writer:
    """`gold` holds the source's distinct answers as phrases."""

    source: Example
    parser: Language
    parse: Doc
    gold: Sequence[Phrase]
    pool: Pool
    rng: random.Random

    def with_fake_answer(self, count: int, *, decisively: bool = False) -> list[str]:
        """Return `count` distractors that share a fake answer and differ in what they alter.

        `decisively` alters only names, numbers and words that have an opposite.
        """
        wordings = self._wordings()
        reason = Reason.NO_FAKE_ANSWER
        for fake in islice(self._fake_answers(wordings), _FAKE_ANSWERS):
            found: dict[frozenset[str], str] = {}
            reason = Reason.NOTHING_TO_ALTER
            for draft, new_words in self._sentences(wordings, fake, decisively=decisively):
                if new_words in found:
                    continue
                sentence = self._finished(draft, new_words)
                if sentence is None:
                    reason = Reason.ILL_FORMED
                elif any(holds(sentence, text) for text in self.source.gold_texts):
                    reason = Reason.HOLDS_GOLD
                else:
                    found[new_words] = sentence
                if len(found) == count:
                    return list(found.values())
        raise Unfit(reason)

    def with_true_answer(self) -> str:
        wordings = self._wordings()
        asked = content_words(self.source.question)
        reason = Reason.ANSWER_DOES_NOT_FIT
        for phrase in sorted(self.gold, key=lambda phrase: not phrase.tidy):
            if phrase.kind is Kind.CLAUSE and len(asked & content_words(phrase.text)) > 1:
                continue  # It restates the question, and would make the statement true.
            if any(fill(wording, phrase) for wording in wordings):
                reason = Reason.NOTHING_TO_ALTER
            for draft, new_words in self._sentences(wordings, phrase, decisively=False):
                sentence = self._finished(draft, new_words)
                if sentence is None:
                    reason = Reason.ILL_FORMED
                elif any(text.lower() in sentence.lower() for text in self.source.gold_texts):
                    return sentence
                else:
                    reason = Reason.ANSWER_DOES_NOT_FIT
        raise Unfit(reason)

    def _wordings(self) -> list[Statement]:
        if is_misspelt(self.parse, self.source.context, self.pool.words.attested):
            raise Unfit(Reason.MISSPELT)
        return statements(split_question(self.parse))

    @cached_property
    def _usage(self) -> Usage:
        return Usage([self.source.context])

    def _finished(self, draft: str, new_words: frozenset[str]) -> str | None:
        """Return the draft with its missing articles, or None if it fails the grammar check."""
        parse = self.parser(draft, disable=_UNUSED_STEPS)
        sentence = with_articles(parse, self._usage, self.pool.words.usage)
        if sentence != draft:
            parse = self.parser(sentence, disable=_UNUSED_STEPS)
        return sentence if is_well_formed(parse, new_words) else None

    def _fake_answers(self, wordings: list[Statement]) -> Iterator[Phrase]:
        true = min(self.gold, key=lambda phrase: not phrase.tidy)
        taken = content_words(" ".join([self.source.question, *self.source.gold_texts]))
        for wording in sorted(wordings, key=lambda wording: -wording.weight):
            for drawn in self.pool.fakes(
                fake_kind(wording.slot, true, self.source.question), true, self.rng
            ):
                fake = replace(drawn, opening="", following="")
                if (
                    fill(wording, fake)
                    and taken.isdisjoint(content_words(fake.text))
                    and not holds(self.source.context, fake.text)
                    and not any(holds(fake.text, text) for text in self.source.gold_texts)
                ):
                    yield fake

    def _sentences(
        self, wordings: list[Statement], answer: Phrase, *, decisively: bool
    ) -> Iterator[tuple[str, frozenset[str]]]:
        """Yield altered statements that give `answer`, each with the words that are new in it."""
        filled = [(pieces, each.weight) for each in wordings if (pieces := fill(each, answer))]
        if not filled:
            return
        asides = self._asides()
        tokens = {t.i: t for pieces, _ in filled for t in _tokens(pieces) if t.i not in asides}
        options = find_options([tokens[at] for at in sorted(tokens)], self.source, self.pool.words)
        options = [option for option in options if option.is_decisive or not decisively]
        for attempt in range(_ATTEMPTS):
            [(pieces, _)] = self.rng.choices(filled, [weight for _, weight in filled])
            present = {token.i for token in _tokens(pieces)}
            usable = [option for option in options if option.choices.keys() <= present]
            changes = alter(usable, self.rng, widely=attempt >= _ATTEMPTS // 2)
            sentence = render(pieces, changes)
            # A word that the question uses twice may be changed once and still be there.
            if any(not _has_word(sentence, self.parse[at].text) for at in changes):
                yield sentence, frozenset(changes.values())

    def _asides(self) -> set[int]:
        """Return the tokens whose change would leave the statement an answer to the question."""
        asides = set()
        inside, start = False, 0
        for token in self.parse:
            opens = token.lower_ in _ASIDE_OPENERS and (token.lower_ != "other" or token.i == 0)
            if not inside and (opens or token.lower_ == "addition"):
                inside, start = True, token.i
            # One that opens the question runs up to the question word, over any commas.
            if token.lower_ in WH_WORDS or (token.text == "," and start > 1):
                inside = False
            if inside:
                asides.add(token.i)
        return asides | {token.i for token in split_question(self.parse).noun[-2:]}


def _tokens(pieces: Sequence[Piece]) -> list[Token]:
    """Return the tokens that may change. A verb that the tagger took for a noun may not."""
    verbs = [p.token for p in pieces if isinstance(p, Inflected) and p.token.pos_ == "VERB"]
    return [*verbs, *(piece for piece in pieces if isinstance(piece, Token))]


def _has_word(sentence: str, word: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", sentence))
