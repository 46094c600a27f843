"""From the turns of one recording to utterances, with their words pronounced."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cuetrade.corpus.entries import Turn
from cuetrade.corpus.lexicon import Lexicon
from cuetrade.corpus.text.marks import is_noise
from cuetrade.corpus.text.words import TranscribedWord, transcribed_words, words_of
from cuetrade.corpus.utterances.cutting import cut
from cuetrade.corpus.utterances.label_notes import LabelNotes
from cuetrade.corpus.utterances.timed import Word, divide_among_words, in_ipa, words_with_phones
from cuetrade.phones.ipa import UNPRONOUNCED
from cuetrade.phones.phone_sets import is_pause
from cuetrade.records import Phone, Problem, Segment, Utterance
from cuetrade.settings.corpus import CorpusSettings


class TurnReader:
    """`alone` says that the recording has one turn, so that its pauses hold no other speech."""

    def __init__(self, lexicon: Lexicon, settings: CorpusSettings, *, alone: bool) -> None:
        self.lexicon, self.settings, self.alone = lexicon, settings, alone
        self.notation = lexicon.notation
        self.notes = LabelNotes()

    def utterances(self, turn: Turn, whole: Utterance) -> Iterator[Utterance]:
        part = replace(
            whole,
            speaker=turn.speaker or whole.speaker,
            start_s=max(turn.start_s, 0.0),
            end_s=whole.end_s if turn.end_s is None else turn.end_s,
            channel=turn.channel,
            split=turn.split or whole.split,
        )
        if not self.settings.use_times:
            turn = turn._replace(phones=())
        if not (turn.words or turn.phones):
            yield self._to_align(part, self._words_in(turn.text))
            return
        words = self._timed_words(turn)
        for piece in cut(words, part.start_s, part.end_s, alone=self.alone) if words else ():
            utterance = replace(part, start_s=piece.start_s, end_s=piece.end_s)
            segments = tuple(word.segment for word in piece.words)
            if any(word.phones for word in piece.words):
                yield self._aligned(utterance, piece.words)
            else:
                utterance = replace(utterance, end_s=max(utterance.end_s, segments[-1].end_s))
                yield self._marked(utterance, segments)

    def warnings(self, file: str) -> Iterator[Problem]:
        return self.notes.warnings(file, self.notation)

    def _timed_words(self, turn: Turn) -> list[Word]:
        if self.notation.phone_set == "auto" and turn.phones:
            self.notation = self.notation.detected(phone.label for phone in turn.phones)
        spoken = [phone for phone in turn.phones if not self.notation.is_pause(phone.label)]
        labelled = words_with_phones(turn.words, spoken)
        self.notes.phone_labels.update(phone.label for word in labelled for phone in word.phones)
        named = [word for word in turn.words if not is_pause(word.label)]
        self.notes.note_lost(named, [word.segment for word in labelled])
        self.notes.note_lost(spoken, [phone for word in labelled for phone in word.phones])
        words = [in_ipa(word, self.notation, self.notes.unknown_symbols) for word in labelled]
        if not words or any(word.segment.label for word in words):
            return words
        if transcript := words_of(turn.text, self.lexicon.language, self.lexicon):
            phones = [phone for word in words for phone in word.phones]
            found = divide_among_words(
                phones, transcript, [self.lexicon.pronounce(w)[0] for w in transcript]
            )
            lost = (word.segment for word in found if not word.phones)
            self.notes.without_phones += (word for word in lost if not is_noise(word.label))
            return [word for word in found if word.phones]
        self.notes.wordless = True
        return [Word(run._replace(label="".join(p.label for p in ps)), ps) for run, ps in words]

    def _words_in(self, text: str) -> list[TranscribedWord]:
        return transcribed_words(text, self.lexicon.language, self.lexicon)

    def _marked(self, utterance: Utterance, marks: Sequence[Segment]) -> Utterance:
        """Words are aligned within their marks. Those of one label share its times."""
        found = [(word, mark) for mark in marks for word in self._words_in(mark.label)]
        timed = tuple(mark._replace(label=word.spelling) for word, mark in found)
        utterance = replace(utterance, words=timed if self.settings.use_times else ())
        return self._to_align(utterance, [word for word, _ in found])

    def _to_align(self, utterance: Utterance, words: Sequence[TranscribedWord]) -> Utterance:
        """A bracketed word may be part of a comment, so the aligner may take it for a noise."""
        self.notes.bracketed += (word.spelling for word in words if word.bracketed)
        transcript = tuple(word.spelling for word in words)
        pronunciations = tuple(
            tuple(dict.fromkeys(self.lexicon.pronounce(spelling) + UNPRONOUNCED * bracketed))
            for spelling, bracketed in words
        )
        return replace(utterance, transcript=transcript, pronunciations=pronunciations)

    def _aligned(self, utterance: Utterance, words: Sequence[Word]) -> Utterance:
        """A word that no dictionary has is pronounced as it was labelled, which beats a guess."""
        transcript, pronunciations = [], []
        named = [word for word in words if word.segment.label]
        for segment, phones in named:
            spelt = "-".join(words_of(segment.label, self.lexicon.language, self.lexicon))
            as_labelled = tuple(Phone(phone.label, phone.stress) for phone in phones)
            looked_up = self.lexicon.look_up(spelt)
            if not phones and spelt and not is_noise(spelt):
                self.notes.without_phones.append(segment)
            transcript.append(spelt or "_".join(segment.label.split()))
            pronunciations.append(looked_up or ((as_labelled,) if as_labelled else UNPRONOUNCED))
        return replace(
            utterance,
            transcript=tuple(transcript),
            pronunciations=tuple(pronunciations),
            words=tuple(word.segment for word in named),
            phones=tuple(phone for word in words for phone in word.phones),
        )
