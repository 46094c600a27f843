from cuetrade.articulation.cross_fitting import CrossFitted
from cuetrade.experiments.recognizer.paper_classifiers import held_out_estimates
from cuetrade.jobs.runner import Job, script
from cuetrade.saved.frames import read_cepstra, write_estimates
from cuetrade.storage.arrays import read_model
from cuetrade.storage.utterances import read_utterances


@script
def main(job: Job) -> None:
    estimates = held_out_estimates(
        CrossFitted.from_arrays(read_model(job.input.networks)),
        read_utterances(job.input.utterances),
        read_cepstra(job.input.spectra),
    )
    write_estimates(job.output.estimates, estimates)
