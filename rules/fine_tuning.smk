# A pretrained encoder and training questions → a reader.

FINE_TUNED = RESULTS / "fine_tuned/{reader}"


rule fetch_base_model:
    """Fetch the model that a reader is fine-tuned from, and note where it lies."""
    input:
        local=local_model_files,
    output:
        pointer=RESULTS / "base_models/{reader}.json",
    log:
        RESULTS / "logs/fetch_base_model/{reader}.log",
    localrule: True
    conda:
        "../envs/reader.yaml"
    threads: 1
    resources:
        **needs(mem_mb=1000, minutes=60),
    params:
        model=lambda w: READERS[w.reader]["model"],
        revision=lambda w: READERS[w.reader]["revision"],
        code=code("fetch_model"),
    script:
        "../workflow_scripts/fetch_model.py"


rule fine_tune:
    """Train a reader. After a kill or a time limit, it goes on from its last checkpoint."""
    input:
        base=rules.fetch_base_model.output.pointer,
        examples=lambda w: expand(EXAMPLES, dataset=fine_tuning(w)["datasets"]),
    output:
        folder=directory(FINE_TUNED),
    log:
        RESULTS / "logs/fine_tune/{reader}.log",
    conda:
        reader_environment(device_of_any_job)
    threads: lambda w: 4 * fine_tuning(w)["gpus"]
    resources:
        **needs(
            mem_mb=lambda w: 12000 * fine_tuning(w)["gpus"],
            minutes=240,
            device=device_of_any_job,
            cards=lambda w: fine_tuning(w)["gpus"],
        ),
        device_batch=lambda w: fine_tuning(w)["device_batch"],
        checkpoint_steps=lambda w: fine_tuning(w)["checkpoint_steps"],
    params:
        recipe=recipe,
        windows=lambda w: pick(READERS[w.reader], "window", "overlap", "max_question_tokens"),
        cache=cache_folder("fine_tuning"),
        code=code("fine_tune"),
    script:
        "../workflow_scripts/fine_tune.py"
