# Metrics → tables, figures and the report.

from spanrank.report.names import FIGURES, PAGE_FILES, TABLES, module_of

TABLE_FORMS, FIGURE_FORMS = ("csv", "md", "tex"), ("svg", "png")
STUDY_TABLES = [name for name in TABLES if PLAN.inputs(name)]
NOTES = {name: entry["note"] for name, entry in DATASETS.items() if entry["note"]}
SITE_SETTINGS = ("results_dir", "data_dir", "slurm")  # They do not change a result.
BROWSER_EXAMPLES = RESULTS / "predictions/{reader}/browser/{features}.json"


rule make_table:
    """Write one table in all three forms."""
    input:
        metrics=lambda w: PLAN.inputs(w.name),
    output:
        csv=RESULTS / "tables/{name}.csv",
        md=RESULTS / "tables/{name}.md",
        tex=RESULTS / "tables/{name}.tex",
    log:
        RESULTS / "logs/make_table/{name}.log",
    wildcard_constraints:
        name=one_of(STUDY_TABLES),
    localrule: True
    conda:
        "../envs/base.yaml"
    threads: 1
    resources:
        **needs(mem_mb=1000, minutes=10),
    params:
        original=PLAN.original,
        notes=NOTES,
        code=lambda w: code("make_table", module_of(w.name)),
    script:
        "../workflow_scripts/make_table.py"


rule make_figure:
    """Draw one figure."""
    input:
        metrics=lambda w: PLAN.inputs(w.name),
    output:
        svg=RESULTS / "figures/{name}.svg",
        png=RESULTS / "figures/{name}.png",
    log:
        RESULTS / "logs/make_figure/{name}.log",
    wildcard_constraints:
        name=one_of(FIGURES),
    localrule: True
    conda:
        "../envs/base.yaml"
    threads: 1
    resources:
        **needs(mem_mb=1000, minutes=10),
    params:
        original=PLAN.original,
        code=code("make_figure"),
    script:
        "../workflow_scripts/make_figure.py"


rule pick_examples:
    """Pick test questions for the report's browser, and explain the ranker's choices."""
    input:
        model=RESULTS / "models/{reader}/ranker/article/pooled/all/{features}",
        examples=features_of(summary_sets, EXAMPLES),
        features=features_of(summary_sets),
        slates=features_of(summary_sets, SLATES),
    output:
        examples=BROWSER_EXAMPLES,
    log:
        RESULTS / "logs/pick_examples/{reader}/{features}.log",
    localrule: True
    conda:
        "../envs/base.yaml"
    threads: 1
    resources:
        **needs(mem_mb=2000, minutes=10),
    params:
        datasets=summary_sets,
        per_set=SETTINGS["report"]["examples_per_set"],
        seed=SETTINGS["seed"],
        code=code("pick_examples"),
    script:
        "../workflow_scripts/pick_examples.py"


rule make_report:
    """Put the whole study on one page that opens offline."""
    input:
        metrics=[file for name in STUDY_TABLES for file in PLAN.inputs(name)],
        figures=expand(RESULTS / "figures/{name}.svg", name=FIGURES),
        examples=expand(BROWSER_EXAMPLES, reader=PLAN.readers, features=PLAN.main_ranker),
    output:
        page=RESULTS / "report.html",
        provenance=RESULTS / "provenance.json",
    log:
        RESULTS / "logs/make_report.log",
    localrule: True
    conda:
        "../envs/base.yaml"
    threads: 1
    resources:
        **needs(mem_mb=2000, minutes=10),
    params:
        tables=lambda w: {name: list(map(str, PLAN.inputs(name))) for name in STUDY_TABLES},
        settings={key: value for key, value in SETTINGS.items() if key not in SITE_SETTINGS},
        notes=NOTES,
        code=code("make_report", *map(module_of, TABLES), *PAGE_FILES),
    script:
        "../workflow_scripts/make_report.py"
