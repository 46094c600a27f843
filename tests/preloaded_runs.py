"""Runs the workflow in processes that have their libraries loaded already.

Most of a small run's time goes to importing them, once for Snakemake and again for each job. Here
each is still a process of its own, but is forked from a server that has imported them, and jobs
run one at a time. `workflow/test_install.py` checks that a plain run gives the same tables.
"""

import multiprocessing
import os
import runpy
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import CalledProcessError
from tempfile import TemporaryDirectory

from workflow_runs import run_workflow, snakemake_arguments

LIBRARIES = [
    "snakemake.cli",
    "snakemake_executor_plugin_slurm",
    "av",
    "bs4",
    "hmmlearn.hmm",
    "matplotlib.backends.backend_agg",
    "matplotlib.backends.backend_pdf",
    "numba.cpython.unicode",
    "numba.np.arraymath",
    "numba.np.linalg",
    "pandas",
    "parselmouth",
    "phonemizer.backend",
    "pyarrow.parquet",
    "scipy.signal",
    "sklearn.linear_model",
    "soundfile",
    "soxr",
]


def run_preloaded(folder, config, *arguments, succeeds=True):
    """As `run_workflow`: everything that the run printed."""
    if sys.platform != "linux":  # Windows cannot fork, and macOS's own libraries do not survive it
        return run_workflow(folder, config, *arguments, succeeds=succeeds)
    server = multiprocessing.get_context("forkserver")
    server.set_forkserver_preload(LIBRARIES)
    ours, snakemakes = server.Pipe()
    with TemporaryDirectory() as temporary:
        output = Path(temporary, "printed")

        def start(*call):
            setting = (Path(folder).absolute(), dict(os.environ), output)
            process = server.Process(target=_call_in, args=(*setting, *call))
            process.start()
            return process

        snakemake = start(_snakemake, snakemake_arguments(folder, config, *arguments), snakemakes)
        snakemakes.close()
        with ours, suppress(EOFError):  # which comes when Snakemake has ended
            while True:
                job = start(runpy.run_path, ours.recv(), None, "__main__")
                job.join()
                ours.send(job.exitcode)
        snakemake.join()
        printed = output.read_text(encoding="utf-8")
    assert (snakemake.exitcode == 0) == succeeds, printed
    return printed


def _call_in(folder, environment, output, function, *arguments):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with output.open("ab") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    function(*arguments)


def _snakemake(arguments, test):
    from snakemake.cli import main
    from snakemake.script import PythonScript

    def have_the_test_start(self, script, edit=False):
        test.send(script)
        if status := test.recv():
            raise CalledProcessError(status, script)

    PythonScript.execute_script = have_the_test_start
    sys.argv = ["snakemake", *arguments]
    main()
