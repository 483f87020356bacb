"""Hooks and fixtures for tests anywhere below this folder."""

import gc
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

# Before numpy loads. On arrays as small as the tests', more threads only spin.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"):
    os.environ.setdefault(variable, "1")
gc.set_threshold(20_000)  # at Python's own 700, collecting takes a seventh of Qiskit's tests

TESTS = Path(__file__).parent
PLAIN_RUN = "not slow and not browser"
WHOLE_FILE_MARK = re.compile(r"^pytestmark = pytest\.mark\.(slow|browser)\b", re.MULTILINE)
NOT_CURRENT = "is not on the PATH in a current version; on Debian, see .ci/sid"
# Importing any module of a tab imports Panel, which takes seconds.
TAB_FOLDERS = {TESTS / "app" / tab for tab in ("explore", "picture", "qubit", "tartan")}


def pytest_itemcollected(item):
    if item.path.parent in TAB_FOLDERS:
        item.add_marker("slow")


def is_marked_whole(path):
    return path.match("test_*.py") and WHOLE_FILE_MARK.search(path.read_text(encoding="utf-8"))


def pytest_ignore_collect(collection_path, config):
    """Plain `pytest` does not import a file whose tests it would all leave out."""
    if config.option.markexpr == PLAIN_RUN and (
        collection_path in {TESTS / "browser", *TAB_FOLDERS} or is_marked_whole(collection_path)
    ):
        return True
    return None  # False would overrule pytest's own reasons to ignore a path


@pytest.fixture(scope="session")
def program():
    """The path of a real program, by its name and its Debian package. In CI it must be there."""

    def find(name, package):
        if path := shutil.which(name) or shutil.which(name, path="/usr/games"):
            return path
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        return stop(f"{name} is not installed; on Debian: apt-get install {package}")

    return find


@pytest.fixture(scope="session")
def current_program():
    """The path of Godot 4 or of Luanti 5.10 or later. Debian's stable suite may have neither, and
    its unstable one does not always install, so even CI leaves out the tests of a missing one.
    """

    def find(name):
        path = shutil.which(name) or shutil.which(name, path="/usr/games")
        if path and name == "godot":
            version = subprocess.run([path, "--version"], capture_output=True, text=True).stdout
            path = None if version.startswith("3.") else path
        return path or pytest.skip(f"{name} {NOT_CURRENT}")

    return find


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if tests := [each.nodeid for each in skipped if NOT_CURRENT in str(each.longrepr)]:
        terminalreporter.section("Left out: Godot 4 or Luanti is not installed", yellow=True)
        terminalreporter.line("\n".join(tests))


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks through all that Qiskit and SciPy have loaded


@pytest.fixture(scope="session")
def pyodide(tmp_path_factory):
    """Runs a script on the browser's Python and numpy, in Node, and returns what it prints.

    The script can import skerry's core. All scripts share one Python, so patch nothing in it. Its
    start takes seconds, so mark the test `slow`.
    """
    from tests.shared_pyodide import running_pyodide

    with running_pyodide(tmp_path_factory.mktemp("pyodide")) as run:
        yield run


@pytest.fixture
def poppler(program):
    """Runs one of its programs on a PDF's bytes, and returns what it prints."""

    def run(name, pdf, *options):
        output = ["-"] if name == "pdftotext" else []
        command = [program(name, "poppler-utils"), *map(str, options), "-", *output]
        return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout

    return run
