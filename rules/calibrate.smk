# Dumps → features → calibrators → predictions and metrics.

from spanrank.features.sets import GROUP_MODULES

PAPER_RUN = "{reader}/paper/{split}/{setting}/{dataset}/{features}"
RANKER_RUN = "{reader}/ranker/article/{setting}/{dataset}/{features}"
MANUAL_SETS = SETTINGS["paper"]["manual_grid"]["feature_sets"]
MANUAL_RUNS = expand(PAPER_RUN, features=MANUAL_SETS, allow_missing=True)


ruleorder: fit_manual_grid > fit_paper
ruleorder: evaluate_manual_grid > evaluate_paper


rule build_features:
    """Turn one reader's candidates on one data set into a labelled feature matrix."""
    input:
        examples=EXAMPLES,
        shards=shards_of(CANDIDATES),
    output:
        matrix=FEATURES,
    log:
        RESULTS / "logs/build_features/{reader}/{dataset}.log",
    localrule: True
    conda:
        "../envs/base.yaml"
    threads: 1
    resources:
        **needs(mem_mb=4000, minutes=10),
    params:
        features=SETTINGS["features"],
        code=code("build_features", *GROUP_MODULES),
    script:
        "../workflow_scripts/build_features.py"


rule profile_reader:
    """Score the reader alone on a whole data set."""
    input:
        examples=EXAMPLES,
        features=FEATURES,
        original=features_before_attack,
    output:
        metrics=RESULTS / "metrics/{reader}/reader/{dataset}.json",
    log:
        RESULTS / "logs/profile_reader/{reader}/{dataset}.log",
    localrule: True
    conda:
        "../envs/base.yaml"
    threads: 1
    resources:
        **needs(mem_mb=1000, minutes=10),
    params:
        fine_tuning=lambda w: PLAN.fine_tuning(w.reader),
        code=code("profile_reader"),
    script:
        "../workflow_scripts/profile_reader.py"


rule evaluate_baselines:
    """Score the reader, the oracle and tuned no-answer thresholds on test rows."""
    input:
        features=features_of(baseline_sets),
    output:
        predictions=RESULTS / "predictions/{reader}/baselines/{part}.parquet",
        metrics=RESULTS / "metrics/{reader}/baselines/{part}.json",
    log:
        RESULTS / "logs/evaluate_baselines/{reader}/{part}.log",
    localrule: True
    conda:
        "../envs/base.yaml"
    threads: 1
    resources:
        **needs(mem_mb=2000, minutes=10),
    params:
        datasets=baseline_sets,
        test_sets=lambda w: PLAN.test_sets("pooled", "all", w.part),
        thresholds=lambda w: PLAN.thresholds(w.part),
        sampling=PLAN.sampling("article", "mixed"),
        code=code("evaluate_baselines"),
    script:
        "../workflow_scripts/evaluate_baselines.py"


rule fit_paper:
    """Fit the paper's classifier on one feature set."""
    input:
        features=features_of(training_sets),
    output:
        models=[directory(RESULTS / "models" / PAPER_RUN)],
    log:
        RESULTS / "logs/fit_paper/{reader}/{split}/{setting}/{dataset}/{features}.log",
    conda:
        "../envs/base.yaml"
    threads: 1
    resources:
        **needs(mem_mb=6000, minutes=180),
    params:
        sampling=run_sampling,
        datasets=training_sets,
        classifier=pick(SETTINGS["paper"], "rounds", "learning_rate"),
        feature_sets=lambda w: [w.features],
        orders=lambda w: PLAN.orders(w.features),
        code=code("fit_paper"),
    script:
        "../workflow_scripts/fit_paper.py"


rule evaluate_paper:
    """Test one of the paper's classifiers."""
    input:
        models=[RESULTS / "models" / PAPER_RUN],
        features=features_of(test_sets),
    output:
        predictions=[RESULTS / "predictions" / PAPER_RUN / "{part}.parquet"],
        metrics=[RESULTS / "metrics" / PAPER_RUN / "{part}.json"],
    log:
        RESULTS / "logs/evaluate_paper/{reader}/{split}/{setting}/{dataset}/{features}/{part}.log",
    localrule: True
    conda:
        "../envs/base.yaml"
    threads: 1
    resources:
        **needs(mem_mb=3000, minutes=10),
    params:
        sampling=run_sampling,
        datasets=test_sets,
        feature_sets=lambda w: [w.features],
        code=code("evaluate_paper"),
    script:
        "../workflow_scripts/evaluate_paper.py"


