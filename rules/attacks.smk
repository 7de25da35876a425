# The original → attacked data sets.

from spanrank.attacks.registry import REWORDING_ATTACKS, attack_code

ATTACKED = {name: entry["attack"] for name, entry in DATASETS.items() if "attack" in entry}
REWORDED = [name for name, attack in ATTACKED.items() if attack in REWORDING_ATTACKS]
ATTACK_SHARD = RESULTS / "attacks/{dataset}/{shard}.parquet"
HARDEST_SHARD = RESULTS / "attacks/{dataset}/hardest/{shard}.parquet"


rule fetch_parser:
    """Fetch spaCy's English parser and entity tagger."""
    output:
        folder=directory(RESULTS / "tools/parser"),
    log:
        RESULTS / "logs/fetch_parser.log",
    localrule: True
    conda:
        "../envs/attacks.yaml"
    threads: 1
    resources:
        **needs(mem_mb=1000, minutes=10),
    params:
        code=code("fetch_parser"),
    script:
        "../workflow_scripts/fetch_parser.py"


rule fetch_language_model:
    """Fetch a model into the Hugging Face cache, and note where it lies."""
    output:
        pointer=RESULTS / "tools/{tool}.json",
    log:
        RESULTS / "logs/fetch_language_model/{tool}.log",
    wildcard_constraints:
        tool=one_of(SETTINGS["attacks"]),
    localrule: True
    conda:
        "../envs/attacks.yaml"
    threads: 1
    resources:
        **needs(mem_mb=1000, minutes=60),
    params:
        model=lambda w: SETTINGS["attacks"][w.tool],
        code=code("fetch_model"),
    script:
        "../workflow_scripts/fetch_model.py"


rule add_distractors:
    """Make one shard of an attack that goes by rules."""
    input:
        original=attacked_set,
        parser=rules.fetch_parser.output.folder,
    output:
        shard=ATTACK_SHARD,
    log:
        RESULTS / "logs/add_distractors/{dataset}/{shard}.log",
    wildcard_constraints:
        dataset=one_of(name for name in ATTACKED if name not in REWORDED),
    conda:
        "../envs/attacks.yaml"
    threads: 1
    resources:
        **needs(mem_mb=4000, minutes=60),
    params:
        entry=attack_entry,
        seed=SETTINGS["seed"],
        cache=cache_folder("attacks"),
        code=lambda w: code("attack", *attack_code(ATTACKED[w.dataset])),
    script:
        "../workflow_scripts/attack.py"


rule reword:
    """Make one shard of an attack that needs a language model."""
    input:
        original=attacked_set,
        parser=rules.fetch_parser.output.folder,
        rewording_model=RESULTS / "tools/rewording_model.json",
        embedding_model=RESULTS / "tools/embedding_model.json",
    output:
        shard=ATTACK_SHARD,
    log:
        RESULTS / "logs/reword/{dataset}/{shard}.log",
    wildcard_constraints:
        dataset=one_of(REWORDED),
    conda:
        "../envs/attacks.yaml"
    threads: 1
    resources:
        **needs(mem_mb=5000, minutes=60, device=device_of_any_job),
    params:
        entry=attack_entry,
        seed=SETTINGS["seed"],
        cache=cache_folder("attacks"),
        code=lambda w: code("attack", *attack_code(ATTACKED[w.dataset])),
    script:
        "../workflow_scripts/attack.py"


rule keep_hardest:
    """Of each question's variants, keep the one that the first reader does worst on."""
    input:
        shard=ATTACK_SHARD,
        reader=RESULTS / "readers" / PLAN.readers[0],
    output:
        shard=HARDEST_SHARD,
    log:
        RESULTS / "logs/keep_hardest/{dataset}/{shard}.log",
    conda:
        reader_environment(device_of_reader)
    threads: 1
    resources:
        **needs(mem_mb=6000, minutes=60, device=device_of_reader),
    params:
        reading=reading_settings(PLAN.readers[0]),
        code=reader_code("keep_hardest", PLAN.readers[0]),
    script:
        "../workflow_scripts/keep_hardest.py"


rule join_attack:
    """Join an attack's shards, and add up its skips."""
    input:
        shards=finished_attack_shards,
    output:
        examples=EXAMPLES,
    log:
        RESULTS / "logs/join_attack/{dataset}.log",
    wildcard_constraints:
        dataset=one_of(ATTACKED),
    localrule: True
    conda:
        "../envs/base.yaml"
    threads: 1
    resources:
        **needs(mem_mb=1000, minutes=10),
    params:
        code=code("join_attack"),
    script:
        "../workflow_scripts/join_attack.py"
