from cuetrade.experiments.recognizer.baseline_alignment import align_with_baseline
from cuetrade.jobs.runner import Job, script
from cuetrade.saved.frames import read_estimates
from cuetrade.storage.utterances import read_utterances, write_utterances
from cuetrade.tables.features import load_feature_table


@script
def main(job: Job) -> None:
    aligned = align_with_baseline(
        read_utterances(job.input.utterances),
        read_estimates(job.input.estimates),
        load_feature_table(job.params.feature_table),
    )
    write_utterances(job.output.aligned, aligned)
