"""What a speaker made of a transcript: its words as she said them, with those that she did not."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from cuetrade.alignment.evidence import Evidence
from cuetrade.alignment.given import MISFIT, judged_as_given, lenient_scores
from cuetrade.alignment.matching import find_marked_words, find_words
from cuetrade.alignment.phrases import Phrase, marked_phrases, phrases_of
from cuetrade.alignment.sightings import Sighting, runs, split_before
from cuetrade.alignment.sound_classes import ANY_SPEECH, SILENCE
from cuetrade.alignment.trust import PAUSE_ROWS, bears_out, trusted
from cuetrade.alignment.untranscribed import untranscribed_speech
from cuetrade.phones.ipa import UNPRONOUNCED
from cuetrade.records import Utterance

# Where most of the speech is not the transcript, and most of the transcript is not there, the
# words that do match are there by chance.
_MIN_SHARE, _MIN_LIST_SHARE = 0.5, 0.6
_ALONE_SHARE, _FEWEST_ALONE = 0.8, 8
_SHORTEST_ROWS = 6  # a doubted word that is shorter has only taken the edge of its neighbour
_LONGEST_SKIP_ITEMS = 1  # an item that follows after more is not evidence of the list's order


class Reading(NamedTuple):
    utterance: Utterance  # with its untranscribed speech, and its problem if it has one
    phrases: Sequence[Phrase]


def find_reading(utterance: Utterance, evidence: Evidence) -> Reading:
    if utterance.words:
        return _marked_reading(utterance, evidence)
    sightings = _judged_words(utterance, evidence)
    if problem := _problem(utterance, sightings, evidence):
        return Reading(replace(utterance, problem=problem), [])
    other_speech = untranscribed_speech(evidence, (slice(w.start, w.end) for w in sightings))
    utterance = replace(utterance, untranscribed=other_speech)
    return Reading(utterance, list(phrases_of(utterance, sightings, evidence)))


def item_numbers(utterance: Utterance) -> list[int]:
    """For each word of a list, its item's place, counted from 1."""
    return [number for number, item in enumerate(utterance.items, 1) for _ in range(item.words)]


def takes(sightings: Sequence[Sighting], items: Sequence[int]) -> Iterator[Sequence[Sighting]]:
    """Each reading of an item, whole or not."""
    return split_before(
        sightings, lambda a, b: b.position <= a.position or items[b.position] != items[a.position]
    )


def _judged_words(utterance: Utterance, evidence: Evidence) -> list[Sighting]:
    """A transcript whose words turn out to stand alone is searched again, as a list would be."""
    openings: Container[int] = set(accumulate(item.words for item in utterance.items[:-1]))
    sightings = find_words(utterance, evidence, openings)
    if not utterance.items:
        phrases = len(list(runs(sightings, PAUSE_ROWS)))
        if len(sightings) > phrases >= max(_ALONE_SHARE * len(sightings), _FEWEST_ALONE):
            openings = range(len(utterance.transcript))
            sightings = find_words(utterance, evidence, openings)
        sightings = _once_each(sightings)
    judged = trusted(sightings, evidence, openings)
    if utterance.items:
        judged = list(_without_false_starts(utterance, judged))
    return [word for word in judged if word.matched or word.end - word.start >= _SHORTEST_ROWS]


def _without_false_starts(utterance: Utterance, judged: Sequence[Sighting]) -> Iterator[Sighting]:
    """A few words of a carrier sentence do not tell which item it was, or that it was one."""
    items = item_numbers(utterance)
    for take in takes(judged, items):
        listed = utterance.items[items[take[0].position] - 1].words
        enough = sum(word.matched for word in take) >= _MIN_SHARE * listed
        yield from (word._replace(matched=word.matched and enough) for word in take)


def _marked_reading(utterance: Utterance, evidence: Evidence) -> Reading:
    sightings = find_marked_words(utterance, evidence._replace(scores=lenient_scores(evidence)))
    if utterance.check_times and not bears_out(sightings):
        return Reading(replace(utterance, problem=MISFIT), [])
    sightings = judged_as_given(sightings, utterance)
    marks = (slice(*map(evidence.row_at, (w.start_s, w.end_s))) for w in utterance.words)
    utterance = replace(utterance, untranscribed=untranscribed_speech(evidence, marks))
    return Reading(utterance, list(marked_phrases(utterance, sightings, evidence)))


def _once_each(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Of a passage that was read again, the reading that went on longest, or else the later."""
    unbroken = sorted(runs(sightings), key=len)
    kept = {word.position: word for run in unbroken for word in run}
    return sorted(kept.values(), key=lambda word: word.start)


def _problem(utterance: Utterance, sightings: Sequence[Sighting], evidence: Evidence) -> str:
    scores = evidence.scores[evidence.inside]
    speech_rows = (scores[:, :ANY_SPEECH].argmax(axis=1) != SILENCE).sum()
    matched = (
        _in_turn(utterance, sightings) if utterance.items else [w for w in sightings if w.matched]
    )
    # A word of unknown sound matches anything, and so is no evidence.
    known = sum(word != UNPRONOUNCED for word in utterance.pronunciations)
    found = {word.position for word in matched if word.rows}
    rows = sum(word.rows for word in matched)
    needed = _MIN_LIST_SHARE if utterance.items else _MIN_SHARE
    if len(found) >= needed * known or rows > needed * speech_rows:
        return ""
    if not speech_rows:
        return "has no speech"
    if utterance.items:
        return "does not follow the word list: is it in another order, or another list?"
    return "does not say what its transcript does"


def _in_turn(utterance: Utterance, sightings: Sequence[Sighting]) -> list[Sighting]:
    """The words of the takes that match throughout, and that the list leads one to expect."""
    items, previous, words = item_numbers(utterance), 0, list[Sighting]()
    for take in takes(sightings, items):
        item = items[take[0].position]
        whole = sum(word.matched for word in take) == utterance.items[item - 1].words
        if whole and 0 <= item - previous <= 1 + _LONGEST_SKIP_ITEMS:
            words += take
        previous = item
    return words
