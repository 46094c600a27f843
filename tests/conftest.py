"""The data folder, which tests are slow, and how the tests are shared between workers."""

import os
from pathlib import Path

import pytest

# A file that imports one of these starts other programs, in any test that has a folder for them.
STARTERS = {"subprocess", "run_command", "run_workflow", "run_preloaded", "in_chromium", "running"}


@pytest.fixture(scope="session")
def data():
    """The folder of public data sets, which is not part of the project."""
    if not os.environ.get("CUETRADE_DATA"):
        pytest.skip("CUETRADE_DATA does not name a folder of real speech")
    folder = Path(os.environ["CUETRADE_DATA"]).resolve()
    assert (folder / "corpora").is_dir(), f"CUETRADE_DATA: {folder} is not the data folder"
    return folder


def pytest_addoption(parser):
    parser.addoption(
        "--no-skips", action="store_true", help="fail a test whose data or program is missing"
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and not hasattr(report, "wasxfail") and item.config.option.no_skips:
        _file, _line, reason = report.longrepr
        report.outcome, report.longrepr = "failed", f"{reason}, and --no-skips was given"
    return report


@pytest.hookimpl(tryfirst=True)  # before `-m` and xdist read the markers
def pytest_collection_modifyitems(items):
    for item in items:
        if is_slow(item):
            item.add_marker("slow")
        # Tests that share a fixture go to one worker, so that it is built once.
        if not item.get_closest_marker("xdist_group"):
            group = "results" if is_longest(item) else f"{item.path.parent.name}/{item.path.stem}"
            item.add_marker(pytest.mark.xdist_group(group))
    # The slow ones first, so that the quick ones fill the time until the last worker ends.
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: (not is_longest(item), item.path not in slow_files))


def is_slow(item):
    fixtures = item.fixturenames
    starts_programs = STARTERS & vars(item.module).keys() and "tmp_path_factory" in fixtures
    return starts_programs or is_longest(item) or "data" in fixtures


def is_longest(item):
    """Whether it waits for the run of the whole pipeline in `workflow/conftest.py`."""
    return "results" in item.fixturenames and item.path.parent.name == "workflow"
