import hashlib
import shutil
import tarfile
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
import yaml

from corpus_builders import build
from cuetrade.corpus.download import audio_digest, download
from cuetrade.errors import CuetradeError
from cuetrade.locations import ROOT
from preloaded_runs import run_preloaded


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The address of an archive on a loopback server, and the digest of its audio."""
    files = {"b.wav": 1, "b.lab": "pat", "B/a.wav": 2, "B/a.lab": "bee"}
    top = build(tmp_path / "source/top", files)
    sha256 = hashlib.sha256((top / "B/a.wav").read_bytes() + (top / "b.wav").read_bytes())
    shutil.make_archive(tmp_path / "site/whole", "gztar", top.parent)
    build(tmp_path, {"site/cut.tar.gz": (tmp_path / "site/whole.tar.gz").read_bytes()[:9999]})
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}/whole.tar.gz", sha256.hexdigest()
        server.shutdown()


def test_a_run_downloads_once(tmp_path, served):
    url, sha256 = served
    config = {"corpus": {"path": "downloads/tiny", "download": {"url": url, "sha256": sha256}}}
    assert "Recordings used: 2" in run_preloaded(tmp_path, config, "check")
    assert "Nothing to be done" in run_preloaded(tmp_path, config, "check")


@pytest.mark.parametrize("name", ["gone", "cut", "whole"])
def test_a_failed_download_says_what_to_fetch_and_leaves_nothing(tmp_path, served, name):
    url, folder = served[0].replace("whole", name), tmp_path / "downloads/tiny"
    with pytest.raises(CuetradeError, match=f"Fetch {url} yourself.*{folder}"):
        download(url, "0" * 64, folder)
    assert not list(folder.parent.iterdir())


@pytest.mark.parametrize(("name", "link"), [("../../a.wav", ""), ("top/a.wav", "../../b.wav")])
def test_an_archive_that_reaches_outside_its_folder_is_refused(tmp_path, served, name, link):
    member = tarfile.TarInfo(name)
    member.type, member.linkname = tarfile.SYMTYPE if link else tarfile.REGTYPE, link
    with tarfile.open(tmp_path / "site/whole.tar.gz", "w:gz") as tar:
        tar.addfile(member)
    with pytest.raises(CuetradeError, match=f"it holds {name}"):
        download(*served, tmp_path / "downloads/tiny")
    assert not list((tmp_path / "downloads").iterdir())


def test_the_digest_in_the_config_is_an4s(data):
    config = yaml.safe_load((ROOT / "config/an4.yaml").read_text())
    assert audio_digest(data / "corpora/an4") == config["corpus"]["download"]["sha256"]
