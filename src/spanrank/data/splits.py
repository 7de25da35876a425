"""Which rows train and which test."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, zip_longest

from spanrank.data.example import Example, Split, fingerprint


def article_key(title: str) -> str:
    """SQuAD writes "Black_Death" for the page that Natural Questions calls "Black Death"."""
    return title.replace("_", " ").casefold().strip()


def leak_groups(examples: Sequence[Example]) -> list[int]:
    """Return the first row of each row's group: rows that share an article, passage or question.

    A title that nearly all rows have is a placeholder, not an article, and joins nothing.
    """
    titles = Counter(article_key(example.title) for example in examples)
    parents = list(range(len(examples)))

    def root(row: int) -> int:
        while parents[row] != row:
            parents[row] = parents[parents[row]]
            row = parents[row]
        return row

    first_with: dict[tuple[str, str], int] = {}
    for row, example in enumerate(examples):
        title = article_key(example.title)
        is_article = title and titles[title] < 0.9 * len(examples)
        keys = [("passage", example.passage), ("question", example.question.casefold().strip())]
        for key in [*keys, *([("article", title)] if is_article else [])]:
            low, high = sorted((root(first_with.setdefault(key, row)), root(row)))
            parents[high] = low
    return [root(row) for row in range(len(examples))]


def group_names(examples: Sequence[Example]) -> list[str]:
    """Name the groups by article or passage, so that an attacked set's match its source's."""
    groups = leak_groups(examples)
    titles = {group: article_key(examples[group].title) for group in groups}
    uses = Counter(titles.values())
    return [
        titles[g] if titles[g] and uses[titles[g]] == 1 else examples[g].passage for g in groups
    ]


def split_by_article(
    examples: Sequence[Example], *, train_share: float, seed: int, fixed: Mapping[str, Split]
) -> list[Example]:
    """Give each group of `leak_groups` one side, until `train_share` of the rows train.

    `fixed` holds the side, by `article_key`, of articles that another data set has placed.
    """
    members: dict[int, list[int]] = defaultdict(list)
    for row, group in enumerate(leak_groups(examples)):
        members[group].append(row)
    sides: dict[int, Split] = {}
    wanted = train_share * len(examples)
    for rows in sorted(members.values(), key=lambda r: fingerprint(seed, examples[r[0]].id)):
        placed = {fixed.get(article_key(examples[row].title)) for row in rows} - {None}
        trains = "test" not in placed if placed else wanted >= len(rows) / 2
        wanted -= trains * len(rows)
        sides.update(dict.fromkeys(rows, "train" if trains else "test"))
    return [replace(example, split=sides[row]) for row, example in enumerate(examples)]


def article_sides(examples: Sequence[Example]) -> dict[str, Split]:
    return {article_key(example.title): example.split for example in examples if example.title}


def sample_every_article(examples: Sequence[Example], cap: int | None, key: str) -> list[Example]:
    """Keep `cap` rows, in order, drawn from the articles in turn. A larger cap only adds rows."""
    if cap is None:
        return list(examples)
    by_article: dict[str, list[Example]] = defaultdict(list)
    for example in sorted(examples, key=lambda example: fingerprint(key, example.id)):
        by_article[example.title].append(example)
    in_turn = [e.id for e in chain.from_iterable(zip_longest(*by_article.values())) if e]
    kept = set(in_turn[:cap])
    return [example for example in examples if example.id in kept]
