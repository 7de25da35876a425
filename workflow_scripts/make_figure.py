from spanrank.logs import log_to
from spanrank.report.figures import save_figure
from spanrank.report.metrics import load_metrics

with log_to(snakemake.log[0]):
    metrics = load_metrics(snakemake.input.metrics, snakemake.params.original)
    save_figure(snakemake.wildcards.name, metrics, [snakemake.output.svg, snakemake.output.png])
