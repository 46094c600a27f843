"""Small records that outlive a run."""

import json
import os
from pathlib import Path


def write_json(path: Path, record: object) -> None:
    """Replace the file at once, so that a crash or a full disk leaves the old one whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")  # runs may overlap
    partial.write_text(json.dumps(record, indent=2, default=str), "utf-8")
    partial.replace(path)
