"""A link opens the same world for ever, and everywhere. A failure here breaks users' links."""

import subprocess
from pathlib import Path

import pytest

from skerry import Recipe, generate
from skerry.recipe import PRESETS

FILE = Path(__file__).with_name("permanent_links.txt")
LINES = FILE.read_text(encoding="utf-8").splitlines()
FINGERPRINTS = {
    link: found for found, link in (line.split() for line in LINES if line[:1].isalnum())
}


@pytest.mark.parametrize("link", FINGERPRINTS, ids=FINGERPRINTS.values())
def test_natively(link):
    assert generate(Recipe.from_link(link)).fingerprint == FINGERPRINTS[link]


@pytest.mark.slow
def test_under_pyodide(pyodide):
    printed = pyodide(
        "import sys, numpy, skerry\n"
        "print(sys.platform, numpy.intp().nbytes, skerry.blur([[1]], 0))\n"
        "from skerry import Recipe, generate\n"
        f"for link in {list(FINGERPRINTS)}: print(generate(Recipe.from_link(link)).fingerprint)"
    )
    assert printed.split() == ["emscripten", "4", "[[1.]]", *FINGERPRINTS.values()]


def test_every_preset_is_covered():
    assert {Recipe.from_link(link).preset for link in FINGERPRINTS} == set(PRESETS)


@pytest.mark.slow
def test_no_line_was_ever_changed_or_removed():
    command = ["git", "log", "--patch", "--format=", "--", FILE.name]
    history = subprocess.check_output(command, cwd=FILE.parent, encoding="utf-8").splitlines()
    ever_added = {line[1:] for line in history if line[:1] == "+" and line[1:2].isalnum()}
    assert ever_added <= set(LINES)
