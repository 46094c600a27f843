include: "cues_inputs.smk"


checkpoint adapt_detector:
    """Fit the detector to the user's corrections, and cross-validate the gain."""
    output:
        detector=WORK / "cues/detector.npz",
        trials=WORK / "cues/adaptation.json",
    resources:
        **needs(mem_mb=600, runtime=15),
    params:
        corrections=CORRECTIONS,
        keys_and_clips=keys_and_clips(CORRECTIONS),
        detector=DETECTOR,
    script:
        "../../scripts/adapt_detector.py"


rule measure:
    """Find a shard's tokens, and measure their cues."""
    input:
        utterances=aligned_shard,
        voices=shard_file(".voices.jsonl.gz"),
        adapted=adapted_detector,
    output:
        tokens=WORK / "cues/{shard}.jsonl.gz",
    resources:
        **needs(mem_mb=(500, 100), runtime=(15, 5)),
    params:
        contrast=STUDY.cues.contrast(),
        detector=DETECTOR,
    script:
        "../../scripts/measure.py"


rule gather_tokens:
    """Join the shards' tokens, put corrections in place, and pick examples."""
    input:
        tokens=each_shard(WORK / "cues/{shard}.jsonl.gz"),
        trials=[WORK / "cues/adaptation.json"] if CORRECTIONS else [],
    output:
        tokens=RESULTS / "cues/tokens.csv",
        speakers=RESULTS / "cues/speakers.csv",
        tracks=RESULTS / "cues/tracks.csv",
        agreement=RESULTS / "cues/agreement.csv",
        corrections=RESULTS / "cues/corrections.csv",
        ratings=RESULTS / "cues/ratings.csv",
        raters=RESULTS / "cues/raters.csv",
        adaptation=RESULTS / "cues/adaptation.csv",
        examples=RESULTS / "cues/examples.csv",
        clips=RESULTS / "cues/examples.npz",
        odd_tokens=RESULTS / "cues/odd_tokens.csv",
        odd_clips=RESULTS / "cues/odd_tokens.npz",
    resources:
        **needs(mem_mb=(500, 100), runtime=(10, 0.2)),
    params:
        contrast=STUDY.cues.contrast(),
        language=STUDY.corpus.language,
        seed=STUDY.seed,
        corrections=CORRECTIONS,
        raters=RATERS,
        keys_and_clips=keys_and_clips(CORRECTIONS, *RATERS.values()),
        results=RESULTS,
        detector=DETECTOR,
        speakers=SPEAKERS,
    script:
        "../../scripts/gather_tokens.py"


rule draw_cues:
    """Draw the cues' distributions, and the examples with their landmarks."""
    input:
        tokens=rules.gather_tokens.output.tokens,
        examples=rules.gather_tokens.output.examples,
        clips=rules.gather_tokens.output.clips,
    output:
        cue_distributions=figure("cue_distributions", "Cues"),
        cue_space=figure("cue_space", "Cues"),
        cue_landmarks=figure("cue_landmarks", "Cues"),
    resources:
        **needs(mem_mb=(400, 2), runtime=10),
    params:
        categories=tuple(STUDY.cues.category_names()),
        synthetic=STUDY.corpus.synthetic,
    script:
        "../../scripts/draw_cues.py"


rule cues:
    """Measure every token's cues."""
    input:
        rules.gather_tokens.output,
        rules.draw_cues.output,
        RESULTS / "cues/summary.csv",
