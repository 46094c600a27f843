"""`cues` on 5 and on 100 unaligned hours: time, memory and disk. It needs 13 GB for the audio."""

import re
import shutil
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from large_corpora import an4_sentences, librispeech_sentences, transcribed
from timed_runs import job_usage, megabytes_in, show, timed

from cuetrade.locations import SNAKEFILE

HOURS = (5, 100)
SNAKEMAKE = """import atexit, time
atexit.register(lambda: print("Snakemake used", time.process_time()))
from snakemake.cli import main
main()"""
# In what Snakemake prints of each job.
LOG_AND_MEMORY = re.compile(r"^ +log: (?:.*, )?(.*\.log)\n(?: .*\n)*?.* mem_mb=(\d+)", re.MULTILINE)


def measure(folder, hours):
    transcribed(folder / "corpus", an4_sentences() + librispeech_sentences(), hours)
    config = "--config", "corpus={path: corpus}"
    cost = timed(["-c", SNAKEMAKE, "cues", "--snakefile", SNAKEFILE, "--cores", 2, *config], folder)
    own_s = float(re.search(r"Snakemake used (\S+)", cost.printed)[1])
    jobs = defaultdict(list)
    for log, declared_mb in LOG_AND_MEMORY.findall(cost.printed):
        cpu_s, mb = job_usage(folder / log)
        rule = log.partition("logs/")[2].partition("/")[0].removesuffix(".log")
        jobs[rule].append((cpu_s, mb, 100 * mb / int(declared_mb)))
    results = folder / "results/corpus"
    assert sum(map(len, jobs.values())) == len(list(results.glob("logs/**/*.log")))

    rows = []
    for rule, usage in jobs.items():
        cpu_s, mb, shares = zip(*usage, strict=True)
        rows.append((rule, len(usage), sum(cpu_s), max(mb), max(shares)))
    show([f"{hours} hours", "Jobs", "CPU s", "Largest (MB)", "Of declared (%)"], rows, ".0f")
    tokens = sum(1 for _ in (results / "cues/tokens.csv").open(encoding="utf-8")) - 1
    speakers, work_mb = len(list((folder / "corpus").iterdir())), megabytes_in(results / "work")
    shutil.rmtree(folder)
    return hours, speakers, tokens, cost.cpu_s / hours, 100 * own_s / cost.cpu_s, work_mb / hours


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        totals = [measure(Path(scratch, str(n)), n) for n in map(float, sys.argv[1:] or HOURS)]
    headers = ["Hours", "Speakers", "Tokens", "CPU s an hour", "Snakemake's share (%)"]
    show([*headers, "work/ (MB an hour)"], totals, ".2f")
