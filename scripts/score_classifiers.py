from cuetrade.experiments.recognizer.classifier_scores import score_classifiers
from cuetrade.experiments.recognizer.speech import AlignedSpeech
from cuetrade.jobs.runner import Job, script
from cuetrade.saved.classifiers import joint_estimates
from cuetrade.saved.frames import read_estimates
from cuetrade.storage.results import write_tables
from cuetrade.tables.features import load_feature_table


@script
def main(job: Job) -> None:
    estimates = {
        "paper": read_estimates(*job.input.estimates),
        "refined": joint_estimates(job.input.refined, job.input.spectra),
    }
    if job.input.pretrained:
        estimates["pretrained"] = joint_estimates(job.input.pretrained, job.input.states)
    tables = score_classifiers(
        AlignedSpeech.in_files(job.input.aligned, job.params.seed),
        estimates,
        load_feature_table(job.params.feature_table),
    )
    write_tables(job.output, tables._asdict())
