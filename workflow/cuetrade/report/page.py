"""The report: one page that holds its own figures, tables and sounds."""

import re
import shlex
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import jinja2
import yaml

from cuetrade.locations import resource
from cuetrade.report import cells, downloads, glossary, opening, wording
from cuetrade.report.claims import claims
from cuetrade.report.claims.recognizer import value_gains
from cuetrade.report.claims.verdicts import MEANINGS
from cuetrade.report.examples import Example, examples, svg_points
from cuetrade.report.exhibits import Exhibits
from cuetrade.report.findings import corpus, cues, groups, recognizer, weighed, weights
from cuetrade.report.findings.doubts import doubts
from cuetrade.report.tables import Tables
from cuetrade.report.token_view import SPECTROGRAM_HEIGHT
from cuetrade.storage.arrays import read_model
from cuetrade.tables.rows import column_name

_HELPERS = (corpus, cues, downloads, glossary, groups, recognizer, weighed, weights, wording)
_WITHIN_A_VALUE = re.compile(r"(?<=\d,) (?=[−\d.,]+\])|(?<=\d) (?=(?:ms|Hz|dB)\b)")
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
    tables, by_name = _tables(files, study), {file.name: file for file in files}
    digest = by_name.get("corpus.sha256")
    templates = _templates()
    templates.globals.update(
        study=study,
        tables=tables,
        figures={file.stem: file.read_bytes() for file in files if file.suffix == ".png"},
        review_command=partial(_review_command, configfile),
        config=_used_config(study, tables),
        versions=versions,
        digest=digest and digest.read_text("utf-8"),
        about=list(opening.about(tables, study)),
        answers=opening.answers(tables),
        details=list(opening.details(tables)),
        doubts=list(doubts(tables)),
        models=opening.models(tables),
        claims=claims(tables),
        examples=_examples(tables, by_name, "examples"),
        odd_tokens=_examples(tables, by_name, "odd_tokens"),
    )
    page = templates.get_template("page.html")
    # The opening cites figures and tables that only get their numbers further down.
    page.render(exhibits=(draft := Exhibits()), saved=downloads.Downloads(()))
    return page.render(exhibits=Exhibits(draft), saved=downloads.Downloads(files))


def _tables(files: Sequence[Path], study: Mapping[str, Any]) -> Tables:
    listed = study["cues"]["categories"]
    categories = [] if isinstance(listed, str) else [each["name"] for each in listed]
    return Tables(files, categories, list(map(column_name, study["weighting"]["groups"])))


def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(resource("report")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        cell=cells.cell,
        cue_name=wording.cue_name,
        embedded=downloads.embedded,
        file_name=lambda path: Path(path).name,
        split_at_tables=_TABLE_NAME.split,
        svg_points=svg_points,
        unbroken=partial(_WITHIN_A_VALUE.sub, "\N{NO-BREAK SPACE}"),
    )
    templates.tests["long_worded"] = cells.has_long_word
    templates.globals.update(
        {module.__name__.rpartition(".")[2]: module for module in _HELPERS},
        captions={f.stem: f.read_text("utf-8").strip() for f in resource("captions").iterdir()},
        cell_of=cells.cell_of,
        interval=cells.interval,
        spectrogram_height=SPECTROGRAM_HEIGHT,
        value_gains=value_gains,
        verdict_meanings=MEANINGS,
    )
    return templates


def _examples(tables: Tables, by_name: Mapping[str, Path], name: str) -> list[Example]:
    clips = by_name.get(f"{name}.npz")
    return list(examples(tables[f"cues/{name}"], read_model(clips))) if clips else []


def _review_command(configfile: Path, **options: str) -> str:
    # With `=`, a value that starts with a hyphen is not taken for an option.
    chosen = (f"--{name}={shlex.quote(value)}" for name, value in options.items())
    return " ".join(["cuetrade review --configfile", shlex.quote(configfile.as_posix()), *chosen])


def _used_config(study: Mapping[str, Any], tables: Tables) -> str:
    """The settings of the stages that ran. A section has the name of its stage's folder."""
    ran = {name.split("/")[0] for name in tables.paths}
    ran |= {"recognition"} if "trading" in ran else set()
    ran |= {"classifiers"} if ran & {"recognition", "asynchrony"} else set()
    used = {key: v for key, v in study.items() if key in ran or not isinstance(v, Mapping)}
    return yaml.safe_dump(used, allow_unicode=True, sort_keys=False, default_flow_style=None)
