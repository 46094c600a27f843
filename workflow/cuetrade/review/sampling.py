"""Lays tokens out for a rater to correct in Praat. No TextGrid is ever replaced."""

import shutil
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cuetrade.errors import CuetradeError
from cuetrade.hashing import stable_hash
from cuetrade.locations import resource
from cuetrade.progress import progress
from cuetrade.review.applying import was_analysed
from cuetrade.review.choosing import Choice, chosen_tokens
from cuetrade.review.correction import CHOSEN, DOUBTFUL, RANDOM
from cuetrade.review.files import rater_folder
from cuetrade.review.last_run import LastRun
from cuetrade.review.places import LONGEST_CLIP_S, Place
from cuetrade.review.proposals import save_token
from cuetrade.settings.study import Study
from cuetrade.storage.paths import TOKENS
from cuetrade.storage.results import read_table

DEFAULT_COUNTS = {RANDOM: 30, DOUBTFUL: 20}


class Batch(NamedTuple):
    script: Path
    added: Counter[str]  # by sample
    waiting: int  # tokens that had no verdict before
    unplaced: int  # chosen tokens that could be anywhere in more than `LONGEST_CLIP_S`


def lay_out(
    study: Study, counts: Mapping[str, int], choice: Choice | None = None, rater: str | None = None
) -> Batch:
    """Top up the tokens that await a verdict to the `counts` of random and doubtful ones.

    They are drawn from the `choice` or, for a further `rater`, from the first rater's tokens.
    Without counts, all of those are taken.
    """
    if any(count < 0 for count in counts.values()):
        raise CuetradeError("the numbers of doubtful and random tokens cannot be negative")
    choice = choice if choice and any(choice) else None
    folder, run = rater_folder(study, rater), LastRun(study)
    taken = run.matches_in(folder)
    waiting = [m.correction.key.sample for m in taken.values() if m.correction.verdict == "pending"]
    pool = [place for place in run.places if place.token.id not in taken]
    if choice:
        pool = _chosen(pool, choice, run.results / TOKENS)
    if rater is not None:
        if not (first := run.matches_in(rater_folder(study, None))):
            raise CuetradeError("the first rater has no tokens yet: run this without --rater")
        pool = [place for place in pool if place.token.id in first]
    elif not choice:
        pool = [place for place in pool if was_analysed(place.token)]
        if not pool and not taken:
            raise CuetradeError(
                f"{run.results} has no measured token to review. Choose others with --status"
            )
    placed = [place for place in pool if place.span_s[1] - place.span_s[0] <= LONGEST_CLIP_S]

    if choice:  # a sample of a part of the corpus does not speak for the whole
        drawn = _drawn(placed, counts, study.seed) if counts else [(p, CHOSEN) for p in placed]
        picks = [(place, CHOSEN) for place, _ in drawn]
    elif rater is not None and not counts:
        picks = [(place, first[place.token.id].correction.key.sample) for place in placed]
    else:
        counts = counts if rater is not None else DEFAULT_COUNTS | dict(counts)
        lacking = {sample: count - waiting.count(sample) for sample, count in counts.items()}
        picks = _drawn(placed, lacking, study.seed)
    for place, sample in progress(picks, "tokens laid out"):
        save_token(run, folder, place, sample, blind=rater is not None)
    folder.mkdir(parents=True, exist_ok=True)
    script = shutil.copyfile(resource("praat/review.praat"), folder / "review.praat")
    added = Counter(sample for _, sample in picks)
    return Batch(script, added, len(waiting), len(pool) - len(placed))


def _chosen(pool: Sequence[Place], choice: Choice, table: Path) -> list[Place]:
    if not table.exists():
        raise CuetradeError(f"there is no {table} to choose from. First run the target `cues`")
    wanted = chosen_tokens(read_table(table), choice)
    return [place for place in pool if place.token.id in wanted]


def _drawn(pool: Sequence[Place], counts: Mapping[str, int], seed: int) -> list[tuple[Place, str]]:
    """The random sample is drawn first, so that it also holds its share of hard tokens."""
    random, doubtful = (max(counts.get(sample, 0), 0) for sample in (RANDOM, DOUBTFUL))
    shuffled = sorted(pool, key=lambda place: stable_hash("review", seed, place.token.id))
    rest = sorted(shuffled[random:], key=_confidence)
    return [(p, RANDOM) for p in shuffled[:random]] + [(p, DOUBTFUL) for p in rest[:doubtful]]


def _confidence(place: Place) -> float:
    return place.token.measurement.confidence if was_analysed(place.token) else 0
