import json
from pathlib import Path

import pandas as pd

from cuetrade.cues.detector.network import read_weights
from cuetrade.cues.examples import examples_of
from cuetrade.cues.token import Token
from cuetrade.experiments.contrast import measurer_for
from cuetrade.experiments.tokens import gather_tokens
from cuetrade.jobs.runner import Job, script
from cuetrade.review.adaptation import Trial
from cuetrade.review.files import CorrectionFiles
from cuetrade.review.missing import note_used
from cuetrade.review.odd_tokens import odd_tokens
from cuetrade.settings.cues import ContrastSettings
from cuetrade.storage.arrays import write_model
from cuetrade.storage.records import read_records
from cuetrade.storage.results import write_table


@script
def main(job: Job) -> None:
    weights = read_weights(*job.params.detector)
    measurer = measurer_for(ContrastSettings(**job.params.contrast), weights)
    tokens, tables = gather_tokens(
        read_records(Token, *job.input.tokens),
        measurer,
        CorrectionFiles(job.params.corrections, job.params.raters),
        job.params.speakers,
        job.params.language,
    )
    trials = [trial for path in job.input.trials for trial in json.loads(Path(path).read_bytes())]
    tables["adaptation"] = pd.DataFrame(trials, columns=Trial._fields)
    tables["examples"], clips = examples_of(tokens, measurer, job.params.seed)
    tables["odd_tokens"], odd_clips = odd_tokens(tokens, tables["tokens"], measurer)
    for name, table in tables.items():
        write_table(job.output[name], table)
    write_model(job.output.clips, clips)
    write_model(job.output.odd_clips, odd_clips)
    note_used(job.params.results, job.params.corrections, tables["corrections"].to_dict("records"))
