import pytest

from cuetrade.errors import CuetradeError
from cuetrade.locations import ROOT
from cuetrade.settings.files import read_configs
from cuetrade.settings.study import load_study

CLEAN = "name: één\ncorpus:\n  path: opnamen\n  language: nl\n"


def study(tmp_path, content):
    (tmp_path / "study.yaml").write_bytes(content)
    return load_study(read_configs([tmp_path / "study.yaml"]))


def test_no_config_is_the_demo_and_a_corpus_inherits_nothing_of_it():
    demo, own = load_study({}), load_study({"corpus": {"path": "My (new) corpus"}})
    assert (demo.name, demo.corpus.synthetic, demo.corpus.path.is_dir()) == ("demo", True, True)
    assert (own.name, own.corpus.synthetic, own.corpus.format) == ("My new corpus", False, "auto")


def test_a_table_of_cues_needs_no_corpus(tmp_path):
    (tmp_path / "stops.csv").touch()
    study = load_study({"weighting": {"table": tmp_path / "stops.csv"}})
    assert (study.name, study.corpus.path) == ("stops", None)


def test_every_bad_key_is_named_at_once():
    with pytest.raises(CuetradeError) as error:
        load_study({"sede": 1, "name": "../up", "shards": 0, "corpus": {"path": "x", "formt": "y"}})
    for key in ("sede", "name", "shards", "corpus.formt"):
        assert f"\n  {key}:" in str(error.value)


def test_corpus_settings_without_a_path_do_not_run_the_demo():
    with pytest.raises(CuetradeError, match=r"corpus\.path"):
        load_study({"corpus": {"language": "nl"}})


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n\r\n").encode("cp1252"),
        CLEAN.replace("  ", "\t").encode(),
        CLEAN.replace("corpus", "Corpus").replace("path", "PATH").encode(),
        f"{CLEAN}cues:\n".encode(),
    ],
)
def test_a_config_as_people_save_it(tmp_path, content):
    assert study(tmp_path, content) == study(tmp_path, CLEAN.encode())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"{CLEAN}corpus:\n  lexicon: x\n", "line 5.*`corpus` is there twice"),
        (f"My study\n{CLEAN}", "line 2: not valid YAML"),
        ("", "holds no settings"),
    ],
)
def test_a_malformed_config_is_refused_with_the_cause(tmp_path, content, cause):
    with pytest.raises(CuetradeError, match=rf"study\.yaml.*{cause}"):
        study(tmp_path, content.encode())


def test_a_second_file_adds_to_the_first(tmp_path):
    (tmp_path / "mine.yaml").write_text("corpus: {path: here}")
    study = load_study(read_configs([ROOT / "config/an4.yaml", tmp_path / "mine.yaml"]))
    assert (study.name, study.corpus.format, study.corpus.path.name) == ("an4", "sphinx", "here")


@pytest.mark.parametrize("text", ["010", "1.10", "1_0", "0x1", "2024-01-05", "2024-31-01", "7"])
def test_a_name_that_looks_like_a_number_or_a_date_stays_as_typed(tmp_path, text):
    config = f"name: {text}\nseed: 010\ncorpus:\n  path: a\n  speaker_languages: {{{text}: nl}}\n"
    found = study(tmp_path, f"{config}recognition: {{variance_floor: 0.010}}".encode())
    assert (found.name, found.corpus.speaker_languages) == (text, {text: "nl"})
    assert (found.seed, found.recognition.variance_floor) == (10, 0.01)
