"""Reads the manual's code blocks, and does what they say, as a reader would."""

import re
import shlex
import sys

from cuetrade.locations import ROOT
from workflow_runs import run_command

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
_BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(page, section=None):
    """The page below docs/, or its part under one heading."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return text.split(f"\n## {section}\n")[1].split("\n## ")[0] if section else text


def blocks(language, text):
    return [code for kind, code in _BLOCK.findall(text) if kind == language]


def follow(text, folder, *options):
    """Save each config that starts with its file's name, and run each command. Returns the output.

    `options` are added to every `cuetrade run`.
    """
    printed = ""
    for language, code in _BLOCK.findall(text):
        if language == "yaml" and (named := re.match(r"# (\S+\.yaml)\n", code)):
            (folder / named[1]).write_text(code, encoding="utf-8")
        for line in code.splitlines() if language == "sh" else []:
            program, command, *arguments = shlex.split(line, comments=True)
            arguments += options if command == "run" else []
            printed += run_command([sys.executable, "-m", program, command, *arguments], folder)
    return printed
