"""Build the two word tables that the distractor attacks ship, from WordNet 3.0.

    apt-get install wordnet-base
    python tools/build_antonyms.py /usr/share/wordnet

Only a word's commonest sense counts, and only words seen in WordNet's tagged corpus: the opposite
of a rare sense reads as nonsense.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

TABLES = Path(__file__).parent.parent / "src/spanrank/attacks/distractors/wordnet"
PARTS = {"noun": "NOUN", "verb": "VERB", "adj": "ADJ", "adv": "ADV"}
SENSE_TYPES = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
# Both verbs must take an object, or "left the city" becomes "arrived the city".
TRANSITIVE_FRAMES = {"08", "09", "10", "11"}


@dataclass(frozen=True)
class Synset:
    words: list[str]
    pointers: list[list[str]]  # Symbol, target synset, its part of speech, word numbers in hex.
    frames: set[str]  # A verb's sentence patterns.


def records(path: Path) -> Iterator[list[str]]:
    for line in path.read_text(encoding="ascii").splitlines():
        if not line.startswith(" "):  # The licence heads each file, indented.
            yield line.partition("|")[0].split()


def read_synsets(path: Path) -> dict[str, Synset]:
    synsets = {}
    for fields in records(path):
        stop = 4 + 2 * int(fields[3], 16)
        words = [word.partition("(")[0] for word in fields[4:stop:2]]
        starts = range(stop + 1, stop + 1 + 4 * int(fields[stop]), 4)
        pointers = [fields[start : start + 4] for start in starts]
        synsets[fields[0]] = Synset(words, pointers, set(fields[starts.stop + 2 :: 3]))
    return synsets


def commonest_senses(folder: Path, part: str, synsets: dict[str, Synset]) -> dict[str, Synset]:
    senses = {f[0]: synsets[f[-int(f[2])]] for f in records(folder / f"index.{part}")}
    return {w: sense for w, sense in senses.items() if w.isalpha() and w in sense.words}


def corpus_counts(folder: Path) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    for key, _, count in records(folder / "cntlist.rev"):
        word, _, sense = key.partition("%")
        counts[word, SENSE_TYPES[sense[0]]] += int(count)
    return counts


def antonym_lines(folder: Path) -> Iterator[str]:
    counts = corpus_counts(folder)
    for part, label in PARTS.items():
        synsets = read_synsets(folder / f"data.{part}")
        for word, sense in commonest_senses(folder, part, synsets).items():
            opposites = [
                synsets[target].words[int(numbers[2:], 16) - 1]
                for symbol, target, _, numbers in sense.pointers
                if symbol == "!" and sense.words[int(numbers[:2], 16) - 1] == word
                if part != "verb" or sense.frames & synsets[target].frames & TRANSITIVE_FRAMES
            ]
            usable = [o for o in opposites if o.isalpha() and (counts[o, part] or part == "adj")]
            if usable and counts[word, part]:
                yield " ".join([label, word, *usable])


def sister_lines(folder: Path) -> Iterator[str]:
    """Yield the nouns under each hypernym. Synonyms are joined by a slash."""
    counts = corpus_counts(folder)
    families: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for word, sense in commonest_senses(folder, "noun", read_synsets(folder / "data.noun")).items():
        parents = [target for symbol, target, _, _ in sense.pointers if symbol == "@"]
        if parents and len(word) > 2 and counts[word, "noun"]:
            families[parents[0]][" ".join(sense.words)].append(word)
    for family in families.values():
        if len(family) > 1:
            yield " ".join("/".join(synonyms) for synonyms in family.values())


def licence_lines(folder: Path) -> Iterator[str]:
    for line in (folder / "data.adv").read_text(encoding="ascii").splitlines():
        if line.startswith(" "):
            yield re.sub(r"^ +\d+", "", line).strip()


def main() -> None:
    arguments = argparse.ArgumentParser(description="Build the word tables from WordNet 3.0.")
    arguments.add_argument("wordnet", type=Path, help="the folder that holds data.noun")
    folder = arguments.parse_args().wordnet
    if not (folder / "data.noun").is_file():
        arguments.error(f"{folder} holds no data.noun. Give WordNet's database folder.")
    tables = {"antonyms.txt": antonym_lines, "sisters.txt": sister_lines, "LICENSE": licence_lines}
    for name, lines in tables.items():
        (TABLES / name).write_text("\n".join(lines(folder)) + "\n", encoding="ascii")


if __name__ == "__main__":
    main()
