from cuetrade.experiments.recognizer.frames import speech_frames
from cuetrade.jobs.runner import Job, script
from cuetrade.saved.frames import write_speech_frames
from cuetrade.storage.utterances import read_utterances


@script
def main(job: Job) -> None:
    write_speech_frames(job.output.spectra, speech_frames(read_utterances(job.input.utterances)))
