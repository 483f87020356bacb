"""What the browser tests do on a machine that has no Firefox and no WebKit."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

TEST = "tests/browser/test_engines.py::test_one_click_copies_the_link"


def run_without_engines(ci):
    return subprocess.run(
        [sys.executable, "-m", "pytest", "-m", "browser", "-k", "not chromium", TEST],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"PATH": "", "CI": ci},
        capture_output=True,
        text=True,
    )


def test_they_are_left_out_by_name():
    printed = run_without_engines(ci="").stdout
    for engine in ("Firefox", "WebKit"):
        assert f"Left out: {engine} is not installed" in printed
        assert f"{TEST}[{engine.lower()}]" in printed


def test_in_ci_they_fail():
    result = run_without_engines(ci="true")
    assert result.returncode == pytest.ExitCode.TESTS_FAILED
    assert "install firefox-esr" in result.stdout
    assert "install webkit2gtk-driver" in result.stdout
