"""What `cuetrade run` prints, in a pipe and on a terminal."""

import os
import resource
import signal
import subprocess
import sys
import time

import pytest

from cuetrade.terminal import endings
from stop_syllables import write_recording
from workflow_runs import run_command

RUN = [sys.executable, "-m", "cuetrade", "run", "--configfile", "study.yaml", "--cores", "2"]


@pytest.fixture
def folder(tmp_path):
    write_recording(tmp_path / "rec/ann/take.wav", [("pa", "p", 70), ("ba", "b", 12)])
    (tmp_path / "rec/ann/[bold]x.wav").write_text("no sound")
    (tmp_path / "rec/ann/[bold]x.lab").write_text("pa")
    (tmp_path / "study.yaml").write_text("corpus: {path: rec, phone_set: ipa}\n")
    return tmp_path


def test_an_interrupted_run_goes_on_and_ends_with_what_it_found(folder):
    run = subprocess.Popen(
        [*RUN, "cues"], cwd=folder, stderr=subprocess.PIPE, text=True, start_new_session=True
    )
    while not (folder / "results/rec/logs/read").exists():
        assert run.poll() is None
        time.sleep(0.02)
    os.killpg(run.pid, signal.SIGINT)
    assert run.communicate()[1].splitlines()[-1] == endings.INTERRUPTED
    assert run.returncode == 130

    printed = run_command([*RUN, "cues"], folder)
    lines = printed.splitlines()
    assert len(lines) <= 30
    assert "\x1b" not in printed
    assert any(line.startswith("Measuring the cues: done in") for line in lines)
    assert "all 2 stops" in printed
    assert printed.count("[bold]x.wav") == printed.count("recordings") == 1
    assert lines[-1] == "The results are in results/rec"

    ending = [line for line in lines if ": done in" not in line]
    assert run_command([*RUN, "cues"], folder).splitlines() == ending
    assert "Nothing to be done" in run_command([*RUN, "cues", "--verbose"], folder)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "--config", "corpus={path: absent}"], "Error: corpus.path: there is no folder"),
        (["check", "--config", "seed=x"], "seed: Input should be a valid integer"),
        (["cuse"], "no such target"),
    ],
)
def test_a_failure_ends_with_its_cause(folder, arguments, cause):
    lines = run_command([*RUN, *arguments], folder, succeeds=False).splitlines()
    assert len(lines) <= 3
    assert cause in "\n".join(lines)


def test_a_full_disk_shows_no_traceback(folder):
    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    printed = run_command([*RUN, "cues"], folder, succeeds=False, preexec_fn=fill_the_disk)
    assert "Traceback" not in printed
    assert printed.splitlines()[-1].startswith("Free some space")
