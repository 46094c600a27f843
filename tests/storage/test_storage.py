from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cuetrade.errors import CuetradeError
from cuetrade.jobs.shards import corpus_digest, read_outlines, write_shards
from cuetrade.records import Phone, Segment, Utterance
from cuetrade.sampling import placements
from cuetrade.storage.arrays import read_frames, read_model, write_frames, write_model
from cuetrade.storage.results import read_table, write_table
from cuetrade.storage.utterances import read_utterances, sample_utterances, write_utterances

BEE = Utterance(
    *("a", "één/a", "a.wav", "01", 0.5, 60.5, 70.0, 16000),
    channel=1,
    transcript=("bee",),
    pronunciations=(((Phone("b"), Phone("iː", 1)),),),
    words=(Segment("bee", 0.6, 0.9),),
    phones=(Segment("b", 0.6, 0.7), Segment("iː", 0.7, 0.9, 1)),
    fit=-0.25,
)


def test_utterances_come_back_whole(tmp_path):
    write_utterances(tmp_path / "some", [replace(BEE, id="b"), BEE])
    write_utterances(tmp_path / "none", [])
    assert read_utterances(tmp_path / "some", tmp_path / "none") == [BEE, replace(BEE, id="b")]


def test_shards_hold_every_utterance_once_and_no_sample_depends_on_them(tmp_path):
    corpus = [replace(BEE, id=f"{n:03}", speaker=f"s{n % 7 if n < 70 else 7}") for n in range(200)]
    write_utterances(tmp_path / "read", corpus)
    outlines, samples = read_outlines([tmp_path / "read"]), []
    for count in (1, 5):
        folder = tmp_path / str(count)
        shards = write_shards(outlines, placements(outlines), folder, count)
        paths = [folder / f"{shard}.jsonl.gz" for shard in shards]
        assert [u.id for u in read_utterances(*paths)] == [u.id for u in corpus]
        blocks = [{(u.speaker, u.block) for u in read_utterances(path)} for path in paths]
        assert sum(map(len, blocks)) == len(set().union(*blocks)) > 8
        samples.append(sample_utterances(paths, ["train"], 600, seed=1))
    assert samples[0] == samples[1]
    assert [u.split for u in samples[0]] == ["train"] * 10


def test_the_corpus_digest_follows_the_content_and_not_the_folder(tmp_path):
    def digest(**changes):
        write_utterances(tmp_path / "read", [replace(BEE, **changes)])
        return corpus_digest(read_outlines([tmp_path / "read"]))

    assert digest() == digest(audio="elsewhere.wav") != digest(audio_stamp="edited")


def test_frames_come_back_by_utterance(tmp_path):
    frames = {"a": np.ones((3, 2)), "b": np.zeros((0, 2)), "c": np.eye(2)}
    write_frames(tmp_path / "x.npy", frames)
    np.testing.assert_equal(read_frames(tmp_path / "x.npy"), frames)


def test_a_model_of_another_format_is_refused_by_name(tmp_path):
    write_model(tmp_path / "ours.npz", {"means": [1.0]})
    assert read_model(tmp_path / "ours.npz") == {"means": [1.0]}
    np.savez(tmp_path / "later.npz", format_version=99)
    with pytest.raises(CuetradeError, match=r"later\.npz.*format 99"):
        read_model(tmp_path / "later.npz")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text("=+-@'\"\t,; 01NAé\n<", min_size=1), min_size=1, max_size=5))
def test_text_stays_text(tmp_path_factory, words):
    path = tmp_path_factory.mktemp("table") / "table.csv"
    write_table(path, pd.DataFrame({"word": words, "vot_ms": -1.5, "kept": True}))
    assert read_table(path).to_dict("list")["word"] == words
    raw = pd.read_csv(path, dtype=str, keep_default_na=False)
    assert not raw.word.str.startswith(tuple("=+-@\t")).any()
    assert (set(raw.vot_ms), set(raw.kept)) == ({"-1.5"}, {"true"})
