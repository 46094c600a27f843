import pytest
import yaml

from corpus_builders import PHONES, WORDS, build, read
from cuetrade.commands.init import run
from cuetrade.commands.init_config import config_text
from cuetrade.errors import CuetradeError
from cuetrade.settings.files import read_configs
from cuetrade.settings.study import load_study


def initialised(corpus, output, language=None):
    """The corpus as the config that `init` wrote reads it."""
    run(corpus, output, language)
    config = yaml.safe_load(output.read_text(encoding="utf-8"))
    assert load_study(config).corpus.path == corpus
    return read(corpus, **config["corpus"])


def test_it_works_out_tiers_speakers_and_phone_set(tmp_path):
    folder = tmp_path / "no: #1 é"
    for name in ("s1_a", "s1_b", "s2_a", "s2_b"):
        build(folder, {f"{name}.wav": 1, f"{name}.TextGrid": {"Laute": PHONES, "yes": WORDS}})
    corpus = initialised(folder, tmp_path / "study.yaml", "no")
    assert (corpus.settings.phone_set, corpus.settings.language) == ("arpabet", "no")
    assert [(u.speaker, u.words) for u in corpus.utterances] == [
        (speaker, tuple(WORDS)) for speaker in ("s1", "s1", "s2", "s2")
    ]


@pytest.mark.parametrize(("names", "speakers"), [("s01 s02", 2), ("bat pat", 1), ("1 2", 1)])
def test_a_file_for_each_speaker_is_told_from_a_file_for_each_item(tmp_path, names, speakers):
    for name in names.split():
        build(tmp_path / "c", {f"{name}.wav": 1, f"{name}.lab": "bat pat"})
    corpus = initialised(tmp_path / "c", tmp_path / "study.yaml")
    assert len({utterance.speaker for utterance in corpus.utterances}) == speakers


def test_it_finds_a_lexicon(tmp_path):
    folder = build(tmp_path / "c", {"a.wav": 1, "a.lab": "zib", "my.dict": "zib p a\n"})
    assert initialised(folder, tmp_path / "study.yaml").findings.stops["c", "p"] == 1


def test_it_never_overwrites_and_says_why_it_gives_up(tmp_path):
    build(tmp_path, {"c/a.wav": 1, "study.yaml": "mine"})
    with pytest.raises(CuetradeError, match="exists"):
        run(tmp_path / "c", tmp_path / "study.yaml", None)
    with pytest.raises(CuetradeError, match=r"a\.wav: has no transcript"):
        run(tmp_path / "c", tmp_path / "other.yaml", None)
    assert (tmp_path / "study.yaml").read_text() == "mine"
    assert not (tmp_path / "other.yaml").exists()


@pytest.mark.parametrize(
    ("name", "language", "layout", "recordings", "speakers"),
    [
        ("an4", None, "sphinx", 1078, 84),
        ("timit-sample", None, "timit", 160, 16),
        ("librispeech", None, "transcripts", 120, 3),
        ("nathalie-nl", "nl", "table", 1130, 1),
    ],
)
def test_public_corpora(data, tmp_path, name, language, layout, recordings, speakers):
    corpus = initialised(data / "corpora" / name, tmp_path / "study.yaml", language)
    assert (corpus.settings.format, corpus.problems) == (layout, "")
    assert len(corpus.utterances) == recordings
    assert len({utterance.speaker for utterance in corpus.utterances}) == speakers


@pytest.mark.parametrize(
    "text",
    ["2024-31-01", "010", "no", "a\xa0b", "e\u0301", "a\nb: c", "\x7f\u2028", "𠀀", "é #'\""],
)
def test_any_folders_name_is_read_back_from_the_config(tmp_path, text):
    config = config_text(text, {"path": text, "speakers_by_folder": False}, [text], [])
    (tmp_path / "study.yaml").write_text(config, "utf-8")
    found = read_configs([tmp_path / "study.yaml"])["corpus"]
    assert found == {"path": text, "speakers_by_folder": False}
