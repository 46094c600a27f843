"""Speakers, words, languages and conditions from file names and tables."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus_builders import PHONES, WORDS, build, read, spelt
from cuetrade.corpus.metadata.path_pattern import PathPattern
from cuetrade.errors import CuetradeError

SHORT_S = 0.2


def recordings(folder, names, **files):
    build(folder, dict.fromkeys(names.split(), SHORT_S))
    return build(folder, {name.replace("_", "."): text for name, text in files.items()})


def described(corpus):
    return {
        u.id: (u.speaker, u.language, " ".join(u.transcript), dict(u.columns))
        for u in corpus.utterances
    }


def test_a_pattern_gives_speakers_languages_words_and_columns(tmp_path):
    recordings(tmp_path, "ann/en_bad_1.wav ann/NL_bad_2.flac bo/english_ice_cream_1.wav bo/mic.wav")
    corpus = read(tmp_path, path_pattern="{speaker}/{language}_{text}_{Take}.wav")
    assert described(corpus) == {
        "ann/en_bad_1": ("ann", "en", "bad", {"text": "bad", "take": "1"}),
        "ann/NL_bad_2": ("ann", "nl", "bad", {"text": "bad", "take": "2"}),
        "bo/english_ice_cream_1": ("bo", "en", "ice cream", {"text": "ice_cream", "take": "1"}),
    }
    assert [spelt(u.pronunciations[0]) for u in corpus.utterances[:2]] == [["b ɑ t"], ["b æ d"]]
    assert "bo/mic.wav error its path does not fit" in corpus.problems


@pytest.mark.parametrize(
    ("pattern", "name", "fields"),
    [
        ("{word}{take}", "up/bat12", {"word": "bat", "take": "12"}),
        ("{speaker}\\*_{text}", "s1/2024_bat", {"speaker": "s1", "text": "bat"}),
        ("{speaker}/{speaker}_{text}", "a_b/a_b_c", {"speaker": "a_b", "text": "c"}),
        ("S{speaker} ({take})", "s07 (2)", {"speaker": "07", "take": "2"}),
        ("{speaker}_{text}", "s1_cafe\u0301", {"speaker": "s1", "text": "café"}),
        ("{speaker}/{speaker}_{text}", "a/b_c", None),
        ("{speaker}_{text}", "a_b/c", None),
        ("{speaker}/{text}", "bat", None),
    ],
)
def test_patterns(pattern, name, fields):
    match = PathPattern(pattern).match_all([name]).get(name)
    assert (match and match.fields) == fields


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.text("abé1 .(", min_size=1, max_size=5), min_size=4, max_size=4))
def test_a_pattern_finds_the_values_that_it_was_filled_with(values):
    pattern, fields = "{a}/{b}_{c}-{d}", dict(zip("abcd", values, strict=True))
    name = pattern.format(**fields)
    assert PathPattern(pattern).match_all([name])[name] == (fields, True)


def test_a_name_with_the_separator_in_a_value_is_divided_as_the_others_show(tmp_path):
    recordings(tmp_path, "bo_bat_1.wav ann_b_bat_1.wav bo_ice_cream_1.wav")
    corpus = read(tmp_path, path_pattern="{speaker}_{text}_{take}")
    assert [(u.speaker, u.transcript) for u in corpus.utterances] == [
        ("ann_b", ("bat",)),
        ("bo", ("bat",)),
        ("bo", ("ice", "cream")),
    ]
    assert corpus.problems == ""
    assert "several ways" in read(tmp_path, path_pattern="{speaker}_{text}").problems


def test_a_phrase_that_ends_in_another_recordings_word_is_not_in_doubt():
    matches = PathPattern("{language}_{text}").match_all(["en_time", "en_hold_time"])
    assert matches["en_hold_time"] == ({"language": "en", "text": "hold_time"}, True)


@pytest.mark.parametrize("pattern", ["{speaker", "speaker_text", {"text": None}, "{a:d}"], ids=str)
def test_a_bad_pattern_is_refused(tmp_path, pattern):
    with pytest.raises(CuetradeError, match=r"corpus\.path_pattern"):
        read(tmp_path, path_pattern=pattern)


def test_a_table_describes_recordings_with_and_without_transcripts(tmp_path):
    table = (
        "Session log;;;;\n\nFile;Participant;Word;Lang;Rate (Hz)\n"
        "a.wav;Ann;bat;;2,5\nb;ANN;pat;Dutch.;3\nc;Bo;;;\ngone;Bo;dot;;\nTotal;;;;5,5\n"
    )
    recordings(tmp_path, "a.wav b.wav c.wav d.wav", recordings_csv=table, c_txt="top", d_txt="top")
    corpus = read(tmp_path)
    assert {name: row[:3] for name, row in described(corpus).items()} == {
        "a": ("Ann", "en", "bat"),
        "b": ("Ann", "nl", "pat"),
        "c": ("Bo", "en", "top"),
    }
    assert [dict(u.columns)["rate_hz"] for u in corpus.utterances] == ["2.5", "3", ""]
    assert "recordings.csv warning names gone" in corpus.problems
    assert "Total" not in corpus.problems
    assert "d.wav error has no speaker in recordings.csv" in corpus.problems


def test_a_table_adds_to_textgrids_and_outranks_the_pattern(tmp_path):
    grid = {"words": WORDS, "phones": PHONES}
    build(tmp_path, {"s1_x.wav": 1, "s1_x.TextGrid": grid, "s2_y.wav": 1, "s2_y.TextGrid": grid})
    build(tmp_path, {"Recordings.tsv": "file\tlist\tstart\ns1_x\tB\t10:30\ns2_y\t\t11:00\n"})
    assert described(read(tmp_path, path_pattern="{speaker}_{list}")) == {
        "s1_x": ("s1", "en", "pat bee", {"list": "B", "start": "10:30"}),
        "s2_y": ("s2", "en", "pat bee", {"list": "y", "start": "11:00"}),
    }


@pytest.mark.parametrize("name", ["recordings.csv", "trials.csv"])
@pytest.mark.parametrize("layout", ["auto", "table"])
def test_each_row_of_a_table_with_times_has_its_own_columns(tmp_path, name, layout):
    rows = "file,start,end,text,language,rate\na,0,0.4,bad,en,fast\na,0.5,1,bad,nl,slow\n"
    corpus = read(build(tmp_path, {"ann/a.wav": 1, name: rows}), format=layout)
    assert [(u.speaker, u.language, dict(u.columns)["rate"]) for u in corpus.utterances] == [
        ("ann", "en", "fast"),
        ("ann", "nl", "slow"),
    ]


def test_rows_find_their_files_in_their_speakers_folders(tmp_path):
    table = "file,speaker,text\n1,ann,bat\n1,bo,pat\n"
    corpus = read(recordings(tmp_path, "ann/1.wav bo/1.wav", recordings_csv=table))
    assert (corpus.said, corpus.problems) == ({"ann/1": "bat", "bo/1": "pat"}, "")


def test_a_table_that_contradicts_itself_or_names_no_files(tmp_path):
    recordings(tmp_path, "a.wav b.wav", recordings_csv="file,text\na,bat\nb,do\nb,do\na,pat\n")
    assert read(tmp_path).said == {"b": "do"}
    assert "a.wav error has several rows" in read(tmp_path).problems
    with pytest.raises(
        CuetradeError, match=r"recordings\.csv: needs a header with the column file"
    ):
        read(build(tmp_path, {"recordings.csv": "name,rate\na,fast\n"}))


def test_a_speakers_language_serves_where_her_recording_has_none(tmp_path):
    recordings(
        tmp_path,
        "007/a.wav 007/b.wav bo/c.wav cy/d.wav",
        recordings_csv="file,text,language\na,bad,\nb,bad,en\nc,bad,NA\nd,bad,\n",
        speakers_csv="speaker,language\n7,nld\n",
    )
    corpus = read(tmp_path, speaker_languages={"Cy": "de"})
    assert [u.language for u in corpus.utterances] == ["nl", "en", "en", "de"]


def test_a_transcript_is_read_in_the_code_page_of_its_own_language(tmp_path):
    build(tmp_path, {"ru/a.wav": 1, "ru/a.txt": "дом".encode("cp1251"), "en/b.wav": 1})
    corpus = read(
        build(tmp_path, {"en/b.txt": "café".encode("cp1252")}), path_pattern="{language}/*"
    )
    assert corpus.said == {"ru/a": "дом", "en/b": "café"}


def test_a_lexicon_serves_its_own_language_alone(tmp_path):
    recordings(tmp_path, "de/bad.wav en/bad.wav nl/bad.wav", en_dict="bad p i", nl_dict="bad k u")
    corpus = read(
        tmp_path,
        path_pattern="{language}/{text}",
        lexicon=tmp_path / "en.dict",
        lexicons={"Dutch": tmp_path / "nl.dict"},
    )
    assert [spelt(u.pronunciations[0])[0][0] for u in corpus.utterances] == ["b", "p", "k"]
    assert "en.dict warning is for corpus.language en, and is not asked for de" in corpus.problems


def test_a_language_that_is_none_is_named(tmp_path):
    corpus = read(recordings(tmp_path, "en/a.wav L2/a.wav"), path_pattern="{language}/{text}")
    assert list(corpus.said) == ["en/a"]
    assert "L2/a.wav error" in corpus.problems
    assert "l2" in corpus.problems


def test_a_bilinguals_folders_are_not_two_speakers(tmp_path):
    recordings(tmp_path, "ann/en/bad.wav ann/nl/bad.wav")
    for pattern in ("{language}/{text}", "{subject}/{lang}/{word}"):
        assert [u.speaker for u in read(tmp_path, path_pattern=pattern).utterances] == ["ann"] * 2
