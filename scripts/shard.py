import json
from pathlib import Path

from cuetrade.jobs.runner import Job, script
from cuetrade.jobs.shards import corpus_digest, read_outlines, write_shards, write_split
from cuetrade.sampling import placements


@script
def main(job: Job) -> None:
    corpus = read_outlines(job.input.utterances)
    places = placements(corpus)
    shards = None if job.params.shards == "auto" else job.params.shards
    index = write_shards(corpus, places, Path(job.output.shards), shards)
    Path(job.output.listing).write_text(json.dumps(index), encoding="utf-8")
    Path(job.output.digest).write_text(corpus_digest(corpus), encoding="utf-8")
    write_split(job.output.split, corpus, places)
