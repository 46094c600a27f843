import numpy as np
import pandas as pd
import pytest

from cuetrade.errors import CuetradeError
from cuetrade.experiments.weighting import weigh, weigh_measured
from cuetrade.storage.results import write_table
from cuetrade.tables import large
from cuetrade.tables.cues import read_cue_table, read_measured
from cuetrade.weighting.choosing.screening import screen
from cuetrade.weighting.choosing.selection import Selection
from cuetrade.weighting.options import Options
from planted_designs import notes_of, settings


@pytest.fixture
def table():
    rng = np.random.default_rng(0)
    lag = np.arange(60) % 2
    return pd.DataFrame(
        {
            "n": range(60),
            "Talker": np.arange(60) // 20,
            "height_cm": 160.5 + np.arange(60) // 20,
            "experiment": 1 + np.arange(60) // 30,
            "Voicing": np.where(lag, "no", "Yes"),
            "VOT ms": rng.normal(10 + 50 * lag, 5).round(1),
            "vowel_ms": rng.normal(180, 30, 60).round(),
        }
    )


def read(table, path, **named):
    table.to_csv(path / "cues.csv", index=False)
    return read_cue_table(path / "cues.csv", settings(**named))


def test_columns_are_recognised_without_any_config(table, tmp_path):
    found = read(table, tmp_path)
    assert list(found.cues) == ["vot_ms", "vowel_ms"]
    assert found.categories == ["yes", "no"]
    assert set(found.rows["speaker"]) == {"0", "1", "2"}


def test_spreadsheets_give_the_same_cues(table, tmp_path):
    table.to_excel(tmp_path / "cues.xlsx", startrow=2, index=False)
    table.to_csv(tmp_path / "comma.csv", sep=";", decimal=",", index=False)
    for name in ("cues.xlsx", "comma.csv"):
        found = read_cue_table(tmp_path / name, settings())
        np.testing.assert_array_equal(found.cues, table[["VOT ms", "vowel_ms"]])


@pytest.mark.parametrize(
    ("spoil", "named", "message"),
    [
        (lambda t: t.rename(columns={"Voicing": "kind"}), {}, "weighting.category.*talker, height"),
        (lambda t: t.assign(Voicing="yes"), {}, "two categories.*has 'yes'"),
        (lambda t: t.assign(Voicing=t["n"]), {}, "60 values; name at most 40"),
        (lambda t: t, {"categories": ["b", "p"]}, "no category 'b', only 'no', 'yes'"),
        (lambda t: t.assign(vowel_ms=t["vowel_ms"].map("{} ms".format)), {}, "line 2: vowel_ms"),
        (lambda t: t.head(0), {}, "no rows below its header"),
        (lambda t: t, {"cues": ["f1"]}, "no column f1"),
        (lambda t: t.drop(columns=["VOT ms", "vowel_ms"]), {}, "weighting.cues"),
        (lambda t: t.assign(vowel_ms=[*t["vowel_ms"][1:], "1o2"]), {}, "line 61.*1o2"),
    ],
)
def test_an_unclear_table_is_refused_with_the_cause(table, tmp_path, spoil, named, message):
    with pytest.raises(CuetradeError, match=message):
        read(spoil(table), tmp_path, **named)


def test_a_corpus_without_tokens_has_no_weights(tmp_path):
    names = "speaker category status vot_ms vowel_ms f1_onset_hz f0_onset_hz"
    write_table(tmp_path / "tokens.csv", pd.DataFrame(columns=names.split()))
    tables = weigh_measured(tmp_path / "tokens.csv", settings(), ["voiced", "voiceless"], seed=1)
    assert "0 'voiced' and 0 'voiceless'" in notes_of(tables)
    assert tables["counts"].empty and tables["weights"].empty


