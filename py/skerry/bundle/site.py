"""Puts the site together."""

import base64
import hashlib
import json
import shutil
from pathlib import Path

from skerry.bundle import vendor
from skerry.bundle.folders import PACKAGE, SOURCES, Files, cached, read_files, write_files
from skerry.bundle.manual import manual_files
from skerry.bundle.payload import payload


def build_site(folder: Path, *, quick: bool = False) -> Path:
    """Write the site to `folder`. A quick build runs none of skerry's code, and starts slower."""
    files, manifest = payload(quick)
    files |= read_files(SOURCES / "boot", "boot/") | read_files(SOURCES / "ui", "ui/")
    files |= vendor.vendor_files() | manual_files()
    files["licences.txt"] = vendor.licences()
    files["index.html"] = _filled("index.html", manifest)
    files["service-worker.js"] = service_worker(files)
    shutil.rmtree(folder / "python", ignore_errors=True)  # its names change with their contents
    write_files(folder, files)
    return folder


def cached_site() -> Path:
    """The site of this very skerry, built into the user's cache on first use."""
    sources = read_files(PACKAGE, "py/") | read_files(SOURCES, "site/")
    return cached("site", [*sources, *sources.values()], build_site)


def service_worker(files: Files) -> bytes:
    """The script that keeps exactly these files for offline use."""
    hashes = {
        name: "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
        for name, content in files.items()
    }
    return _filled("service-worker.js", hashes)


def _filled(template: str, value: object) -> bytes:
    text = json.dumps(value, separators=(",", ":"))
    return (SOURCES / template).read_bytes().replace(b'"$BUILD"', text.encode())