rule fit_manual_grid:
    """Fit every manual feature set in one process: each fit takes only seconds."""
    input:
        features=features_of(training_sets),
    output:
        models=[directory(RESULTS / "models" / run) for run in MANUAL_RUNS],
    log:
        RESULTS / "logs/fit_manual_grid/{reader}/{split}/{setting}/{dataset}.log",
    wildcard_constraints:
        setting="clean|mixed",
    conda:
        "../envs/base.yaml"
    threads: 1
    resources:
        **needs(mem_mb=2000, minutes=30),
    params:
        sampling=run_sampling,
        datasets=training_sets,
        classifier=pick(SETTINGS["paper"], "rounds", "learning_rate"),
        feature_sets=MANUAL_SETS,
        orders=SETTINGS["paper"]["manual_grid"]["orders"],
        code=code("fit_paper"),
    script:
        "../workflow_scripts/fit_paper.py"


rule evaluate_manual_grid:
    """Test every manual feature set in one process."""
    input:
        models=[RESULTS / "models" / run for run in MANUAL_RUNS],
        features=features_of(test_sets),
    output:
        predictions=[RESULTS / "predictions" / run / "{part}.parquet" for run in MANUAL_RUNS],
        metrics=[RESULTS / "metrics" / run / "{part}.json" for run in MANUAL_RUNS],
    log:
        RESULTS / "logs/evaluate_manual_grid/{reader}/{split}/{setting}/{dataset}/{part}.log",
    wildcard_constraints:
        setting="clean|mixed",
    localrule: True
    conda:
        "../envs/base.yaml"
    threads: 1
    resources:
        **needs(mem_mb=2000, minutes=10),
    params:
        sampling=run_sampling,
        datasets=test_sets,
        feature_sets=MANUAL_SETS,
        code=code("evaluate_paper"),
    script:
        "../workflow_scripts/evaluate_paper.py"


rule build_ranker_features:
    """Describe each candidate of one data set for the ranker."""
    input:
        examples=EXAMPLES,
        candidates=shards_of(CANDIDATES),
        rereads=rereads_if_used,
    output:
        slates=SLATES,
    log:
        RESULTS / "logs/build_ranker_features/{reader}/{features}/{dataset}.log",
    wildcard_constraints:
        features="rereads|single_pass",
    localrule: True
    conda:
        "../envs/base.yaml"
    threads: 1
    resources:
        **needs(mem_mb=2000, minutes=10),
    params:
        k=SETTINGS["features"]["k"],
        code=code("build_ranker_features"),
    script:
        "../workflow_scripts/build_ranker_features.py"


rule fit_ranker:
    """Fit one ranker and its confidence."""
    input:
        features=features_of(training_sets),
        slates=features_of(training_sets, SLATES),
    output:
        model=directory(RESULTS / "models" / RANKER_RUN),
    log:
        RESULTS / "logs/fit_ranker/{reader}/{setting}/{dataset}/{features}.log",
    conda:
        "../envs/base.yaml"
    threads: 1
    resources:
        **needs(mem_mb=2000, minutes=30),
    params:
        datasets=training_sets,
        weights=lambda w: {name: DATASETS[name]["weight"] for name in training_sets(w)},
        head_start=SETTINGS["ranker"]["head_start"],
        seed=SETTINGS["seed"],
        code=code("fit_ranker"),
    script:
        "../workflow_scripts/fit_ranker.py"


rule evaluate_ranker:
    """Test one ranker, with and without abstention."""
    input:
        model=rules.fit_ranker.output.model,
        features=features_of(test_sets),
        slates=features_of(test_sets, SLATES),
    output:
        predictions=RESULTS / "predictions" / RANKER_RUN / "{part}.parquet",
        metrics=RESULTS / "metrics" / RANKER_RUN / "{part}.json",
    log:
        RESULTS / "logs/evaluate_ranker/{reader}/{setting}/{dataset}/{features}/{part}.log",
    localrule: True
    conda:
        "../envs/base.yaml"
    threads: 1
    resources:
        **needs(mem_mb=2000, minutes=10),
    params:
        datasets=test_sets,
        seed=SETTINGS["seed"],
        code=code("evaluate_ranker"),
    script:
        "../workflow_scripts/evaluate_ranker.py"


rule evaluate_confidence:
    """Score the one-for-all models' confidence beside the reader's and Kamath's."""
    input:
        features=features_of(summary_sets),
        predictions=pooled_predictions,
    output:
        metrics=RESULTS / "metrics/{reader}/confidence.json",
    log:
        RESULTS / "logs/evaluate_confidence/{reader}.log",
    localrule: True
    conda:
        "../envs/base.yaml"
    threads: 1
    resources:
        **needs(mem_mb=2000, minutes=10),
    params:
        datasets=summary_sets,
        training_sets=PLAN.pooled,
        sampling=PLAN.sampling("article", "pooled"),
        code=code("evaluate_confidence"),
    script:
        "../workflow_scripts/evaluate_confidence.py"
