"""Any audio is read whole, and on its own time base."""

import shutil
from pathlib import Path

import numpy as np
import pytest
import soundfile
from scipy.signal import butter, correlate, sosfilt

from corpus_builders import build, noise, read
from cuetrade.audio import read_samples
from cuetrade.corpus.check.tables import count_table
from cuetrade.corpus.sound.inspection import inspect_sound
from cuetrade.errors import CuetradeError
from media_builders import CODECS, encode

RATE = 16000
SOUND = sosfilt(butter(4, 3000, fs=RATE, output="sos"), noise(4)[:, 0])
FORMS = ["WAV", "WAVEX", "RF64", "W64", "AIFF", "AU", "CAF", "NIST", "FLAC", "MP3"]


def only_utterance(path, problems=""):
    path.with_suffix(".txt").write_text("pat")
    corpus = read(path.parent)
    assert problems in corpus.problems if problems else corpus.problems == ""
    (utterance,) = corpus.utterances
    return utterance


def delay_ms(utterance, at_s=3.0):
    """How much later than in `SOUND` its half second from `at_s` is read."""
    samples = read_samples(utterance, 0, utterance.end_s, rate=RATE)
    piece = SOUND[round(at_s * RATE) :][: RATE // 2]
    return 1000 * (np.argmax(correlate(samples, piece, "valid")) / RATE - at_s)


def with_sizes(path, **sizes):
    """Write a WAV whose header has these sizes for its chunks."""
    soundfile.write(path, SOUND, RATE, format="RF64" if "ds64" in sizes else "WAV")
    content = bytearray(path.read_bytes())
    for name, size in sizes.items():
        at, length = content.index(name.encode()) + (8 if name == "ds64" else 4), 4
        length = 24 if name == "ds64" else length
        content[at : at + length] = size.to_bytes(length, "little")
    path.write_bytes(content)
    return path


@pytest.mark.parametrize("suffix", CODECS)
def test_every_container_keeps_its_times(tmp_path, suffix):
    utterance = only_utterance(encode(tmp_path / f"a{suffix}", SOUND))
    assert utterance.end_s == pytest.approx(4, abs=0.03)
    assert delay_ms(utterance) == pytest.approx(0, abs=0.1)


@pytest.mark.parametrize("name", ["a.wav", "a", "a.blob"])
def test_a_browsers_unfinished_webm_under_any_name(tmp_path, name):
    path = encode(tmp_path / "a.webm", SOUND, options={"live": "1"}).rename(tmp_path / name)
    assert delay_ms(only_utterance(path)) == pytest.approx(0, abs=0.1)


@pytest.mark.parametrize("suffix", [".mp4", ".mov", ".mkv"])
@pytest.mark.parametrize("late_s", [0, 0.5])
def test_a_videos_times_count_from_its_first_picture(tmp_path, suffix, late_s):
    utterance = only_utterance(encode(tmp_path / f"a{suffix}", SOUND, sound_from_s=late_s))
    assert delay_ms(utterance) == pytest.approx(1000 * late_s, abs=1)


def test_a_dropout_keeps_later_times_and_jitter_changes_nothing(tmp_path):
    lossy = encode(tmp_path / "a/a.webm", SOUND, stamp=lambda s: None if 1 < s < 1.4 else s)
    assert delay_ms(only_utterance(lossy, "lacks 0.40 s")) == pytest.approx(0, abs=1)
    rng = np.random.default_rng(0)
    jittery = encode(tmp_path / "b/a.webm", SOUND, stamp=lambda s: s + rng.uniform(0, 0.019))
    assert delay_ms(only_utterance(jittery)) == pytest.approx(0, abs=0.1)


def test_an_mp3_of_variable_rate_without_its_header(tmp_path):
    path, quiet_start = tmp_path / "a.mp3", np.concatenate([np.zeros(RATE), SOUND])
    for samples in (quiet_start, quiet_start[::-1]):  # the first packets mislead either way
        soundfile.write(path, samples, RATE, bitrate_mode="VARIABLE", compression_level=0.3)
        path.write_bytes(path.read_bytes().replace(b"Xing", bytes(4)))
        assert only_utterance(path).end_s == pytest.approx(5.1, abs=0.1)


def test_an_mp3_that_ends_in_junk_or_a_little_early(tmp_path):
    content = encode(path := tmp_path / "a.mp3", SOUND).read_bytes()
    path.write_bytes(content + b"\xff\xfb\x00\x01" + b"junk" * 40)
    assert only_utterance(path).end_s == pytest.approx(4, abs=0.03)
    path.write_bytes(content[:-2000])
    assert delay_ms(only_utterance(path, "warning may be truncated")) == pytest.approx(0, abs=0.1)


def test_a_voice_message_without_its_last_page(tmp_path):
    content = encode(
        path := tmp_path / "a.ogg", SOUND, options={"page_duration": "20000"}
    ).read_bytes()
    path.write_bytes(content[: content.rindex(b"OggS")])
    assert only_utterance(path).end_s == pytest.approx(4, abs=0.05)


@pytest.mark.parametrize(
    "sizes",
    [
        {"RIFF": 0, "data": 0},
        {"RIFF": 64036, "data": 64000},
        {"data": 1001},
        {"RIFF": 2**32 - 1, "data": 2**32 - 1},
        {"data": 0x7FFFFFFF},
        {"ds64": 0},
    ],
    ids=str,
)
def test_a_wav_whose_header_was_never_finished(tmp_path, sizes):
    utterance = only_utterance(with_sizes(tmp_path / "a.wav", **sizes))
    assert np.allclose(read_samples(utterance, 0, utterance.end_s), SOUND, atol=1e-3)


def test_markers_after_a_wavs_samples_are_not_sound(tmp_path):
    path = with_sizes(tmp_path / "a.wav")
    path.write_bytes(path.read_bytes() + b"cue " + (4000).to_bytes(4, "little") + b"\x7f" * 4000)
    assert (only_utterance(path).end_s, only_utterance(path).decoded) == (4, "")


def test_a_gsm_coded_wav(tmp_path):
    soundfile.write(path := tmp_path / "a.wav", SOUND, RATE, "GSM610")
    assert delay_ms(only_utterance(path)) == pytest.approx(0, abs=0.1)


def test_opus_has_the_rate_at_which_it_was_recorded(tmp_path):
    soundfile.write(path := tmp_path / "a.opus", SOUND, RATE, "OPUS", format="OGG")
    utterance = only_utterance(path)
    assert (utterance.sample_rate, utterance.end_s, delay_ms(utterance)) == (RATE, 4, 0)


def test_a_webm_that_understates_its_encoders_delay(tmp_path):
    content = encode(path := tmp_path / "a.webm", SOUND).read_bytes()
    right, wrong = (b"\x56\xaa\x83" + ns.to_bytes(3, "big") for ns in (6_500_000, 2_166_667))
    assert right in content
    path.write_bytes(content.replace(right, wrong))
    assert delay_ms(only_utterance(path)) == pytest.approx(0, abs=0.1)


def test_only_compressed_files_are_copied_and_a_lost_copy_is_made_again(tmp_path):
    build(tmp_path, {"a.flac": 1, "b.wav": 1})
    assert [inspect_sound(tmp_path / name).decoded for name in ("a.flac", "b.wav")] == [None, None]
    utterance = only_utterance(encode(tmp_path / "c/a.m4a", SOUND))
    samples = read_samples(utterance, 1, 2)
    Path(utterance.decoded).unlink()
    assert (read_samples(utterance, 1, 2) == samples).all()


def test_a_constant_offset_changes_neither_the_channel_nor_the_samples(tmp_path):
    readings = []
    for offsets in ([0, 0], [0.03, -0.2]):
        stereo = np.column_stack([np.zeros_like(SOUND), 0.1 * SOUND]) + offsets
        soundfile.write(path := tmp_path / "a.wav", stereo, RATE, "FLOAT")
        utterance = only_utterance(path)
        assert utterance.channel == 1
        readings.append(read_samples(utterance, -0.1, 4.1))
    assert np.allclose(*readings, atol=1e-7)


def test_a_file_that_may_not_be_read(tmp_path, monkeypatch):
    def refuse(path, *_):
        raise PermissionError(13, "Permission denied", str(path))

    build(tmp_path, {"a.wav": 1})
    monkeypatch.setattr(Path, "open", refuse)  # root would ignore the file's mode
    with pytest.raises(CuetradeError, match=r"a\.wav: cannot be read: Permission denied"):
        inspect_sound(tmp_path / "a.wav")


def test_no_media_file_goes_uncounted_and_nothing_else_is_counted(tmp_path):
    for name in ("a.webm", "b.mp4", "c.nut"):
        encode(tmp_path / name, SOUND[:RATE])
    shutil.copy(tmp_path / "a.webm", tmp_path / "blob")
    random = np.random.default_rng(0).bytes(200_000)
    build(tmp_path, {"a.txt": "pat", "LICENSE": "free", "f.npy": random, "f.ts": "let a = 1"})
    counts = count_table(read(tmp_path).findings)
    assert counts.iloc[0].tolist() == ["recordings", 4, 1, 3, 0]


@pytest.mark.parametrize("channels", [1, 2])
@pytest.mark.parametrize("form", FORMS)
def test_a_file_cut_off_in_copying_is_named(tmp_path, form, channels):
    soundfile.write(path := tmp_path / "a", noise(4, channels=channels), RATE, format=form)
    assert (inspect_sound(path).duration_s, inspect_sound(path).warnings) == (4, [])
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    if form in ("W64", "CAF"):  # FFmpeg does not say how much is missing
        assert "truncated" in inspect_sound(path).warnings[0]
    else:
        with pytest.raises(CuetradeError, match="is truncated"):
            inspect_sound(path)


def test_damage_in_the_middle_is_named(tmp_path):
    for form in ("FLAC", "OGG", "MP3"):
        soundfile.write(path := tmp_path / f"{form}.{form}", noise(8), RATE)
        content = bytearray(path.read_bytes())
        content[len(content) // 2 : len(content) // 2 + 500] = bytes(500)
        build(tmp_path, {path.name: bytes(content), f"{form}.txt": "pat"})
    named = {p.file: p.severity for p in read(tmp_path).findings.problems if "corrupt" in p.problem}
    assert named == {"FLAC.FLAC": "error", "OGG.OGG": "warning", "MP3.MP3": "warning"}


@pytest.mark.parametrize(("value", "cause"), [(np.nan, "not numbers"), (0.03, "digital silence")])
def test_samples_that_are_no_sound(tmp_path, value, cause):
    soundfile.write(tmp_path / "a.wav", np.full(RATE, value), RATE, subtype="FLOAT")
    with pytest.raises(CuetradeError, match=cause):
        inspect_sound(tmp_path / "a.wav")
