"""Builds resources/models/aligner_filters.npz.

If it changes, train the aligner and the verifier anew.
"""

import argparse
from pathlib import Path

from cuetrade.alignment.analysis import BANDS, WINDOW_S
from cuetrade.frontend import mel_filters
from cuetrade.locations import resource
from cuetrade.storage.arrays import write_model

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=resource("models/aligner_filters.npz"))
    write_model(parser.parse_args().out, {"filters": mel_filters(WINDOW_S, BANDS)})
