# Settings, and the helpers that several stages share.

import os
import re
import sys
from functools import cache
from pathlib import Path

ROOT = Path(workflow.basedir)

# A checkout runs its own library, also in conda environments, where spanrank is not installed.
if (ROOT / "src/spanrank").is_dir():
    sys.path.insert(0, str(ROOT / "src"))
    search_path = [str(ROOT / "src"), os.getenv("PYTHONPATH")]
    os.environ.update(PYTHONPATH=os.pathsep.join(filter(None, search_path)))

from spanrank.code_hash import code_hash
from spanrank.errors import SpanrankError
from spanrank.study.plan import Plan
from spanrank.study.settings import load_settings
from spanrank.study.sources import downloads_by_file_name, raw_files

try:
    SETTINGS = load_settings(ROOT, config)
    PLAN = Plan(SETTINGS)
    RESULTS, READERS, DATASETS = PLAN.results, SETTINGS["readers"], SETTINGS["datasets"]
    RAW_FILES = {
        name: raw_files(
            name, entry, data_dir=SETTINGS["data_dir"], raw=RESULTS / "raw", workflow=ROOT
        )
        for name, entry in DATASETS.items()
        if not {"attack", "moved"} & entry.keys()
    }
except SpanrankError as error:
    sys.exit(f"Error: {error}")

EXAMPLES = RESULTS / "datasets/{dataset}.parquet"
FEATURES = RESULTS / "features/{reader}/{dataset}.parquet"
SLATES = RESULTS / "features/{reader}/ranker/{features}/{dataset}.parquet"
ORIGINAL = RESULTS / f"datasets/{PLAN.original}.parquet"


@cache
def code(script, *modules):
    """Hash a script, what it imports, and `modules` that it imports by a computed name."""
    return code_hash(ROOT / "workflow_scripts" / f"{script}.py", *modules)


def one_of(names):
    """A wildcard constraint; with no names, one that nothing meets."""
    return "|".join(map(re.escape, names)) or "(?!)"


def pick(entry, *keys):
    return {key: entry[key] for key in keys}


def cache_folder(kind):
    """Where finished shards are kept by content. A function, as Snakemake's linter asks."""
    return lambda wildcards: str(RESULTS / "cache" / kind)


def shards_of(pattern):
    """An input function that lists all shards of the job's data set."""
    return lambda wildcards: expand(
        pattern,
        shard=[f"{shard:03d}" for shard in range(DATASETS[wildcards.dataset]["shards"])],
        **wildcards,
    )


def attacked_set(wildcards):
    return str(EXAMPLES).format(dataset=DATASETS[wildcards.dataset].get("of", PLAN.original))


def attack_entry(wildcards):
    return pick(DATASETS[wildcards.dataset], "attack", "cap", "shards", "hardest_of")


def finished_attack_shards(wildcards):
    has_variants = DATASETS[wildcards.dataset]["hardest_of"] > 1
    return shards_of(HARDEST_SHARD if has_variants else ATTACK_SHARD)(wildcards)


def local_model_files(wildcards):
    """A reader in a folder is an input, so that new weights redo its dumps."""
    return sorted(Path(READERS[wildcards.reader]["model"]).glob("*.*"))


def fine_tuning(wildcards):
    return READERS[wildcards.reader]["fine_tune"]


def recipe(wildcards):
    keys = ("epochs", "learning_rate", "batch", "warmup", "weight_decay", "precision")
    return {**pick(fine_tuning(wildcards), *keys), "seed": SETTINGS["seed"]}


def reader_weights(wildcards):
    is_tuned = fine_tuning(wildcards)["datasets"]
    return expand(FINE_TUNED, **wildcards) if is_tuned else local_model_files(wildcards)


def reader_source(wildcards):
    source = pick(READERS[wildcards.reader], "model", "revision", "backend", "precision")
    if fine_tuning(wildcards)["datasets"]:
        source.update(model=reader_weights(wildcards)[0], revision=None)
    return source


def reading_settings(reader):
    keys = ("window", "overlap", "max_question_tokens", "max_answer_tokens", "abstain")
    return pick(READERS[reader], *keys)


def reader_code(script, reader):
    return code(script, f"spanrank.reader.{READERS[reader]['backend']}_backend")


def training_sets(wildcards):
    return PLAN.training_sets(wildcards.setting, wildcards.dataset)


def test_sets(wildcards):
    return PLAN.test_sets(wildcards.setting, wildcards.dataset, wildcards.part)


def baseline_sets(wildcards):
    return list(dict.fromkeys(PLAN.pooled + PLAN.test_sets("pooled", "all", wildcards.part)))


def run_sampling(wildcards):
    return PLAN.sampling(wildcards.split, wildcards.setting)


def features_of(datasets, pattern=FEATURES):
    """An input function that lists the feature files of `datasets(wildcards)`."""
    return lambda wildcards: expand(pattern, **{**wildcards, "dataset": datasets(wildcards)})


def rereads_if_used(wildcards):
    return shards_of(REREADS)(wildcards) if wildcards.features == "rereads" else []


def pooled_predictions(wildcards):
    runs = PLAN.pooled_runs(wildcards.reader)
    return [RESULTS / "predictions" / run.path / "targets.parquet" for run in runs]


def summary_sets(wildcards):
    return PLAN.test_sets("pooled", "all", "targets")


def features_before_attack(wildcards):
    entry = DATASETS[wildcards.dataset]
    return (
        str(FEATURES).format(reader=wildcards.reader, dataset=PLAN.original)
        if "attack" in entry
        else []
    )


def print_summary():
    """Print the summary's overview, if this run was asked for the whole study."""
    if not workflow.dag_settings.targets:
        title, caption, overview, *_ = (
            (RESULTS / "tables/summary.md").read_text("utf-8").split("\n\n")
        )
        print("", caption, overview, f"The report: {RESULTS / 'report.html'}", sep="\n\n")


wildcard_constraints:
    reader=one_of(READERS),
    dataset=one_of([*DATASETS, "all"]),
    shard=r"\d{3}",
    split="article|random",
    setting="clean|mixed|pooled|without",
    features=r"[\w+]+",
    part="targets|probes",
