"""The tables of the `simulations` target."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from cuetrade.statistics import Floats
from cuetrade.weighting import simulations as sim
from cuetrade.weighting.learners import paper
from cuetrade.weighting.learners.mixtures import Mixtures
from cuetrade.weighting.models import CueWeightingModels, kalman_weights, normalised, probability
from cuetrade.weighting.simulations import Design, Outcome

CUES = ("vot_ms", "vowel_ms", "f1_onset_hz")
CATEGORIES = ("voiced", "voiceless")
READINGS = (paper.CALIBRATED, paper.WINNER_ONLY)
TRAINING_LENGTHS = (35_000, 70_000, 140_000, 280_000)
# The mean and SD of each of two categories, for the paper's Figures 2A and 2B.
EXAMPLES = {"more_reliable": ((-1.0, 1.0), 0.25), "less_reliable": ((-0.4, 0.4), 0.45)}


def simulation_tables(models: int, seed: int, threads: int = 1) -> dict[str, pd.DataFrame]:
    trained_on = replace(sim.CUE_WEIGHTING, also_tested_at=TRAINING_LENGTHS)
    designs = (trained_on, sim.MULTIDIMENSIONAL, sim.THREE_CUES, sim.UNINFORMATIVE_VOWEL)
    with ThreadPoolExecutor(threads) as pool:
        runs = list(pool.map(lambda d: sim.simulate_readings(d, READINGS, models, seed), designs))
    trained: list[tuple[Design, Outcome]] = []
    blank: list[tuple[Design, Outcome]] = []
    for index, reading in enumerate(READINGS):
        for design, run in zip(designs, runs, strict=True):
            own = blank if design is sim.UNINFORMATIVE_VOWEL else trained
            own += [(replace(design, reading=reading), outcome) for outcome in run[index]]
    results = [(design, outcome) for design, outcome in trained if outcome.trials == design.trials]
    lengths = [(d, outcome) for d, outcome in trained if d.also_tested_at]
    controls = [
        *(_control("uninformative_vowel", *result) for result in blank),
        *(_control("training_length", *result) for result in lengths),
        *map(_true_parameters, (sim.CUE_WEIGHTING, sim.MULTIDIMENSIONAL)),
    ]
    weighed = [(d, outcome) for d, outcome in results if outcome.condition == d.conditions[0]]
    return {
        "boundary_shifts": pd.DataFrame([_shift(*result) for result in results]),
        "controls": pd.DataFrame(controls),
        "identification": pd.DataFrame([row for r in results for row in _identification(*r)]),
        "weights": pd.DataFrame([row for result in weighed for row in _weights(*result)]),
        "gaussians": _gaussians(),
        "training_sample": _training_sample(seed),
    }


def _mean(name: str, values: Floats) -> dict[str, float]:
    """The mean over models with its 95% interval, as far as there are models to give them."""
    if len(values) < 2:
        return {name: values[0] if len(values) else np.nan, "low": np.nan, "high": np.nan}
    margin = stdtrit(len(values) - 1, 0.975) * values.std(ddof=1) / np.sqrt(len(values))
    return {name: values.mean(), "low": values.mean() - margin, "high": values.mean() + margin}


def _names(design: Design, outcome: Outcome) -> dict[str, Any]:
    return {"simulation": design.simulation, "model": design.name, "condition": outcome.condition}


def _kept_shifts(outcome: Outcome) -> dict[str, Any]:
    """Over the models that the paper's exclusion rule keeps."""
    counts = {"models_kept": outcome.kept.sum(), "models": len(outcome.kept)}
    return _mean("shift_ms", outcome.shift_ms[outcome.kept]) | counts


def _shift(design: Design, outcome: Outcome) -> dict[str, Any]:
    calibrated = design.reading == paper.CALIBRATED
    return _names(design, outcome) | _kept_shifts(outcome) | {"calibrated": calibrated}


def _control(name: str, design: Design, outcome: Outcome) -> dict[str, Any]:
    return {"control": name, "model": design.name, "trials": outcome.trials} | _kept_shifts(outcome)


def _true_parameters(design: Design) -> dict[str, Any]:
    outcome = sim.identify(sim.true_model(design), "two_cues", 0)
    return {**_control("true_parameters", design, outcome), "trials": None}


def _identification(design: Design, outcome: Outcome) -> list[dict[str, Any]]:
    responses = probability(outcome.log_odds[..., outcome.kept])
    return [
        {**_names(design, outcome), "vowel_ms": vowel, "vot_ms": vot, **_mean("p_voiceless", p)}
        for vowel, curve in zip(sim.VOWELS_MS, responses, strict=True)
        for vot, p in zip(sim.VOT_STEPS_MS, curve, strict=True)
    ]


def _weights(design: Design, outcome: Outcome) -> list[dict[str, Any]]:
    names = {"simulation": design.simulation, "model": design.name}
    true = sim.true_model(design).weights()[:, 0]
    return [
        {**names, "cue": cue, **_mean("weight", weights[outcome.kept]), "true_weight": true_weight}
        for cue, weights, true_weight in zip(CUES, outcome.weights, true, strict=False)
    ]


def _gaussians() -> pd.DataFrame:
    """The categories drawn in Figures 1 and 2, and how Eqs. 4 and 6 weigh Figure 2's cues."""
    model = sim.true_model(sim.CUE_WEIGHTING)
    assert isinstance(model, CueWeightingModels)
    dimensions = {
        **{cue: (sim.MEANS[:, i], sim.SDS[:, i]) for i, cue in enumerate(CUES)},
        "combined": (model.combined.mu.ravel(), model.combined.sigma.ravel()),
        **{name: (np.array(means), np.full(2, sd)) for name, (means, sd) in EXAMPLES.items()},
    }
    tables = []
    for dimension, (means, sds) in dimensions.items():
        mixture = Mixtures.at(means.reshape(2, 1, 1))
        mixture.sigma[:, 0, 0] = sds
        columns = {"dimension": dimension, "category": CATEGORIES, "mean": means, "sd": sds}
        overall = {"overall_sd": mixture.moments()[1], "reliability": mixture.reliability()}
        tables.append(pd.DataFrame(columns | {key: x.item() for key, x in overall.items()}))
    table = pd.concat(tables)
    examples = table.groupby("dimension").first(numeric_only=True).loc[list(EXAMPLES)]
    rival_weights = pd.DataFrame(index=examples.index).assign(
        kalman_weight=kalman_weights(examples["overall_sd"].to_numpy()),
        weight=normalised(examples[["reliability"]].to_numpy())[:, 0],
    )
    return table.join(rival_weights, on="dimension")


def _training_sample(seed: int) -> pd.DataFrame:
    exposure = sim.expose(sim.CUE_WEIGHTING, 1000, 1, np.random.default_rng(seed))
    return pd.DataFrame(exposure.trials[..., 0].round(2), columns=CUES[:2])
