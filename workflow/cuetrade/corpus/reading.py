"""Turns each listed recording into utterances, and notes whatever is wrong with it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Literal

from cuetrade.corpus.check.findings import Findings
from cuetrade.corpus.check.tally import count_utterance
from cuetrade.corpus.entries import Entry, Source, Turn
from cuetrade.corpus.formats.word_list import read_word_list, reading_of
from cuetrade.corpus.layouts import LAYOUTS
from cuetrade.corpus.lexicon import Lexicon
from cuetrade.corpus.lexicon.espeak import why_unpronounced
from cuetrade.corpus.metadata.languages import language_of, settings_in
from cuetrade.corpus.sound.channels import on_channels
from cuetrade.corpus.sound.inspection import Sound, inspect_sound
from cuetrade.corpus.text.marks import is_noise
from cuetrade.corpus.tiers.people import is_anonymous, named_after
from cuetrade.corpus.utterances.turns import TurnReader
from cuetrade.errors import UnreadableError
from cuetrade.phones.ipa import UNPRONOUNCED
from cuetrade.records import Problem, Utterance
from cuetrade.settings.corpus import CorpusSettings

MAX_UNALIGNED_S = 4 * 3600
MAX_UNALIGNED_WORDS = 60_000
SHORTEST_S = 0.05


class Reader:
    """Reads entries under the settings that the scan worked out, and gathers its findings.

    `copies` is the folder for decoded copies of compressed recordings, by default a temporary one.
    """

    def __init__(self, settings: CorpusSettings, copies: Path | None = None) -> None:
        self.settings, self.copies, self.findings = settings, copies, Findings()
        self.folder, self.layout = settings.path or Path(), LAYOUTS[settings.format]
        self._lexicons: dict[str, Lexicon] = {}
        self._word_list = cache(read_word_list)

    def lexicon_for(self, language: str) -> Lexicon:
        if language not in self._lexicons:
            own = settings_in(language, self.settings)
            self._lexicons[language] = Lexicon(language, own.lexicon, own.phone_set, own.phone_map)
        return self._lexicons[language]

    def read(self, entry: Entry) -> list[Utterance]:
        try:
            utterances = list(self._utterances(entry))
        except UnreadableError as error:
            self._note(error.file, "error", error.cause)
            utterances = []
        self.findings.counts["recordings", "used" if utterances else "left_out"] += 1
        for utterance in utterances:
            count_utterance(self.findings, utterance, self.lexicon_for(utterance.language))
        return utterances

    def _utterances(self, entry: Entry) -> Iterator[Utterance]:
        file = next(iter(entry.annotations), entry.audio)
        sound = inspect_sound(self.folder / entry.audio, self.copies)
        for warning in sound.warnings:
            self._note(entry.audio, "warning", warning)
        whole = Utterance(
            id=entry.recording,
            recording=entry.recording,
            audio=str(self.folder / entry.audio),
            speaker=entry.speaker,
            start_s=0.0,
            end_s=sound.duration_s,
            recording_s=sound.duration_s,
            sample_rate=sound.sample_rate,
            audio_stamp=sound.digest,
            decoded=str(sound.decoded or ""),
            split=entry.split,
            check_times=self.settings.check_times,
        )
        turns = self._turns(entry, sound)
        if entry.annotations or self.settings.format == "elan":  # whose speakers are tiers
            turns = named_after(entry.speaker, turns) if entry.one_of_several else turns
            self.findings.anonymous.update({(t.speaker,) for t in turns if is_anonymous(t.speaker)})
        found = list(self._spoken(turns, entry, whole, file))
        if not found:
            raise UnreadableError(file, "has no words or phones")
        ids = set()
        for utterance in on_channels(found, sound, self.settings.channel):
            if len(found) > 1:
                start_ms = round(1000 * utterance.start_s)
                utterance = replace(utterance, id=f"{whole.id}@{start_ms:08d}-{utterance.speaker}")
            cause = "is listed more than once" if utterance.id in ids else self._fault(utterance)
            ids.add(utterance.id)
            if cause:
                where = f"the utterance at {utterance.start_s:.2f} s " if len(found) > 1 else ""
                self.findings.add(Problem(file, "error", where + cause))
                self.findings.counts["utterances", "left_out"] += 1
            else:
                yield replace(utterance, end_s=min(utterance.end_s, sound.duration_s))

    def _turns(self, entry: Entry, sound: Sound) -> list[Turn]:
        """Those of the recording's annotations, or else those that the scan gave it."""
        if not (self.layout.read and entry.annotations):
            return list(entry.turns)
        turns = self.layout.read(
            Source(
                [self.folder / name for name in entry.annotations],
                sound.sample_rate,
                settings_in(language_of(Turn(), entry, self.settings), self.settings),
                lambda file, cause: self._note(file, "warning", cause),
                entry.audio,
            )
        )
        if entry.turns and len(turns) == 1 and not (turns[0].text or turns[0].words):
            return [turns[0]._replace(text=entry.turns[0].text)]
        return turns

    def _spoken(
        self, turns: list[Turn], entry: Entry, whole: Utterance, file: str
    ) -> Iterator[Utterance]:
        """The turns' utterances, each pronounced in its own language."""
        readers: dict[str, TurnReader] = {}
        if self.settings.word_list and not (turns or entry.annotations):
            language = language_of(Turn(), entry, self.settings)
            described = replace(whole, language=language, columns=tuple(entry.columns))
            texts = self._word_list(self.settings.word_list, language)
            yield reading_of(described, texts, self.lexicon_for(language))
        for turn in turns:
            if (language := language_of(turn, entry, self.settings)) not in readers:
                lexicon, settings = self.lexicon_for(language), settings_in(language, self.settings)
                readers[language] = TurnReader(lexicon, settings, alone=len(turns) == 1)
            columns = tuple(dict([*entry.columns, *turn.columns]).items())
            described = replace(whole, language=language, columns=columns)
            yield from readers[language].utterances(turn, described)
        for reader in readers.values():
            for warning in reader.warnings(file):
                self.findings.add(warning)

    def _note(self, file: Path | str, severity: Literal["error", "warning"], cause: str) -> None:
        name = Path(file).as_posix().removeprefix(f"{self.folder.as_posix()}/")
        self.findings.add(Problem(name, severity, cause))

    def _fault(self, utterance: Utterance) -> str:
        """Why the utterance cannot be used, if it cannot."""
        end_s = max([utterance.end_s, *(s.end_s for s in utterance.words + utterance.phones)])
        if max(end_s, utterance.start_s) > utterance.recording_s + self.layout.overrun_s:
            return (
                f"has a label past the end of the audio: it reaches {end_s:.2f} s, "
                f"and the audio {utterance.recording_s:.2f} s"
            )
        if min(utterance.end_s, utterance.recording_s) - utterance.start_s < SHORTEST_S:
            return f"is shorter than {SHORTEST_S} s"
        if utterance.phones:
            return ""
        if (
            utterance.duration_s > MAX_UNALIGNED_S
            or len(utterance.transcript) > MAX_UNALIGNED_WORDS
        ):
            return (
                f"is past the limit of {MAX_UNALIGNED_S // 3600} hours or {MAX_UNALIGNED_WORDS:,} "
                "words for one transcript: mark its utterances in a TextGrid"
            )
        if all(map(is_noise, utterance.transcript)):
            return "has no words in its transcript"
        if all(variants == UNPRONOUNCED for variants in utterance.pronunciations):
            return f"has no word that can be pronounced: {why_unpronounced(utterance.language)}"
        return ""
