"""Word and phone times as a corpus gives them, made regular."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from cuetrade.errors import first_few
from cuetrade.phones.ipa import base, manner
from cuetrade.phones.notation import Notation
from cuetrade.phones.phone_sets import CLOSURE_RELEASES, is_pause
from cuetrade.records import UNKNOWN_PHONE, Phone, Pronunciation, Segment

_TOUCHING_S = 1e-4
_WORDS_LIKE_PAUSES = ("pause", "silence", "pau")


class Word(NamedTuple):
    segment: Segment
    phones: Sequence[Segment]


def in_order(segments: Iterable[Segment]) -> list[Segment]:
    """The segments sorted and apart. What two of them share goes to the later one."""
    kept = sorted(
        (segment._replace(start_s=max(segment.start_s, 0.0)) for segment in segments),
        key=lambda segment: (segment.start_s, segment.end_s),
    )
    for index, (first, second) in enumerate(pairwise(list(kept))):
        if first.start_s < second.start_s < first.end_s:
            kept[index] = kept[index]._replace(end_s=second.start_s)
        elif second.start_s < first.end_s:
            kept[index + 1] = second._replace(start_s=first.end_s)
    return [segment for segment in kept if segment.end_s > segment.start_s]


def without_pauses(labels: Sequence[Segment]) -> list[Segment]:
    """A label of a pause reaches its neighbours, so a `pause` that stands alone is the word."""

    def is_a_word(at: int) -> bool:
        touches = any(_touch(*pair) for pair in pairwise(labels[max(at - 1, 0) : at + 2]))
        return labels[at].label.lower() in _WORDS_LIKE_PAUSES and not touches

    return [label for at, label in enumerate(labels) if not is_pause(label.label) or is_a_word(at)]


def words_with_phones(words: Sequence[Segment], phones: Sequence[Segment]) -> list[Word]:
    """Words with their phones, and no pauses. A word such as `pau` is real if it has phones."""
    if not phones:
        return [Word(word, ()) for word in in_order(without_pauses(words))]
    named = in_order(w for w in words if w.label.isalpha() or not is_pause(w.label))
    grouped = group_phones(named, in_order(phones))
    return [word for word in grouped if not is_pause(word.segment.label) or word.phones]


def listed(labels: Sequence[Segment]) -> str:
    """The first few labels and their times, for a message."""
    return first_few(f"'{label.label[:40]}' at {label.start_s:.2f} s" for label in labels)


def divide_among_words(
    phones: Sequence[Segment], transcript: Sequence[str], pronunciations: Sequence[Pronunciation]
) -> list[Word]:
    """Divide phones in IPA among a transcript's words, by matching them with its pronunciations.

    A word that gets no phone has no length.
    """
    from rapidfuzz.distance import Levenshtein  # few corpora need it

    expected = [base(phone.symbol) for pronunciation in pronunciations for phone in pronunciation]
    edits = Levenshtein.opcodes(expected, [base(phone.label) for phone in phones])
    places = [
        edit.dest_start + (edit.dest_end - edit.dest_start) * step // length
        for edit in edits
        for length in [edit.src_end - edit.src_start]
        for step in range(length)
    ]
    starts = [places[at] for at in accumulate(map(len, pronunciations[:-1]))]
    words, end_s = [], phones[0].start_s
    for word, (first, last) in zip(transcript, pairwise([0, *starts, len(phones)]), strict=True):
        run = phones[first:last]
        start_s, end_s = (run[0].start_s, run[-1].end_s) if run else (end_s, end_s)
        words.append(Word(Segment(word, start_s, end_s), run))
    return words


def group_phones(words: Sequence[Segment], phones: Sequence[Segment]) -> list[Word]:
    """Each word with the phones whose middles it holds. Others form nameless words."""
    middles = [(phone.start_s + phone.end_s) / 2 for phone in phones]
    grouped, done = [], 0
    for word in words:
        first, last = bisect_left(middles, word.start_s), bisect_left(middles, word.end_s)
        grouped += [*_nameless(phones[done:first]), Word(word, phones[first:last])]
        done = last
    return grouped + _nameless(phones[done:])


def in_ipa(word: Word, notation: Notation, unknown: Counter[str]) -> Word:
    """The word with its phones in IPA. Labels that the notation lacks are added to `unknown`."""
    phones: list[Segment] = []
    for segment in _with_closures_merged(word.phones):
        after_stop = phones and manner(phones[-1].label) in ("stop", "affricate")
        if after_stop and notation.is_release(segment.label) and _touch(phones[-1], segment):
            phones[-1] = phones[-1]._replace(end_s=segment.end_s)
            continue
        phone = notation.read(segment.label)
        if phone is None:
            unknown[segment.label] += 1
        symbol, stress = phone or Phone(UNKNOWN_PHONE)
        phones.append(segment._replace(label=symbol, stress=stress))
    return Word(word.segment, phones)


def _nameless(phones: Sequence[Segment]) -> list[Word]:
    """A word for each run of phones between pauses."""
    starts = [i for i in range(len(phones)) if i == 0 or not _touch(phones[i - 1], phones[i])]
    runs = (phones[first:last] for first, last in pairwise([*starts, len(phones)]))
    return [Word(Segment("", run[0].start_s, run[-1].end_s), run) for run in runs]


def _with_closures_merged(phones: Sequence[Segment]) -> list[Segment]:
    """TIMIT's closure and its release as one stop."""
    merged: list[Segment] = []
    for phone in phones:
        releases = CLOSURE_RELEASES.get(merged[-1].label.lower(), ()) if merged else ()
        if phone.label.lower() in releases and _touch(merged[-1], phone):
            phone = phone._replace(start_s=merged.pop().start_s)
        merged.append(phone)
    return merged


def _touch(first: Segment, second: Segment) -> bool:
    return second.start_s - first.end_s < _TOUCHING_S
