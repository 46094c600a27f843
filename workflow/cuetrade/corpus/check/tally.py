"""Counts the words and stops of each usable utterance, for `check`."""

from collections.abc import Iterator

from cuetrade.corpus.check.findings import Findings
from cuetrade.corpus.lexicon import Lexicon
from cuetrade.corpus.utterances.timed import group_phones
from cuetrade.phones.ipa import UNPRONOUNCED, is_vowel, manner
from cuetrade.records import Utterance


def count_utterance(findings: Findings, utterance: Utterance, lexicon: Lexicon) -> None:
    counts = findings.counts
    counts["utterances", "used"] += 1
    counts["milliseconds", "used"] += round(1000 * utterance.duration_s)
    counts["words", "used"] += len(utterance.transcript)
    if not utterance.phones:
        _count_guesses(findings, utterance, lexicon)
    findings.stops[utterance.speaker, ""] += 0  # a speaker without stops counts too
    for stop, position in _stops(utterance):
        findings.stops_in_context[utterance.language, position, stop] += 1
        if position == "initial":
            findings.stops[utterance.speaker, stop] += 1


def _count_guesses(findings: Findings, utterance: Utterance, lexicon: Lexicon) -> None:
    guessed = [word for word in utterance.transcript if word in lexicon.guessed]
    for word in guessed:
        variants = lexicon.pronounce(word)
        findings.guesses[word, " ".join(phone.symbol for phone in variants[0])] += 1
        if variants == UNPRONOUNCED:
            findings.unpronounced[utterance.language, word] += 1
    if lexicon.has_dictionary:
        findings.counts["words", "looked_up"] += len(utterance.transcript)
        findings.counts["words", "missed"] += len(guessed)


def _stops(utterance: Utterance) -> Iterator[tuple[str, str]]:
    """Each stop and its position in the word. It is only initial or medial before a vowel."""
    for phones in _words(utterance):
        for at, phone in enumerate(phones):
            if manner(phone) != "stop":
                continue
            if at == len(phones) - 1:
                yield phone, "final"
            elif is_vowel(phones[at + 1]):
                yield phone, "medial" if at else "initial"
            else:
                yield phone, "in a cluster"


def _words(utterance: Utterance) -> list[list[str]]:
    """The phones of each word: as labelled, or else as first listed."""
    if utterance.phones:
        grouped = group_phones(utterance.words, utterance.phones)
        return [[phone.label for phone in word.phones] for word in grouped if word.segment.label]
    return [[phone.symbol for phone in variants[0]] for variants in utterance.pronunciations]
