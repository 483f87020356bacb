"""Everything that the worker downloads, and the manifest that tells it so."""

import gzip
import json
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from skerry.bundle import packs, wasm
from skerry.bundle.folders import (
    PACKAGE,
    SOURCES,
    Files,
    cached,
    digest,
    files_in,
    read_files,
    write_files,
)
from skerry.bundle.library import library, module_in
from skerry.bundle.snapshot import FIRST_IMPORTS, snapshot

_NATIVE_ONLY = ("bundle/", "cli/")
# Of skerry's own modules, only these may be deferred: three views, the exports of the 3D scene,
# and the proxy's side of a job.
_LATER = tuple(
    f"site-packages/skerry/{start}"
    for start in (
        *("atlas/", "app/island/realms/", "render/realms.", "app/island/terrain/"),
        *("scene/", "files/gltf.", "export/glb", "export/godot_project/", "hardware/"),
    )
)

_REHEARSE = f"""
import json, sys
sys.path += ["/library/site-packages", "/building/site-packages"]
{FIRST_IMPORTS}
from skerry.app.rehearsal import rehearse

await rehearse()
print(json.dumps(list(sys.modules)))
"""
_WARM_UP = f"""{FIRST_IMPORTS}
from skerry.app.start import take_patches

patches = take_patches()
"""
_SNAPSHOT_SCRIPTS = ("tools/snapshot.js", "boot/snapshot.js", "boot/runtime.js")


class _Packs(NamedTuple):
    files: Files  # compressed, by role
    layout: str
    deferred_modules: dict[str, list[str]]  # by the role of their pack
    patches: bytes = b"[]"


def payload(quick: bool) -> tuple[Files, dict[str, Any]]:
    """The site's files, each named after its content, and the manifest."""
    files, layout, deferred_modules, patches = _quick() if quick else _full()
    paths = {role: f"python/{role}-{digest([content])}.bin" for role, content in files.items()}
    listed = {role: {"path": paths[role], "size": len(files[role])} for role in files}
    for role in files.keys() - deferred_modules.keys():
        listed[role]["inflated"] = packs.inflated_size(files[role])
    patches_path = f"python/patches-{digest([patches])}.json"
    manifest = {
        "files": listed,
        "layout": layout,
        "patches": patches_path,
        "imports": FIRST_IMPORTS,
        "deferred": deferred_modules,
    }
    return {paths[role]: files[role] for role in files} | {patches_path: patches}, manifest


def _own_code() -> Files:
    return {
        f"site-packages/skerry/{name}": path.read_bytes()
        for name, path in files_in(PACKAGE).items()
        if not name.startswith(_NATIVE_ONLY)
    }


def _quick() -> _Packs:
    """A kept snapshot that has no skerry in it, the whole library, and skerry as source."""

    def fill(folder: Path) -> None:
        downloads, layout, _, rest = snapshot(read_files(library()), FIRST_IMPORTS)
        squeezed = _squeezed({**downloads, "library": packs.pack(rest)}, packs.QUICKEST)
        write_files(folder, {**squeezed, "layout": layout.encode()})

    makers = [*(SOURCES / name for name in _SNAPSHOT_SCRIPTS), PACKAGE / "bundle" / "snapshot.py"]
    inputs = [library().name.encode(), *(path.read_bytes() for path in makers)]
    files = read_files(cached("quick", inputs, fill))
    files["skerry"] = packs.squeeze(packs.pack(_own_code()), packs.QUICKEST)
    return _Packs(files, files.pop("layout").decode(), {})


def _full() -> _Packs:
    """Bytecode throughout. What the rehearsal never imports is deferred: fetched on first use."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_files(folder, _own_code())
        mounts = {"/building": folder, "/library": library()}
        printed = wasm.run_python("start the page", wasm.COMPILE + _REHEARSE, mounts)
        own = read_files(folder)
    needed = set(json.loads(printed.splitlines()[-1]))
    downloads, layout, patches, rest = snapshot(read_files(library()) | own, _WARM_UP)
    deferred = {
        name: rest.pop(name) for name in list(rest) if _is_deferred(name, needed, name in own)
    }
    ours = {name: rest.pop(name) for name in own if name in rest}
    downloads |= {"library": packs.pack(rest), "skerry": packs.pack(ours)}
    files = _squeezed(downloads, packs.SMALLEST)
    modules = {}
    # Two packs, so that a view need not wait for the libraries' many unused modules.
    for role, is_own in ("deferred-skerry", True), ("deferred-library", False):
        some = {name: content for name, content in deferred.items() if (name in own) == is_own}
        files[role] = gzip.compress(packs.pack(some), mtime=0)  # Python itself inflates these
        modules[role] = [module for name in some if (module := module_in(name))]
    return _Packs(files, layout, modules, patches)


def _is_deferred(name: str, needed: set[str], is_own: bool) -> bool:
    """skerry's data go with the modules beside them. A library may read its own at any time."""
    if is_own:
        return name.startswith(_LATER) and module_in(name) not in needed
    return (module := module_in(name)) is not None and module not in needed


def _squeezed(files: Files, level: int) -> Files:
    with ThreadPoolExecutor() as threads:
        squeezed = threads.map(partial(packs.squeeze, level=level), files.values())
        return dict(zip(files, squeezed, strict=True))
