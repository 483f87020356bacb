import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from skerry.bundle import tools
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


def test_every_check_runs_and_is_shown_though_one_fails(monkeypatch, capfd):
    monkeypatch.setattr("os.environ", {})
    checks = {
        "first": [sys.executable, "-c", "raise SystemExit('broken')"],
        "second": [sys.executable, "-c", "print('whole')"],
    }
    assert runpy.run_path(str(BUILD))["run_checks"](checks) == 1
    shown = capfd.readouterr().out
    assert "broken" in shown and "whole" in shown and shown.endswith("Failed: first\n")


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


def test_a_failed_program_reports_the_task_and_its_own_words():
    with pytest.raises(BuildError, match="could not count:\nno fingers"):
        tools.run("count", sys.executable, "-c", "raise SystemExit('no fingers')")


def test_an_unknown_word_lists_the_known_ones():
    result = subprocess.run([sys.executable, BUILD, "sevre"], capture_output=True, text=True)
    assert result.returncode == 2
    assert "python build.py serve" in result.stdout
