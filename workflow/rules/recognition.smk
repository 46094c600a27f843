SYSTEMS = [RESULTS / paths.RECOGNITION_MODELS / family for family in ("paper", "refined")]
BAUM_WELCH = STUDY.recognition.model_dump(include={"iterations", "variance_floor"})
CONDITIONS = {
    "clean": {},
    **{f"noise_{db:g}_db": {"snr_db": db} for db in STUDY.recognition.trading_snr_db},
    **{f"low_pass_{hz:g}_hz": {"low_pass_hz": hz} for hz in STUDY.recognition.trading_low_pass_hz},
}


rule language_model:
    """Build the lexicon and bigram: without the development set for tuning, and with it."""
    input:
        aligned=aligned_shards,
    output:
        tuning=WORK / "tuning_language.npz",
        final=RESULTS / "recognition/models/language.npz",
    resources:
        **needs(mem_mb=1800, runtime=20),
    params:
        seed=STUDY.seed,
        language=STUDY.corpus.language,
        phone_set=STUDY.corpus.phone_set,
        text=STUDY.recognition.text,
        lexicon=STUDY.recognition.text and STUDY.corpus.lexicon,
    script:
        "../../scripts/language_model.py"


rule fit_paper:
    """Train the paper's variances by Baum-Welch, and tune every iteration and variant."""
    input:
        aligned=aligned_shards,
        spectra=each_shard(WORK / "spectra/{shard}.npy"),
        estimates=each_shard(WORK / "estimates/{shard}.npy"),
        networks=NETWORKS / "paper.npz",
        tuning=WORK / "tuning_language.npz",
        final=RESULTS / "recognition/models/language.npz",
    output:
        systems=directory(SYSTEMS[0]),
        shipped=RESULTS / paths.SHIPPED_CLASSIFIERS,
    resources:
        **needs(mem_mb=1500, runtime=60),
    params:
        seed=STUDY.seed,
        limit_s=3600 * STUDY.classifiers.max_hours,
        baum_welch=BAUM_WELCH,
        feature_table=FEATURE_TABLE,
        borrowed=BORROWED,
    script:
        "../../scripts/fit_paper.py"


rule fit_refined:
    """Give the refined and pretrained systems their lexicon and durations, and tune them."""
    input:
        aligned=aligned_shards,
        spectra=each_shard(WORK / "spectra/{shard}.npy"),
        refined=[NETWORKS / "refined_tuning.npz", NETWORKS / "refined.npz"],
        states=with_encoder(each_shard(WORK / "states/{shard}.npy")),
        pretrained=with_encoder([NETWORKS / "pretrained_tuning.npz", NETWORKS / "pretrained.npz"]),
        tuning=WORK / "tuning_language.npz",
        final=RESULTS / "recognition/models/language.npz",
    output:
        systems=directory(SYSTEMS[1]),
    resources:
        **needs(mem_mb=1500, runtime=60),
    params:
        from_other_corpus=STUDY.classifiers.trained_in is not None,
        limit_s=3600 * STUDY.classifiers.max_hours,
        seed=STUDY.seed,
        feature_table=FEATURE_TABLE,
        borrowed=BORROWED,
    script:
        "../../scripts/fit_refined.py"


rule decode:
    """Recognise a shard's test utterances with every system."""
    input:
        utterances=cut_shard(".jsonl.gz"),
        estimates=WORK / "estimates/{shard}.npy",
        shipped=RESULTS / paths.SHIPPED_CLASSIFIERS,
        spectra=WORK / "spectra/{shard}.npy",
        refined=NETWORKS / "refined.npz",
        states=with_encoder(WORK / "states/{shard}.npy"),
        pretrained=with_encoder(NETWORKS / "pretrained.npz"),
        systems=SYSTEMS,
        language=RESULTS / "recognition/models/language.npz",
    output:
        hypotheses=WORK / "hypotheses/{shard}.parquet",
    resources:
        **needs(mem_mb=(1000, 3), runtime=(15, 1)),
    params:
        borrowed=BORROWED,
    script:
        "../../scripts/decode.py"


