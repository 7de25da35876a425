from spanrank.data.files import write_json
from spanrank.data.hub import fetch_model, revision_of
from spanrank.logs import log_to

with log_to(snakemake.log[0]):
    folder = fetch_model(snakemake.params.model, snakemake.params.get("revision"))
    model = {"model": snakemake.params.model, "revision": revision_of(folder)}
    write_json(snakemake.output.pointer, {**model, "folder": str(folder)})
