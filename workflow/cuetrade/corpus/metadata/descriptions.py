"""What a study says of each recording, in its path and in `recordings.csv`."""

import re
import unicodedata
from collections.abc import Collection

from cuetrade.corpus.check.findings import Findings
from cuetrade.corpus.entries import Entry, Turn
from cuetrade.corpus.formats.file_columns import HEADERS
from cuetrade.corpus.formats.file_table import recordings_table, table_entries
from cuetrade.corpus.listing import Listing, fold
from cuetrade.corpus.metadata.languages import language_code
from cuetrade.corpus.metadata.path_pattern import TEXT_FIELDS, Fields, PathPattern
from cuetrade.corpus.pairing import audio_finder, recording_name
from cuetrade.errors import CuetradeError, UnreadableError
from cuetrade.records import Problem
from cuetrade.settings.corpus import CorpusSettings

_MEDIA_FOLDER = re.compile(r"(wav|flac|mp3|audio|clip|sound|recording|video)s?\d*", re.IGNORECASE)


class Descriptions:
    """A cell of the table outranks a field of the path, and both outrank the speaker's folder."""

    def __init__(
        self, audio: Collection[str], listing: Listing, settings: CorpusSettings, findings: Findings
    ) -> None:
        self.listing, self.settings, self.findings = listing, settings, findings
        self.table = recordings_table(listing)
        self.rows = self._read_rows(self.table) if self.table else {}
        self.lists_speakers = any(row.speaker for rows in self.rows.values() for row in rows)
        self.fields = self._match(audio, settings.path_pattern) if settings.path_pattern else {}
        self._spellings: dict[str, str] = {}

    def has_text(self, audio: str) -> bool:
        recording = recording_name(audio, self.listing)
        rows = self.rows.get(fold(recording), [])
        return bool(_text(self.fields.get(recording, {})) or any(row.text for row in rows))

    def describe(self, entry: Entry) -> Entry:
        """The entry with its speaker, language and columns, and with a text where it has none."""
        fields, rows = (
            self.fields.get(entry.recording, {}),
            self.rows.get(fold(entry.recording), []),
        )
        if self.settings.path_pattern and not (fields or rows):
            cause = f"its path does not fit corpus.path_pattern {self.settings.path_pattern}"
            raise UnreadableError(entry.audio, cause)
        timed = any(row.start_s or row.end_s for row in rows) and not entry.turns
        if len(rows) > 1 and not timed:
            raise UnreadableError(entry.audio, f"has several rows in {self.table}, which differ")
        if self.table and not rows:
            self.findings.add(Problem(entry.audio, "warning", f"has no row in {self.table}"))
        row = rows[0] if len(rows) == 1 else Turn()
        text = row.text or _text(fields)
        turns = rows if timed else entry.turns or ([Turn(text)] if text else [])
        columns = {name: fields[name] for name in fields if name not in ("speaker", "language")}
        columns |= {name: cell for name, cell in row.columns if cell or name not in columns}
        speaker = self._spelt(row.speaker or _field(fields, "speaker"))
        named = bool(turns) and all(turn.speaker for turn in turns)
        return entry._replace(
            turns=[turn._replace(text=turn.text or text) for turn in turns],
            # A table with times has cut the recording up, as it does in the layout `table`.
            annotations=() if timed else entry.annotations,
            speaker=speaker or self._speaker_in_path(entry, fields, needed=not named),
            split=row.split or entry.split,
            language=row.language or language_code(_field(fields, "language")),
            columns=list(columns.items()),
        )

    def _spelt(self, speaker: str) -> str:
        """One spelling for each speaker, whom people type in any case."""
        return self._spellings.setdefault(fold(speaker), speaker)

    def _speaker_in_path(self, entry: Entry, fields: Fields, *, needed: bool) -> str:
        recording = unicodedata.normalize("NFC", entry.recording)
        if pattern := self.settings.speaker_pattern:
            match = pattern.search(recording)
            if speaker := match and match[min(pattern.groups, 1)]:
                return speaker
            raise UnreadableError(
                entry.audio, "corpus.speaker_pattern finds no speaker in its path"
            )
        # A bilingual's folders for her languages, or for her words, are not two speakers.
        others = [fields.get(name) for name in (*HEADERS["language"], *TEXT_FIELDS)]
        folders = [name for name in speaker_folders(recording) if name not in others]
        if needed and self.lists_speakers and not folders:
            raise UnreadableError(entry.audio, f"has no speaker in {self.table}")
        if needed and not (self.lists_speakers or self.settings.speakers_by_folder):
            raise CuetradeError(
                f"Who speaks in {entry.audio}? Name the speakers with corpus.path_pattern, "
                "corpus.speaker_pattern or recordings.csv: a config from `init` ends in lines to "
                "choose from. If each folder is one speaker, set corpus.speakers_by_folder to true."
            )
        return folders[-1] if folders else self.listing.folder.name

    def _read_rows(self, table: str) -> dict[str, list[Turn]]:
        rows: dict[str, list[Turn]] = {}
        audio_of = audio_finder(self.listing)
        for item in table_entries(self.listing, table, audio_of, self.settings.language):
            if isinstance(item, Problem):
                self.findings.add(item)
            elif not self.listing.stamp(item.audio):
                cause = f"names {item.audio}, but there is no such audio file, or there are several"
                self.findings.add(Problem(table, "warning", cause))
            else:
                own = rows.setdefault(fold(recording_name(item.audio, self.listing)), [])
                own += [row for row in item.turns if row not in own[-1:] + own[:1]]
        return rows

    def _match(self, audio: Collection[str], pattern: str) -> dict[str, Fields]:
        matches = PathPattern(pattern).match_all(recording_name(a, self.listing) for a in audio)
        if unsure := sorted(name for name, match in matches.items() if not match.sure):
            cause = (
                f"corpus.path_pattern can divide {len(unsure)} of the names in several ways; "
                f"this one is read as {shown(matches[unsure[0]].fields)}"
            )
            self.findings.add(Problem(unsure[0], "warning", cause))
        return {recording: match.fields for recording, match in matches.items()}


def speaker_folders(recording: str) -> list[str]:
    """The folders above a recording that are not just called `wav`, `audio` or the like."""
    return [name for name in recording.split("/")[:-1] if not _MEDIA_FOLDER.fullmatch(name)]


def shown(fields: Fields) -> str:
    return ", ".join(f"{name} {value}" for name, value in fields.items())


def _field(fields: Fields, role: str) -> str:
    """A field may have any name that a table's column may, such as `subject` for the speaker."""
    return next((fields[name] for name in HEADERS[role] if name in fields), "")


def _text(fields: Fields) -> str:
    """File names have underscores for spaces."""
    return next((fields[name].replace("_", " ") for name in TEXT_FIELDS if name in fields), "")
