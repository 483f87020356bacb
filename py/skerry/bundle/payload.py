"""Everything that the worker downloads, and the manifest that tells it so."""

import json
import tempfile
from pathlib import Path
from typing import Any

from skerry.bundle import packs, wasm
from skerry.bundle.folders import PACKAGE, Files, cached, digest, files_in, read_files, write_files
from skerry.bundle.library import library, module_in
from skerry.bundle.snapshot import WARM_UP, Snapshot, snapshot

_NATIVE_ONLY = ("bundle/", "cli/")
# Of skerry's own modules, only these may be deferred: the atlas, and the proxy's side of a job.
_LATER = ("site-packages/skerry/export/cartography/", "site-packages/skerry/hardware/")

_REHEARSE = f"""
import json, sys
sys.path += ["/library/site-packages", "/building/site-packages"]
{WARM_UP}
from skerry.app.rehearsal import rehearse

await rehearse()
print(json.dumps(list(sys.modules)))
"""


def payload(quick: bool) -> tuple[Files, dict[str, Any]]:
    """The site's files, each named after its content, and the manifest."""
    base = snapshot()
    files, deferred_modules = (_quick if quick else _full)(base)
    files |= base.downloads
    paths = {role: f"python/{role}-{digest([content])}.bin" for role, content in files.items()}
    listed = {role: {"path": paths[role], "size": len(files[role])} for role in files}
    manifest = {
        "files": listed,
        "layout": base.layout,
        "imports": WARM_UP,
        "deferred": deferred_modules,
    }
    return {paths[role]: files[role] for role in files}, manifest


def _own_code() -> Files:
    return {
        f"site-packages/skerry/{name}": path.read_bytes()
        for name, path in files_in(PACKAGE).items()
        if not name.startswith(_NATIVE_ONLY)
    }


def _quick(base: Snapshot) -> tuple[Files, list[str]]:
    """The whole library, packed once, and skerry as source."""

    def fill(folder: Path) -> None:
        write_files(folder, {"library": _packed(base.rest)})

    whole = read_files(cached("whole", [base.folder.name], fill))
    return {**whole, "skerry": _packed(_own_code())}, []


def _full(base: Snapshot) -> tuple[Files, list[str]]:
    """Bytecode throughout. What the rehearsal never imports is deferred: fetched on first use."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_files(folder, _own_code())
        mounts = {"/building": folder, "/library": library()}
        printed = wasm.run_python("start the page", wasm.COMPILE + _REHEARSE, mounts)
        own = read_files(folder)
    needed = {None, *json.loads(printed.splitlines()[-1])}
    first = {name: data for name, data in base.rest.items() if module_in(name) in needed}
    deferred = {name: data for name, data in base.rest.items() if name not in first}
    later = [name for name in own if name.startswith(_LATER) and module_in(name) not in needed]
    deferred |= {name: own.pop(name) for name in later}
    files = {"library": _packed(first), "skerry": _packed(own), "deferred": _packed(deferred)}
    return files, [module for name in deferred if (module := module_in(name))]


def _packed(files: Files) -> bytes:
    return packs.squeeze(packs.pack(files))
