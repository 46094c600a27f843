"""From a corpus to its table of tokens, in one call."""

import math
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from cuetrade.arithmetic import repeatable_arithmetic
from cuetrade.cues.detector.network import read_weights
from cuetrade.experiments.contrast import measurer_for
from cuetrade.experiments.speech import aligned, read_corpus
from cuetrade.experiments.tokens import gather_tokens
from cuetrade.records import Utterance
from cuetrade.review.adaptation import adapt_to
from cuetrade.review.files import correction_files
from cuetrade.review.folder import read_corrections
from cuetrade.review.missing import require_corrections
from cuetrade.sampling import voice_samples
from cuetrade.settings.cues import CuesSettings
from cuetrade.settings.study import Study, load_study


def measure(
    corpus: Path | str, *, name: str | None = None, seed: int = 1, **keys: Any
) -> pd.DataFrame:
    """Every token of a corpus with its cues, as in `cues/tokens.csv`.

    It aligns the transcripts if the corpus has no phone times, and writes nothing into the
    current folder. Files that were left out are logged as warnings.

    Parameters
    ----------
    corpus
        The folder of recordings, in any layout that the pipeline reads.
    name
        The study's name, by default the folder's. Corrections are read from `corrections/<name>`.
    seed
        Chooses the speech that the aligner adapts to.
    **keys
        Keys of the config's `corpus` and `cues` sections, such as `language` or `categories`.

    Returns
    -------
    One row for each token, measured or not: `status` says which. A column's name ends in its
    unit, and times in `_s` count from the start of the recording.

    Raises
    ------
    CuetradeError
        If a key is wrong, or the corpus cannot be used.

    Examples
    --------
    >>> tokens = cuetrade.measure("recordings", language="nl")  # doctest: +SKIP
    >>> tokens.groupby("category").vot_ms.median()  # doctest: +SKIP
    """
    cues = {key: keys.pop(key) for key in CuesSettings.model_fields if key in keys}
    study = load_study(
        {"name": name, "seed": seed, "corpus": {**keys, "path": corpus}, "cues": cues}
    )
    require_corrections(study)
    speakers = study.cues.speakers_table(study.corpus.path)
    with repeatable_arithmetic(), TemporaryDirectory(prefix="cuetrade-") as copies:
        utterances = read_corpus(study.corpus, study.cues, speakers, Path(copies))
        tokens = _token_table(study, utterances, speakers)
    return tokens.where(tokens.notna(), math.nan).infer_objects()  # NaN for None, as in the file


def _token_table(study: Study, utterances: list[Utterance], speakers: Path | None) -> pd.DataFrame:
    """By the calls that the rules make one at a time."""
    corrections = correction_files(study)
    weights = read_weights(*filter(None, [study.cues.detector]))
    adapted, _ = adapt_to(weights, read_corrections(corrections.first))
    speech = aligned(utterances, study.seed)
    tokens = measurer_for(study.cues, adapted).tokens(speech, voice_samples(utterances))
    unadapted, language = measurer_for(study.cues, weights), study.corpus.language
    return gather_tokens(tokens, unadapted, corrections, speakers, language).tables["tokens"]
