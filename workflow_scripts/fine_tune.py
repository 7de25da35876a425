from pathlib import Path

from spanrank.data.files import read_json
from spanrank.gpu_cards import claimed_device
from spanrank.logs import log_to
from spanrank.reader.fine_tuning.recipe import Hardware, Recipe

resources = snakemake.resources
with log_to(snakemake.log[0]), claimed_device(resources.device, resources.cards) as device:
    # Importing transformers may start CUDA, so the cards are claimed first.
    from spanrank.reader.fine_tuning.job import fine_tune

    fine_tune(
        Path(read_json(snakemake.input.base)["folder"]),
        snakemake.input.examples,
        snakemake.output.folder,
        recipe=Recipe(**snakemake.params.recipe),
        hardware=Hardware(
            device=device,
            processes=resources.cards if device == "cuda" else 1,
            threads=snakemake.threads,
            device_batch=resources.device_batch,
            checkpoint_steps=resources.checkpoint_steps,
        ),
        windows=snakemake.params.windows,
        cache=snakemake.params.cache,
    )
