"""What every corpus becomes at the door: utterances, with phones in IPA."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

Seconds = float
Split = Literal["", "train", "dev", "test"]

# Stands for speech of unknown sound, such as a bracketed noise or an unreadable word.
UNKNOWN_PHONE = "spn"
# Aligning cuts a longer one into its phrases, which later stages can hold.
LONGEST_UTTERANCE_S = 60


class Phone(NamedTuple):
    """An IPA symbol in NFC. Stress is 0, 1 or 2 where known; the symbol holds no stress mark."""

    symbol: str
    stress: int | None = None


Pronunciation = tuple[Phone, ...]


class Segment(NamedTuple):
    """A word or phone, timed from the start of its recording. A pause is a gap, not a segment."""

    label: str
    start_s: Seconds
    end_s: Seconds
    stress: int | None = None


class Item(NamedTuple):
    """A line of a word list."""

    text: str
    words: int  # how many of the transcript's words are its own


class Verdict(NamedTuple):
    """Whether a word was spoken as transcribed."""

    matched: bool
    fit: float | None = None  # from 0 to 1; None if the word was not found, or not checked
    item: int | None = None  # its place in a word list, counted from 1
    take: int | None = None  # which of the speaker's readings of that item, counted from 1


@dataclass(frozen=True, slots=True)
class Utterance:
    """One speaker's stretch of one recording.

    `pronunciations`, `words` and `verdicts` each have an entry for every word of `transcript`, or
    none. Before alignment, `words` holds only times that the user marked. Afterwards, a word that
    was not found has no length and no phones.
    """

    id: str
    recording: str
    audio: str
    speaker: str
    start_s: Seconds
    end_s: Seconds
    recording_s: Seconds
    sample_rate: int
    channel: int | None = None  # counted from 0; None mixes all channels
    audio_stamp: str = ""  # changes when the audio file does
    decoded: str = ""  # a copy of `audio` to read instead, where that is compressed
    dc_offset: float = 0.0  # the channel's mean, which is taken off every sample
    split: Split = ""
    block: int = 0  # a speaker's block always lies whole in one shard
    language: str = "en"  # an eSpeak NG code
    columns: tuple[tuple[str, str], ...] = ()  # the study's own, such as a condition, by name
    transcript: tuple[str, ...] = ()
    pronunciations: tuple[tuple[Pronunciation, ...], ...] = ()
    words: tuple[Segment, ...] = ()
    phones: tuple[Segment, ...] = ()
    items: tuple[Item, ...] = ()  # if the transcript is a word list, and is not yet aligned
    verdicts: tuple[Verdict, ...] = ()
    untranscribed: tuple[Segment, ...] = ()  # other speech, in the utterance or just outside it
    check_times: bool = True  # whether times that the corpus gives may be doubted
    times_given: bool = False  # the corpus gave the phones' times
    fit: float | None = None  # the mean of its words'
    mismatched: bool = False  # the audio is not just what the transcript says: nothing trains on it
    problem: str = ""  # why none of its words can be trusted, if so

    @property
    def duration_s(self) -> Seconds:
        return self.end_s - self.start_s

    def unlabelled(self) -> "Utterance":
        """Without its words, its phones and the verdicts on them."""
        return replace(
            self,
            transcript=(),
            pronunciations=(),
            words=(),
            phones=(),
            items=(),
            verdicts=(),
            untranscribed=(),
        )


class Problem(NamedTuple):
    """Something wrong with a user's file. An error leaves speech out, and a warning does not."""

    file: str
    severity: Literal["error", "warning"]
    problem: str
