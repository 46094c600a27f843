"""Where the workflow's own files are, in a clone or in an installed package."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the workflow inside the package; a clone holds the package inside the workflow.
ROOT = PACKAGE / "pipeline" if (PACKAGE / "pipeline").is_dir() else PACKAGE.parents[1]
SNAKEFILE = ROOT / "Snakefile"


def resource(name: str) -> Path:
    """A shipped file or folder. Spell the name out in the call: `jobs.digests` looks for it."""
    return ROOT / "resources" / name
