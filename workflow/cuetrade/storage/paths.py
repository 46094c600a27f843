"""Where a study's results are. Other paths count from its results folder."""

from pathlib import Path

RESULTS = Path("results")

WORK = Path("work")
LOGS = Path("logs")
STALE = Path("stale")
ALIGNMENTS = Path("alignments")
EDITED = Path("edited")
TOKENS = Path("cues", "tokens.csv")
ALIGNMENT_STAMPS = WORK / "alignments.json"
SHARD_INDEX = WORK / "shards.json"
CORPUS_DIGEST = WORK / "corpus.sha256"
CLASSIFIER_MODELS = Path("classifiers", "models")
RECOGNITION_MODELS = Path("recognition", "models")
# A copy, so that a study's systems keep the classifiers that they were fitted to.
SHIPPED_CLASSIFIERS = RECOGNITION_MODELS / "shipped_classifiers.npz"


def results_folder(study_name: str) -> Path:
    return RESULTS / study_name
