"""The tables and the verdict of the `check` target."""

from collections import Counter

import pandas as pd

from cuetrade.corpus.check.doubts import doubts
from cuetrade.corpus.check.findings import Findings
from cuetrade.errors import CuetradeError
from cuetrade.records import Problem
from cuetrade.settings.cues import ContrastSettings

_SHOWN_ERRORS = 8


def problem_table(findings: Findings, contrast: ContrastSettings | None = None) -> pd.DataFrame:
    """Errors first, then by file. What concerns the whole corpus has the file `.`."""
    found = {*findings.problems, *(Problem(".", "warning", c) for c in doubts(findings, contrast))}
    problems = sorted(found, key=lambda problem: (problem.severity, problem))
    return pd.DataFrame(problems, columns=Problem._fields)


def count_table(findings: Findings) -> pd.DataFrame:
    """What was found is what was used, left out for an error, or in none of the corpus's lists."""
    outcomes = ("used", "left_out", "not_listed")
    rows = {
        unit: [findings.counts[unit, outcome] for outcome in outcomes]
        for unit in ("recordings", "utterances")
    }
    table = pd.DataFrame.from_dict(rows, orient="index", columns=outcomes)
    table.insert(0, "found", table.sum(axis=1))
    return table.reset_index(names="unit")


def unknown_word_table(findings: Findings) -> pd.DataFrame:
    rows = sorted(findings.guesses.items(), key=lambda item: (-item[1], item[0]))
    columns = ["word", "pronunciation", "tokens"]
    return pd.DataFrame([(*guess, count) for guess, count in rows], columns=columns)


def stop_table(findings: Findings) -> pd.DataFrame:
    """Word-initial stops before a vowel, with a zero where a speaker lacks one."""
    phones = sorted({phone for _, phone in findings.stops if phone})
    rows = [(s, phone, findings.stops[s, phone]) for s in findings.speakers for phone in phones]
    return pd.DataFrame(rows, columns=["speaker", "phone", "tokens"])


def require_usable(findings: Findings, problems: pd.DataFrame, listed_in: str) -> None:
    """Stop if nothing can be used, or most of the recordings or utterances cannot."""
    for unit in ("recordings", "utterances"):
        used, lost = findings.counts[unit, "used"], findings.counts[unit, "left_out"]
        if used == 0 or lost > used:
            errors = problems[problems["severity"] == "error"]
            verdict = f"only {used} of {used + lost} {unit}" if used else "nothing in the corpus"
            lines = [f"{verdict} can be used.", *_commonest(errors if len(errors) else problems)]
            raise CuetradeError("\n".join([*lines, f"Every problem is listed in {listed_in}"]))


def summary(findings: Findings, problems: pd.DataFrame, listed_in: str) -> str:
    counts, severities = findings.counts, Counter(problems["severity"])
    lines = [
        f"Recordings used: {counts['recordings', 'used']}, "
        f"left out: {counts['recordings', 'left_out'] + counts['recordings', 'not_listed']}. "
        f"Speakers: {len(findings.speakers)}. "
        f"Minutes: {counts['milliseconds', 'used'] / 60_000:.1f}.",
        f"Word-initial stops before a vowel: {findings.stops.total()}. Words with a guessed "
        f"pronunciation: {findings.guesses.total()} of {counts['words', 'used']}.",
        f"Errors: {severities['error']}, warnings: {severities['warning']}, in {listed_in}",
    ]
    return "\n".join([*lines, *_commonest(problems)])


def _commonest(problems: pd.DataFrame) -> list[str]:
    """One example of each of the commonest causes, which differ only in their numbers."""
    groups = problems.groupby(problems["problem"].str.replace(r"\d+", "", regex=True), sort=False)
    examples = groups.first().assign(more=groups.size() - 1)
    return [
        f"  {row.file}: {row.problem}" + (f" (and {row.more} more like it)" if row.more else "")
        for row in examples.nlargest(_SHOWN_ERRORS, "more").itertuples()
    ]
