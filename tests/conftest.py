"""Fixtures for tests anywhere below this folder."""

import pytest

from skerry.bundle import downloads, wasm
from skerry.bundle.folders import PACKAGE


@pytest.fixture(scope="session")
def pyodide():
    """Runs a script on the browser's Python and numpy, in Node, and returns what it prints.

    The script can import skerry's core. A start takes seconds, so do much in one, and mark the
    test `slow`.
    """

    def run(script):
        mounts = {"/packages": downloads.site_packages(), "/source": PACKAGE.parent}
        paths = f"import sys; sys.path += {list(mounts)}\n"
        return wasm.run_python("run the script under Pyodide", paths + script, mounts)

    return run
