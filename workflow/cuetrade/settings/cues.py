"""The `cues` section of the config."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    TypeAdapter,
    field_validator,
    model_validator,
)

from cuetrade.phones.categories import category_of
from cuetrade.phones.ipa import is_vowel, manner, to_phone
from cuetrade.settings.section import ONE_OR_MORE, Section, UserFile, UserPath

_CLASSES = ("vowels", "fricatives", "stops")
_SPEAKER_TABLES = ("speakers.csv", "Speakers.csv", "speakers.CSV", "SPEAKERS.CSV")


def _on_one_line(value: object) -> object:
    """Phones may also be typed on one line, between spaces or commas."""
    return value.replace(",", " ").split() if isinstance(value, str) else value or []


def _phone(label: str) -> str:
    if manner(symbol := to_phone(label).symbol) is None:
        raise ValueError(f"'{label}' is not a phone in IPA")
    return symbol


def _vowel(label: str) -> str:
    if not is_vowel(symbol := to_phone(label).symbol):
        raise ValueError(f"'{label}' is not a vowel in IPA")
    return symbol


def _cue_name(name: str) -> str:
    from cuetrade.cues.registry import CUES  # here, as most configs need not wait for NumPy

    if (name := name.lower()) not in CUES:
        raise ValueError(f"'{name}' is none of the cues {', '.join(CUES)}")
    return name


def _script(path: Path) -> Path:
    if path.suffix.lower() not in (".py", ".praat"):
        raise ValueError(f"{path} must end in .py or .praat")
    return path


class Category(Section):
    name: Annotated[str, Field(min_length=1)]
    phones: Annotated[
        list[Annotated[str, AfterValidator(_phone)]],
        Field(min_length=1),
        BeforeValidator(_on_one_line),
    ]


class CustomCues(Section):
    """A user's script, and the functions or variables in it that are cues."""

    script: Annotated[UserFile, AfterValidator(_script)]
    cues: Annotated[
        list[Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]],
        Field(min_length=1),
        BeforeValidator(_on_one_line),
    ]


_CATEGORIES = TypeAdapter(Annotated[list[Category], Field(min_length=1)])


class ContrastSettings(Section):
    """The keys that decide what is measured."""

    categories: list[Category] | str
    position: Annotated[
        Literal["initial", "medial", "final", "any"] | None,
        BeforeValidator(lambda text: text and str(text).lower()),
    ]
    vowels: Annotated[list[Annotated[str, AfterValidator(_vowel)]], BeforeValidator(_on_one_line)]
    extra: Annotated[list[Annotated[str, AfterValidator(_cue_name)]], BeforeValidator(_on_one_line)]
    custom: Annotated[list[CustomCues], ONE_OR_MORE]

    @field_validator("categories", mode="before")
    @classmethod
    def _class_or_list(cls, value: object) -> object:
        """Told apart here, since a union would report a mistake once for each of its forms."""
        if not isinstance(value, str):
            return _CATEGORIES.validate_python(value)
        if (name := f"{value.strip().lower().removesuffix('s')}s") not in _CLASSES:
            raise ValueError(f"must be a list of {{name, phones}}, or one of {', '.join(_CLASSES)}")
        return name

    @model_validator(mode="after")
    def _listed_once(self) -> Self:
        listed_categories = [] if isinstance(self.categories, str) else self.categories
        phones = [phone for category in listed_categories for phone in set(category.phones)]
        for listed in (self.category_names(), phones):
            if twice := sorted({item for item in listed if listed.count(item) > 1}):
                raise ValueError(f"more than one of the categories has {', '.join(twice)}")
        return self

    def category_names(self) -> list[str]:
        """In the config's order. There are none where each phone of a class is a category."""
        return [] if isinstance(self.categories, str) else [each.name for each in self.categories]

    def phone_categories(self) -> dict[str, str] | str:
        """Each listed phone's category, or the manner whose every phone is one."""
        if isinstance(self.categories, str):
            return self.categories.removesuffix("s")
        return {phone: category.name for category in self.categories for phone in category.phones}

    def word_position(self) -> str:
        """By default stops are studied at a word's start, and other sounds anywhere."""
        listed = self.phone_categories()
        manners = {listed} if isinstance(listed, str) else set(map(manner, listed))
        return self.position or ("initial" if manners <= {"stop", "affricate"} else "any")

    def category_of(self, symbol: str, language: str) -> str | None:
        """The category that takes a phone of this language, if any does."""
        return category_of(symbol, self.phone_categories(), language)


class CuesSettings(ContrastSettings):
    speakers: UserFile | None
    corrections: Literal[False] | UserPath | None
    detector: UserFile | None

    @field_validator("corrections")
    @classmethod
    def _outside_results(cls, folder: Path | bool | None) -> Path | bool | None:
        if isinstance(folder, Path) and folder.resolve().is_relative_to(Path("results").resolve()):
            raise ValueError("must lie outside results/, which runs overwrite")
        return folder

    def contrast(self) -> dict[str, Any]:
        """The keys of `ContrastSettings`, as a rule's params."""
        return self.model_dump(include=set(ContrastSettings.model_fields))

    def speakers_table(self, corpus: Path | None) -> Path | None:
        if self.speakers or corpus is None:
            return self.speakers
        return next((path for name in _SPEAKER_TABLES if (path := corpus / name).is_file()), None)
