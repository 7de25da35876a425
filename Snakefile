# Raw data → attacks → readers → candidate dumps → features → calibrators → tables.

from snakemake.utils import min_version

min_version("9.0")


include: "rules/common.smk"
include: "rules/resources.smk"
include: "rules/data.smk"
include: "rules/attacks.smk"
include: "rules/fine_tuning.smk"
include: "rules/reader.smk"
include: "rules/calibrate.smk"
include: "rules/report.smk"


rule all:
    default_target: True
    input:
        tables=expand(RESULTS / "tables/{name}.{form}", name=STUDY_TABLES, form=TABLE_FORMS),
        figures=expand(RESULTS / "figures/{name}.{form}", name=FIGURES, form=FIGURE_FORMS),
        report=RESULTS / "report.html",


onsuccess:
    print_summary()
