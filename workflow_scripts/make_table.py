from spanrank.data.files import write_text
from spanrank.logs import log_to
from spanrank.report.forms import to_csv, to_latex, to_markdown
from spanrank.report.metrics import build_table, load_metrics

with log_to(snakemake.log[0]):
    metrics = load_metrics(snakemake.input.metrics, snakemake.params.original)
    table = build_table(snakemake.wildcards.name, metrics, snakemake.params.notes)
    write_text(snakemake.output.csv, to_csv(table))
    write_text(snakemake.output.md, to_markdown(table))
    write_text(snakemake.output.tex, to_latex(table))
