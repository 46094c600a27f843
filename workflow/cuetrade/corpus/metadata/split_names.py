"""The names that corpora give their training, development and test sets."""

import re

from cuetrade.records import Split

_NAMES: dict[str, Split] = {
    **{"train": "train", "training": "train", "test": "test", "testing": "test", "eval": "test"},
    **{"dev": "dev", "development": "dev", "valid": "dev", "validation": "dev", "val": "dev"},
}


def split_named(name: str) -> Split:
    """The set that a folder, file or cell names, such as `dev-clean` or `an4_test`, if any."""
    return next((_NAMES[word] for word in re.split(r"[-_. ]", name.lower()) if word in _NAMES), "")
