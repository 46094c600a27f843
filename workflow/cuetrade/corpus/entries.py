"""What a layout says about a recording, before it is checked and its labels become IPA."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from cuetrade.corpus.listing import Listing
from cuetrade.records import Problem, Seconds, Segment, Split
from cuetrade.settings.corpus import CorpusSettings


class Turn(NamedTuple):
    """One speaker's part of a recording: a text, or labels in the corpus's own spelling."""

    text: str = ""
    speaker: str = ""  # empty where the folder names the speaker
    start_s: Seconds = 0.0
    end_s: Seconds | None = None  # None runs to the end of the recording
    channel: int | None = None
    split: Split = ""
    words: Sequence[Segment] = ()
    phones: Sequence[Segment] = ()
    language: str = ""  # empty where it is the recording's
    columns: Sequence[tuple[str, str]] = ()  # the study's own, by name


class Entry(NamedTuple):
    """A recording, with the turns that a list gave it or the files that hold them.

    Files are named as in the `Listing`. A layout leaves the fields from `recording` on to the scan.
    """

    audio: str
    turns: Sequence[Turn] = ()
    annotations: Sequence[str] = ()
    recording: str = ""
    speaker: str = ""
    split: Split = ""
    stamps: Sequence[str] = ()  # of the audio, then of each annotation
    language: str = ""  # empty where it is the speaker's or the corpus's
    columns: Sequence[tuple[str, str]] = ()
    one_of_several: bool = False  # other recordings have another `speaker`


class Source(NamedTuple):
    """What a layout may need to read a recording's annotations."""

    files: Sequence[Path]
    sample_rate: int
    settings: CorpusSettings  # in the recording's language
    warn: Callable[[Path, str], None] = lambda file, cause: None  # lists a file and a cause
    audio: str = ""  # the recording's name in the `Listing`


class Layout(NamedTuple):
    """One way of laying out a corpus.

    `coverage` says how many recordings it would explain, and `find` lists them. A layout with a
    file beside each recording opens it only in `read`, so that a scan stays quick.
    """

    coverage: Callable[[Listing], int]
    find: Callable[[Listing, CorpusSettings], Iterable[Entry | Problem]]
    read: Callable[[Source], list[Turn]] | None = None
    lexicon: Callable[[Listing], str | None] = lambda listing: None
    # How far an utterance may run past the end of its audio. Editors round the last boundary,
    # and MP3 decoders disagree about a file's length.
    overrun_s: Seconds = 0.08
    # The settings that a sample of the entries decides for the whole corpus.
    detect: Callable[[Sequence[Entry], Listing, CorpusSettings], dict[str, object]] = lambda *_: {}
