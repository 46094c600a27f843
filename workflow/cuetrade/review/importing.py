"""Turns the manual tiers that a lab already has into corrections."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from cuetrade.corpus.formats.textgrids import read_tiers
from cuetrade.corpus.listing import fold
from cuetrade.cues.cue import STOP
from cuetrade.errors import CuetradeError
from cuetrade.progress import progress
from cuetrade.records import Seconds, Segment
from cuetrade.review import vot_labels
from cuetrade.review.correction import IMPORTED
from cuetrade.review.files import rater_folder
from cuetrade.review.last_run import LastRun
from cuetrade.review.places import Place, Places
from cuetrade.review.proposals import save_token
from cuetrade.settings.study import Study

ALREADY_CORRECTED = "already corrected"
_REACH_S = 0.5
_TOUCHING_S = 0.001


class Outcome(NamedTuple):
    """What became of one labelled interval: `imported`, or why it was skipped."""

    file: Path
    label: str | None
    start_s: Seconds | None
    end_s: Seconds | None
    outcome: str


def import_tiers(
    study: Study, source: Path, tier: str, labels: Sequence[str] = (), rater: str | None = None
) -> list[Outcome]:
    """Import the intervals that mark a token with no correction yet.

    `labels` are patterns such as `vot*`. With them, only such intervals are taken, and on trust.
    """
    if not source.is_dir():
        raise CuetradeError(f"{source}: is not a folder")
    folder, run = rater_folder(study, rater), LastRun(study)
    grids = sorted(path for path in source.rglob("[!.]*") if path.suffix.lower() == ".textgrid")
    tiers = {grid: [t for t in read_tiers(grid) if fold(t.name) == fold(tier)] for grid in grids}
    if not any(found.segments for own in tiers.values() for found in own):
        raise CuetradeError(f"{source}: no TextGrid has labelled intervals in a tier '{tier}'")
    recordings = dict(_recordings_of(grids, run.places))
    taken = run.matches_in(folder)
    settled = {token for token, match in taken.items() if match.correction.verdict != "pending"}

    outcomes = []
    for grid in progress(grids, "TextGrids imported"):
        if not tiers[grid] or grid not in recordings:
            fault = (
                "of no single recording with tokens" if tiers[grid] else f"with no tier '{tier}'"
            )
            outcomes.append(Outcome(grid, None, None, None, f"in a file {fault}"))
            continue
        for found in tiers[grid]:
            for interval, place in _assigned(found.segments, run, recordings[grid], labels):
                if isinstance(place, str):
                    outcome = place
                elif place.token.id in settled:
                    outcome = ALREADY_CORRECTED
                else:
                    marks = vot_labels.interval_marks(interval, place.token)
                    save_token(run, folder, place, IMPORTED, manual=marks)
                    outcome = IMPORTED
                    settled.add(place.token.id)
                span_s = interval.start_s, interval.end_s
                outcomes.append(Outcome(grid, interval.label, *span_s, outcome))
    return outcomes


def _assigned(
    intervals: Sequence[Segment], run: LastRun, recording: str, labels: Sequence[str]
) -> Iterator[tuple[Segment, Place | str]]:
    """Each interval with its token, or with why it is skipped. A token gets its likeliest one."""
    rivals = defaultdict(list)
    for number, interval in enumerate(intervals):
        reach_s = interval.start_s - _REACH_S, interval.end_s + _REACH_S
        fits = [
            (misfit_s, place)
            for place in run.places.near(recording, reach_s)
            if (misfit_s := vot_labels.misfit_s(interval, place.token)) is not None
        ]
        if labels and not any(fnmatchcase(fold(interval.label), fold(p)) for p in labels):
            yield interval, "with another label"
        elif not fits or interval.end_s <= interval.start_s:
            yield interval, "on no token"
        else:
            misfit_s, place = min(fits, key=lambda fit: fit[0])
            if not labels and (doubt := _doubt(intervals, number, place)):
                yield interval, doubt
            else:
                marks = vot_labels.interval_marks(interval, place.token)
                # Where prevoicing and the release are both marked, the first is the VOT.
                rank = "vowel_onset_s" in marks, not vot_labels.names_vot(interval.label), misfit_s
                rivals[place.token.id].append((rank, interval, place))
    for candidates in rivals.values():
        (_, interval, place), *others = sorted(candidates, key=lambda candidate: candidate[0])
        yield interval, place
        yield from ((other, "on a token that a likelier label marks") for _, other, _ in others)


def _doubt(intervals: Sequence[Segment], number: int, place: Place) -> str | None:
    """Why an interval that nobody vouched for is not to be taken, if there is a reason."""
    interval, token = intervals[number], place.token
    is_stop = token.candidate.kind == STOP
    if is_stop and vot_labels.names_vot(interval.label):
        return None
    if not vot_labels.names_phone(interval.label, token):
        if not is_stop and fold(interval.label) in (token.candidate.kind, token.candidate.kind[0]):
            return None
        # Intervals that touch are a segmentation, in which most are not what is looked for.
        touching = any(
            min(abs(other.end_s - interval.start_s), abs(other.start_s - interval.end_s))
            < _TOUCHING_S
            for other in (
                *intervals[max(number - 1, 0) : number],
                *intervals[number + 1 : number + 2],
            )
        )
        if touching or vot_labels.names_something_else(interval.label):
            return "labelled as something else"
    return "holding the closure" if vot_labels.starts_in_closure(interval, token) else None


def _recordings_of(grids: Sequence[Path], places: Places) -> Iterator[tuple[Path, str]]:
    """The recording of a TextGrid's name. Where that could be another's, the folders must agree."""
    by_name = {fold(name): name for name in reversed(places.by_recording)}
    by_stem = defaultdict(list)
    for recording in places.by_recording:
        by_stem[fold(recording).rpartition("/")[-1]].append(recording)
    folders = {part for name in places.by_recording for part in fold(name).split("/")[:-1]}
    stems = Counter(fold(grid.stem) for grid in grids)
    for grid in grids:
        parts = fold(grid.absolute().with_suffix("").as_posix()).split("/")
        tails, namesakes = (
            ("/".join(parts[first:]) for first in range(len(parts))),
            by_stem[parts[-1]],
        )
        if fitting := next((by_name[tail] for tail in tails if tail in by_name), None):
            yield grid, fitting
        elif len(namesakes) == stems[fold(grid.stem)] == 1:
            parent = fold(grid.parent.name)
            if parent not in folders or parent in fold(namesakes[0]).split("/"):
                yield grid, namesakes[0]
