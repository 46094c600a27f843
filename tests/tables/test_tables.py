import gzip

import openpyxl
import pandas as pd
import pytest

from cuetrade.errors import CuetradeError
from cuetrade.storage.results import write_table
from cuetrade.tables.numerals import numbers
from cuetrade.tables.reading import read_user_table

CLEAN = "speaker,vot_ms\nZoë,12.5\nNA,-80\n007,\n"
SAVED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf16": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "ansi": CLEAN.encode("cp1252"),
    "old_mac": CLEAN.replace("\n", "\r").encode(),
    "semicolons": CLEAN.replace(",", ";").replace(".", ",").encode(),
    "total": f"{CLEAN}Total,-67.5\n".encode(),
    "title": f"My study, 2024\n\n{CLEAN}".encode(),
    "padded_title": f"sep=,\nMy study,\n,\n{CLEAN},\n".encode(),
    "typed": ' Speaker , VOT ms\n\n"Zoë", "12,5"\nNA , −80\n007\n'.encode(),
    "row_names": '"","speaker","vot_ms"\n"1","Zoë",12.5\n"2","NA",-80\n"3","007",NA\n'.encode(),
}


def assert_clean(path):
    table = read_user_table(path, columns=["Speaker"])
    assert list(table["speaker"]) == ["Zoë", "NA", "007"]
    assert numbers(table, "vot_ms").fillna(0).tolist() == [12.5, -80, 0]


@pytest.mark.parametrize("form", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, form):
    (tmp_path / "t.csv").write_bytes(SAVED[form])
    assert_clean(tmp_path / "t.csv")


def test_gzip_and_excel(tmp_path):
    (tmp_path / "t.csv.gz").write_bytes(gzip.compress(CLEAN.encode()))
    assert_clean(tmp_path / "t.csv.gz")
    book = openpyxl.Workbook()
    for row in (["Title"], [], ["Speaker", "VOT ms"], ["Zoë", 12.5], ["NA", -80], ["007"]):
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    assert_clean(tmp_path / "t.xlsx")


def test_a_merged_cell_holds_for_each_of_its_rows(tmp_path):
    book = openpyxl.Workbook()
    for row in (
        [],
        [None, "rate", "file"],
        [None, "fast", "a"],
        [None, None, "b"],
        [None, None, "c"],
    ):
        book.active.append(row)
    book.active.merge_cells("B3:B4")
    book.save(tmp_path / "t.xlsx")
    assert read_user_table(tmp_path / "t.xlsx")["rate"].tolist() == ["fast", "fast", ""]


def test_our_own_tables_read_back(tmp_path):
    words = ["=1+1", "'t", 'a "b",\nc']
    write_table(tmp_path / "t.csv", pd.DataFrame({"word": words, "n": [-1, 2, 3]}))
    assert list(read_user_table(tmp_path / "t.csv")["word"]) == words


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1,234", "0.5"], [1234, 0.5]),
        (["1.234", "7"], [1.234, 7]),
        (["1.234,5", "1 000", "1E-3"], [1234.5, 1000, 0.001]),
    ],
)
def test_a_column_shows_its_decimal_mark(cells, values):
    assert numbers(pd.DataFrame({"x": cells}), "x").tolist() == values


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a;x\n\nb;12 ms\n", "line 3: x '12 ms' is no number"),
        ("a;x\nb;1,234\nc;7\n", "line 2: x '1,234' may have decimals or thousands"),
        ("a,y\nb,1\n", "no column x; the header on line 1 has a, y"),
        ("a,x\nb,1\nc,1,5\n", "line 3: 3 cells under 2 headers"),
        ("x,X\n1,2\n", "more than one column is named x"),
        ("\n", "empty"),
    ],
)
def test_what_is_unclear_is_named(tmp_path, text, message):
    (tmp_path / "t.csv").write_text(text)
    with pytest.raises(CuetradeError, match=message):
        numbers(read_user_table(tmp_path / "t.csv", columns=["x"]), "x")
