"""Fetches the pinned packages. npm and pip check each against its hash."""

import shutil
import sys
import zipfile
from pathlib import Path

from skerry.bundle import tools
from skerry.bundle.folders import SOURCES, cached

PYTHON = "3.14"
PLATFORMS = ["pyemscripten_2026_0_wasm32", "manylinux2014_x86_64"]


def node_modules() -> Path:
    """The folder that holds Pyodide, three.js and the Zstandard decoder."""
    pins = [SOURCES / "package.json", SOURCES / "package-lock.json"]

    def install(folder: Path) -> None:
        for pin in pins:
            shutil.copy(pin, folder)
        options = ["--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
        tools.run(
            "download Pyodide (is the network up?)", tools.npm(), "ci", *options, folder=folder
        )

    return cached("npm", [pin.read_bytes() for pin in pins], install) / "node_modules"


def site_packages() -> Path:
    """The folder that holds the page's Python packages, unpacked and untouched."""
    pins = SOURCES / "requirements.txt"

    def install(folder: Path) -> None:
        tools.run(
            "download the page's Python packages (is the network up?)",
            *(sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--require-hashes"),
            *("--only-binary=:all:", f"--python-version={PYTHON}"),
            *(f"--platform={platform}" for platform in PLATFORMS),
            *("--requirement", pins, "--dest", folder),
        )
        for wheel in sorted(folder.glob("*.whl")):
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(folder)
            wheel.unlink()

    return cached("wheels", [pins.read_bytes()], install)
