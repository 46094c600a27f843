"""Toscano and McMurray's shifts under each reading of their learning, and under its variants."""

from dataclasses import replace

from an4_study import print_table

from cuetrade.weighting import simulations as sim
from cuetrade.weighting.learners.paper import CALIBRATED, WINNER_ONLY, Reading

MODELS = 50
DESIGNS = (sim.CUE_WEIGHTING, sim.MULTIDIMENSIONAL, sim.THREE_CUES)
_PHI_LEARNS = replace(WINNER_ONLY.rule, phi_rate=CALIBRATED.rule.phi_rate)
VARIANTS = {
    "Four times the rate": Reading(2, replace(WINNER_ONLY.rule, rate=4 * WINNER_ONLY.rule.rate)),
    "φ learns too": Reading(2, _PHI_LEARNS),
    "φ learns, from 20 Gaussians": Reading(20, _PHI_LEARNS),
}


def shifts(design, reading, seed):
    for outcome in sim.simulate(replace(design, reading=reading), MODELS, seed):
        yield f"{outcome.shift_ms[outcome.kept].mean():.1f} ({outcome.kept.sum()} kept)"


def main():
    print_table(
        ["Reading", "Seed", "Cue weighting", "Multi-dimensional", "F1 constant", "F1 covaried"],
        [
            [name, seed, *(cell for design in DESIGNS for cell in shifts(design, reading, seed))]
            for name, reading in {"Calibrated": CALIBRATED, "Winner only": WINNER_ONLY}.items()
            for seed in (1, 2, 3)
        ],
    )
    print_table(
        ["Winner only", "Cue weighting, seed 1"],
        [[name, *shifts(sim.CUE_WEIGHTING, reading, 1)] for name, reading in VARIANTS.items()],
    )


if __name__ == "__main__":
    main()
