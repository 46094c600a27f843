"""Both simulations, against the same learners in NumPy vectorised across the 50 models."""

import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1]))

import numpy_learners
from cuetrade.weighting import simulations as sim
from cuetrade.weighting.learners import paper
from cuetrade.weighting.learners.mixtures import Mixtures

MODELS = 50
DESIGNS = (sim.CUE_WEIGHTING, sim.MULTIDIMENSIONAL, sim.THREE_CUES)


def with_numpy(design):
    rng = np.random.default_rng(1)
    exposure = sim.expose(design, design.trials, MODELS, rng)
    trials = (x for _, block in exposure.blocks() for x in block)
    if design.model == "multidimensional":
        start = Mixtures.at(exposure.random_means(paper.GAUSSIANS, rng))
        rho = np.zeros(start.phi.shape)
        for x in trials:
            numpy_learners.two_dimensional_step(x, start.mu, start.sigma, rho, start.phi)
        return
    start = paper.untrained(exposure, rng)
    own, top = start.own, start.combined
    cues = [array.reshape(paper.GAUSSIANS, -1, MODELS) for array in (own.mu, own.sigma, own.phi)]
    combined = top.mu[:, 0], top.sigma[:, 0], top.phi
    for x in trials:
        numpy_learners.cue_weighting_step(x, exposure.frame.polarity, cues, combined)


def with_cuetrade(design):
    sim.simulate(design, MODELS, seed=1)


def cpu_s(run, design):
    start = time.process_time()
    run(design)
    return time.process_time() - start


def main():
    with_cuetrade(replace(sim.CUE_WEIGHTING, trials=500))  # compiles, or loads the cache
    print("| Work | NumPy (CPU s) | cuetrade (CPU s) | Ratio |\n|---|---|---|---|")
    for size, share in (("A tenth of the trials", 10), ("Full size", 1)):
        designs = [replace(design, trials=design.trials // share) for design in DESIGNS]
        times = np.array([[cpu_s(run, d) for run in (with_numpy, with_cuetrade)] for d in designs])
        rows = {size: times.sum(axis=0)}
        if share == 1:
            rows |= {"Simulation 1": times[:2].sum(axis=0), "Simulation 2": times[2]}
        for name, (theirs, ours) in rows.items():
            print(f"| {name} | {theirs:.1f} | {ours:.2f} | {theirs / ours:.1f} |")


if __name__ == "__main__":
    main()
