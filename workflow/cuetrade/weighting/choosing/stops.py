"""What VOT means in a table: signed or a lag, and with aspirated stops apart or not."""

from cuetrade.weighting.choosing import voicing
from cuetrade.weighting.choosing.selection import Selection
from cuetrade.weighting.notes import Note

MIN_PREVOICED_SHARE = 0.02  # of a category, for prevoicing to be a cue


def choose_vot(selection: Selection, vot: str) -> None:
    """Signed VOT where prevoicing makes the contrast, else the lag with prevoicing apart."""
    values, rows = selection.cues.loc[selection.used, vot], selection.rows[selection.used]
    prevoicing = voicing.Prevoicing.of(values, rows, selection.pooled)
    if not prevoicing.tokens.any():
        return
    shares = prevoicing.shares[prevoicing.shares > 0]
    found = "Prevoiced: " + ", ".join(map("{:.1%} of '{}'".format, shares, shares.index))
    if prevoicing.contrastive:
        note = f"{found}. That makes a contrast, so {vot} keeps its sign."
        if "carried_over" in rows and selection.pooled == 1:
            hidden = rows["carried_over"] & ~prevoicing.tokens
            hidden &= rows["category"].isin(prevoicing.contrastive)
            selection.leave_out(hidden, "voicing carried over in a prevoiced category")
            if hidden.any():
                note += (
                    f" Voicing is carried over in {hidden.sum():,} such stops, which are left "
                    "out: they have no voicing onset, and would pass for short lag."
                )
        selection.notes.append(Note("info", note))
        return
    lags = voicing.lags(values, rows, prevoicing.tokens)
    note = f"{found}. That is a minority habit, so {vot} is weighed as the lag from the burst."
    if selection.pooled > 1:
        selection.leave_out(lags.isna(), "no lag")
    elif lags.isna().any():
        note += (
            f" The table has no lag for {lags.isna().sum():,} prevoiced stops, so each takes "
            "that of another token of its category and, if possible, speaker and word."
        )
        lags = voicing.with_borrowed_lags(
            lags, rows[["category", "speaker", "word"]], selection.rng
        )
    selection.cues[vot] = lags
    common = shares.max() >= MIN_PREVOICED_SHARE
    if common and selection.options.adds_prevoicing and voicing.PREVOICED not in selection.cues:
        selection.cues[voicing.PREVOICED] = prevoicing.tokens.astype(float)
        note += " Prevoicing is a cue of its own."
    selection.notes.append(Note("info", note))


def separate_aspirates(selection: Selection, vot: str) -> None:
    if not selection.options.splits_categories or selection.pooled > 1:
        return
    moved = voicing.pooled_aspirates(
        selection.cues.loc[selection.used, vot], selection.rows[selection.used]
    )
    category = selection.rows["category"].astype(object)
    for name in category[moved.index[moved]].unique():
        selection.categories.insert(selection.categories.index(name) + 1, f"{name} aspirated")
        note = (
            f"The category '{name}' pools plain and aspirated stops, whose VOTs differ, so "
            f"'{name} aspirated' is weighed apart. To pool them, set weighting.categories."
        )
        selection.notes.append(Note("warning", note))
    moved = moved.reindex(category.index, fill_value=False)
    selection.rows = selection.rows.assign(category=category.mask(moved, category + " aspirated"))
