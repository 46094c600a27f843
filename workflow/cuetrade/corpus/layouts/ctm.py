"""CTM files: lines of recording, channel, start, duration and word or phone."""

from collections import defaultdict
from collections.abc import Iterator

from cuetrade.corpus.entries import Entry, Layout, Turn
from cuetrade.corpus.formats.label_files import fields, time_on
from cuetrade.corpus.formats.phone_map import notation_of
from cuetrade.corpus.listing import Listing
from cuetrade.corpus.pairing import audio_finder
from cuetrade.corpus.text_files import read_lines
from cuetrade.records import Problem, Segment
from cuetrade.settings.corpus import CorpusSettings

_LETTERED_CHANNELS = ("A", "B", "C", "D")


def find(listing: Listing, settings: CorpusSettings) -> Iterator[Entry | Problem]:
    audio_of, notation = audio_finder(listing), notation_of(settings)
    sides: dict[str, dict[int | str, Turn]] = defaultdict(dict)
    for name in listing.ending(".ctm"):
        labels = _labels(listing, name)
        are_phones = notation.are_phones([label for every in labels.values() for label in every])
        first = 0 if any(written == "0" for _, written in labels) else 1
        for (recording, written), segments in labels.items():
            audio, channel = audio_of(recording, name), _channel(written, first)
            turn = sides[audio].get(channel, Turn(speaker=f"{audio} {written}"))
            if turn.phones if are_phones else turn.words:
                cause = f"its labels of {recording} are not read: another CTM has them already"
                yield Problem(name, "warning", cause)
            elif are_phones:
                sides[audio][channel] = turn._replace(phones=segments)
            else:
                sides[audio][channel] = turn._replace(words=segments)
    for audio, turns in sides.items():
        for channel, turn in turns.items():
            # With one side only, the channel is often a placeholder, which the config overrides.
            stated = isinstance(channel, int) and (len(turns) > 1 or settings.channel == "auto")
            speaker = turn.speaker if len(turns) > 1 else ""
            number = int(channel) if stated else None
            yield Entry(audio, [turn._replace(speaker=speaker, channel=number)])


def _channel(written: str, first: int) -> int | str:
    """The channel counted from 0, or as it is written if that is a name."""
    if written.upper() in _LETTERED_CHANNELS:
        return _LETTERED_CHANNELS.index(written.upper())
    return int(written) - first if written.isdecimal() else written


def _labels(listing: Listing, name: str) -> dict[tuple[str, str], list[Segment]]:
    path, labels = listing.path(name), defaultdict(list)
    for number, line in read_lines(path):
        if not line.startswith(";;"):
            recording, channel, start, duration, label, _ = fields(line, 6)
            start_s, duration_s = time_on(number, start, path), time_on(number, duration, path)
            labels[recording, channel].append(Segment(label, start_s, start_s + duration_s))
    return labels


LAYOUT = Layout(
    coverage=lambda listing: len(listing.audio) if listing.ending(".ctm") else 0, find=find
)
