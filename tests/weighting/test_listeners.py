import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import norm

from cuetrade.errors import CuetradeError
from planted_cues import planted_table
from planted_designs import notes_of, study, tables_of, three_way


def listen(table, folder, responses, **keys):
    path = folder / "responses.csv"
    path.write_text(responses if isinstance(responses, str) else responses.to_csv(index=False))
    return tables_of(table, listeners=path, **keys)


def test_the_panels_and_each_listeners_weights_are_those_planted(tmp_path):
    rng, table = np.random.default_rng(0), planted_table((0.8, 0.2), d_prime=3, speakers=1)
    cues = table.groupby("category")[["cue_a", "cue_b"]]
    scores = np.tile([(a, b) for a in np.linspace(-2, 2, 7) for b in (-1.5, 0, 1.5)], (20 * 8, 1))
    listener = np.repeat(np.arange(20), 21 * 8)
    slopes = rng.normal([2, -1], [0.3, 0.5], (20, 2))
    responses = pd.DataFrame(scores, columns=["cue_a", "cue_b"]) * np.sqrt(cues.std().prod())
    second = rng.random(len(scores)) < expit((scores * slopes[listener]).sum(axis=1))
    responses = (responses + cues.mean().mean()).assign(listener=listener + 10, response=second * 1)
    tables = listen(table, tmp_path, responses)

    truth = slopes[:, 0] ** 2 / (slopes**2).sum(axis=1)
    own = tables["individual_listeners"].query("cue == 'cue_a'")
    assert np.corrcoef(own["weight"], truth)[0, 1] > 0.85
    assert ((own["low"] < truth) & (truth < own["high"])).mean() >= 0.85
    panel = tables["listener_weights"].iloc[0]
    assert panel["low"] < 0.8 < panel["high"]
    curves, best = tables["listener_curves"], tables["listener_ranking"].iloc[0]
    observed = responses.groupby(["cue_a", "cue_b"])["response"].mean().to_numpy()
    assert best["rms"] == pytest.approx(np.sqrt(np.mean((observed - curves[best["method"]]) ** 2)))


def test_listeners_choose_among_three_in_a_voice_of_any_pitch(tmp_path):
    """Ideal listeners, whose counts and stimuli are in two tables, hear a voice 90 Hz lower."""
    vot, f0 = (a.ravel() for a in np.meshgrid(np.linspace(10, 90, 9), np.linspace(168, 258, 7)))
    shapes = {"tense": (15, 6, 220), "lenis": (70, 14, 180), "aspirated": (78, 14, 240)}
    fits = pd.DataFrame(
        {k: norm.pdf(vot, m, s) * norm.pdf(f0, f, 12) for k, (m, s, f) in shapes.items()}
    )
    names = [f"s{number}" for number in range(len(vot))]
    counts = (
        (50 * fits.div(fits.sum(axis=1), axis=0))
        .round()
        .assign(file=[f"a\\{n}.WAV" for n in names])
    )
    pd.DataFrame({"recording": names, "vot_ms": vot, "f0_hz": f0 - 90}).to_csv(tmp_path / "s.csv")
    table = three_way(0)
    table["f0_hz"] += 10 * table["speaker"]
    tables = listen(table, tmp_path, counts, stimuli=tmp_path / "s.csv")
    weights = tables["listener_weights"].set_index(["contrast", "cue"])["weight"]
    assert weights["aspirated vs lenis", "f0_hz"] > 0.9 < weights["aspirated vs tense", "vot_ms"]
    assert tables["listener_ranking"].set_index("method")["rms"]["multidimensional"] < 0.1
    assert set(tables["listener_curves"]["category"]) == set(shapes)


def responses_to(stimuli):
    """Of six listeners, who go by a VOT boundary of 35 ms and a little by the vowel."""
    trials = stimuli.loc[stimuli.index.repeat(60)].reset_index(drop=True)
    log_odds = 0.3 * (trials["vot_ms"] - 35) - 0.02 * (trials["vowel_ms"] - 185)
    second = np.random.default_rng(0).random(len(trials)) < expit(log_odds)
    return trials.assign(listener=trials.index % 6, response=second * 1)


def test_a_cue_that_varies_only_where_all_responses_agree_has_no_weight(tmp_path):
    steps = [(5, 1), *((vot_ms, 0) for vot_ms in range(5, 70, 10))]
    stimuli = [(*step, vowel_ms) for step in steps for vowel_ms in (150, 220)]
    responses = responses_to(pd.DataFrame(stimuli, columns=["vot_ms", "prevoiced", "vowel_ms"]))
    tables = listen(study(0, prevoiced=0.2).table, tmp_path, responses)
    for name in ("listener_weights", "individual_listeners"):
        assert set(tables[name]["cue"]) == {"vot_ms", "vowel_ms"}
    assert tables["listener_weights"]["weight"].iloc[0] == pytest.approx(0.96, abs=0.03)
    assert "have no weight for prevoiced" in notes_of(tables)


@pytest.mark.parametrize("error_ms", [0, 2])
def test_a_cue_that_goes_with_another_in_the_stimuli_has_no_weight_of_its_own(tmp_path, error_ms):
    vot_ms = np.arange(5, 70, 10)
    vowel_ms = 220 - vot_ms + np.random.default_rng(0).normal(0, error_ms, len(vot_ms))
    responses = responses_to(pd.DataFrame({"vowel_ms": vowel_ms, "vot_ms": vot_ms}))
    tables = listen(study(0).table, tmp_path, responses)
    assert tables["listener_weights"]["cue"].tolist() == ["vot_ms"]
    assert "vowel_ms, which changes in step with vot_ms" in notes_of(tables)


def test_responses_are_names_or_proportions(tmp_path):
    text = "vot_ms,Response\n0,VOICED\n20,0.25\n40,voiceless\n30,\n"
    tables = listen(study(0).table, tmp_path, text)
    assert tables["listener_curves"]["observed"].tolist() == [0, 0.25, 1]
    assert "4 rows, 1 are left out" in notes_of(tables)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("vot_ms,response\n0,b\n", "line 2.*a response is 'voiced', 'voiceless'"),
        ("vot_ms,response\n0,0\n40,95\n", "line 3: response is 95"),
        ("step,response\n0,0\n", "no column is named after one of the cues"),
        ("vot_ms,key\n0,0\n", "weighting.response"),
    ],
)
def test_unclear_responses_are_refused(tmp_path, text, message):
    with pytest.raises(CuetradeError, match=message):
        listen(study(0).table, tmp_path, text)


@pytest.mark.parametrize(
    ("counts", "stimuli", "message"),
    [
        ("a,1.200,9\n", "a,10\n", "line 2: voiced '1.200' may have decimals or thousands"),
        ("", "a,10\n", "responses.csv: the table has no rows"),
        ("a,1,9\n", "", "s.csv: the table has no rows"),
    ],
)
def test_unclear_counts_and_empty_tables_are_refused(tmp_path, counts, stimuli, message):
    (tmp_path / "s.csv").write_text(f"file,vot_ms\n{stimuli}")
    text = f"file,voiced,voiceless\n{counts}"
    with pytest.raises(CuetradeError, match=message):
        listen(study(0).table, tmp_path, text, stimuli=tmp_path / "s.csv")
