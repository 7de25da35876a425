"""Attacked data sets, made shard by shard from the original."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from spanrank.attacks.base import AttackSettings, Skip
from spanrank.attacks.registry import attack_code, find_attack
from spanrank.code_hash import code_hash
from spanrank.data.example import Example, fingerprint
from spanrank.data.example_store import EXAMPLES, load_examples, save_examples
from spanrank.data.files import StrPath
from spanrank.data.shard_cache import reuse_or_make
from spanrank.data.splits import sample_every_article
from spanrank.errors import SpanrankError


def attackable(examples: Sequence[Example]) -> list[Example]:
    """Return the examples that have an answer in their passage, with those answers alone."""
    placed = (tuple(a for a in e.answers or () if a.start is not None) for e in examples)
    return [replace(e, answers=own) for e, own in zip(examples, placed, strict=True) if own]


def attack_shard(
    original: Sequence[Example],
    output: StrPath,
    *,
    entry: Mapping[str, Any],
    shard: int,
    settings: AttackSettings,
    models: Mapping[str, Any],
    cache: StrPath,
) -> None:
    """Attack one slice of the capped, answerable questions, `hardest_of` times each.

    `models` names the language models that the attack uses, for the record and the cache.
    """
    name, shards, variants = entry["attack"], entry["shards"], entry["hardest_of"]
    pool = attackable(original)
    capped = sample_every_article(pool, entry["cap"], f"{settings.seed}/{name}")
    sources = capped[len(capped) * shard // shards : len(capped) * (shard + 1) // shards]

    def outcomes() -> Iterator[Example | Skip]:
        yield from find_attack(name)(sources, pool, settings)
        for variant in range(1, variants):
            reseeded = replace(settings, seed=settings.seed + 1000 * variant)
            for made in find_attack(name)(sources, pool, reseeded):
                yield made if isinstance(made, Skip) else replace(made, id=f"{made.id}-{variant}")

    def make(path: Path) -> None:
        results = list(outcomes())
        made = [result for result in results if isinstance(result, Example)]
        covered = {example.source_id for example in made}
        reasons = {r.source_id: r.reason for r in results if isinstance(r, Skip)}
        skips = Counter(reason for id, reason in reasons.items() if id not in covered)
        header = {"attack": name, "questions": len(sources), "skips": skips, "models": models}
        save_examples(path, made, header)

    code = code_hash(__name__, *attack_code(name))
    key = fingerprint(code, name, settings.seed, variants, models, sources, pool)
    reuse_or_make(output, cache, key, make)


def join_shards(name: str, shards: Sequence[StrPath], output: StrPath) -> None:
    headers = [EXAMPLES.header(shard) for shard in shards]
    skips = sum((Counter(header["skips"]) for header in headers), Counter[str]())
    questions = sum(header["questions"] for header in headers)
    examples = [example for shard in shards for example in load_examples(shard)]
    if not examples:
        raise SpanrankError(
            f"The attack skipped all {questions} questions ({dict(skips)}). Raise "
            f"datasets.{name}.cap, or set datasets.{name} to null."
        )
    save_examples(output, examples, {**headers[0], "questions": questions, "skips": skips})
