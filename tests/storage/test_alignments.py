from dataclasses import replace

import parselmouth
import pytest
from parselmouth.praat import call

from cuetrade.errors import CuetradeError
from cuetrade.records import Segment, Utterance, Verdict
from cuetrade.storage.alignments import write_alignments
from cuetrade.storage.textgrids import write_textgrid
from cuetrade.storage.utterances import write_utterances


def as_praat_reads(path):
    tiers = parselmouth.read(str(path)).to_tgt(include_empty_intervals=True).tiers
    return {t.name: [(i.text, float(i.start_time), float(i.end_time)) for i in t] for t in tiers}


def said(id_, recording, speaker, start_s, **fields):
    times = (Segment("ɑ", start_s, start_s + 1),)
    utterance = Utterance(id_, recording, "a.wav", speaker, start_s, start_s + 1, 9, 16000)
    return replace(utterance, **{"words": times, "phones": times, **fields})


def written(tmp_path, *shards):
    paths = [tmp_path / f"{number}.jsonl.gz" for number in range(len(shards))]
    for path, utterances in zip(paths, shards, strict=True):
        write_utterances(path, utterances)
    return write_alignments(paths, tmp_path / "out")


def test_praat_reads_gaps_overlaps_quotes_and_points(tmp_path):
    words = [Segment("late", 2.5, 7), Segment('say "ʃ"!', 1e-5, 1), Segment("b", 0.5, 2)]
    write_textgrid(tmp_path / "a.TextGrid", 3, {'w"': words, "empty": []})
    assert as_praat_reads(tmp_path / "a.TextGrid") == {
        'w"': [("", 0, 1e-5), ('say "ʃ"!', 1e-5, 1), ("b", 1, 2), ("", 2, 2.5), ("late", 2.5, 3)],
        "empty": [("", 0, 3)],
    }
    write_textgrid(tmp_path / "b.TextGrid", 3, {}, {"marks": [(2, "b"), (0.25, "a")]})
    assert call(parselmouth.read(str(tmp_path / "b.TextGrid")), "Get time of point", 1, 1) == 0.25


def test_a_recording_is_gathered_from_all_shards_and_every_utterance_is_counted(tmp_path):
    doubted = (Verdict(False, 0.4),)
    table = written(
        tmp_path,
        [
            said("1", "é a/talk.v2", "ann", 0, fit=0.9),
            said("2", "solo", "ann", 0, times_given=True),
        ],
        [said("3", "é a/talk.v2", "bo", 2), said("5", "é a/talk.v2", "bo", 6, verdicts=doubted)],
        [said("4", "é a/talk.v2", "ann", 4, words=(), phones=(), mismatched=True)],
    )["alignment"]
    assert table["status"].tolist() == ["aligned", "given", "aligned", "unaligned", "mismatched"]
    assert list(as_praat_reads(tmp_path / "out/solo.TextGrid")) == ["words", "phones"]
    talk = as_praat_reads(tmp_path / "out/é a/talk.v2.TextGrid")
    assert list(talk) == ["ann - words", "ann - phones", "bo - words", "bo - phones"]
    assert talk["bo - phones"] == [("", 0, 2), ("ɑ", 2, 3), ("", 3, 9)]


def test_a_name_cannot_lead_out_of_the_folder(tmp_path):
    with pytest.raises(CuetradeError, match="leads out of"):
        written(tmp_path, [said("1", "../elsewhere", "ann", 0)])
    assert not (tmp_path / "elsewhere.TextGrid").exists()
