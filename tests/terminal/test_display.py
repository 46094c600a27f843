"""What the terminal makes of the jobs' logs."""

import io
import logging

import pytest
from rich.console import Console

from cuetrade.terminal import endings
from cuetrade.terminal.stages import StageDisplay


@pytest.mark.parametrize(
    ("log", "said"),
    [
        ("", "died without a message"),
        (f"{logging.CRITICAL}:cuetrade: Failure\nTraceback\nKeyError: 1", "unexpectedly: KeyError"),
        (f"{logging.ERROR}:cuetrade: Error: bad" + "\n  line" * 50, "40 more lines"),
    ],
)
def test_a_failed_job_is_explained_from_its_log(tmp_path, log, said):
    (tmp_path / "job.log").write_text(log)
    event = {"kind": "job_failed", "rule": "measure", "logs": [tmp_path / "job.log"]}
    lines = list(endings.failure([event], []))
    assert len(lines) <= 15
    assert said in "\n".join(lines)


def test_a_bar_counts_finished_jobs_and_the_running_ones_share(tmp_path):
    (tmp_path / "job.log").write_text(
        "20:cuetrade: utterances: 1 of 9\n20:cuetrade: clips: 5 of 10\n"
    )
    screen = io.StringIO()
    with StageDisplay(Console(file=screen, force_terminal=True, force_interactive=True)) as display:
        display.job_started(1, "cues", tmp_path / "job.log")
        display.count_jobs({"cues": {"done": 1, "jobs": 2}})
        display.refresh()
    assert "75%, about 1 s left" in screen.getvalue()
