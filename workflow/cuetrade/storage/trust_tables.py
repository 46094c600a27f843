"""How far each utterance was spoken as transcribed, and what was left out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cuetrade.records import Seconds, Utterance, Verdict

_SHOWN_PROBLEMS = 5


class AlignmentRow(NamedTuple):
    utterance: str
    recording: str
    speaker: str
    start_s: Seconds
    end_s: Seconds
    fit: float | None
    status: str
    words: int
    mismatched_words: int
    problem: str


class LeftOutRow(NamedTuple):
    speaker: str
    recording: str
    item: int | None
    words: str
    near_s: Seconds | None
    reason: str


class _Word(NamedTuple):
    utterance: Utterance
    text: str
    verdict: Verdict
    start_s: Seconds | None


def alignment_row(utterance: Utterance) -> AlignmentRow:
    u, mismatched = utterance, sum(not verdict.matched for verdict in utterance.verdicts)
    if not u.phones and not u.verdicts:
        status = "unaligned"
    elif u.problem or 0 < mismatched == len(u.verdicts):
        status = "mismatched"
    else:
        status = "partial" if mismatched else "given" if u.times_given else "aligned"
    about = u.id, u.recording, u.speaker, u.start_s, u.end_s
    return AlignmentRow(*about, u.fit, status, len(u.transcript), mismatched, u.problem)


def left_out_rows(utterances: Iterable[Utterance]) -> Iterator[LeftOutRow]:
    """For one recording: each item without a good take, and each run of other words not said."""
    words = [
        _Word(u, text, verdict, u.words[n].start_s if u.words else None)
        for u in sorted(utterances, key=lambda u: (u.speaker, u.start_s))
        for n, (text, verdict) in enumerate(zip(u.transcript, u.verdicts, strict=False))
    ]
    by_item = defaultdict(list)
    for word in words:
        by_item[word.verdict.item].append(word)
    unlisted = by_item.pop(None, [])
    for (_, matched), run in groupby(unlisted, lambda w: (w.utterance.id, w.verdict.matched)):
        if not matched:
            yield _left_out(list(run))
    for own in by_item.values():
        spoilt = {word.verdict.take for word in own if not word.verdict.matched}
        absent = any(not w.verdict.matched and w.verdict.fit is None for w in own)
        if absent or all(word.verdict.take in spoilt for word in own):
            yield _left_out([word for word in own if not word.verdict.matched])


def problem_lines(utterances: Iterable[Utterance | AlignmentRow]) -> str:
    """A line for each of the first few utterances that have a problem."""
    named = {
        f"{u.recording}{f' from {u.start_s:.1f} s' if u.start_s else ''}": u.problem
        for u in utterances
        if u.problem
    }
    lines = [f"\n  {name}: {problem}" for name, problem in named.items()]
    more = len(lines) - _SHOWN_PROBLEMS
    return "".join(lines[:_SHOWN_PROBLEMS]) + (f"\n  and {more} more" if more > 0 else "")


def _left_out(words: Sequence[_Word]) -> LeftOutRow:
    first, text = words[0], " ".join(word.text for word in words)
    found = any(word.verdict.fit is not None for word in words)
    reason = first.utterance.problem or ("not as transcribed" if found else "not found")
    speaker, recording = first.utterance.speaker, first.utterance.recording
    return LeftOutRow(speaker, recording, first.verdict.item, text, first.start_s, reason)
