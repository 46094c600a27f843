"""Reads the manual's code blocks, and does what they say, as a reader would."""

import argparse
import re
import shlex
import sys

from cuetrade.locations import ROOT
from cuetrade.settings.files import read_configs
from preloaded_runs import run_preloaded
from workflow_runs import run_command

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
_BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(page, section=None):
    """The page below docs/, or its part under one heading."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return text.split(f"\n## {section}\n")[1].split("\n## ")[0] if section else text


def blocks(language, text):
    return [code for kind, code in _BLOCK.findall(text) if kind == language]


def as_typed(folder, command):
    return run_command([sys.executable, "-m", *command], folder)


def preloaded(folder, command):
    """`cuetrade run` with the same targets and configs, in a third of the time."""
    assert command[:2] == ["cuetrade", "run"]
    parser = argparse.ArgumentParser()
    parser.add_argument("--configfile", action="append", default=[], type=folder.joinpath)
    options, others = parser.parse_known_args(command[2:])
    return run_preloaded(folder, read_configs(options.configfile), *others)


def follow(text, folder, run=preloaded):
    """Save each config that starts with its file's name, and run each command: all they print."""
    printed = ""
    for language, code in _BLOCK.findall(text):
        if language == "yaml" and (named := re.match(r"# (\S+\.yaml)\n", code)):
            (folder / named[1]).write_text(code, encoding="utf-8")
        if language == "sh":
            for line in code.splitlines():
                printed += run(folder, shlex.split(line, comments=True))
    return printed
