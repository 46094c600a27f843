from cuetrade.experiments.recognizer.paper_classifiers import train_paper_classifiers
from cuetrade.experiments.recognizer.speech import AlignedSpeech
from cuetrade.jobs.runner import Job, script
from cuetrade.saved.frames import read_cepstra
from cuetrade.storage.arrays import write_model
from cuetrade.tables.features import load_feature_table


@script
def main(job: Job) -> None:
    networks = train_paper_classifiers(
        AlignedSpeech.in_files(job.input.aligned, job.params.seed),
        read_cepstra(*job.input.spectra),
        load_feature_table(job.params.feature_table),
        separate=job.params.networks == "separate",
        epochs=job.params.epochs,
        limit_s=job.params.limit_s,
        seed=job.params.seed,
    )
    write_model(job.output.networks, networks.to_arrays())
