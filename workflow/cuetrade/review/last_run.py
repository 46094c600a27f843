"""The tokens of a study's last run, as `cuetrade review` works on them."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from cuetrade.corpus.listing import corpus_folder
from cuetrade.cues.detector.network import read_weights
from cuetrade.cues.token import Token, in_order
from cuetrade.errors import CuetradeError
from cuetrade.experiments.contrast import measurer_for
from cuetrade.hashing import file_digest
from cuetrade.records import Utterance
from cuetrade.review.files import textgrids_in
from cuetrade.review.folder import read_corrections
from cuetrade.review.matching import Match, by_token, match_corrections
from cuetrade.review.missing import require_corrections
from cuetrade.review.places import Places
from cuetrade.settings.study import Study
from cuetrade.storage import paths
from cuetrade.storage.records import read_records


class LastRun:
    def __init__(self, study: Study) -> None:
        require_corrections(study)
        self.results = paths.results_folder(study.name)
        self.tokens = _read_tokens(self.results, corpus_folder(study.corpus))
        if not self.tokens:
            raise CuetradeError(f"{self.results} has no token to review: see its cues/tokens.csv")
        self.places = Places(self.tokens)
        weights = read_weights(*filter(None, [study.cues.detector]))
        self.unadapted = measurer_for(study.cues, weights)
        self._digest = cache(file_digest)

    def matches_in(self, folder: Path) -> dict[str, Match]:
        """The folder's corrections, pending ones too, by the id of their token."""
        return by_token(match_corrections(read_corrections(textgrids_in(folder)), self.tokens))

    def require_unchanged(self, utterance: Utterance) -> None:
        """Its tokens' times would be those of other audio."""
        if not self._digest(Path(utterance.audio)).startswith(utterance.audio_stamp):
            raise CuetradeError(f"{utterance.audio}: has changed. First run the target `cues`")


def _read_tokens(results: Path, corpus: Path | None) -> list[Token]:
    try:
        shards = json.loads((results / paths.SHARD_INDEX).read_bytes())
        files = [results / paths.WORK / f"cues/{shard}.jsonl.gz" for shard in shards]
        tokens = list(read_records(Token, *files))
    except (FileNotFoundError, ValueError) as error:  # the latter, if another version wrote them
        raise CuetradeError(
            f"{results} has no measured tokens. First run the target `cues` in this folder, "
            "with the same config"
        ) from error
    here = cache(lambda utterance: _with_own_audio(utterance, corpus or Path()))
    return in_order(token._replace(utterance=here(token.utterance)) for token in tokens)


def _with_own_audio(utterance: Utterance, corpus: Path) -> Utterance:
    """In a study that was copied or moved, the tokens still name the original's audio."""
    audio = Path(utterance.audio)

    def guesses() -> Iterator[Path]:
        if not (audio.is_relative_to(Path.cwd()) and audio.exists()):
            yield corpus / f"{utterance.recording}{audio.suffix}"
            yield from (Path(*audio.parts[first:]) for first in range(1, len(audio.parts) - 1))

    return replace(utterance, audio=str(next(filter(Path.is_file, guesses()), audio)))
