import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from skerry.bundle import downloads, tools, wasm
from skerry.bundle.folders import read_files
from skerry.bundle.library import library
from skerry.bundle.snapshot import FIRST_IMPORTS, snapshot
from skerry.errors import BuildError

BUILD = Path(__file__).parents[2] / "build.py"


def test_without_node_the_build_says_where_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BuildError, match=r"needs node; install Node 20 or later"):
        tools.node()
    result = subprocess.run([sys.executable, BUILD, "serve"], capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert "install Node 20 or later" in result.stderr


def test_an_old_node_is_named(monkeypatch):
    monkeypatch.setattr(tools.shutil, "which", lambda name: name)
    monkeypatch.setattr(tools, "run", lambda *_: "v18.19.0\n")
    with pytest.raises(BuildError, match=r"Node is v18\.19\.0; install Node 20"):
        tools.node()


def test_windows_gets_the_npm_that_it_can_run(monkeypatch):
    monkeypatch.setattr(tools.shutil, "which", lambda name: f"C:/nodejs/{name}")
    monkeypatch.setattr(tools, "run", lambda *_: "v22.0.0\n")
    monkeypatch.setattr(tools.sys, "platform", "win32")
    assert tools.npm() == "C:/nodejs/npm.cmd"


@pytest.mark.slow
def test_the_snapshot_is_taken_in_a_cache_with_accents_and_brackets(monkeypatch, tmp_path):
    cache = tmp_path / "José Smith (x)"
    for step in (downloads.node_modules().parent, downloads.site_packages(), library()):
        shutil.copytree(step, cache / step.name)
    monkeypatch.setenv("SKERRY_CACHE", str(cache))
    assert wasm.run_python("add", "print(1 + 1)", {}) == "2\n"
    monkeypatch.setattr(tempfile, "tempdir", str(cache))
    taken = snapshot(read_files(library()), FIRST_IMPORTS)
    assert b"panel.viewable" in taken.downloads["memory"]


def test_a_failed_program_reports_the_task_and_its_own_words():
    with pytest.raises(BuildError, match="could not count:\nno fingers"):
        tools.run("count", sys.executable, "-c", "raise SystemExit('no fingers')")


def test_an_unknown_word_lists_the_known_ones():
    result = subprocess.run([sys.executable, BUILD, "sevre"], capture_output=True, text=True)
    assert result.returncode == 2
    assert "python build.py serve" in result.stdout
