import numpy as np
import pandas as pd

from cuetrade.weighting.choosing.gross_errors import far_out


def test_a_small_sample_keeps_its_ordinary_tokens_and_loses_a_gross_error():
    rng = np.random.default_rng(0)
    kinds, speakers = pd.Series(np.arange(12) % 2), pd.Series(np.arange(12) // 6)
    samples = [pd.Series(rng.normal(500, 40, 12)) for _ in range(200)]
    assert sum(far_out(values, kinds, [speakers]).sum() for values in samples) == 0
    assert (
        far_out(samples[0].mask(kinds.index == 3, 5000), kinds, [speakers]).tolist().index(True)
        == 3
    )
