from spanrank.data.example_store import EXAMPLES
from spanrank.evaluation.reader_profile import profile_reader
from spanrank.features.matrix import load_matrix
from spanrank.logs import log_to
from spanrank.study.results import save_metrics

with log_to(snakemake.log[0]):
    rows = load_matrix(snakemake.input.features)
    original = load_matrix(snakemake.input.original).questions if snakemake.input.original else None
    record = {
        **snakemake.wildcards,
        "origin": EXAMPLES.header(snakemake.input.examples),
        "fine_tuning": snakemake.params.fine_tuning,
        **profile_reader(rows.questions, original),
    }
    save_metrics(snakemake.output.metrics, [record], rows.header["reader"])
