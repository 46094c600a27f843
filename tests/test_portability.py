"""The product uses nothing that Windows lacks. `make lint` also type-checks it as on Windows."""

import ast
import io
import re
import signal
import sys
from collections import Counter
from subprocess import PIPE

import pytest

from cuetrade import cli
from cuetrade.locations import PACKAGE, ROOT
from cuetrade.terminal.process import Child
from stop_syllables import write_recording

SOURCES = sorted([*PACKAGE.rglob("*.py"), *ROOT.glob("scripts/*.py")])
RULES = [ROOT / "Snakefile", *sorted(ROOT.glob("workflow/rules/*.smk"))]
POSIX_ONLY = re.compile(
    r"""
    ^\s*(import|from)\ (fcntl|grp|posix|pty|pwd|resource|syslog|termios|tty)\b
    | \bos\.(chown|fork|get\w*[ug]id|getloadavg|killpg|mkfifo|nice|popen|sched_\w+|setsid|system
             |sysconf|uname|wait\w*)\b
    | \bsignal\.(alarm|setitimer|SIG(?!INT\b|TERM\b|_)\w+)
    | symlink(_to)?\( | \b(pass_fds|preexec_fn|process_group|start_new_session|shell)=
    | ^\s*shell: | \bshell\( | ["']fork(server)?["'] | \(["']/(bin|dev|etc|proc|tmp|usr)\b
    | %-[dHIjmMS]  # in a date
    | \bstr\(\w+\)\.format\( | lambda.*\bexpand\(  # an input function's backslashes match no output
    """,
    re.VERBOSE,
)
_TEXT_MODE = "'[rwax]t?\\+?'"
TEXT_CALL = re.compile(
    rf"""
    .*\.read_text\(\) | .*\.write_text\((_|'[^']*')\)
    | .*\.open\(({_TEXT_MODE})?\) | open\(_(,\ {_TEXT_MODE})?\)
    """,
    re.VERBOSE,
)
FORBIDDEN_NAME = re.compile(r'.*[<>:"\\|?*].*|.*[. ]|(con|prn|aux|nul|com\d|lpt\d)(\..*)?', re.I)


def posix_only_lines(source):
    """But for those in a function that asks for `sys.platform`, which mypy follows."""
    for definition in re.split(r"\n\n\n", source):
        if "sys.platform" not in definition:
            yield from filter(POSIX_ONLY.search, definition.splitlines())


def lines_without_encoding(source):
    """Windows takes a text file to be in the user's code page, unless it is told otherwise."""
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and not any(k.arg == "encoding" for k in call.keywords):
            arguments = [ast.unparse(a) if isinstance(a, ast.Constant) else "_" for a in call.args]
            if TEXT_CALL.fullmatch(f"{ast.unparse(call.func)}({', '.join(arguments)})"):
                yield call.lineno


def test_no_source_uses_what_only_posix_has():
    found = {path: [*posix_only_lines(path.read_text("utf-8"))] for path in SOURCES + RULES}
    assert {path: lines for path, lines in found.items() if lines} == {}


def test_every_text_file_is_opened_with_an_encoding():
    found = [f"{p}:{line}" for p in SOURCES for line in lines_without_encoding(p.read_bytes())]
    assert found + [path for path in RULES if b"read_text()" in path.read_bytes()] == []


@pytest.mark.parametrize(
    "line",
    [
        "import fcntl",
        "os.killpg(pid, 2)",
        "signal.SIGKILL",
        "path.symlink_to(other)",
        "run(command, shell=True)",
        'Path("/tmp")',
        "path.read_text()",
        "path.write_text(text)",
        'path.open("a")',
        "open(path)",
    ],
)
def test_a_lapse_would_be_noticed(line):
    assert [*posix_only_lines(line), *lines_without_encoding(line)]


def test_windows_and_macos_can_hold_every_file_of_the_project():
    folders = ("config", "docs", "envs", "resources", "scripts", "tests", "tools", "workflow")
    paths = [path.relative_to(ROOT) for folder in folders for path in (ROOT / folder).rglob("*")]
    assert [path for path in paths if FORBIDDEN_NAME.fullmatch(path.name)] == []
    assert Counter(path.as_posix().lower() for path in paths).most_common(1)[0][1] == 1


def test_a_name_outside_the_code_page_can_be_printed_to_a_file(tmp_path, monkeypatch):
    write_recording(tmp_path / "записи/ann/take.wav", [("pa", "p", 70), ("ba", "b", 12)])
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["cuetrade", "init", "записи", "--output", "этюд.yaml"])
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True))
    cli.main()
    assert b"cuetrade run check" in sys.stdout.buffer.getvalue()


def test_on_windows_an_interrupted_child_is_left_to_clean_up(monkeypatch):
    with Child([sys.executable, "-c", "input()"], stdin=PIPE) as child:
        monkeypatch.setattr(sys, "platform", "win32")
        signal.raise_signal(signal.SIGINT)
        child.process.communicate(b"\n")
    assert (child.interrupted, child.process.returncode) == (True, 0)
