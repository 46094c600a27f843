"""The experiments as calls on records and arrays, without files or Snakemake."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from cuetrade.errors import CuetradeError
from cuetrade.experiments.recognizer.baseline_alignment import align_with_baseline
from cuetrade.experiments.recognizer.language_models import PronouncedText, build_language_models
from cuetrade.experiments.recognizer.scoring import score_systems
from cuetrade.experiments.recognizer.speech import AlignedSpeech
from cuetrade.phones.features import shipped_feature_table
from cuetrade.recognition.decoding import Balance
from cuetrade.recognition.systems import System, SystemKey
from cuetrade.records import Phone, Segment
from cuetrade.storage.utterances import write_utterances
from planted_speech import BASELINE, spoken, utterance_of

TABLE = shipped_feature_table()
TRANSCRIPTS = {"train": ["bee", "pea"], "dev": ["moo"], "test": ["sum", "bee"]}
CORPUS = [
    utterance_of(words, id=f"{split}{n}", split=split, phones=(Segment("b", 0.1, 0.2),))
    for n in range(8)
    for split, words in TRANSCRIPTS.items()
]
SPEECH = AlignedSpeech.in_memory(CORPUS, seed=1)


def test_speech_in_files_and_in_memory_gives_one_sample(tmp_path):
    write_utterances(tmp_path / "0.jsonl.gz", CORPUS)
    sample = SPEECH.sample(["train", "dev"], limit_s=5)
    assert len(sample) == 5
    assert sample == AlignedSpeech.in_files([tmp_path / "0.jsonl.gz"], 1).sample(
        ["train", "dev"], 5
    )


def test_speech_whose_transcripts_do_not_fit_is_refused_for_training():
    speech = AlignedSpeech.in_memory([replace(u, mismatched=True) for u in CORPUS], seed=1)
    with pytest.raises(CuetradeError, match="aligned speech in the train set"):
        speech.usable_sample(["train"], 100)


def test_only_the_final_vocabulary_has_development_words_and_neither_has_test_words():
    languages = build_language_models(SPEECH)
    assert list(languages.tuning.lexicon) == ["bee", "pea"]
    assert list(languages.final.lexicon) == ["bee", "moo", "pea"]


def test_a_separate_text_gives_the_words_and_the_transcripts_their_pronunciations():
    listed = {"bee": [(Phone("m"),)], "me": [(Phone("m"), Phone("i"))], "um": [(Phone("spn"),)]}
    final = build_language_models(SPEECH, PronouncedText([["me", "um", "bee"]], listed)).final
    assert final.lexicon == {"bee": [("b", "i")], "me": [("m", "i")]}


def test_the_baseline_aligns_all_but_test_speech_and_leaves_a_short_utterance_untimed():
    rng = np.random.default_rng(0)
    estimates = {u.id: spoken(u.transcript, BASELINE, rng) for u in CORPUS}
    estimates["dev0"] = estimates["dev0"][:2]
    aligned = {u.id: u for u in align_with_baseline(CORPUS, estimates, TABLE)}
    assert {u.split for u in aligned.values()} == {"train", "dev"}
    assert [phone.label for phone in aligned["train0"].phones] == list("bipi")
    assert aligned["dev0"].phones == ()


def test_planted_word_errors_are_counted_for_each_system():
    keys = SystemKey("paper", 0), SystemKey("paper", 1)
    systems = [System(key, BASELINE, Balance(1, 0), 10, 5 - key.iteration) for key in keys]
    ids = [u.id for u in CORPUS if u.split == "test"]
    decoded = pd.DataFrame({"utterance": ids, "paper-0": "sum pea", "paper-1": "sum bee"})
    language = build_language_models(SPEECH).final
    wer = score_systems(CORPUS, decoded, systems, language, TABLE, seed=1).wer
    assert wer[["wer", "selected", "oov_rate"]].to_numpy().tolist() == [
        [50, False, 50],
        [0, True, 50],
    ]
