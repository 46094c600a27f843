"""Each of the two papers' claims, beside what this run found."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from cuetrade.report.claims import asynchrony, recognizer, simulations, weights
from cuetrade.report.claims.verdicts import NOT_TESTED, Claim
from cuetrade.report.tables import Tables


class _Test(NamedTuple):
    """What makes claims of a table, and the evidence for those that name none of their own."""

    table: str
    claims: Callable[[Tables], Iterable[Claim]]
    evidence: tuple[str, ...]


_TESTS = {
    "Toscano and McMurray": [
        _Test(
            "weighting/unlabelled", weights.claims, ("weighting/unlabelled", "weighting/weights")
        ),
        _Test(
            "simulations/boundary_shifts",
            simulations.claims,
            ("simulations/boundary_shifts", "simulation_identification"),
        ),
    ],
    "ten Bosch and Scharenborg": [
        _Test("recognition/wer", recognizer.training_claims, ("recognition/wer", "word_errors")),
        _Test("recognition/feature_weights", recognizer.weight_claims, ("value_gains",)),
        _Test("asynchrony/timing", asynchrony.claims, ("asynchrony/timing", "asynchrony_manner")),
    ],
}


def claims(tables: Tables) -> dict[str, list[Claim]]:
    """The claims that the stages which ran can speak to, by paper."""
    return {
        paper: [claim for test in tests if tables.has(test.table) for claim in _made(test, tables)]
        for paper, tests in _TESTS.items()
    }


def _made(test: _Test, tables: Tables) -> Iterator[Claim]:
    for claim in test.claims(tables):
        simulated = test.table.startswith("simulations/")
        if simulated and claim.verdict == NOT_TESTED:  # there is nothing to cite
            yield claim
        else:
            yield claim._replace(evidence=claim.evidence or test.evidence, simulated=simulated)
