"""CI runs no benchmark, so nothing else would notice one that a renaming has left behind."""

import sys
from importlib import import_module
from pathlib import Path
from unittest.mock import MagicMock

import pytest

pytestmark = pytest.mark.slow

MODULES = sorted(path.stem for path in Path(__file__).with_name("benchmarks").glob("[a-z]*.py"))
# Only `build.py bench` installs these.
PEERS = ("qulacs", "qulacs.circuit", "pyfastnoiselite", "pyfastnoiselite.pyfastnoiselite")


@pytest.mark.parametrize("name", MODULES)
def test_a_benchmark_finds_all_that_it_imports(name, monkeypatch):
    for peer in PEERS:
        monkeypatch.setitem(sys.modules, peer, MagicMock())
    assert import_module(f"tests.benchmarks.{name}").__doc__