rule score:
    """Count word errors, and tabulate each system's weights."""
    input:
        hypotheses=each_shard(WORK / "hypotheses/{shard}.parquet"),
        utterances=cut_shards,
        systems=SYSTEMS,
        language=RESULTS / "recognition/models/language.npz",
    output:
        wer=RESULTS / "recognition/wer.csv",
        hypotheses=RESULTS / "recognition/hypotheses.csv",
        ablation=RESULTS / "recognition/ablation.csv",
        language=RESULTS / "recognition/language_model.csv",
        weights=RESULTS / "recognition/feature_weights.csv",
        phone_weights=RESULTS / "recognition/phone_weights.csv",
        phones=RESULTS / "recognition/phones.csv",
    resources:
        **needs(mem_mb=(600, 5), runtime=(15, 0.2)),
    params:
        seed=STUDY.seed,
        feature_table=FEATURE_TABLE,
    script:
        "../../scripts/score.py"


rule recognition_figures:
    """Draw the error rates, the weights and the cost of removing each feature."""
    input:
        wer=RESULTS / "recognition/wer.csv",
        ablation=RESULTS / "recognition/ablation.csv",
        weights=RESULTS / "recognition/feature_weights.csv",
        phone_weights=RESULTS / "recognition/phone_weights.csv",
    output:
        word_errors=figure("word_errors", "Recognition"),
        feature_weights=figure("feature_weights", "Recognition"),
        phone_weights=figure("phone_weights", "Recognition"),
        feature_ablation=figure("feature_ablation", "Recognition"),
    resources:
        **needs(mem_mb=600, runtime=10),
    params:
        synthetic=STUDY.corpus.synthetic,
    script:
        "../../scripts/recognition_figures.py"


rule align_baseline:
    """Force-align a shard's training speech with the paper's baseline model."""
    input:
        utterances=aligned_shard,
        estimates=WORK / "estimates/{shard}.npy",
    output:
        aligned=WORK / "baseline_aligned/{shard}.jsonl.gz",
    resources:
        **needs(mem_mb=(600, 10), runtime=(10, 0.05)),
    params:
        feature_table=FEATURE_TABLE,
    script:
        "../../scripts/align_baseline.py"


rule recognition:
    input:
        rules.score.output,
        rules.recognition_figures.output,


rule trade:
    """Learn the weights again on degraded speech, and compare them with those for clean speech."""
    input:
        aligned=aligned_shards,
        paper=NETWORKS / "paper.npz",
        refined=NETWORKS / "refined.npz",
        systems=SYSTEMS,
        languages=rules.language_model.output,
    output:
        wer=WORK / "trading/{condition}/wer.csv",
        weights=WORK / "trading/{condition}/feature_weights.csv",
    resources:
        **needs(mem_mb=1900, runtime=60),
    params:
        seed=STUDY.seed,
        limit_s=3600 * STUDY.classifiers.max_hours,
        baum_welch=BAUM_WELCH,
        condition=lambda wildcards: CONDITIONS[wildcards.condition],
        borrowed=BORROWED,
    script:
        "../../scripts/trade.py"


rule trading_figures:
    """Join the conditions' tables, and draw how the weights moved."""
    input:
        wer=expand(rules.trade.output.wer, condition=CONDITIONS),
        weights=expand(rules.trade.output.weights, condition=CONDITIONS),
    output:
        wer=RESULTS / "trading/wer.csv",
        weights=RESULTS / "trading/feature_weights.csv",
        cue_trading=figure("cue_trading", "Recognition"),
    resources:
        **needs(mem_mb=600, runtime=10),
    params:
        synthetic=STUDY.corpus.synthetic,
    script:
        "../../scripts/trading_figures.py"


rule trading:
    input:
        rules.trading_figures.output,
