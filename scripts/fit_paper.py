from cuetrade.articulation.cross_fitting import CrossFitted
from cuetrade.articulation.shipped import shipped_classifiers
from cuetrade.experiments.recognizer.paper_systems import fit_paper_systems
from cuetrade.experiments.recognizer.speech import AlignedSpeech
from cuetrade.jobs.runner import Job, script
from cuetrade.recognition.paper import BaumWelch
from cuetrade.saved.frames import read_cepstra, read_estimates
from cuetrade.saved.systems import read_languages, write_systems
from cuetrade.storage.arrays import read_model, write_model
from cuetrade.tables.features import load_feature_table


@script
def main(job: Job) -> None:
    shipped = shipped_classifiers()
    systems = fit_paper_systems(
        AlignedSpeech.in_files(job.input.aligned, job.params.seed),
        read_cepstra(*job.input.spectra),
        read_estimates(*job.input.estimates),
        CrossFitted.from_arrays(read_model(job.input.networks)).whole,
        shipped,
        read_languages(job.input.tuning, job.input.final),
        load_feature_table(job.params.feature_table),
        baum_welch=BaumWelch(**job.params.baum_welch),
        limit_s=job.params.limit_s,
    )
    write_systems(job.output.systems, systems)
    write_model(job.output.shipped, shipped.to_arrays())
