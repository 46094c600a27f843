"""Digests of what a rule rests on, so that a change redoes that rule and no other."""

import re
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from cuetrade.hashing import digest, file_digest
from cuetrade.locations import PACKAGE, ROOT, resource

# Patterns, because parsing every module would slow each start of the workflow.
_FROM_IMPORT = re.compile(r"^ *from ([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)
_IMPORT = re.compile(r"^ *import ([\w.]+)(?: as \w+)? *(?:#.*)?$", re.MULTILINE)
_RESOURCE = re.compile(r'\bresource\("([^"]+)"\)')
# The libraries that are installed under another name than they are imported by.
_DISTRIBUTIONS = {
    "bs4": "beautifulsoup4",
    "iso639": "iso639-lang",
    "parselmouth": "praat-parselmouth",
    "PIL": "pillow",
    "pympi": "pympi-ling",
    "sklearn": "scikit-learn",
    "yaml": "pyyaml",
}


@cache
def code_digest(script: str) -> str:
    """Of `scripts/<script>.py`, every module and resource that it reaches, and their libraries."""
    files = sorted(map(_shipped_digest, files_behind(script)))
    return digest(*files, *(f"{name} {_version(name)}" for name in libraries_behind(script)))


def settings_digest(settings: Mapping[str, object]) -> str:
    """Of the values and of the content of each file that they name, whatever its date."""
    return digest(settings, *map(file_digest, files_in(settings)))


def files_in(value: object) -> Iterator[Path]:
    """The files that a setting names as a `Path`, however deep."""
    if isinstance(value, Path) and value.is_file():
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from files_in(part)


@cache
def files_behind(script: str) -> frozenset[Path]:
    found: set[Path] = set()
    waiting = [ROOT / "scripts" / f"{script}.py"]
    while waiting:
        path = waiting.pop()
        if path not in found:
            found.add(path)
            waiting.extend(_files_used_by(path))
    return frozenset(found)


def libraries_behind(script: str) -> list[str]:
    """The names under which the libraries that a script reaches are installed."""
    packages = {name.split(".")[0] for path in files_behind(script) for name in imports_of(path)}
    libraries = packages - sys.stdlib_module_names - {"cuetrade"}
    return sorted(_DISTRIBUTIONS.get(name, name) for name in libraries)


@cache
def imports_of(path: Path) -> list[str]:
    """The dotted name of everything that a file imports, in either form of the statement."""
    source = _source(path)
    return _IMPORT.findall(source) + [
        f"{module}.{name}"
        for module, names in _FROM_IMPORT.findall(source)
        for name in re.findall(r"\w+", names)
    ]


@cache
def _files_used_by(path: Path) -> list[Path]:
    used = set()
    for package, *parts in (name.split(".") for name in imports_of(path)):
        # The package's own `__init__` is left out: it only names the public functions.
        for depth in range(1, len(parts) + 1) if package == "cuetrade" else ():
            module = "/".join(parts[:depth])
            used |= {f"{module}.py", f"{module}/__init__.py"}
    files = [_modules()[name] for name in used & _modules().keys()]
    for name in _RESOURCE.findall(_source(path)):
        files += filter(Path.is_file, [resource(name), *resource(name).rglob("*")])
    return files


@cache
def _modules() -> dict[str, Path]:
    return {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*.py")}


@cache
def _source(path: Path) -> str:
    return path.read_text(encoding="utf-8") if path.suffix == ".py" else ""


@cache
def _version(library: str) -> str:
    try:
        return version(library)
    except PackageNotFoundError:  # an optional one
        return "absent"


_shipped_digest = cache(file_digest)
