from spanrank.data.files import write_json, write_text
from spanrank.logs import log_to
from spanrank.report.metrics import build_table, load_metrics
from spanrank.report.page import render_page
from spanrank.report.provenance import provenance

with log_to(snakemake.log[0]):
    settings, notes = snakemake.params.settings, snakemake.params.notes
    metrics = {
        name: load_metrics(files, settings["original"])
        for name, files in snakemake.params.tables.items()
    }
    record = provenance(settings, metrics["baseline"])
    page = render_page(
        summary=metrics["summary"],
        tables={name: build_table(name, metrics[name], notes) for name in metrics},
        figures=snakemake.input.figures,
        examples=snakemake.input.examples,
        provenance=record,
    )
    write_json(snakemake.output.provenance, record)
    write_text(snakemake.output.page, page)
