"""Which phones of an utterance are tokens, and the context that people model them with."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from cuetrade.cues.cue import STOP, VOWEL, Design, kind_of
from cuetrade.cues.sequences import first_phones, phone_sequences
from cuetrade.phones.categories import category_of, closest_listed
from cuetrade.phones.ipa import is_vowel, manner
from cuetrade.records import UNKNOWN_PHONE, Seconds, Segment, Utterance, Verdict

_LONGEST_CLOSURE_S = 0.15  # a longer gap between phones is a pause
_RATE_REACH_S = 2.0


class Contrast(NamedTuple):
    """Each phone's category, the position in the word, and the vowels allowed (empty: all).

    In place of the categories, a manner such as "vowel" makes one of each phone that has it.
    """

    categories: Mapping[str, str] | str
    position: str = "initial"
    vowels: Sequence[str] = ()

    def design(self) -> Design:
        if isinstance(listed := self.categories, str):
            return Design(frozenset([listed]), self.position, listed != VOWEL, only_voicing=False)
        phones = ([p for p in listed if listed[p] == name] for name in set(listed.values()))
        return Design.of(phones, self.position)


class Aligned(NamedTuple):
    """A phone and those around it, as the alignment timed them. A pause may lie between."""

    earlier: Segment | None
    previous: Segment | None
    phone: Segment
    following: Segment | None


class Candidate(NamedTuple):
    """A phone in its context. It is not `aligned` if the utterance has no times."""

    word: str
    phone: str
    category: str
    position: str
    before_vowel: bool  # of the same word
    preceding_phone: str | None
    following_phone: str | None
    phone_after_vowel: str | None
    stress: int | None
    speech_rate_syl_per_s: float | None
    aligned: Aligned | None
    verdict: Verdict | None = None  # on its word, if that was checked
    times_given: bool = False  # by the corpus, and not by the aligner

    @property
    def kind(self) -> str:
        return kind_of(self.phone)


def find_candidates(utterance: Utterance, contrast: Contrast) -> Iterator[Candidate]:
    """In order of time. A word that was not said as transcribed is nobody's known neighbour."""
    parts = (_candidates(utterance, contrast, *part) for part in phone_sequences(utterance))
    return (candidate for _, candidate in sorted(chain(*parts), key=itemgetter(0)))


def _candidates(
    utterance: Utterance,
    contrast: Contrast,
    phones: Sequence[Segment],
    words: Sequence[int | None],
    timed: bool,
) -> Iterator[tuple[Seconds, Candidate]]:
    starts_s = [phone.start_s for phone in phones]
    for place, phone in enumerate(phones):
        if not (category := category_of(phone.label, contrast.categories, utterance.language)):
            continue
        word, positions = words[place], _positions(utterance, phones, words, place)
        following = _neighbour(phones, place, 1)
        before_vowel = bool(following and is_vowel(following) and words[place + 1] == word)
        own_vowel = _own_vowel(phones, place, before_vowel)
        # An initial or medial stop is studied by its VOT, for which a vowel has to follow.
        has_cues = before_vowel or kind_of(phone.label) != STOP or contrast.position == "final"
        if contrast.position != "any" and not (contrast.position in positions and has_cues):
            continue
        if contrast.vowels and not closest_listed(own_vowel.label, tuple(contrast.vowels)):
            continue
        around = (phones[n] if 0 <= n < len(phones) else None for n in range(place - 2, place + 2))
        yield (
            phone.start_s,
            Candidate(
                _spelling(utterance, word),
                phone=phone.label,
                category=category,
                position=positions[0] if contrast.position == "any" else contrast.position,
                before_vowel=before_vowel,
                preceding_phone=_neighbour(phones, place, -1),
                following_phone=following,
                phone_after_vowel=_neighbour(phones, place + 1, 1) if before_vowel else None,
                stress=own_vowel.stress,
                speech_rate_syl_per_s=_rate(phones, starts_s, own_vowel.start_s) if timed else None,
                aligned=Aligned._make(around) if timed else None,
                verdict=_verdict(utterance, word),
                times_given=utterance.times_given,
            ),
        )


def _spelling(utterance: Utterance, word: int | None) -> str:
    if word is None:
        return ""
    return utterance.words[word].label if utterance.words else utterance.transcript[word]


def _verdict(utterance: Utterance, word: int | None) -> Verdict | None:
    if word is not None and utterance.verdicts:
        return utterance.verdicts[word]
    return Verdict(False) if utterance.problem and utterance.phones else None


def _positions(
    utterance: Utterance, phones: Sequence[Segment], words: Sequence[int | None], place: int
) -> list[str]:
    """A word of one phone has it in two positions. Without words, pauses stand for their edges."""
    word, preceding = words[place], _neighbour(phones, place, -1)
    if word is None:
        first, last = not preceding, not _neighbour(phones, place, 1)
    else:
        first, last = (
            not place or words[place - 1] != word,
            word not in words[place + 1 : place + 2],
        )
    initial = first and not _lent_its_start(utterance, word, preceding)
    return ["initial"] * initial + ["final"] * last or ["medial"]


def _own_vowel(phones: Sequence[Segment], place: int, before_vowel: bool) -> Segment:
    """The vowel after a consonant in its word, or else just before it, or else the phone itself."""
    if is_vowel(phones[place].label):
        return phones[place]
    if before_vowel:
        return phones[place + 1]
    return phones[place - 1 if is_vowel(_neighbour(phones, place, -1) or "") else place]


def _lent_its_start(utterance: Utterance, word: int | None, preceding: str | None) -> bool:
    """In "this scalp" one long s may be labelled, as part of the first word."""
    if preceding is None or manner(preceding) == "stop":
        return False
    return set(first_phones(utterance, word)) == {preceding}


def _adjacent(first: Segment, second: Segment) -> bool:
    return second.start_s - first.end_s < _LONGEST_CLOSURE_S


def _neighbour(phones: Sequence[Segment], place: int, step: int) -> str | None:
    first = min(place, place + step)
    joined = 0 <= first < len(phones) - 1 and _adjacent(phones[first], phones[first + 1])
    return phones[place + step].label if joined else None


def _rate(phones: Sequence[Segment], starts_s: Sequence[Seconds], at_s: Seconds) -> float:
    """Vowels in each second of speech nearby, with pauses left out."""
    first, last = (bisect_left(starts_s, at_s + side * _RATE_REACH_S) for side in (-1, 1))
    near = [phone for phone in phones[first:last] if phone.label != UNKNOWN_PHONE]
    speech_s = sum(phone.end_s - phone.start_s for phone in near)
    return round(sum(is_vowel(phone.label) for phone in near) / max(speech_s, 0.01), 2)
