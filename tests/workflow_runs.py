"""Runs the workflow as users do, in a folder of its own."""

import re
import subprocess
import sys
from collections import Counter

import yaml

from cuetrade.locations import SNAKEFILE

SNAKEMAKE = (sys.executable, "-m", "snakemake")
# Settings that make every stage quick, and none good.
QUICK = {
    "weighting": {"resamples": 40},
    "simulations": {"models": 6},
    "classifiers": {"paper_epochs": 2, "refined_epochs": 2},
    "recognition": {"iterations": 1},
    "continua": {"max_pairs": 1},
}


def snakemake_arguments(folder, config, *arguments, cores=1):
    file = f"{config.get('name', 'study')}.yaml"
    (folder / file).write_text(yaml.safe_dump(config), encoding="utf-8")
    options = ("--snakefile", SNAKEFILE, "--cores", cores, "--configfile", file)
    return list(map(str, [*arguments, *options]))


def snakemake_command(folder, config, *arguments, cores=2):
    return [*SNAKEMAKE, *snakemake_arguments(folder, config, *arguments, cores=cores)]


def run_command(command, folder, *, succeeds=True, **options):
    """Everything that the command printed."""
    done = subprocess.run(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
    )
    assert (done.returncode == 0) == succeeds, done.stdout
    return done.stdout


def run_workflow(folder, config, *arguments, cores=2, succeeds=True, **options):
    """Everything that the run printed. Its results are under `folder/results/<name>/`."""
    command = snakemake_command(folder, config, *arguments, cores=cores)
    return run_command(command, folder, succeeds=succeeds, **options)


def jobs_in(printed):
    """How many jobs of each rule a run started, or a dry run would start."""
    return Counter(re.findall(r"^(?:local)?(?:rule|checkpoint) (\w+):$", printed, re.MULTILINE))


def tables_in(results):
    return {str(path.relative_to(results)): path.read_bytes() for path in results.glob("*/*.csv")}
