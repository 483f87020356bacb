"""Runs the unit tests of site/ui, which lie beside this file, with Node's own test runner."""

import subprocess
from pathlib import Path

import pytest

from skerry.bundle import tools

pytestmark = pytest.mark.slow  # it needs Node


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).parent.glob("*.test.mjs")), ids=lambda file: file.name
)
def test_in_node(file):
    run = subprocess.run([tools.node(), "--test", file], capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout + run.stderr
