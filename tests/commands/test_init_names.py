"""What `init` makes of file names."""

import io
import re
from itertools import product

import pytest
import yaml

from corpus_builders import build, read
from cuetrade.commands.init import run
from cuetrade.errors import CuetradeError

pytestmark = pytest.mark.slow

VALUES = {
    "who": ["ann", "bob", "cy"],
    "code": ["s01", "s02"],
    "word": ["bat", "pat"],
    "syllable": ["pa", "ta", "ka"],
    "language": ["en", "Dutch"],
    "rate": ["fast", "slow"],
    "n": ["1", "2"],
}


def study(folder, template, *, transcripts=False, seconds=0.1):
    keys = list(dict.fromkeys(re.findall(r"\{(\w+)\}", template)))
    for values in product(*(VALUES[key] for key in keys)):
        name = template.format(**dict(zip(keys, values, strict=True)))
        build(
            folder / "c", {f"{name}.wav": seconds} | ({f"{name}.txt": "do"} if transcripts else {})
        )
    return folder


def initialised(folder):
    run(folder / "c", folder / "study.yaml", None)
    return yaml.safe_load((folder / "study.yaml").read_text())["corpus"]


def speakers(folder, keys):
    return sorted({utterance.speaker for utterance in read(folder / "c", **keys).utterances})


@pytest.mark.parametrize(
    ("template", "pattern"),
    [
        ("{who}/{language}_{word}_{n}", "{speaker}/{language}_{text}_{take}"),
        ("{who}_{word}", "{speaker}_{text}"),
        ("{code}-{rate}-{word}{n}", "{speaker}-{field1}-{text}{take}"),
        ("wav/{language}/{code}_{syllable}", "{language}/{speaker}_{text}"),
        ("{who}/session{n}/exp {word}", "{speaker}/{session}/exp {text}"),
        ("{word}/{code}", "{text}/{speaker}"),
        ("{code}/{word}{n}", "{speaker}/{text}{take}"),
        ("{word}_{code}_rep{n}", "{text}_{speaker}_{take}"),
        ("{word}_{n}", "{text}_{take}"),
        ("{word}{n}_{code}", "{text}{take}_{speaker}"),
    ],
)
def test_it_proposes_a_pattern_and_shows_it_at_work(tmp_path, capsys, template, pattern):
    assert initialised(study(tmp_path, template))["path_pattern"] == pattern
    printed = capsys.readouterr().out
    assert re.search("text (bat|ka)", printed)
    assert "for sure" not in printed


def test_a_stray_and_a_word_with_the_separator_do_not_upset_the_pattern(tmp_path, capsys):
    study(tmp_path, "{who}_{word}_{n}")
    build(tmp_path / "c", {"mic.wav": 0.1, "ann_ice_cream_1.wav": 0.1})
    assert initialised(tmp_path)["path_pattern"] == "{speaker}_{text}_{take}"
    assert "are left out: 1 (mic)" in capsys.readouterr().out


def test_phrases_of_any_length_count_towards_the_speakers_and_languages(tmp_path):
    for name in ("ann/en_bat_1", "ann/en_pat_1", "bo/nl_de_kat_1", "bo/nl_een_paard_of_twee_1"):
        study(tmp_path, name)
    assert initialised(tmp_path)["path_pattern"] == "{speaker}/{language}_{text}_{take}"


def test_codes_with_hyphens_are_not_cut_short(tmp_path):
    for name in ("00-M-f04", "00-M-f05", "70-O-f01", "70-O-m02"):
        study(tmp_path, name, transcripts=True)
    assert len(speakers(tmp_path, initialised(tmp_path))) == 4


@pytest.mark.parametrize(
    ("template", "transcripts", "count"),
    [
        ("{who}_{rate}_{word}", False, 3),
        ("{rate}/{who}_{word}", False, 3),
        ("{rate}/{code}_x", True, 2),
        ("{who}/{rate}/x", True, 3),
        ("{n}-{code}", True, 4),
        ("{who}", True, 3),
        ("{word}_{who}", False, 3),
    ],
)
def test_without_a_terminal_it_leaves_the_choice_in_the_config(
    tmp_path, capsys, template, transcripts, count
):
    keys = initialised(study(tmp_path, template, transcripts=transcripts))
    assert "a run will stop until you say" in capsys.readouterr().out
    with pytest.raises(CuetradeError, match=r"Who speaks.*speakers_by_folder"):
        speakers(tmp_path, keys)
    assert speakers(tmp_path, keys | {"speakers_by_folder": True})
    offers = re.findall(r"  # (\w+_pattern: .*) # (\d+) sp", (tmp_path / "study.yaml").read_text())
    assert count in [int(promised) for _, promised in offers]
    for line, promised in offers:
        assert len(speakers(tmp_path, keys | yaml.safe_load(line))) == int(promised)


def test_a_running_number_is_no_speaker(tmp_path):
    for name in ("001_bat", "002_pat", "003_bat"):
        study(tmp_path / "a", name)
    assert initialised(tmp_path / "a")["path_pattern"] == "{trial}_{text}"
    keys = initialised(study(tmp_path / "b", "utt{n}", transcripts=True))
    assert speakers(tmp_path / "b", keys) == ["c"]
    interviews = study(tmp_path / "i", "10{n}", transcripts=True, seconds=20)
    assert initialised(interviews)["speakers_by_folder"] is False


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_at_a_terminal_it_asks(tmp_path, monkeypatch, capsys):
    study(tmp_path, "{rate}_{who}_{word}")
    monkeypatch.setattr("sys.stdin", Terminal(""))
    with pytest.raises(CuetradeError, match="no answer"):
        initialised(tmp_path)
    monkeypatch.setattr("sys.stdin", Terminal("what?\n2\n"))
    assert speakers(tmp_path, initialised(tmp_path)) == VALUES["who"]
    assert "2. 3 speakers: ann, bob, cy" in capsys.readouterr().out


def test_speakers_in_folders_or_in_a_table_need_no_pattern(tmp_path, capsys):
    assert "path_pattern" not in initialised(study(tmp_path / "a", "{who}/{n}", transcripts=True))
    table = "file,speaker,text\n1_x,ann,do\n2_x,bob,do\n"
    build(study(tmp_path / "b", "{n}_x") / "c", {"recordings.csv": table})
    assert speakers(tmp_path / "b", initialised(tmp_path / "b")) == ["ann", "bob"]
    assert "for sure" not in capsys.readouterr().out


def test_the_names_of_long_recordings_are_not_their_words(tmp_path):
    with pytest.raises(CuetradeError, match="has no transcript"):
        initialised(study(tmp_path, "{who}", seconds=20))


def test_a_lexicon_of_unknown_language_is_not_used_for_several(tmp_path, capsys):
    build(study(tmp_path, "{language}_{word}") / "c", {"my.dict": "bat b a t\n"})
    assert "lexicon" not in initialised(tmp_path)
    assert "corpus.lexicons" in capsys.readouterr().out


def test_a_word_list_is_found_and_each_file_is_a_speaker(tmp_path):
    build(study(tmp_path, "{who}", seconds=1) / "c", {"words.txt": "bat\npat\n"})
    keys = initialised(tmp_path)
    assert (keys["word_list"], keys["path_pattern"]) == (str(tmp_path / "c/words.txt"), "{speaker}")
