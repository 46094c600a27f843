"""How a job, or a call from Python, sets up its arithmetic and its memory."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from threadpoolctl import threadpool_limits

# glibc gives memory back to the system after every array, unless it has seen a larger one freed.
# This is about the largest that it heeds, and it spares most page faults.
_LARGE_ARRAY_BYTES = 30_000_000
_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # the work makes many records, and hardly any cycles


@contextmanager
def repeatable_arithmetic() -> Iterator[None]:
    """On one thread, since BLAS sums in an order that depends on its threads."""
    np.empty(_LARGE_ARRAY_BYTES, np.uint8)
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        with threadpool_limits(1):
            yield
    finally:
        gc.set_threshold(*thresholds)
