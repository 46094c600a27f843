"""LibriSpeech: each chapter's folder has a `.trans.txt` of ids, which begin with the speaker."""

from collections.abc import Iterator

from cuetrade.corpus.entries import Entry, Layout, Turn
from cuetrade.corpus.formats.label_files import fields
from cuetrade.corpus.listing import Listing
from cuetrade.corpus.pairing import audio_finder
from cuetrade.corpus.text_files import read_lines
from cuetrade.settings.corpus import CorpusSettings


def find(listing: Listing, settings: CorpusSettings) -> Iterator[Entry]:
    audio_of = audio_finder(listing)
    for name in listing.ending(".trans.txt"):
        for _, line in read_lines(listing.path(name)):
            utterance, text = fields(line, 2)
            yield Entry(audio_of(utterance, name), [Turn(text, utterance.partition("-")[0])])


LAYOUT = Layout(
    coverage=lambda listing: len(listing.audio) if listing.ending(".trans.txt") else 0, find=find
)