def test_context_comes_from_columns_or_from_phones(table, tmp_path):
    table = table.assign(
        Item=np.arange(60) % 7, Rate=np.linspace(3, 5, 60) ** 2, Stop=list("BPDTGK") * 10
    )
    found = read(table.assign(following_phone=["i", "ɑ", "l"] * 20), tmp_path)
    assert list(found.cues) == ["vot_ms", "vowel_ms"] and found.rows["word"].nunique() == 7
    assert found.covariates.nunique().to_dict() == {"vowel": 3, "place": 3, "rate": 60}
    assert list(read(table, tmp_path, covariates=["place", "Height cm"]).covariates) == [
        "place",
        "height_cm",
    ]
    assert read(table, tmp_path, covariates=[]).covariates.columns.empty


def test_the_rate_of_isolated_words_is_no_covariate(table, tmp_path):
    table["speech_rate_syl_per_s"] = 1000 / (table["vowel_ms"] + 100)
    assert "rate" not in read(table, tmp_path).covariates


def measured_tokens(prevoiced_shares):
    """For each speaker: 100 voiced stops, 50 more with voicing carried over, and 100 voiceless."""
    rng = np.random.default_rng(0)
    rows = [
        (speaker, category, status, status, vot_ms + rng.normal(0, 3))
        for speaker, share in prevoiced_shares.items()
        for category, status, vot_ms, count in (
            ("voiced", "measured", -70, round(100 * share)),
            ("voiced", "measured", 15, round(100 * (1 - share))),
            ("voiced", "carried_over", 15, 50),
            ("voiceless", "measured", 30, 95),
            ("voiceless", "carried_over", 30, 5),
        )
        for _ in range(count)
    ]
    table = pd.DataFrame(rows, columns=["speaker", "category", "status", "auto_status", "vot_ms"])
    return table.assign(vowel_ms=rng.normal(100, 20, len(table)))


def selected(read, tokens, path, cues=("vot_ms", "vowel_ms")):
    write_table(path / "tokens.csv", tokens)
    selection = Selection(read(path / "tokens.csv", settings(cues=list(cues))), Options())
    screen(selection)
    return selection.counts().set_index("outcome")["tokens"]


@pytest.mark.parametrize("read", [read_measured, read_cue_table])
def test_carried_over_voicing_is_left_out_only_where_prevoicing_is_the_rule(read, tmp_path):
    tokens = measured_tokens({"dutch": 0.6})
    tokens.loc[100:109, "status"] = "corrected"
    assert selected(read, tokens, tmp_path)["voicing carried over in a prevoiced category"] == 50
    assert selected(read, tokens, tmp_path, ["vowel_ms"])["used: voiced"] == 150
    assert selected(read, measured_tokens({"english": 0.15}), tmp_path)["used: voiced"] == 150


def test_statuses_count_in_a_copy_of_the_tokens_with_fewer_cues(tmp_path):
    tokens = measured_tokens({"english": 0})
    tokens.loc[:2, "status"] = "Clipped"
    assert (read(tokens, tmp_path).rows["unusable"] == "status clipped").sum() == 3


def test_a_users_own_status_column_rules_nothing_out(table, tmp_path):
    own = table.assign(status="L2", f1_onset_hz=table["vowel_ms"], f0_onset_hz=table["vowel_ms"])
    assert (read(own, tmp_path).rows["unusable"] == "").all()


def test_a_duration_called_time_is_a_cue_and_a_moment_is_not(table, tmp_path):
    moments = ["Start time", "xmin", "vowel_end_s", "time", "Trial number"]
    table = table.rename(columns={"VOT ms": "Voice onset time"})
    table = table.assign(**dict.fromkeys(moments, table["vowel_ms"]))
    assert list(read(table, tmp_path).cues) == ["voice_onset_time", "vowel_ms"]


def test_a_speaker_is_the_same_in_any_letter_case(table, tmp_path):
    found = read(table.assign(Talker=["Ann", "ann", "Bo"] * 20), tmp_path)
    assert set(found.rows["speaker"]) == {"Ann", "Bo"}


@pytest.mark.parametrize("header", ["VOT (ms)", "VOT[ms]", "VOT..ms."])
def test_a_unit_in_a_header_may_be_written_in_any_way(table, tmp_path, header):
    table = table.rename(columns={"VOT ms": header})
    table["Start (s)"] = table["Trial #"] = table["vowel_ms"]
    assert list(read(table, tmp_path).cues) == ["vot_ms", "vowel_ms"]
    assert list(read(table, tmp_path, cues=["vot_ms"]).cues) == ["vot_ms"]


