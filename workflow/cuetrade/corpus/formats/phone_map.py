"""The table in which a user gives the IPA for her own phone symbols."""

from pathlib import Path

from cuetrade.corpus.formats.label_files import fields
from cuetrade.errors import UnreadableError
from cuetrade.phones.notation import Notation, PhoneMap
from cuetrade.phones.phone_sets import is_pause, read_phone
from cuetrade.records import Phone
from cuetrade.settings.corpus import CorpusSettings
from cuetrade.tables.header import find_header, named_columns, rows_below
from cuetrade.tables.rows import Row, read_rows

_HEADERS = {"symbol": ("symbol", "label", "from", "phone"), "ipa": ("ipa", "to")}
_PAUSES = ("sil", "pause", "silence")


def notation_of(settings: CorpusSettings) -> Notation:
    """How the config says that the corpus's labels are written."""
    return Notation(settings.phone_set, settings.language, read_phone_map(settings.phone_map))


def read_phone_map(path: Path | str | None) -> PhoneMap:
    """Each symbol's phone. One bad row stops the run, since it would mislabel every file."""
    if path is None:
        return {}
    phones: dict[str, Phone | None] = {}
    for line, symbol, ipa in _entries(Path(path)):
        if not (symbol and ipa):
            raise UnreadableError(path, f"line {line} needs a symbol and its IPA")
        phone = None if ipa.lower() in _PAUSES else _phone(ipa)
        if phone is None and ipa.lower() not in _PAUSES:
            cause = f"line {line} has '{ipa}', which is not one phone in IPA, nor sil or spn"
            raise UnreadableError(path, cause)
        if phones.setdefault(symbol, phone) != phone:
            raise UnreadableError(path, f"line {line} gives '{symbol}' a second meaning")
    if not phones:
        raise UnreadableError(path, "has no rows: it needs the columns symbol and ipa")
    return phones


def _phone(ipa: str) -> Phone | None:
    bare = ipa[1:-1] if ipa[0] + ipa[-1] in ("//", "[]") else ipa
    return None if is_pause(bare) else read_phone(bare, "ipa")


def _entries(path: Path) -> list[tuple[int, str, str]]:
    """The line, symbol and IPA of each row. Without a header they are the only two columns."""
    rows = read_rows(path)
    if all(len(row.cells) == 1 for row in rows):
        rows = [Row(line, fields(cells[0], 2)) for line, cells in rows]
    if not rows:
        return []
    header = find_header(rows, _HEADERS)
    columns = named_columns(header, _HEADERS)
    if columns.keys() == _HEADERS.keys():
        rows = rows_below(header, rows)
    elif columns or any(any(row.cells[2:]) for row in rows):
        raise UnreadableError(path, "needs a header with the columns symbol and ipa")
    else:
        header, columns = Row(0, ["", ""]), {"symbol": 0, "ipa": 1}
    entries = []
    for line, cells in rows:
        if any(cells[len(header.cells) :]):
            raise UnreadableError(path, f"line {line} has more cells than the header")
        padded = cells + [""] * len(header.cells)
        entries.append((line, padded[columns["symbol"]], padded[columns["ipa"]]))
    return entries
