"""What would make a reader doubt the study's results."""

from collections.abc import Iterator

from cuetrade.cues.status import CORRECTED, MISMATCHED
from cuetrade.report.exhibits import Finding
from cuetrade.report.findings import corpus, weighed
from cuetrade.report.findings.cues import exclusions
from cuetrade.report.tables import Tables
from cuetrade.report.wording import count, cue_name, number

MAX_WARNINGS = 6
_OF_OTHER_METHODS = "method gives no weights"  # which casts no doubt on the weights that there are
_GROSS_ERRORS, _FAR_OUT = "Gross errors", "far outside"


def doubts(tables: Tables) -> Iterator[Finding]:
    if tables.has("weighting/notes"):
        yield from _weighing(tables)
    if tables.has("cues/tokens"):
        if reasons := exclusions(tables.measurements):
            yield Finding(f"Excluded: {reasons}.", ("statuses", "excluded-tokens"))
        yield from _checked(tables)
    if tables.has("corpus/counts"):
        yield from _corpus(tables)


def _weighing(tables: Tables) -> Iterator[Finding]:
    notes = tables["weighting/notes"].query("severity == 'warning'").note
    notes = notes[~notes.str.contains(_OF_OTHER_METHODS)]
    for note in notes.head(MAX_WARNINGS):
        yield Finding(weighed.without_advice(note), ("weighting/notes",))
    if len(notes) > MAX_WARNINGS:
        yield Finding("There are more warnings on the weights.", ("weighting/notes",))
    if not tables.has("weighting/weights"):
        return
    lost = weighed.left_out(tables)
    if notes.head(MAX_WARNINGS).str.startswith(_GROSS_ERRORS).any():
        lost = lost[~lost.index.str.contains(_FAR_OUT)]
    if len(lost):
        text = f"Left out of the weights: {weighed.reasons(lost)}."
        yield Finding(text, ("weighting/counts", "extreme-tokens"))
    if note := weighed.quoted(tables, r"^(Of the listeners' \S+ rows, [1-9].*?\.)"):
        yield Finding(note, ("weighting/notes",))


def _checked(tables: Tables) -> Iterator[Finding]:
    if "cues/agreement" not in tables.paths:
        return
    random = tables["cues/agreement"].query("sample == 'random' and compared > 0")
    for row in random.head(1).itertuples():
        yield Finding(
            f"In {count(row.compared, 'random token')} checked by hand, the automatic "
            f"{cue_name(row.cue)} was off by {number(row.mean_error_ms)} ms on average.",
            ("cues/agreement",),
        )
    if random.empty and (tables.measurements.usable.status != CORRECTED).any():
        text = "The measurements are automatic, and no random sample has been checked by hand."
        yield Finding(text, ("doubtful-tokens", "random-tokens"))
    unused = tables["cues/corrections"].dropna(subset="unused").query("verdict != 'pending'")
    if len(unused):
        text = f"{count(len(unused), 'manual correction')} could not be used."
        yield Finding(text, ("cues/corrections",))


def _corpus(tables: Tables) -> Iterator[Finding]:
    if tables.has("corpus/problems"):
        size, (example,) = len(tables["corpus/problems"]), corpus.problem_examples(tables, 1)
        lead = f"The check of the corpus found {count(size, 'problem')}"
        yield Finding(
            f"{lead}{', such as' if size > 1 else ':'} “{example}”.", ("corpus/problems",)
        )
    tokens = (tables["cues/tokens"].status == MISMATCHED).sum() if tables.has("cues/tokens") else 0
    if (words := corpus.mismatched_words(tables)) > tokens:  # or the tokens have said it
        text = f"In all, {count(words, 'word')} could not be found in the audio as transcribed."
        yield Finding(text, ("corpus/left_out",))
