"""The bars, and the lines that stand in for them in a pipe."""

import io

import pytest
from rich.console import Console

from cuetrade.terminal.stages import StageDisplay


def test_a_stages_clock_stands_still_between_its_jobs(tmp_path):
    screen, now_s = io.StringIO(), [0.0]
    with StageDisplay(Console(file=screen), lambda: now_s[0]) as display:
        for job, (start_s, end_s) in enumerate([(0, 2), (500, 510)]):
            now_s[0] = start_s
            display.refresh()
            display.job_started(job, "recognition", tmp_path / "none.log")
            now_s[0] = end_s
            display.job_finished(job)
            display.count_jobs({"recognition": {"done": job + 1, "jobs": 2}})
            display.refresh()
        display.refresh()
    assert screen.getvalue() == "Recognising words: done in 12 s\n"


@pytest.mark.parametrize("width", [48, 80])
def test_a_bar_says_that_it_waits_or_was_stopped_in_any_window(tmp_path, width):
    screen = io.StringIO()
    console = Console(file=screen, force_terminal=True, force_interactive=True, width=width)
    with StageDisplay(console) as display:
        display.job_started(1, "classifiers", tmp_path / "none.log")
        display.count_jobs({"classifiers": {"done": 1, "jobs": 4}})
        display.refresh()
        display.job_finished(1)
        display.refresh()
    for words in ("Training the classifiers", "25%, about 1 s left", "waiting", "stopped"):
        assert words in screen.getvalue()
    assert "…" not in screen.getvalue()
