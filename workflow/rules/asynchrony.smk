rule analyse_asynchrony:
    """Time each feature value's estimate against the baseline's forced alignment."""
    input:
        aligned=each_shard(WORK / "baseline_aligned/{shard}.jsonl.gz"),
        estimates=each_shard(WORK / "estimates/{shard}.npy"),
    output:
        contours=RESULTS / "asynchrony/contours.csv",
        timing=RESULTS / "asynchrony/timing.csv",
        ks_tests=RESULTS / "asynchrony/ks_tests.csv",
    resources:
        **needs(mem_mb=1600, runtime=(10, 0.001)),
    params:
        seed=STUDY.seed,
        feature_table=FEATURE_TABLE,
    script:
        "../../scripts/asynchrony.py"


rule asynchrony_figures:
    """Draw the time courses, and the leads and lags."""
    input:
        contours=rules.analyse_asynchrony.output.contours,
        timing=rules.analyse_asynchrony.output.timing,
    output:
        asynchrony_manner=figure("asynchrony_manner", "Asynchrony"),
        asynchrony_features=figure("asynchrony_features", "Asynchrony"),
        asynchrony_lags=figure("asynchrony_lags", "Asynchrony"),
    resources:
        **needs(mem_mb=500, runtime=5),
    params:
        synthetic=STUDY.corpus.synthetic,
    script:
        "../../scripts/asynchrony_figures.py"


rule asynchrony:
    """When each feature value arrives, with its KS tests."""
    input:
        rules.analyse_asynchrony.output,
        rules.asynchrony_figures.output,
