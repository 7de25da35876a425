# Examples → candidate dumps, and their likeliest sentences read again.

CANDIDATES = RESULTS / "candidates/{reader}/{dataset}/{shard}.parquet"
REREADS = RESULTS / "rereads/{reader}/{dataset}/{shard}.parquet"


rule prepare_reader:
    """Fetch and check a model, and export it for its back end."""
    input:
        weights=reader_weights,
    output:
        folder=directory(RESULTS / "readers/{reader}"),
    log:
        RESULTS / "logs/prepare_reader/{reader}.log",
    localrule: True
    conda:
        "../envs/reader.yaml"
    threads: 1
    resources:
        **needs(mem_mb=6000, minutes=60),
    params:
        model=reader_source,
        code=code("prepare_reader"),
    script:
        "../workflow_scripts/prepare_reader.py"


rule dump_candidates:
    """Read one shard: each question's best spans, 'no answer' and pooled states."""
    input:
        reader=rules.prepare_reader.output.folder,
        examples=EXAMPLES,
    output:
        shard=CANDIDATES,
    log:
        RESULTS / "logs/dump_candidates/{reader}/{dataset}/{shard}.log",
    conda:
        reader_environment(device_of_reader)
    threads: 1
    resources:
        **needs(mem_mb=6000, minutes=60, device=device_of_reader),
    params:
        reading=lambda w: reading_settings(w.reader),
        shards=lambda w: DATASETS[w.dataset]["shards"],
        cache=cache_folder("candidates"),
        code=lambda w: reader_code("dump_candidates", w.reader),
    script:
        "../workflow_scripts/dump_candidates.py"


rule reread:
    """Read the likeliest sentences of one shard again, each alone."""
    input:
        reader=rules.prepare_reader.output.folder,
        examples=EXAMPLES,
        candidates=CANDIDATES,
    output:
        shard=REREADS,
    log:
        RESULTS / "logs/reread/{reader}/{dataset}/{shard}.log",
    conda:
        reader_environment(device_of_reader)
    threads: 1
    resources:
        **needs(mem_mb=6000, minutes=60, device=device_of_reader),
    params:
        reading=lambda w: reading_settings(w.reader),
        shards=lambda w: DATASETS[w.dataset]["shards"],
        cache=cache_folder("rereads"),
        code=lambda w: reader_code("reread", w.reader),
    script:
        "../workflow_scripts/reread.py"
