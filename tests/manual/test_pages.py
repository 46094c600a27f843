"""The manual's examples and links."""

import re
from pathlib import Path

import pytest
import yaml

import cuetrade
from cuetrade.locations import PACKAGE, ROOT
from cuetrade.settings.study import load_study
from manual_pages import PAGES, blocks, text_of

MANUAL = "\n".join(map(text_of, PAGES))


def first_line(block):
    return block.splitlines()[0][:40]


def links_in(page):
    """Each file of the project that the page links to, and the heading there if any."""
    links = re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text_of(page))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in links]


def anchors_in(page):
    prose = re.sub(r"^```.*?^```", "", text_of(page), flags=re.MULTILINE | re.DOTALL)
    titles = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return [re.sub(r"[^\w-]", "", title.lower().replace(" ", "-")) for title in titles]


@pytest.mark.parametrize("code", blocks("python", MANUAL), ids=first_line)
def test_a_python_example_runs(code):
    exec(code, {})


@pytest.mark.parametrize("text", blocks("yaml", MANUAL), ids=first_line)
def test_a_config_example_is_valid(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for file in re.findall(r"\w+\.(?:xlsx|csv|dict|txt|py|praat)", text):
        Path(file).touch()
    load_study(yaml.safe_load(text))


def test_every_setting_is_in_the_manual():
    manual = text_of("config.md")
    defaults = yaml.safe_load((ROOT / "config/config.yaml").read_bytes())
    sections = [defaults, *(value for value in defaults.values() if isinstance(value, dict))]
    keys = [key for section in sections for key in section]
    assert [key for key in keys if not re.search(rf"[`.]{key}[`.]", manual)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for target, anchor in links_in(page):
        assert target.exists()
        assert not anchor or anchor in anchors_in(target), f"{target.name}#{anchor}"


def test_the_readme_links_to_every_page():
    readme, *others = PAGES
    assert set(others) - {target for target, _ in links_in(readme)} == set()


def test_the_citation_and_the_changelog_are_of_this_version():
    citation = yaml.safe_load((ROOT / "CITATION.cff").read_bytes())
    assert citation["version"] == cuetrade.__version__
    heading = f"## {citation['version']} ({citation['date-released']})"
    assert heading in text_of(ROOT / "CHANGELOG.md")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_the_source_files_that_a_page_names_exist(page):
    names = re.findall(r"[` ]((?:\w+/)+\w+\.(?:py|smk))\b", text_of(page))
    folders = (ROOT, PACKAGE, ROOT / "tests/benchmarks")
    assert [name for name in names if not any((f / name).is_file() for f in folders)] == []
