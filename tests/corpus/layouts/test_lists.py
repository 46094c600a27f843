"""What Kaldi's and Common Voice's lists state, and annotations in folders of their own."""

import numpy as np
import pytest

from corpus_builders import build, noise, read

LOUD_LEFT = np.hstack([noise(), 0.1 * noise()])


def kaldi(folder, source, **files):
    return read(
        build(folder, {"a.wav": LOUD_LEFT, "wav.scp": f"a {source}", "text": "a do"} | files)
    )


@pytest.mark.parametrize(
    ("source", "channel"),
    [
        ("sox a.wav -t wav - remix 2|", 1),
        ("/usr/bin/sox -t wav 'a.wav' -r 16000 -b 16 -t wav - remix 2 rate 8k |", 1),
        ("ffmpeg -v 8 -i a.wav -map_channel 0.0.1 -f wav - |", 1),
        ("ffmpeg -i a.wav -af 'pan=mono|c0=c1' -ar 16000 -f wav pipe:1 |", 1),
        ("sph2pipe -f wav -p -c 2 a.wav | sox -t wav - -r 16000 -t wav - |", 1),
        ("sph2pipe -f wav -c 1 a.wav |", 0),
        ("flac -c -d -s a.wav |", 0),
    ],
)
def test_the_channel_that_a_command_picks(tmp_path, source, channel):
    assert [u.channel for u in kaldi(tmp_path, source).utterances] == [channel]


@pytest.mark.parametrize(
    "source",
    [
        "ffmpeg -i a.wav -filter:a atempo=1.1 -f wav - |",
        "ffmpeg -itsoffset 2 -i a.wav -f wav - |",
        "sph2pipe -f wav -s 100:900 a.wav |",
        "sph2pipe -f wav -t1:2 a.wav |",
        "sox a.wav -t wav - stretch 2|",
        "sox -r 8000 a.wav -t wav - |",
        "flac -c -d a.wav | sox -t wav - -t wav - speed 0.9 |",
        "wav-reverberate a.wav - |",
    ],
)
def test_a_command_that_edits_the_sound_is_a_problem(tmp_path, source):
    corpus = kaldi(tmp_path, source)
    assert not corpus.utterances
    assert "wav.scp error line 1 is a command" in corpus.problems


def test_a_segments_channel_and_its_overshoot(tmp_path):
    corpus = kaldi(tmp_path, "a.wav", segments="u a 0 1.2 1\nv a 0.5 1.6 0", text="u do\nv to")
    assert [(u.channel, u.end_s) for u in corpus.utterances] == [(1, 1.0)]
    assert "past the end" in corpus.problems


def test_common_voice_without_its_sets_gives_the_validated_clips(tmp_path):
    for name in ("validated", "invalidated", "other"):
        rows = f"client_id\tpath\tsentence\nx\t{name}.mp3\tdo\n"
        build(tmp_path, {f"nl/{name}.tsv": rows, f"nl/clips/{name}.mp3": 1})
    build(tmp_path, {"nl/clip_durations.tsv": "clip\tduration[ms]\nother.mp3\t1000\n"})
    assert list(read(tmp_path).said) == ["nl/clips/validated"]


@pytest.mark.parametrize("place", ["{kind}/{who}", "{who}/{kind}", "{kind}/{who}/take"])
def test_folders_of_audio_labels_and_texts_side_by_side(tmp_path, place):
    for who in ("ann", "bo"):
        for kind, content in (("wav", 1), ("lab", f"{who} do"), ("txt", "unused")):
            build(tmp_path, {f"{place.format(kind=kind, who=who)}/1.{kind}": content})
    corpus = read(tmp_path)
    assert (list(corpus.said.values()), corpus.problems) == (["ann do", "bo do"], "")


def test_timed_phones_and_their_text_side_by_side(tmp_path):
    phones = "0 1000000 sil\n1000000 2000000 b\n2000000 4000000 iy\n"
    corpus = read(build(tmp_path, {"wav/1.wav": 1, "lab/1.lab": phones, "txt/1.txt": "Bee."}))
    assert [(u.transcript, len(u.phones)) for u in corpus.utterances] == [(("bee",), 2)]
    assert corpus.problems == ""


def test_a_stray_file_does_not_displace_a_closer_partner(tmp_path):
    corpus = read(build(tmp_path, {"wav/bo/1.wav": 1, "txt/bo/1.txt": "do", "lab/ann/1.lab": "to"}))
    assert list(corpus.said.values()) == ["do"]
    assert corpus.problems == "lab/ann/1.lab warning has no recording of the same name"


@pytest.mark.parametrize("name", ["text", "utt2spk"])
def test_a_second_line_for_an_utterance_does_not_replace_the_first(tmp_path, name):
    assert kaldi(tmp_path, "a.wav", **{name: "a do\na do"}).said == {"a": "do"}
    found = kaldi(tmp_path, "a.wav", **{name: "a do\na to"})
    assert not found.utterances
    assert f"{name} error lines 1 and 2 are both for a" in found.problems
