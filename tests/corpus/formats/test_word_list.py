import pytest

from cuetrade.corpus.formats.word_list import read_word_list
from cuetrade.errors import CuetradeError

ITEMS = ["pat", "Well, say bat again.", "2 pins"]


@pytest.mark.parametrize(
    "text",
    [
        "pat\nWell, say bat again.\n2 pins",
        "\ufeff# List A\r\n\r\n pat \r\nWell, say bat again.\r\n---\r\n2 pins\r\n",
        "Read these aloud:\n1. pat\n2. Well, say bat again.\n3. 2 pins\n",
        "Word\npat\nWell, say bat again.\n2 pins\n",
        "1\tpat\n2\tWell, say bat again.\n3\t2 pins\n",
        'List A\nitem,Text,voicing\n1,pat,no\n2,"Well, say bat again.",yes\n3,2 pins,no\n',
        'word, voicing\npat, no\n"Well, say bat again.", yes\n2 pins, no\n',
        "pat;;\nWell, say bat again.;;\n;;\n2 pins;;\n",
        'word\npat\n"Well, say bat again."\n2 pins\n',
    ],
)
def test_a_list_is_the_same_however_it_was_typed(tmp_path, text):
    (tmp_path / "words.txt").write_text(text, "utf-8", newline="")
    assert [item.strip('"') for item in read_word_list(tmp_path / "words.txt")] == ITEMS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n\n", "is empty"),
        ("pat, bat, pin, bin, top", "all on one line"),
        ("pat,voiceless\nbat,voiced\n", "several columns"),
    ],
)
def test_an_unclear_list_is_refused(tmp_path, text, cause):
    (tmp_path / "words.txt").write_text(text)
    with pytest.raises(CuetradeError, match=f"words.txt: .*{cause}"):
        read_word_list(tmp_path / "words.txt")


def test_an_item_below_the_header_is_no_header(tmp_path):
    (tmp_path / "words.csv").write_text("word,voicing\ntext,no\ndecks,yes\n", "utf-8")
    assert read_word_list(tmp_path / "words.csv") == ["text", "decks"]
