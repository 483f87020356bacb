"""Puts the site together."""

import shutil
from pathlib import Path

from skerry.bundle import packs, wasm
from skerry.bundle.folders import PACKAGE, SOURCES, cached, files_in
from skerry.bundle.vendor import vendor_folder

_NATIVE_ONLY = ("_site/", "bundle/", "cli/")


def build_site(folder: Path, *, quick: bool = False) -> Path:
    """Write the site to `folder`. A quick build ships skerry as source, unchecked."""
    shutil.copytree(vendor_folder(), folder / "vendor", dirs_exist_ok=True)
    for name in ("boot", "ui"):
        shutil.copytree(SOURCES / name, folder / name, dirs_exist_ok=True)
    shutil.copy(SOURCES / "index.html", folder)
    code = {
        f"site-packages/skerry/{name}": path.read_bytes()
        for name, path in files_in(PACKAGE).items()
        if not name.startswith(_NATIVE_ONLY)
    }
    (folder / "skerry.pack").write_bytes(packs.pack(code if quick else wasm.to_bytecode(code)))
    return folder


def cached_site() -> Path:
    """The site of this very skerry, built into the user's cache on first use."""
    return cached("site", [*files_in(PACKAGE).values(), *files_in(SOURCES).values()], build_site)
