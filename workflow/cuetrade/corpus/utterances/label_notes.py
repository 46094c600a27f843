"""What was doubtful in the labels and texts of one recording."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from cuetrade.corpus.utterances.timed import listed
from cuetrade.errors import UnreadableError, first_few
from cuetrade.phones.notation import Notation
from cuetrade.records import Problem, Segment

_SHOWN = 10


@dataclass
class LabelNotes:
    phone_labels: Counter[str] = field(default_factory=Counter)
    unknown_symbols: Counter[str] = field(default_factory=Counter)
    without_length: list[Segment] = field(default_factory=list)
    without_phones: list[Segment] = field(default_factory=list)
    bracketed: list[str] = field(default_factory=list)
    wordless: bool = False

    def note_lost(self, given: Sequence[Segment], kept: Sequence[Segment]) -> None:
        """The labels that had no duration, or none left beside another that starts with them."""
        missing = Counter(s.label for s in given) - Counter(s.label for s in kept)
        suspects = (segment for segment in given if segment.label in missing)
        for segment in sorted(suspects, key=lambda s: s.end_s - s.start_s):
            if missing[segment.label]:
                missing[segment.label] -= 1
                self.without_length.append(segment)

    def warnings(self, file: str, notation: Notation) -> Iterator[Problem]:
        """It is an error if most phones were unknown."""
        if self.unknown_symbols:
            shown = first_few((s for s, _ in self.unknown_symbols.most_common()), _SHOWN, " ")
            cause = f"has symbols unknown to corpus.phone_set {notation.phone_set}: {shown}"
            remedy = "give their IPA in corpus.phone_map"
            if 2 * self.unknown_symbols.total() > self.phone_labels.total():
                raise UnreadableError(file, f"{cause}; {remedy}")
            yield Problem(file, "warning", f"{cause}; they are read as noise until you {remedy}")
        for label in filter(notation.is_ambiguous, self.phone_labels):
            if phone := notation.read(label):
                cause = f"the label {label} is read as the IPA {phone.symbol}"
                yield Problem(".", "warning", f"{cause}: give any other sound in corpus.phone_map")
        if self.without_length:
            cause = "has labels without a duration of their own, which are not read"
            yield Problem(file, "warning", f"{cause}: {listed(self.without_length)}")
        if self.without_phones:
            cause = "has words without phones, which give no tokens"
            yield Problem(file, "warning", f"{cause}: {listed(self.without_phones)}")
        if self.bracketed:
            cause = "has words in brackets, which count as spoken where the audio fits them"
            shown = first_few(self.bracketed, _SHOWN, " ")
            yield Problem(file, "warning", f"{cause}; put comments in {{curly}} ones: {shown}")
        if self.wordless:
            cause = "has phones but no words, so only a phone after a pause counts as word-initial"
            yield Problem(file, "warning", cause)
