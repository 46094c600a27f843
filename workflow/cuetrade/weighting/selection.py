"""From a table of cues to the tokens that the methods get, with every row accounted for."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from cuetrade.weighting import voicing
from cuetrade.weighting.gross_errors import FENCE_IQRS, far_out, is_proportional
from cuetrade.weighting.methods import MIN_TOKENS
from cuetrade.weighting.notes import Note, NoWeightsError
from cuetrade.weighting.options import Options
from cuetrade.weighting.tokens import MAX_TOKENS, CueTable, LabelledTokens, is_binary

MIN_PRESENT_SHARE = 0.5
MIN_PREVOICED_SHARE = 0.02  # of a category, for prevoicing to be a cue
MAX_QUIET_ERRORS = 0.05
FAR_OUT = "far outside every category"


@dataclass
class Selection:
    """Narrows a table down, and keeps the reason for each row and cue that it leaves out."""

    table: CueTable
    options: Options
    pooled: int = 1  # how many true categories each of the table's holds: all, without labels

    def __post_init__(self) -> None:
        self.notes: list[Note] = []
        self.categories = list(self.table.categories)
        self.cues, self.rows = self.table.cues.copy(deep=False), self.table.rows
        self.reasons = self.rows["unusable"].to_numpy(object, copy=True)
        self.used = pd.Series(self.reasons == "", index=self.rows.index)
        self.rng = np.random.default_rng(self.options.seed)
        self._leave_out(self.rows["category"] == "", "no category")
        self._leave_out(~self.rows["category"].isin(self.categories), "another category")
        if (self.rows["speaker"] != "").any():
            self._leave_out(self.rows["speaker"] == "", "no speaker")

    def tokens(self) -> LabelledTokens:
        """The complete and usable rows, as they were measured. Call it once."""
        self._require_tokens()
        self._drop_cues()
        for cue in self.cues:
            self._leave_out(~np.isfinite(self.cues[cue]), f"no {cue}")
        self._require_tokens()
        if vot := voicing.find_vot(self.cues):
            self._choose_vot(vot)
            self._separate_aspirates(vot)
        normalised = self.options.normalised(list(self.cues), self.table.voice_cues)
        speakers = self._codes(self.rows["speaker"])
        proportional = [
            cue
            for cue in self.table.voice_cues
            if cue in normalised and is_proportional(self.cues.loc[self.used, cue], speakers)
        ]
        if not self.options.keep_outliers:
            self._drop_gross_errors(vot, proportional)
        self._require_tokens()
        self._drop_cues()
        return self._capped(normalised, proportional)

    def counts(self) -> pd.DataFrame:
        """How many rows met each fate. They add up to the rows of the table."""
        outcomes = ("used: " + self.rows["category"].astype(object)).where(self.used, self.reasons)
        counts = outcomes.value_counts().sort_index().rename_axis("outcome")
        return counts.reset_index(name="tokens")

    def _codes(self, column: pd.Series) -> pd.Series:
        """The used rows' levels as numbers, which are far quicker to group by."""
        own = column[self.used]
        return pd.Series(pd.factorize(own, sort=True)[0], index=own.index)

    def _leave_out(self, rows: pd.Series, reason: str) -> None:
        leaving = (self.used & rows.reindex(self.used.index, fill_value=False)).to_numpy()
        self.reasons[leaving] = reason
        self.used &= ~leaving

    def _require_tokens(self) -> None:
        """Rare categories go, as long as two are left."""
        fewest, category = MIN_TOKENS["labelled"], self.rows["category"]
        sizes = category[self.used].value_counts().reindex(self.categories, fill_value=0)
        if (sizes >= fewest).sum() < min(2, 3 - self.pooled) or sizes.empty:
            found = " and ".join(map("{} '{}'".format, sizes, sizes.index)) or "none"
            lost = pd.Series(self.reasons[~self.used]).value_counts().sort_index()
            causes = "; ".join(map("{}: {}".format, lost.index, lost))
            raise NoWeightsError(
                f"A weight needs at least {fewest} usable tokens of each of two categories, "
                f"and there are {found}." + (f" Left out: {causes}." if causes else "")
            )
        if rare := list(sizes.index[sizes < fewest]):
            self._leave_out(category.isin(rare), f"a category with under {fewest} tokens")
            self.categories = [name for name in self.categories if name not in rare]
            note = f"With under {fewest} usable tokens, these have no weights: {', '.join(rare)}."
            self.notes.append(Note("warning", note))

    def _drop_cues(self) -> None:
        """A cue that is mostly missing goes, since it would take most of the tokens with it."""
        faults, names = [], sorted(self.categories)
        category = self._codes(self.rows["category"])
        for cue in self.cues:
            values = self.cues.loc[self.used, cue]
            groups = values.groupby(category)
            present, ranges = groups.count() / groups.size(), groups.max() - groups.min()
            if present.min() < MIN_PRESENT_SHARE:
                lacking = names[present.idxmin()]
                fault = f"is missing for {1 - present.min():.0%} of the '{lacking}' tokens"
            elif values.min() == values.max():
                fault = "is constant"
            elif ranges.max() == 0 or (ranges.min() == 0 and not is_binary(values.to_numpy())):
                fault = f"is constant within '{names[ranges.idxmin()]}', so Eq. 5 would divide by 0"
            else:
                continue
            faults.append(f"The cue {cue} has no weight because it {fault}.")
            del self.cues[cue]
        if self.cues.columns.empty:
            raise NoWeightsError(" ".join(["No cue is usable.", *faults]))
        self.notes += [Note("warning", fault) for fault in faults]

    def _choose_vot(self, vot: str) -> None:
        """Signed VOT where prevoicing makes the contrast, else the lag with prevoicing apart."""
        values, rows = self.cues.loc[self.used, vot], self.rows[self.used]
        prevoicing = voicing.Prevoicing.of(values, rows, self.pooled)
        if not prevoicing.tokens.any():
            return
        shares = prevoicing.shares[prevoicing.shares > 0]
        found = "Prevoiced: " + ", ".join(map("{:.1%} of '{}'".format, shares, shares.index))
        if prevoicing.contrastive:
            note = f"{found}. That makes a contrast, so {vot} keeps its sign."
            if "carried_over" in rows and self.pooled == 1:
                hidden = rows["carried_over"] & ~prevoicing.tokens
                hidden &= rows["category"].isin(prevoicing.contrastive)
                self._leave_out(hidden, "voicing carried over in a prevoiced category")
                note += (
                    f" Voicing is carried over in {hidden.sum():,} such stops, which are left "
                    "out: they have no voicing onset, and would pass for short lag."
                ) * int(hidden.any())
            self.notes.append(Note("info", note))
            return
        lags = voicing.lags(values, rows, prevoicing.tokens)
        note = f"{found}. That is a minority habit, so {vot} is weighed as the lag from the burst."
        if self.pooled > 1:
            self._leave_out(lags.isna(), "no lag")
        elif lags.isna().any():
            note += (
                f" The table has no lag for {lags.isna().sum():,} prevoiced stops, so each takes "
                "that of another token of its category and, if possible, speaker and word."
            )
            lags = voicing.with_borrowed_lags(lags, rows[["category", "speaker", "word"]], self.rng)
        self.cues[vot] = lags
        common = shares.max() >= MIN_PREVOICED_SHARE
        if common and self.options.adds_prevoicing and voicing.PREVOICED not in self.cues:
            self.cues[voicing.PREVOICED] = prevoicing.tokens.astype(float)
            note += f" Prevoicing is a cue of its own, {voicing.PREVOICED}."
        self.notes.append(Note("info", note))

    def _separate_aspirates(self, vot: str) -> None:
        if not self.options.splits_categories or self.pooled > 1:
            return
        moved = voicing.pooled_aspirates(self.cues.loc[self.used, vot], self.rows[self.used])
        category = self.rows["category"].astype(object)
        for name in category[moved.index[moved]].unique():
            self.categories.insert(self.categories.index(name) + 1, f"{name} aspirated")
            note = (
                f"The category '{name}' pools plain and aspirated stops, whose VOTs differ, so "
                f"'{name} aspirated' is weighed apart. To pool them, set weighting.categories."
            )
            self.notes.append(Note("warning", note))
        moved = moved.reindex(category.index, fill_value=False)
        self.rows = self.rows.assign(category=category.mask(moved, category + " aspirated"))

    def _drop_gross_errors(self, vot: str | None, proportional: list[str]) -> None:
        category, candidates = self._codes(self.rows["category"]), self.used.copy()
        levels = [self.rows["speaker"], *(c for _, c in self.table.covariates.items())]
        contexts = [self._codes(c) for c in levels if not pd.api.types.is_float_dtype(c)]
        for cue in self.cues:
            values = self.cues.loc[candidates, cue]
            if not is_binary(values.to_numpy()):
                # Prevoiced stops have fences of their own, however few of a category they are.
                leads = (values < 0) & (cue == vot) & ((values < 0).sum() >= MIN_TOKENS["labelled"])
                values = np.log(values) if cue in proportional else values
                self._leave_out(far_out(values, 2 * category + leads, contexts), f"{cue} {FAR_OUT}")
        errors = ~self.used[candidates]
        if errors.any():
            worst = errors.groupby(category).mean().max()
            note = (
                f"Gross errors are left out: {errors.sum():,} tokens, and at most {worst:.1%} of a "
                f"category, with a cue over {FENCE_IQRS} interquartile ranges outside every "
                "category. To keep them, set weighting.keep_outliers."
            )
            self.notes.append(Note("warning" if worst > MAX_QUIET_ERRORS else "info", note))

    def _capped(self, normalised: list[str], proportional: list[str]) -> LabelledTokens:
        labels = pd.Index(self.categories).get_indexer(self.rows["category"])
        most = MAX_TOKENS // len(self.categories)
        members = [np.flatnonzero(self.used & (labels == c)) for c in range(len(self.categories))]
        if max(map(len, members)) > most:
            self.notes.append(Note("info", f"A random {most:,} tokens stand for a large category."))
            members = [self.rng.permutation(rows)[:most] for rows in members]
        kept = np.sort(np.concatenate(members))
        speakers, speaker_names = pd.factorize(self.rows["speaker"].iloc[kept], sort=True)
        words, word_names = pd.factorize(self.rows["word"].iloc[kept], sort=True)
        return LabelledTokens(
            values=np.ascontiguousarray(self.cues.iloc[kept], dtype=float),
            labels=labels[kept],
            cues=tuple(self.cues),
            categories=tuple(self.categories),
            speakers=speakers,
            speaker_names=tuple(speaker_names),
            words=words,
            word_names=tuple(word_names),
            normalised=self.cues.columns.isin(normalised),
            of_voice=self.cues.columns.isin(self.table.voice_cues),
            proportional=self.cues.columns.isin(proportional),
            covariates=self.table.covariates.iloc[kept],
        )
