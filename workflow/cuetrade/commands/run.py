"""`cuetrade run`: Snakemake on the packaged workflow, in the current folder."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from cuetrade.hashing import digest
from cuetrade.locations import ROOT, SNAKEFILE
from cuetrade.storage.json_files import write_json
from cuetrade.terminal.following import follow
from cuetrade.terminal.process import Child


def run(
    config: Mapping[str, Any], arguments: Sequence[str], profile: str | None, *, verbose: bool
) -> int:
    """Snakemake's exit status. With `verbose`, all that it prints is shown as it is."""
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(SNAKEFILE)]
    if config:
        command += ["--configfile", str(_stored(config))]
    if profile:
        shipped = ROOT / "workflow" / "profiles" / profile
        is_shipped = shipped.is_dir() and not Path(profile).exists()
        command += ["--profile", str(shipped) if is_shipped else profile]
    # Last of ours, because it takes exactly one value; the user's own --cores comes later and wins.
    command += ["--cores", "all", *arguments]
    if not verbose:
        return follow(command)
    with Child(command) as child:
        pass
    return child.status


def _stored(config: Mapping[str, Any]) -> Path:
    """The config in a form that Snakemake reads, kept because each cluster job reads it again."""
    path = Path(".snakemake", "cuetrade", f"{digest(config)}.json").absolute()
    write_json(path, config)
    return path
