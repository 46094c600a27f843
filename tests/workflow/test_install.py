"""Installs outside the checkout, in a new environment."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

import pytest
import yaml
from uv import find_uv_bin

from cuetrade import __version__
from cuetrade.locations import ROOT
from workflow_runs import jobs_in, run_command, tables_in

ENV = "my env"  # a space, as in many users' home folders
ISOLATED = {**{k: v for k, v in os.environ.items() if k != "PYTHONPATH"}, "UV_SYSTEM_CERTS": "1"}
ISOLATED.pop("PYTHONDONTWRITEBYTECODE", None)


def uv(folder, *arguments):
    return run_command([find_uv_bin(), *map(str, arguments)], folder, env=ISOLATED)


def install(folder, source, *options):
    pins = ROOT / "envs/requirements.txt"
    uv(folder, "pip", "install", "--python", ENV, "--constraint", pins, *options, source)


def git(*arguments):
    return run_command(["git", *arguments], ROOT)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    uv(ROOT, "build", "--wheel", "--out-dir", folder)
    return next(folder.glob("*.whl"))


def kill_while_running(rule, command, folder):
    with (folder / "killed.log").open("wb") as log:
        run = subprocess.Popen(
            command, cwd=folder, env=ISOLATED, stdout=log, stderr=log, start_new_session=True
        )
    while not any((folder / "results/whole/logs").glob(f"{rule}*")):
        assert run.poll() is None, (folder / "killed.log").read_text(encoding="utf-8")
        time.sleep(0.02)
    time.sleep(0.1)
    os.killpg(run.pid, signal.SIGKILL)
    run.wait()


def test_an_install_gives_the_same_tables_on_other_cores_and_shards_and_after_crashes(
    wheel, study, results, tmp_path
):
    """One test, because a whole run in a new environment costs as much as a fifth of all others."""
    program = tmp_path / ENV / "bin/cuetrade"
    run = ("run", "--configfile", "study.yaml")

    def cuetrade(*arguments):
        return run_command([program, *arguments], tmp_path, env=ISOLATED)

    uv(tmp_path, "venv", "--python", sys.executable, ENV)
    install(tmp_path, wheel)
    assert cuetrade("--version").strip() == f"cuetrade {__version__}"

    (tmp_path / "study.yaml").write_text(yaml.safe_dump({**study, "shards": 2}))
    for rule in ("shard", "gather_tokens"):
        kill_while_running(rule, [program, *run, "--cores", "3"], tmp_path)
        cuetrade(*run, "--unlock")
    cuetrade(*run, "--cores", "2")
    assert tables_in(tmp_path / "results/whole") == tables_in(results)
    assert "word error rate" in (tmp_path / "results/whole/report.html").read_text("utf-8")

    # A reinstall redoes nothing, and an edit of the code redoes the rules that use it.
    install(tmp_path, wheel, "--reinstall-package", "cuetrade", "--link-mode", "copy")
    module = next((tmp_path / ENV).glob("lib/*/site-packages/cuetrade/asynchrony/statistics.py"))
    module.write_bytes(module.read_bytes() + b"# edited\n")
    redone = set(jobs_in(cuetrade(*run, "--dry-run")))
    assert redone == {"analyse_asynchrony", "asynchrony_figures", "write_report", "all"}


@pytest.mark.skipif(not (shutil.which("git") and (ROOT / ".git").exists()), reason="needs a clone")
def test_an_install_from_git_has_the_wheels_files(wheel, tmp_path):
    uv(tmp_path, "venv", "--python", sys.executable, ENV)
    source = f"cuetrade @ git+{ROOT.as_uri()}@{git('rev-parse', 'HEAD').strip()}"
    install(tmp_path, source, "--no-deps")
    assert (tmp_path / ENV / "bin/cuetrade").is_file()

    (package,) = (tmp_path / ENV).glob("lib/*/site-packages/cuetrade")
    files = filter(Path.is_file, package.rglob("*"))
    installed = {(f.relative_to(package.parent).as_posix(), f.read_bytes()) for f in files}
    with ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if name.startswith("cuetrade/")]
        built = {(name, archive.read(name)) for name in names}
    assert len(built) > 500
    changes = git("status", "--porcelain", "--untracked-files=all", "--no-renames").splitlines()
    uncommitted = {PurePosixPath(line[3:]).name for line in changes}
    assert {PurePosixPath(name).name for name, _ in installed ^ built} <= uncommitted
