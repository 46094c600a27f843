"""Builds resources/models/aligner_filters.npz. If it changes, train the aligner and verifier anew.

Usage: python tools/make_aligner_filters.py FILE
"""

import sys

from cuetrade.alignment.analysis import BANDS, WINDOW_S
from cuetrade.frontend import mel_filters
from cuetrade.storage.arrays import write_model

if __name__ == "__main__":
    write_model(sys.argv[1], {"filters": mel_filters(WINDOW_S, BANDS)})
