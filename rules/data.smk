# Raw files → examples, split by article.


rule download:
    """Fetch one raw file that data_dir does not have."""
    output:
        file=RESULTS / "raw/downloads/{dataset}/{file}",
    log:
        RESULTS / "logs/download/{dataset}/{file}.log",
    localrule: True
    conda:
        "../envs/base.yaml"
    threads: 1
    resources:
        **needs(mem_mb=500, minutes=120),
    params:
        source=lambda w: downloads_by_file_name(w.dataset, DATASETS[w.dataset])[w.file],
        code=code("download"),
    script:
        "../workflow_scripts/download.py"


rule fetch_dataset:
    """Fetch a Hugging Face data set as examples."""
    output:
        examples=RESULTS / "raw/huggingface/{dataset}.parquet",
    log:
        RESULTS / "logs/fetch_dataset/{dataset}.log",
    localrule: True
    conda:
        "../envs/base.yaml"
    threads: 1
    resources:
        **needs(mem_mb=4000, minutes=120),
    params:
        entry=lambda w: pick(DATASETS[w.dataset], "huggingface", "columns"),
        code=code("fetch_dataset"),
    script:
        "../workflow_scripts/fetch_dataset.py"


rule build_dataset:
    """Read, split and cap one data set."""
    input:
        files=lambda w: RAW_FILES[w.dataset],
        original=lambda w: [] if w.dataset == PLAN.original else ORIGINAL,
    output:
        examples=EXAMPLES,
    log:
        RESULTS / "logs/build_dataset/{dataset}.log",
    wildcard_constraints:
        dataset=one_of(RAW_FILES),
    conda:
        "../envs/base.yaml"
    threads: 1
    resources:
        **needs(mem_mb=2000, minutes=30),
    params:
        entry=lambda w: pick(DATASETS[w.dataset], "role", "cap", "columns", "addsent"),
        train_share=SETTINGS["train_share"],
        seed=SETTINGS["seed"],
        code=code("build_dataset"),
    script:
        "../workflow_scripts/build_dataset.py"


rule move_distractors:
    """Move AddSent's appended sentence, to show that a method does not go by its place."""
    input:
        examples=lambda w: expand(EXAMPLES, dataset=DATASETS[w.dataset]["moved"]["from"])[0],
    output:
        examples=EXAMPLES,
    log:
        RESULTS / "logs/move_distractors/{dataset}.log",
    wildcard_constraints:
        dataset=one_of(name for name in DATASETS if "moved" in DATASETS[name]),
    localrule: True
    conda:
        "../envs/base.yaml"
    threads: 1
    resources:
        **needs(mem_mb=1000, minutes=10),
    params:
        entry=lambda w: pick(DATASETS[w.dataset], "moved", "cap"),
        seed=SETTINGS["seed"],
        code=code("move_distractors"),
    script:
        "../workflow_scripts/move_distractors.py"
