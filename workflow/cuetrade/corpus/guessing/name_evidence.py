"""Sets what the file names seem to say beside what the corpus turns out to hold."""

import re
from statistics import median

from cuetrade.corpus.guessing.name_parts import Part
from cuetrade.corpus.listing import Listing
from cuetrade.corpus.metadata.descriptions import speaker_folders
from cuetrade.corpus.pairing import best_audio, recording_name
from cuetrade.corpus.text_files import read_text
from cuetrade.corpus.tiers.people import is_role
from cuetrade.records import Utterance

_WORD_LIST = re.compile(r"(words?|word[_ -]?list|items|stimuli|list)\.txt", re.IGNORECASE)
_RUNNING_NUMBER = re.compile(r"(utt|utterance|sent|sentence|item|trial|rec|clip)?\d+")
# A recording that is longer than this for each word of its name holds more than those words.
_LONGEST_TRIAL_S = 15


def recordings_in(listing: Listing) -> list[str]:
    return sorted(recording_name(audio, listing) for audio in best_audio(listing.audio).values())


def word_list_for(listing: Listing, parts: list[Part], language: str) -> str | None:
    """A file that is named like a word list, unless its words are in the recordings' names."""
    name = next(filter(_WORD_LIST.fullmatch, listing.stamps), None)
    listed = set(read_text(listing.path(name), language).lower().split()) if name else set()
    in_names = {value for part in parts if part.field == "text" for value in part.distinct}
    return None if 2 * len(in_names & listed) > len(in_names) else name


def are_trials(utterances: list[Utterance]) -> bool:
    per_word_s = [u.duration_s / len(u.transcript) for u in utterances if u.transcript]
    return bool(per_word_s) and median(per_word_s) < _LONGEST_TRIAL_S


def name_only_items(parts: list[Part], utterances: list[Utterance]) -> bool:
    """Whether short recordings are only numbered, or named after a word that they hold."""
    if any(utterance.recording_s > _LONGEST_TRIAL_S for utterance in utterances):
        return False
    unexplained = [part for part in parts if part.is_open]
    if len(unexplained) != 1 or unexplained[0].is_folder:
        return False
    spoken = {word.lower() for utterance in utterances for word in utterance.transcript}
    sampled = {u.recording.rpartition("/")[2].lower() for u in utterances}
    numbered = unexplained[0].all_match(_RUNNING_NUMBER) and unexplained[0].never_repeats
    return numbered or sampled <= spoken


def have_named_speakers(utterances: list[Utterance], listing: Listing) -> bool:
    """Whether tiers, lists or a table name the speakers, and not just their folders or parts."""
    named = {
        u.speaker
        for u in utterances
        if u.speaker.lower()
        not in map(str.lower, [listing.folder.name, *speaker_folders(u.recording)])
    }
    return bool(named) and not any(map(is_role, named))
