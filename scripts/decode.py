import pyarrow as pa
import pyarrow.parquet as pq

from cuetrade.experiments.recognizer.decoding import decode_test_set
from cuetrade.jobs.runner import Job, script
from cuetrade.saved.classifiers import joint_estimates, shipped_estimates
from cuetrade.saved.frames import read_estimates
from cuetrade.saved.systems import read_language, read_systems
from cuetrade.storage.utterances import read_utterances


@script
def main(job: Job) -> None:
    estimates = {
        "paper": read_estimates(job.input.estimates),
        "paper_shipped": shipped_estimates(job.input.shipped, [job.input.spectra]),
        "refined": joint_estimates(job.input.refined, [job.input.spectra]),
    }
    if job.input.pretrained:
        estimates["pretrained"] = joint_estimates(job.input.pretrained, [job.input.states])
    columns = decode_test_set(
        read_utterances(job.input.utterances),
        read_systems(*job.input.systems),
        read_language(job.input.language),
        estimates,
    )
    schema = pa.schema([(name, pa.string()) for name in columns])
    pq.write_table(pa.table(columns, schema=schema), job.output.hypotheses)
