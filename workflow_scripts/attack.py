from pathlib import Path

from spanrank.attacks.base import AttackSettings
from spanrank.data.example_store import load_examples
from spanrank.data.files import read_json
from spanrank.gpu_cards import claimed_device
from spanrank.logs import log_to
from spanrank.study.attack_sets import attack_shard

with log_to(snakemake.log[0]), claimed_device(snakemake.resources.device) as device:
    models = {k: read_json(file) for k, file in snakemake.input.items() if k.endswith("_model")}
    folders = {tool: Path(model.pop("folder")) for tool, model in models.items()}
    settings = AttackSettings(
        seed=snakemake.params.seed,
        parser=Path(snakemake.input.parser),
        device=device,
        threads=snakemake.threads,
        **folders,
    )
    attack_shard(
        load_examples(snakemake.input.original),
        snakemake.output.shard,
        entry=snakemake.params.entry,
        shard=int(snakemake.wildcards.shard),
        settings=settings,
        models=models,
        cache=snakemake.params.cache,
    )
