"""An utterance's phones in the order that they were spoken, each with the word that it lies in."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cuetrade.phones.ipa import base
from cuetrade.records import UNKNOWN_PHONE, Seconds, Segment, Utterance


class PhoneSequence(NamedTuple):
    phones: Sequence[Segment]
    words: Sequence[int | None]
    timed: bool


def phone_sequences(utterance: Utterance) -> Iterator[PhoneSequence]:
    """First the speech as far as it is known, and then each word that was not said as written."""
    if not utterance.phones:
        yield _from_dictionary(utterance, range(len(utterance.pronunciations)), 0.0)
        return
    pairs = list(zip(utterance.phones, _word_numbers(utterance), strict=True))
    doubted: dict[int, list[Segment]] = {
        n: [] for n, verdict in enumerate(utterance.verdicts) if not verdict.matched
    }
    for phone, number in pairs:
        if number in doubted:
            doubted[number].append(phone)
    known = [(p._replace(label=UNKNOWN_PHONE) if n in doubted else p, n) for p, n in pairs]
    known += [(other, None) for other in utterance.untranscribed]
    known.sort(key=lambda pair: pair[0].start_s + pair[0].end_s)
    yield PhoneSequence([phone for phone, _ in known], [number for _, number in known], True)
    for word, own in doubted.items():
        if own:
            yield PhoneSequence(own, [word] * len(own), True)
        elif not utterance.times_given:
            yield _from_dictionary(utterance, [word], utterance.words[word].start_s)


def first_phones(utterance: Utterance, word: int | None) -> list[str]:
    """How each of a word's pronunciations starts."""
    listed = () if word is None else utterance.pronunciations[word : word + 1]
    return [phones[0].symbol for alternatives in listed for phones in alternatives if phones]


def _word_numbers(utterance: Utterance) -> list[int | None]:
    starts_s = [word.start_s for word in utterance.words]

    def word_at(time_s: Seconds) -> int | None:
        number = bisect_right(starts_s, time_s) - 1
        return number if number >= 0 and time_s < utterance.words[number].end_s else None

    def word_of(phone: Segment) -> int | None:
        # In "about ten" one long t may be labelled, which the second word then starts with.
        last = word_at(phone.end_s - 0.002)
        shared = any(base(first) == base(phone.label) for first in first_phones(utterance, last))
        return last if shared else word_at((phone.start_s + phone.end_s) / 2)

    return list(map(word_of, utterance.phones))


def _from_dictionary(utterance: Utterance, words: Sequence[int], at_s: Seconds) -> PhoneSequence:
    spelt = [(n, phone) for n in words for phone in utterance.pronunciations[n][0]]
    phones = [Segment(phone.symbol, at_s, at_s, phone.stress) for _, phone in spelt]
    return PhoneSequence(phones, [number for number, _ in spelt], False)
