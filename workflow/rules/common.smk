# The study's settings, and the helpers that rules share. Cluster jobs parse this too.

import gc
import json
import sys
from pathlib import Path

from cuetrade.errors import CuetradeError
from cuetrade.jobs.interpreter import hide_spaces_in_pythons_path
from cuetrade.jobs.ownership import claim_results
from cuetrade.jobs.provenance import versions
from cuetrade.settings.study import load_study
from cuetrade.storage import paths

gc.freeze()  # spares every later collection a walk through Snakemake's imports
hide_spaces_in_pythons_path()

try:
    STUDY = load_study(config)
    if workflow.is_main_process:
        claim_results(STUDY, record=not workflow.dryrun)
except CuetradeError as error:
    sys.exit(str(error))

RESULTS = paths.results_folder(STUDY.name)
WORK = RESULTS / paths.WORK


wildcard_constraints:
    shard=r"\d+",
    batch=r"\d+",


def targets():
    """What the user asked for, which Snakemake knows only once the rules are parsed."""
    return sorted(map(str, workflow.dag_settings.targets))


def shard_index():
    """What the checkpoint says about each shard: whether it has phone times, and will be cut."""
    return json.loads(Path(checkpoints.shard.get().output.listing).read_bytes())


def each_shard(pattern):
    """An input that stands for the pattern's file in every shard."""
    return lambda wildcards: [pattern.as_posix().format(shard=shard) for shard in shard_index()]


def shard_file(suffix):
    """An input that stands for one of the files that the checkpoint wrote for a job's shard."""

    def path(wildcards):
        shard_index()
        return WORK / "shards" / f"{wildcards.shard}{suffix}"

    return path


def aligned_path(shard):
    folder = "checked" if shard_index()[shard]["aligned"] else "aligned"
    return WORK / folder / f"{shard}.jsonl.gz"


def aligned_shard(wildcards):
    """A shard's utterances with phone times, which needs the aligner only if they had none."""
    return aligned_path(wildcards.shard)


def aligned_shards(wildcards):
    return [aligned_path(shard) for shard in shard_index()]


def cut_path(shard, suffix):
    """Aligning cuts long utterances into short ones. Where there are none, nothing waits for it."""
    cut = shard_index()[shard].get("cut")
    return aligned_path(shard) if cut else WORK / "shards" / f"{shard}{suffix}"


def cut_shard(suffix):
    return lambda wildcards: cut_path(wildcards.shard, suffix)


def cut_shards(wildcards):
    return [cut_path(shard, ".jsonl.gz") for shard in shard_index()]


def with_encoder(files):
    """An input that a job has only if the study has an encoder."""
    return files if STUDY.classifiers.encoder else []


def figure(name, category):
    """Outputs for one figure, as PNG and PDF, captioned for `snakemake --report`."""
    caption = f"../../resources/captions/{name}.rst"
    png = report(str(RESULTS / "figures" / f"{name}.png"), caption=caption, category=category)
    return [png, str(RESULTS / "figures" / f"{name}.pdf")]


def needs(**amounts):
    """Resources, each an amount or (amount, more for each MB of input), that grow with a retry."""

    def scaled(base, per_input_mb=0):
        return lambda wildcards, input, attempt: int(
            attempt * (base + per_input_mb * input.size_mb)
        )

    return {name: scaled(*a) if isinstance(a, tuple) else scaled(a) for name, a in amounts.items()}
