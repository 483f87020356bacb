"""A memory snapshot of Python with its slowest imports done, and the files that go with it.

Restoring it takes a fraction of the time that those imports do. It is also more than twice the
size of their bytecode, so `WARM_UP` holds what is slowest for its size, up to the download budget.
"""

import json
from pathlib import Path
from typing import NamedTuple

from skerry.bundle import downloads, packs, wasm
from skerry.bundle.folders import SOURCES, Files, cached, read_files
from skerry.bundle.library import library, module_in

WARM_UP = """
import numpy.random, png
import panel.viewable, panel.reactive, panel.custom
"""
# The compiled modules that those imports load. The snapshot holds their state but not their code.
LINKED = [
    *("numpy._core._multiarray_umath", "numpy.linalg._umath_linalg"),
    *(f"numpy.random.{name}" for name in ("bit_generator", "mtrand", "_common", "_generator")),
    *(f"numpy.random._{name}" for name in ("bounded_integers", "mt19937", "pcg64", "philox")),
    "numpy.random._sfc64",
]


_DOWNLOADS = ("interpreter", "linked", "memory", "ordinary")


class Snapshot(NamedTuple):
    folder: Path
    # Compressed: the interpreter, its linked modules and its memory. An ordinary start takes
    # "ordinary", the bytecode of the modules in that memory, in its place.
    downloads: Files
    layout: str  # what an engine must match, from `layoutOf` in site/boot/snapshot.js
    rest: Files  # all of the library that is not in those


def snapshot() -> Snapshot:
    source = library()
    files = read_files(source)

    def fill(folder: Path) -> None:
        linked = packs.pack({name: data for name, data in files.items() if _is_linked(name)})
        others = packs.pack({name: data for name, data in files.items() if not _is_linked(name)})
        (folder / "linked").write_bytes(linked)
        (folder / "others").write_bytes(others)
        wasm.run_tool("take Python's snapshot", "snapshot.js", folder, WARM_UP)
        (folder / "others").unlink()
        imported = _imported(folder).difference(LINKED)
        held = {name: data for name, data in files.items() if module_in(name) in imported}
        (folder / "ordinary").write_bytes(packs.pack(held))
        interpreter = downloads.node_modules() / "pyodide" / "pyodide.asm.wasm"
        (folder / "interpreter").write_bytes(interpreter.read_bytes())
        for name in _DOWNLOADS:
            (folder / name).write_bytes(packs.squeeze((folder / name).read_bytes()))

    scripts = ("tools/snapshot.js", "boot/snapshot.js", "boot/runtime.js")
    makers = [*(SOURCES / script for script in scripts), Path(__file__)]
    folder = cached("snapshot", [source.name, *(path.read_bytes() for path in makers)], fill)
    imported = _imported(folder)
    return Snapshot(
        folder,
        {name: (folder / name).read_bytes() for name in _DOWNLOADS},
        (folder / "layout").read_text(encoding="utf-8"),
        {name: data for name, data in files.items() if module_in(name) not in imported},
    )


def _imported(folder: Path) -> set[str]:
    return set(json.loads((folder / "modules.json").read_bytes()))


def _is_linked(path: str) -> bool:
    return module_in(path) in LINKED
