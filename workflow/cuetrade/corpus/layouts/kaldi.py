"""Kaldi data folders: `wav.scp` and `text`, and perhaps `segments` and `utt2spk`."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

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


class _Line(NamedTuple):
    number: int
    rest: str  # what follows its first field
    contradicted_on: int | None = None  # another line with that first field


def find(listing: Listing, settings: CorpusSettings) -> Iterator[Entry | Problem]:
    if not (names := _scripts(listing)):
        raise UnreadableError(".", "holds no wav.scp, which a Kaldi data folder needs")
    audio_of, seen = audio_finder(listing), set[tuple[str, str]]()
    for name in names:
        folder = _Folder(listing, name.removesuffix("wav.scp"), audio_of)
        for utterance in sorted(folder.text.keys() | (folder.segments or folder.wav).keys()):
            # Recipes keep subsets of their training data in folders of their own.
            text = folder.text[utterance].rest if utterance in folder.text else ""
            if (key := (utterance, text)) not in seen:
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
        named = utterance in self.speakers
        turn = Turn(
            text=self._line(self.text, "text", utterance).rest,
            speaker=self._line(self.speakers, "utt2spk", utterance).rest if named else "",
            split=split_named(Path(self.prefix).name),
        )
        recording = utterance
        if self.segments:
            number, line, _ = self._line(self.segments, "segments", utterance)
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
        number, value, _ = self._line(self.wav, "wav.scp", recording)
        if not value.endswith("|"):
            return value, None
        if not (decoded := decoded_file(value)):
            cause = (
                f"line {number} is a command that does more than decode a file, "
                "and none is ever run: name an audio file instead"
            )
            raise UnreadableError(f"{self.prefix}wav.scp", cause)
        return decoded

    def _table(self, name: str) -> dict[str, _Line]:
        """Each line, by its first field."""
        name = self.prefix + name
        lines = read_lines(self.listing.path(name)) if name in self.listing.stamps else []
        table: dict[str, _Line] = {}
        for number, line in lines:
            key, rest = fields(line, 2)
            first = table.setdefault(key, _Line(number, rest))
            if first.rest != rest:
                table[key] = first._replace(contradicted_on=number)
        return table

    def _line(self, table: dict[str, _Line], name: str, key: str) -> _Line:
        if key not in table:
            raise UnreadableError(self.prefix + name, f"has no line for {key}")
        if (line := table[key]).contradicted_on:
            cause = f"lines {line.number} and {line.contradicted_on} are both for {key}, and differ"
            raise UnreadableError(self.prefix + name, cause)
        return line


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