def test_a_data_frame_is_weighed_as_its_file_is(table, tmp_path):
    table.to_csv(tmp_path / "cues.csv", index=False)
    from_file, from_frame = (weigh(t, resamples=40) for t in (tmp_path / "cues.csv", table))
    pd.testing.assert_frame_equal(from_file, from_frame)
    assert (from_frame.query("cue == 'vot_ms'")["weight"] > 0.9).all()


@pytest.mark.parametrize(
    ("title", "encoding", "form"),
    [
        ("", "utf-8", {}),
        ("My study\n\n", "utf-8-sig", {"sep": "\t"}),
        ("", "windows-1252", {"sep": ";", "decimal": ","}),
        ("", "utf-16", {"index": True}),
    ],
)
def test_a_large_table_is_read_as_a_small_one_is(
    table, tmp_path, monkeypatch, title, encoding, form
):
    table = table.assign(Talker=["007", "7", "1089"] * 20, vowel_ms=[None, *table["vowel_ms"][1:]])
    table = table.rename(columns={"Talker": "Talker ID"}).assign(word="bébé")
    text = title + table.to_csv(**{"index": False, **form}) + "\n"
    (path := tmp_path / "cues.csv").write_text(text, encoding)
    small = read_cue_table(path, settings())
    monkeypatch.setattr(large, "MIN_BYTES", 0)
    monkeypatch.delattr("cuetrade.tables.cues.read_user_table")
    found = read_cue_table(path, settings())
    pd.testing.assert_frame_equal(found.cues, small.cues)
    pd.testing.assert_frame_equal(found.rows, small.rows)


def test_speakers_who_differ_in_leading_zeros_stay_apart_with_a_warning(table, tmp_path):
    found = read(table.assign(Talker=["01", "1", "10"] * 20), tmp_path)
    assert found.rows["speaker"].nunique() == 3
    (warning,) = [note.note for note in found.notes if note.severity == "warning"]
    assert "speakers 01 and 1 are taken for different people." in warning


def test_long_numbers_name_different_speakers(table):
    numbered = table.assign(Talker=20240115001.0 + table["Talker"])
    assert read_cue_table(numbered, settings()).rows["speaker"].nunique() == 3


def test_symbols_that_differ_in_case_are_one_category_only_if_they_sound_alike(table, tmp_path):
    assert read(table.assign(Voicing=list("bpBP") * 15), tmp_path).categories == ["b", "p"]
    with pytest.raises(CuetradeError, match="'I' and 'i' differ only in letter case"):
        read(table.assign(Voicing=list("iIeI") * 15), tmp_path)


def test_a_column_of_lengths_called_vowel_is_a_cue(table, tmp_path):
    found = read(table.rename(columns={"vowel_ms": "Vowel"}), tmp_path)
    assert list(found.cues) == ["vot_ms", "vowel"] and (found.covariates.nunique() < 2).all()


def test_stray_spaces_in_a_data_frame_make_no_category_or_speaker(table):
    typed = table.assign(Talker=table["Talker"].astype(str))
    typed.loc[::3, ["Voicing", "Talker"]] += " "
    rows = read_cue_table(typed, settings()).rows
    pd.testing.assert_frame_equal(rows, read_cue_table(table, settings()).rows)


@pytest.mark.parametrize("header", ["VOT duration", "VOT_dur (ms)", "VOT in milliseconds"])
def test_prevoicing_is_known_under_other_names_for_vot(table, header):
    table.loc[:8:2, "VOT ms"] = -100
    weights = weigh(table.rename(columns={"VOT ms": header}), resamples=40)
    assert set(weights["tokens"]) == {60}
    assert "prevoiced" in set(weights["cue"])


def test_rows_without_a_group_are_counted(table, tmp_path):
    cues = read(table.assign(style=["fast", "slow", ""] * 20), tmp_path, groups=["style"])
    assert any("20 rows have no style" in note.note for note in cues.notes)
