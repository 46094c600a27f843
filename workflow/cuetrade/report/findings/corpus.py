"""Which speech a study is about, and what was wrong with it."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from cuetrade.report.tables import Tables
from cuetrade.report.wording import count, group_name, listed, number

_WHOLE_CORPUS = "."  # as the file of a problem


def corpus_size(tables: Tables) -> pd.DataFrame:
    """One row: the recordings used and, once they are read, their speakers and minutes."""
    size = {"recordings": tables["corpus/counts"].set_index("unit").used["recordings"]}
    if tables.has("corpus/split"):
        split = tables["corpus/split"]
        size["speakers"] = split.speaker.nunique()
        size["minutes"] = (split.end_s - split.start_s).sum() / 60
    return pd.DataFrame([size])


def speech(tables: Tables, study: Mapping[str, Any]) -> str:
    """Such as: 40 recordings of Dutch from the corpus “lab” (12.5 minutes from 4 speakers)."""
    corpus = study["corpus"]
    codes = tables["cues/tokens"].language.dropna().unique() if tables.has("cues/tokens") else []
    languages = listed(sorted({group_name("language", code) for code in codes}))
    return (
        f"{count(corpus_size(tables).recordings[0], 'recording')} of "
        f"{'synthetic ' * corpus['synthetic']}{languages if len(codes) else 'speech'} "
        f"from the corpus “{Path(corpus['path']).name}”{_extent(tables)}"
    )


def corpus_findings(tables: Tables) -> Iterator[str]:
    found, used = tables["corpus/counts"].set_index("unit").loc["recordings", ["found", "used"]]
    share = f"{used:,} of " * int(used < found)
    yield f"The corpus gave {share}{count(found, 'recording')}{_extent(tables)}."
    if words := mismatched_words(tables):
        yield f"{count(words, 'word')} could not be found as transcribed (corpus/left_out.csv)."


def mismatched_words(tables: Tables) -> int:
    """None count if another take made up for each, and so nothing was left out."""
    if not tables.has("corpus/left_out"):
        return 0
    return int(tables["corpus/alignment"].mismatched_words.sum())


def problems(tables: Tables) -> pd.DataFrame:
    """Errors come first."""
    rows = tables["corpus/problems"].sort_values("severity", kind="stable")
    return rows.assign(file=rows.file.mask(rows.file == _WHOLE_CORPUS))


def problem_examples(tables: Tables, most: int) -> list[str]:
    """One of each of the commonest kinds, whose problems differ only in their numbers."""
    rows = problems(tables)
    kinds = rows.problem.str.replace(r"\d+", "", regex=True)
    rows = rows.assign(size=kinds.map(kinds.value_counts()))[~kinds.duplicated()]
    rows = rows.sort_values(["severity", "size"], ascending=[True, False], kind="stable").head(most)
    return list((rows.file.astype("string") + ": ").fillna("") + rows.problem)


def held_out(split: pd.DataFrame, verb: str = "has") -> str:
    """Whether the test and development sets hold other speakers or only other utterances."""
    trained = set(split.speaker[split.split == "train"])
    sentences = []
    for name, label in (("test", "test"), ("dev", "development")):
        rows = split[split.split == name]
        speakers = set(rows.speaker)
        if rows.empty:
            size = "no utterances, for lack of speech"
        elif in_training := speakers & trained:
            who = "all" if in_training == speakers else f"{len(in_training):,} of them"
            size = f"{count(len(rows), 'held-out utterance')} of {count(len(speakers), 'speaker')}"
            size += f", {who} also in the training set"
        else:
            size = f"{count(len(rows), 'utterance')} of {count(len(speakers), 'held-out speaker')}"
        sentences.append(f"The {label} set {verb} {size}.")
    return " ".join(sentences)


def _extent(tables: Tables) -> str:
    if not tables.has("corpus/split"):
        return ""
    size = next(corpus_size(tables).itertuples())
    return f" ({number(size.minutes)} minutes from {count(size.speakers, 'speaker')})"
