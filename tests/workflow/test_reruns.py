"""A change redoes what depends on it and nothing else."""

import json
import resource
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import soundfile

from corpus_samples import write_transcribed_corpus
from cuetrade.storage.results import read_table
from preloaded_runs import run_preloaded
from workflow_runs import jobs_in, run_workflow, tables_in

ALIGNED = {"name": "aligned", "shards": 8, "corpus": {"path": "aligned"}}
TRANSCRIBED = {"name": "text", "shards": 8, "corpus": {"path": "text", "lexicon": "words.dict"}}


def measure(folder, config=ALIGNED, *arguments, run=run_preloaded, **options):
    target = f"results/{config['name']}/cues/tokens.csv"
    return run(folder, config, target, *arguments, **options)


def tokens(folder, name="aligned"):
    return read_table(folder / "results" / name / "cues/tokens.csv")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Two studies, each with its three speakers in three shards. Every test leaves them done."""
    folder = tmp_path_factory.mktemp("reruns")
    write_transcribed_corpus(folder / "text", 6)
    (folder / "words.dict").write_text("zebra Z IY1 B R AH0\n")
    run_preloaded(folder, TRANSCRIBED, "align")
    shutil.copytree(folder / "text", folder / "aligned", ignore=shutil.ignore_patterns("*.lab"))
    shutil.copytree(folder / "results/text/alignments", folder / "aligned", dirs_exist_ok=True)
    jobs = jobs_in(measure(folder))
    assert (jobs["measure"], jobs["train_aligner"]) == (3, 0)
    return folder


def test_a_touched_recording_is_not_measured_again(folder):
    (folder / "aligned/john/001.wav").touch()
    assert jobs_in(measure(folder))["measure"] == 0
    assert "Nothing to be done" in measure(folder)


def test_an_edited_recording_is_measured_again_in_one_shard(folder):
    before = tokens(folder)
    recording = before.recording[before.vot_ms.notna()].iloc[0]
    samples, rate = soundfile.read(folder / f"aligned/{recording}.wav")
    soundfile.write(folder / f"aligned/{recording}.wav", samples[::-1], rate)
    assert jobs_in(measure(folder))["measure"] == 1
    assert not tokens(folder).vot_ms.equals(before.vot_ms)


def test_an_edited_annotation_is_measured_again_in_one_shard(folder):
    token = tokens(folder).iloc[-1]
    grid = folder / f"aligned/{token.recording}.TextGrid"
    grid.write_text(grid.read_text().replace(f'"{token.word}"', '"=edited"'))
    assert jobs_in(measure(folder))["measure"] == 1
    assert "=edited" in set(tokens(folder).word)


def test_a_deleted_and_an_added_recording_reach_one_shard(folder, tmp_path):
    before = tokens(folder)
    recording = before.recording.iloc[-1]
    files = list((folder / "aligned").glob(f"{recording}.*"))
    for file in files:
        shutil.move(file, tmp_path)
    assert jobs_in(measure(folder))["measure"] == 1
    assert recording not in set(tokens(folder).recording)
    for file in files:
        shutil.move(tmp_path / file.name, file)
    assert jobs_in(measure(folder))["measure"] == 1
    assert tokens(folder).equals(before)


def test_a_lexicon_entry_realigns_only_if_the_corpus_has_the_word(folder):
    lexicon = folder / "words.dict"
    lexicon.write_text("zebra Z EH1 B R AH0\n")
    assert jobs_in(run_preloaded(folder, TRANSCRIBED, "align"))["align_shard"] == 0
    lexicon.write_text("the D AH0\n")
    assert jobs_in(run_preloaded(folder, TRANSCRIBED, "align"))["align_shard"] == 3
    grids = (folder / "results/text/alignments").rglob("*.TextGrid")
    assert any('"d"' in grid.read_text() for grid in grids if '"the"' in grid.read_text())


def test_a_setting_redoes_only_the_stage_that_uses_it(folder):
    changed = {**ALIGNED, "cues": {"position": "any"}}
    assert set(jobs_in(measure(folder, changed, "--dry-run"))) == {"measure", "gather_tokens"}
    changed = {**ALIGNED, "recognition": {"iterations": 1}}
    assert "Nothing to be done" in measure(folder, changed, "--dry-run")


def test_two_studies_run_at_once_and_record_what_they_used(folder):
    studies = [{**ALIGNED, "name": name, "shards": 1} for name in ("left", "right")]
    with ThreadPoolExecutor() as pool:
        first = pool.submit(measure, folder, studies[0], run=run_workflow)
        # Well into the first, since Snakemakes that end together trip over each other's locks.
        while not (first.done() or (folder / "results/left/logs/read").exists()):
            time.sleep(0.02)
        measure(folder, studies[1], run=run_workflow)
        first.result()
    assert tokens(folder, "left").equals(tokens(folder))
    assert tokens(folder, "right").equals(tokens(folder))

    left, other = (
        json.loads((folder / f"results/{name}/run.json").read_text()) for name in ("left", "text")
    )
    assert (left["seed"], left["config"]["shards"], left["succeeded"]) == (1, 1, True)
    assert other["targets"] == ["align"]
    assert "praat-parselmouth" in left["versions"]
    assert left["input_digests"]["corpus"] not in (None, other["input_digests"]["corpus"])
    assert "words.dict" in other["input_digests"]


def test_a_run_that_could_not_write_resumes_to_the_same_tables(folder):
    study = {**ALIGNED, "name": "full"}
    measure(folder, study, "--until", "shard")

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))

    printed = measure(folder, study, run=run_workflow, succeeds=False, preexec_fn=fill_the_disk)
    assert "File too large" in printed
    assert not (folder / "results/full/cues/tokens.csv").exists()
    measure(folder, study)
    assert (
        tables_in(folder / "results/full/").items() <= tables_in(folder / "results/aligned").items()
    )
