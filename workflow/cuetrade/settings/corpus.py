"""The `corpus` section of the config."""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, PositiveInt

from cuetrade.corpus.metadata.path_pattern import PathPattern
from cuetrade.settings.section import Names, Section, UserFile, UserPath


def _plain(value: object) -> object:
    """A keyword, whatever its case and hyphens: X-SAMPA is xsampa."""
    return value.strip().lower().replace("-", "") if isinstance(value, str) else value


def _language(value: object) -> object:
    # YAML reads Norwegian's code as false.
    code = "no" if value is False else value
    return code.strip().lower().replace("_", "-") if isinstance(code, str) else code


def _path_pattern(value: object) -> object:
    if isinstance(value, dict):  # YAML's reading of {text}
        raise ValueError("put the pattern in quotes")
    if isinstance(value, str):
        PathPattern(value)
    return value


def _by_speaker(value: object) -> object:
    return {str(name): code for name, code in value.items()} if isinstance(value, dict) else value


Format = Literal[
    "auto",
    "textgrid",
    "elan",
    "transcripts",
    "table",
    "timit",
    "buckeye",
    "labels",
    "partitur",
    "ctm",
    "sphinx",
    "kaldi",
    "librispeech",
    "prompts",
]
PhoneSet = Literal["auto", "ipa", "arpabet", "timit", "xsampa", "sampa", "cgn", "disc"]
Language = Annotated[str, BeforeValidator(_language)]


class Download(Section):
    url: Annotated[str, Field(pattern=r"^https?://")]
    sha256: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]


class CorpusSettings(Section):
    path: UserPath | None
    format: Annotated[Format, BeforeValidator(_plain)]
    language: Language
    speaker_languages: Annotated[dict[str, Language], BeforeValidator(_by_speaker)]
    phone_set: Annotated[PhoneSet, BeforeValidator(_plain)]
    phone_map: UserFile | None
    lexicon: UserFile | None
    lexicons: dict[Language, UserFile]
    transcripts: UserFile | None
    word_list: UserFile | None
    path_pattern: Annotated[str | None, BeforeValidator(_path_pattern)]
    speaker_pattern: re.Pattern[str] | None
    speakers_by_folder: bool
    channel: Annotated[PositiveInt | Literal["auto"], BeforeValidator(_plain)]
    word_tier: str | None
    phone_tier: str | None
    utterance_tiers: Names
    speaker_tiers: bool | None
    label_kind: Annotated[Literal["auto", "phones", "words"], BeforeValidator(_plain)]
    use_times: bool
    check_times: bool
    download: Download | None
    synthetic: bool
