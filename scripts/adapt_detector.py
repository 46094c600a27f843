import json
from pathlib import Path

from cuetrade.cues.detector.network import read_weights
from cuetrade.jobs.runner import Job, script
from cuetrade.review.adaptation import adapt_to
from cuetrade.review.folder import read_corrections
from cuetrade.storage.arrays import write_model


@script
def main(job: Job) -> None:
    corrections = read_corrections(job.params.corrections)
    weights, trials = adapt_to(read_weights(*job.params.detector), corrections)
    write_model(job.output.detector, weights)
    Path(job.output.trials).write_text(json.dumps([trial._asdict() for trial in trials]), "utf-8")
