from cuetrade.experiments.recognizer.asynchrony import measure_asynchrony
from cuetrade.experiments.recognizer.speech import AlignedSpeech
from cuetrade.jobs.runner import Job, script
from cuetrade.saved.frames import read_estimates
from cuetrade.storage.results import write_tables
from cuetrade.tables.features import load_feature_table


@script
def main(job: Job) -> None:
    tables = measure_asynchrony(
        AlignedSpeech.in_files(job.input.aligned, job.params.seed),
        read_estimates(*job.input.estimates),
        load_feature_table(job.params.feature_table),
        job.params.seed,
    )
    write_tables(job.output, tables._asdict())
