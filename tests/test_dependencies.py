"""pyproject.toml declares the libraries that the product uses, and no others."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from cuetrade.locations import PACKAGE, ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
REQUIREMENTS = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["pretrained"]
SOURCES = [*PACKAGE.rglob("*.py"), *ROOT.glob("scripts/*.py")]
# Libraries that are not imported by name, each with the text that calls for it.
INDIRECT = {
    "pygments": "report(",  # `snakemake --report`
    "snakemake": "rule ",
    "snakemake-executor-plugin-slurm": "executor: slurm",
}


def normalised(name):
    return re.sub(r"[-_.]+", "-", name).lower()


def names_in(requirements):
    return {normalised(re.match(r"[\w.-]+", line)[0]) for line in requirements}


def imported_modules(sources):
    for path in sources:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.split(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module.split(".")[0]


def test_the_declared_libraries_are_those_in_use():
    modules = set(imported_modules(SOURCES)) - sys.stdlib_module_names - {"cuetrade"}
    installed = packages_distributions() | {"parselmouth": ["praat-parselmouth"]}  # a bare binary
    imported = {normalised(installed.get(module, [module])[0]) for module in modules}
    files = [*SOURCES, *ROOT.glob("workflow/rules/*.smk"), *ROOT.glob("workflow/profiles/*/*")]
    text = "".join(path.read_text(encoding="utf-8") for path in files)
    indirect = {name for name, call in INDIRECT.items() if call in text}
    assert names_in(REQUIREMENTS) == imported | indirect


def test_every_library_has_a_lower_bound():
    assert [line for line in REQUIREMENTS if ">=" not in line] == []


def test_what_the_tools_need_beyond_the_product_is_the_extra_tools():
    own = {path.stem for path in (ROOT / "tools").iterdir()} | {"cuetrade"}
    modules = set(imported_modules(ROOT.glob("tools/**/*.py"))) - sys.stdlib_module_names - own
    installed = packages_distributions() | {"piper": ["piper-tts"]}
    imported = {normalised(installed.get(module, [module])[0]) for module in modules}
    extra = names_in(PROJECT["optional-dependencies"]["tools"])
    assert imported - names_in(PROJECT["dependencies"]) == extra
