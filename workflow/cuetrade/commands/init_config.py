"""The config that `cuetrade init` writes."""

import math
import re
import unicodedata
from typing import Any

import yaml

from cuetrade.commands.init_names import described
from cuetrade.corpus.guessing.speaker_choices import SpeakerChoice

_COMMENTS = {
    "language": "chooses the dictionary, and the letter-to-sound rules",
    "phone_set": "the spelling of the corpus's own labels",
    "lexicon": "asked first; other words get a guessed pronunciation",
    "word_tier": "holds the words",
    "phone_tier": "holds the phones",
    "word_list": "what every recording reads",
    "path_pattern": "each field is a column of tokens.csv; rename them as you like",
    "speaker_pattern": "the speaker is the start of each recording's path",
    "speakers_by_folder": "or true, if each folder is one speaker",
    "channel": "or a number from 1; auto gives each speaker her loudest",
}


def config_text(
    name: str, keys: dict[str, Any], notes: list[str], choices: list[SpeakerChoice]
) -> str:
    """The notes come first as comments, and the choices last."""
    name = re.sub(r"[^\w.+-]+", "-", name).strip(".+-") or "study"
    lines = [f"# {_one_line(note)}" for note in notes]
    lines += [f"name: {_quoted(name)} # results go to results/{name}/", "corpus:"]
    for key, value in keys.items():
        comment = f" # {_COMMENTS[key]}" if key in _COMMENTS else ""
        lines.append(f"  {key}: {_quoted(value)}{comment}")
    if choices:
        lines.append("  # Who speaks? Use one of these lines, in place of any with the same key:")
    lines += [f"  # {c.key}: {_quoted(c.pattern)} # {_one_line(described(c))}" for c in choices]
    return "\n".join([*lines, ""])


def _one_line(text: str) -> str:
    return " ".join("".join(sign if sign.isprintable() else " " for sign in text).split())


def _quoted(value: str | bool) -> str:
    """One line that is read back as this value, although reading a config tidies its text."""
    text = str(value)
    style = None if re.fullmatch(r"[\w./-]+", text) else '"'
    tidy = text.isprintable() and unicodedata.is_normalized("NFC", text)
    line, *_ = yaml.safe_dump(value, default_style=style, allow_unicode=tidy, width=math.inf).split(
        "\n"
    )
    return line
