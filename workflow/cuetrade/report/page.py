"""The report: one page that holds its own figures, tables and sounds."""

import re
import shlex
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
import yaml

from cuetrade.cues.registry import default_cues
from cuetrade.cues.status import USABLE
from cuetrade.locations import resource
from cuetrade.report import (
    cue_findings,
    downloads,
    glossary,
    group_findings,
    opening,
    subject,
    weight_findings,
    wording,
)
from cuetrade.report.claims import claims
from cuetrade.report.claims.recognizer import value_gains
from cuetrade.report.claims.verdicts import MEANINGS
from cuetrade.report.doubts import doubts
from cuetrade.report.examples import Example, examples, svg_points
from cuetrade.report.exhibits import Exhibits
from cuetrade.report.findings import FRAME_MS, held_out
from cuetrade.report.tables import Tables
from cuetrade.report.token_view import SPECTROGRAM_HEIGHT
from cuetrade.storage.arrays import read_model

_HELPERS = (cue_findings, downloads, glossary, group_findings, opening, subject, weight_findings)
_TABLE_NAME = re.compile(r"(\w+/\w+\.csv)")


def render_report(
    files: Sequence[Path],
    study: Mapping[str, Any],
    versions: Mapping[str, str],
    configfile: Path = Path("study.yaml"),
) -> str:
    """The page for exactly these result files, so that a stale one is never shown.

    The commands on the page name `configfile` as the study's config.
    """
    tables, by_name = Tables(files), {file.name: file for file in files}
    digest = by_name.get("corpus.sha256")
    templates = _templates()
    templates.globals.update(
        study=study,
        tables=tables,
        figures={file.stem: file.read_bytes() for file in files if file.suffix == ".png"},
        review_command=partial(_review_command, configfile),
        config=yaml.safe_dump(_used(study, tables), allow_unicode=True, sort_keys=False),
        versions=versions,
        digest=digest and digest.read_text(),
        claims=claims(tables),
        doubts=list(doubts(tables)),
        examples=_examples(tables, by_name, "examples"),
        odd_tokens=_examples(tables, by_name, "odd_tokens"),
    )
    page = templates.get_template("page.html")
    # The opening cites figures and tables that only get their numbers further down.
    page.render(exhibits=(draft := Exhibits()), saved=downloads.Downloads(()))
    return page.render(exhibits=Exhibits(draft), saved=downloads.Downloads(files))


def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(resource("report")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        cell=_cell,
        embedded=downloads.embedded,
        cue_name=wording.cue_name,
        svg_points=svg_points,
        split_at_tables=_TABLE_NAME.split,
    )
    templates.globals.update(
        {module.__name__.rpartition(".")[2]: module for module in (*_HELPERS, wording)},
        captions={f.stem: f.read_text("utf-8").strip() for f in resource("captions").iterdir()},
        verdict_meanings=MEANINGS,
        value_gains=value_gains,
        held_out=held_out,
        default_cues=default_cues,
        usable=USABLE,
        frame_ms=FRAME_MS,
        spectrogram_height=SPECTROGRAM_HEIGHT,
    )
    return templates


def _examples(tables: Tables, by_name: Mapping[str, Path], name: str) -> list[Example]:
    clips = by_name.get(f"{name}.npz")
    return list(examples(tables[f"cues/{name}"], read_model(clips))) if clips else []


def _review_command(configfile: Path, **options: str) -> str:
    # With `=`, a value that starts with a hyphen is not taken for an option.
    chosen = (f"--{name}={shlex.quote(value)}" for name, value in options.items())
    return " ".join(["cuetrade review --configfile", shlex.quote(configfile.as_posix()), *chosen])


def _used(study: Mapping[str, Any], tables: Tables) -> dict[str, Any]:
    """The settings of the stages that ran. A section has the name of its stage's folder."""
    ran = {name.split("/")[0] for name in tables.paths}
    ran |= {"classifiers"} if ran & {"recognition", "asynchrony"} else set()
    return {key: v for key, v in study.items() if key in ran or not isinstance(v, Mapping)}


def _cell(value: Any, digits: int | str | Mapping[str, str] | None) -> str:
    """A table's cell: text as it is or by its name, a number to so many digits, or a p-value."""
    if pd.isna(value):
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(digits, Mapping):
        return digits.get(value, str(value))
    if digits == "p":
        return wording.p_value(value).removeprefix("p ").removeprefix("= ")
    return wording.number(value, digits) if isinstance(digits, int) else str(value)
