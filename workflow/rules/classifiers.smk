FEATURE_TABLE = STUDY.classifiers.feature_table
NETWORKS = (STUDY.classifiers.trained_in or RESULTS) / paths.CLASSIFIER_MODELS
# Another study's networks are the user's files too, and so are watched by their content.
BORROWED = sorted(NETWORKS.glob("*.npz")) if STUDY.classifiers.trained_in else []
ENCODER = STUDY.classifiers.encoder


rule frames:
    """Compute a shard's log-mel spectra, and what its speakers' MFCCs are normalised by."""
    input:
        utterances=cut_shard(".audio.jsonl.gz"),
    output:
        multiext(str(WORK / "spectra/{shard}"), ".json", ".moments.npy", ".moments.json"),
        spectra=WORK / "spectra/{shard}.npy",
    resources:
        **needs(mem_mb=(800, 200), runtime=(10, 5)),
    script:
        "../../scripts/frames.py"


rule train_perceptrons:
    """Train the paper's classifiers, and again without each half of the speakers."""
    input:
        aligned=aligned_shards,
        spectra=each_shard(WORK / "spectra/{shard}.npy"),
    output:
        networks=RESULTS / "classifiers/models/paper.npz",
    resources:
        **needs(mem_mb=1500, runtime=30),
    params:
        seed=STUDY.seed,
        limit_s=3600 * STUDY.classifiers.max_hours,
        networks=STUDY.classifiers.networks,
        epochs=STUDY.classifiers.paper_epochs,
        feature_table=FEATURE_TABLE,
    script:
        "../../scripts/train_perceptrons.py"


rule train_time_delay:
    """Train the refined classifier with its variances, and then on with the development set."""
    input:
        aligned=aligned_shards,
        spectra=each_shard(WORK / "spectra/{shard}.npy"),
    output:
        tuning=RESULTS / "classifiers/models/refined_tuning.npz",
        final=RESULTS / "classifiers/models/refined.npz",
    resources:
        **needs(mem_mb=1500, runtime=60),
    params:
        seed=STUDY.seed,
        limit_s=3600 * STUDY.classifiers.max_hours,
        epochs=STUDY.classifiers.refined_epochs,
        feature_table=FEATURE_TABLE,
    script:
        "../../scripts/train_time_delay.py"


rule fetch_encoder:
    """Keep the encoder's lower layers with the study, so that no other job needs the network."""
    output:
        encoder=directory(RESULTS / "classifiers/models/encoder"),
    priority: 1  # so that a missing library or model stops the run at its start
    localrule: True
    resources:
        **needs(mem_mb=3000, runtime=30),
    params:
        source=(ENCODER,),
        local_files=sorted(Path(ENCODER).glob("*")) if ENCODER else [],
    script:
        "../../scripts/fetch_encoder.py"


rule encode:
    """Compute the encoder's states for a shard, centred by speaker."""
    input:
        utterances=cut_shard(".audio.jsonl.gz"),
        encoder=NETWORKS / "encoder",
    output:
        states=WORK / "states/{shard}.npy",
        index=WORK / "states/{shard}.json",
    resources:
        **needs(mem_mb=4000, runtime=120),
    params:
        borrowed=BORROWED,
    script:
        "../../scripts/encode.py"


rule train_pretrained:
    """Train the refined classifier on the encoder's states, in place of spectra."""
    input:
        aligned=aligned_shards,
        states=each_shard(WORK / "states/{shard}.npy"),
    output:
        tuning=RESULTS / "classifiers/models/pretrained_tuning.npz",
        final=RESULTS / "classifiers/models/pretrained.npz",
    resources:
        **needs(mem_mb=2500, runtime=60),
    params:
        seed=STUDY.seed,
        limit_s=3600 * STUDY.classifiers.max_hours,
        epochs=STUDY.classifiers.pretrained_epochs,
        feature_table=FEATURE_TABLE,
    script:
        "../../scripts/train_pretrained.py"


rule estimate:
    """Estimate a shard's 33 feature values with networks that did not train on it."""
    input:
        utterances=cut_shard(".jsonl.gz"),
        spectra=WORK / "spectra/{shard}.npy",
        networks=NETWORKS / "paper.npz",
    output:
        estimates=WORK / "estimates/{shard}.npy",
        index=WORK / "estimates/{shard}.json",
    resources:
        **needs(mem_mb=(400, 3), runtime=(10, 0.02)),
    params:
        borrowed=BORROWED,
    script:
        "../../scripts/estimate.py"


rule score_classifiers:
    """Compare the classifiers' estimates for the test set with its alignments."""
    input:
        aligned=aligned_shards,
        estimates=each_shard(WORK / "estimates/{shard}.npy"),
        spectra=each_shard(WORK / "spectra/{shard}.npy"),
        refined=NETWORKS / "refined.npz",
        states=with_encoder(each_shard(WORK / "states/{shard}.npy")),
        pretrained=with_encoder(NETWORKS / "pretrained.npz"),
    output:
        accuracy=RESULTS / "classifiers/accuracy.csv",
        confusions=RESULTS / "classifiers/confusions.csv",
        tracks=RESULTS / "classifiers/tracks.csv",
        spectrogram=RESULTS / "classifiers/spectrogram.csv",
    resources:
        **needs(mem_mb=1200, runtime=15),
    params:
        seed=STUDY.seed,
        feature_table=FEATURE_TABLE,
        borrowed=BORROWED,
    script:
        "../../scripts/score_classifiers.py"


rule classifier_figures:
    """Draw the feature tracks, the accuracies and the confusions."""
    input:
        accuracy=RESULTS / "classifiers/accuracy.csv",
        confusions=RESULTS / "classifiers/confusions.csv",
        tracks=RESULTS / "classifiers/tracks.csv",
        spectrogram=RESULTS / "classifiers/spectrogram.csv",
    output:
        feature_tracks=figure("feature_tracks", "Classifiers"),
        classifier_accuracy=figure("classifier_accuracy", "Classifiers"),
        classifier_confusions=figure("classifier_confusions", "Classifiers"),
    resources:
        **needs(mem_mb=600, runtime=10),
    params:
        synthetic=STUDY.corpus.synthetic,
    script:
        "../../scripts/classifier_figures.py"


rule classifiers:
    input:
        rules.score_classifiers.output,
        rules.classifier_figures.output,
