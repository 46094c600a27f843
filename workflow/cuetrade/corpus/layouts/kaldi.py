"""Kaldi data folders: `wav.scp` and `text`, and perhaps `segments` and `utt2spk`."""

from collections.abc import Iterator
from pathlib import Path

from cuetrade.corpus.entries import Entry, Layout, Turn
from cuetrade.corpus.formats.kaldi_commands import decoded_file
from cuetrade.corpus.formats.label_files import fields, time_on
from cuetrade.corpus.listing import Listing
from cuetrade.corpus.metadata.split_names import split_named
from cuetrade.corpus.pairing import Finder, audio_finder
from cuetrade.corpus.text_files import read_lines
from cuetrade.errors import UnreadableError
from cuetrade.records import Problem
from cuetrade.settings.corpus import CorpusSettings

_OVERSHOOT_S = 0.5  # that of Kaldi's extract-segments


def find(listing: Listing, settings: CorpusSettings) -> Iterator[Entry | Problem]:
    if not (names := _scripts(listing)):
        raise UnreadableError(".", "holds no wav.scp, which a Kaldi data folder needs")
    audio_of, seen = audio_finder(listing), set[tuple[str, str]]()
    for name in names:
        folder = _Folder(listing, name.removesuffix("wav.scp"), audio_of)
        for utterance in sorted(folder.text.keys() | (folder.segments or folder.wav).keys()):
            # Recipes keep subsets of their training data in folders of their own.
            if (key := (utterance, folder.text.get(utterance, (0, ""))[1])) not in seen:
                seen.add(key)
                try:
                    yield folder.entry(utterance)
                except UnreadableError as error:
                    yield Problem(
                        listing.name_of(listing.folder / error.file), "error", error.cause
                    )


class _Folder:
    def __init__(self, listing: Listing, prefix: str, audio_of: Finder) -> None:
        self.listing, self.prefix, self.audio_of = listing, prefix, audio_of
        self.wav, self.text, self.segments, self.speakers = map(
            self._table, ("wav.scp", "text", "segments", "utt2spk")
        )

    def entry(self, utterance: str) -> Entry:
        turn = Turn(
            text=self._line(self.text, "text", utterance)[1],
            speaker=self.speakers.get(utterance, (0, ""))[1],
            split=split_named(Path(self.prefix).name),
        )
        recording = utterance
        if self.segments:
            number, line = self._line(self.segments, "segments", utterance)
            recording, start, end, side = fields(line, 4)
            path = Path(self.prefix, "segments")
            start_s, end_s = time_on(number, start or "0", path), time_on(number, end or "-1", path)
            turn = turn._replace(start_s=start_s, end_s=None if end_s < 0 else end_s)
            if side and not side.isdecimal():
                raise UnreadableError(
                    path, f"line {number} has '{side[:40]}' where a channel belongs"
                )
            turn = turn._replace(channel=int(side) if side else None)  # counted from 0
        file, channel = self._audio(recording)
        # A command that picks a channel leaves the segments just that one.
        channel = turn.channel if channel is None else channel
        return Entry(self.audio_of(file, f"{self.prefix}wav.scp"), [turn._replace(channel=channel)])

    def _audio(self, recording: str) -> tuple[str, int | None]:
        number, value = self._line(self.wav, "wav.scp", recording)
        if not value.endswith("|"):
            return value, None
        if not (decoded := decoded_file(value)):
            cause = (
                f"line {number} is a command that does more than decode a file, "
                "and none is ever run: name an audio file instead"
            )
            raise UnreadableError(f"{self.prefix}wav.scp", cause)
        return decoded

    def _table(self, name: str) -> dict[str, tuple[int, str]]:
        """The number and the rest of each line, by its first field."""
        name = self.prefix + name
        lines = read_lines(self.listing.path(name)) if name in self.listing.stamps else []
        return {key: (number, rest) for number, line in lines for key, rest in [fields(line, 2)]}

    def _line(self, table: dict[str, tuple[int, str]], name: str, key: str) -> tuple[int, str]:
        if key not in table:
            raise UnreadableError(self.prefix + name, f"has no line for {key}")
        return table[key]


def _scripts(listing: Listing) -> list[str]:
    """Held-out sets come first, so that they keep an utterance that another folder repeats."""
    names = [name for name in listing.ending("wav.scp") if Path(name).name == "wav.scp"]
    return sorted(names, key=lambda name: split_named(Path(name).parent.name) in ("", "train"))


LAYOUT = Layout(
    coverage=lambda listing: max(len(listing.audio), 1) if _scripts(listing) else 0,
    find=find,
    lexicon=lambda listing: next(iter(listing.ending("dict/lexicon.txt")), None),
    overrun_s=_OVERSHOOT_S,
)
