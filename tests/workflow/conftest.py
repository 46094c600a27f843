import pytest

from corpus_samples import write_transcribed_corpus
from preloaded_runs import run_preloaded
from workflow_runs import QUICK

# Names that a page, a spreadsheet or a shell would act on, if they did not stay text.
SPEAKERS = {"john": "<script>document.title='ran'", "cori": "=1+1"}


@pytest.fixture(scope="session")
def study(tmp_path_factory):
    """A quick config for a small corpus, in a folder whose path has a space and an accent."""
    corpus = write_transcribed_corpus(tmp_path_factory.mktemp("corpus") / "mes données", 24)
    for speaker, name in SPEAKERS.items():
        (corpus / speaker).rename(corpus / name)
    (corpus / "ljspeech/broken.wav").write_bytes(b"RIFF")
    (corpus / "ljspeech/broken.lab").write_text("bee")
    return {**QUICK, "name": "whole", "corpus": {"path": str(corpus)}}


@pytest.fixture(scope="session")
def results(study, tmp_path_factory):
    """The results of one clean run of the whole pipeline."""
    folder = tmp_path_factory.mktemp("whole")
    run_preloaded(folder, study)
    return folder / "results/whole"
