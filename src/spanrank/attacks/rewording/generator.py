"""Running many texts' beams through a sequence-to-sequence model, in batches."""

import inspect
import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import torch
from transformers import AutoModelForSeq2SeqLM
from transformers.modeling_outputs import BaseModelOutput

from spanrank.attacks.rewording.beam import Beam, Guide
from spanrank.attacks.rewording.models import load_model, quantise
from spanrank.progress import track

_TEXTS_A_BATCH = {"cpu": 16, "cuda": 64}
# Words that come and go when a text is recast.
_GRAMMAR = "a an the of in at on by for to that which what who is are was were do does did name"


@dataclass(frozen=True)
class Request:
    """`swapped` and `recast` are changed texts: the model gets their words, and may leave the
    copy where one of them does."""

    prompt: str
    text: str
    swapped: Sequence[str]
    recast: Sequence[str]
    rng: random.Random


class Generator:
    def __init__(self, folder: Path | None, device: str, threads: int) -> None:
        self._tokenizer, self._model = load_model(
            AutoModelForSeq2SeqLM, folder, "rewording_model", device
        )
        self._device = device
        self._threads = threads if device == "cpu" else 1
        if device == "cpu":
            quantise(self._model)
        # transformers renamed this argument within version 5.
        arguments = inspect.signature(self._model.forward).parameters
        self._cache_name = "cache" if "cache" in arguments else "past_key_values"
        config = self._model.generation_config
        opening = (config.decoder_start_token_id, config.forced_bos_token_id)
        self._opening = [token for token in opening if token is not None]

    def __call__(self, requests: Sequence[Request], width: int) -> list[list[str]]:
        """Return each request's drafts. Threads take whole batches, so they change no result."""
        beams = [Beam(self._guide(request), width, request.rng) for request in requests]
        order = sorted(range(len(requests)), key=lambda i: len(requests[i].prompt))
        size = _TEXTS_A_BATCH[self._device]
        batches = [order[start : start + size] for start in range(0, len(order), size)]
        prompts = [
            self._tokenizer([requests[i].prompt for i in batch], padding=True, return_tensors="pt")
            for batch in batches
        ]
        with ThreadPoolExecutor(
            self._threads, initializer=torch.set_num_threads, initargs=(1,)
        ) as pool:
            searches = pool.map(
                self._search,
                [prompt["input_ids"] for prompt in prompts],
                [prompt["attention_mask"] for prompt in prompts],
                [[beams[i] for i in batch] for batch in batches],
            )
            list(track(searches, "Rewording", len(batches), unit="batch"))
        return [[self._decode(tokens) for tokens in beam.finished] for beam in beams]

    @torch.inference_mode()
    def _search(self, prompts: torch.Tensor, mask: torch.Tensor, beams: Sequence[Beam]) -> None:
        """Advance the beams until all end. The batch has one row for each live draft."""
        device = self._device
        mask = mask.to(device)
        encoded = self._model.get_encoder()(input_ids=prompts.to(device), attention_mask=mask)[0]
        latest, cache = [self._opening] * len(beams), None
        while True:
            output = self._model(
                encoder_outputs=BaseModelOutput(last_hidden_state=encoded),
                attention_mask=mask,
                decoder_input_ids=torch.tensor(latest, device=device),
                use_cache=True,
                **{self._cache_name: cache},
            )
            parents = _advance(beams, output.logits[:, -1].log_softmax(dim=-1).cpu())
            if not parents:
                return
            cache = output["cache" if "cache" in output else "past_key_values"]
            if parents != list(range(len(latest))):
                rows = torch.tensor(parents, device=device)
                cache.reorder_cache(rows)
                encoded, mask = encoded[rows], mask[rows]
            latest = [[draft.tokens[-1]] for beam in beams for draft in beam.live]

    def _guide(self, request: Request) -> Guide:
        stop = self._tokenizer.eos_token_id
        copy = [*self._tokenizer(request.text, add_special_tokens=False)["input_ids"], stop]
        texts = (request.text, *request.swapped, *request.recast)
        words = self._spell(f" {word}" for word in sorted({w for t in texts for w in _words(t)}))
        followers: dict[int, set[int]] = defaultdict(set)
        for tokens in (copy, *words):
            for token, follower in pairwise(tokens):
                followers[token].add(follower)
        marks = {token for token in copy if not any(map(str.isalnum, self._decode([token])))}
        spaces = {token for token in copy if not self._decode([token])}
        return Guide(
            copy=tuple(copy),
            stop=stop,
            starts=frozenset({tokens[0] for tokens in words} | marks),
            ends=frozenset({*copy, *(tokens[-1] for tokens in words)} - spaces),
            followers=followers,
            grammar=frozenset(marks | self._pieces(_GRAMMAR.split())),
            swaps=self._departures(copy, request.swapped),
            recasts=self._departures(copy, request.recast),
        )

    def _departures(self, copy: Sequence[int], texts: Sequence[str]) -> dict[int, set[int]]:
        """Return, by position, the first token in which each text differs from the copy."""
        departures: dict[int, set[int]] = defaultdict(set)
        for tokens in self._spell(texts):
            pairs = enumerate(zip(copy, tokens, strict=False))
            if first := next(((at, new) for at, (old, new) in pairs if old != new), None):
                departures[first[0]].add(first[1])
        return departures

    def _pieces(self, words: Collection[str]) -> set[int]:
        forms = (form for word in words for form in (f" {word}", word.capitalize()))
        return {token for tokens in self._spell(forms) for token in tokens}

    def _spell(self, words: Iterable[str]) -> list[list[int]]:
        forms = list(words)
        spellings = self._tokenizer(forms, add_special_tokens=False)["input_ids"] if forms else []
        return [tokens for tokens in spellings if tokens]

    def _decode(self, tokens: Sequence[int]) -> str:
        return " ".join(self._tokenizer.decode(list(tokens), skip_special_tokens=True).split())


def _words(text: str) -> list[str]:
    return [word for part in text.split() if (word := part.strip(",.?;:"))]


def _advance(beams: Sequence[Beam], log_probabilities: torch.Tensor) -> list[int]:
    """Give each beam its rows' scores. Returns the row that each new draft grew from."""
    scores = log_probabilities.numpy()
    parents: list[int] = []
    first = 0
    for beam in beams:
        steps = []
        for row, draft in enumerate(beam.live, first):
            options = beam.options(draft)
            steps.append(dict(zip(options, scores[row, options].tolist(), strict=True)))
        parents += [first + parent for parent in beam.advance(steps)]
        first += len(steps)
    return parents
