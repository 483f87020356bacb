"""A memory snapshot of Python with its slowest steps done, and the files that go with it.

Restoring it takes a fraction of the time that those steps do. It is also more than twice the
size of its modules' bytecode, so it holds only what the first screen needs.
"""

import json
import tempfile
from pathlib import Path
from typing import NamedTuple

from skerry.bundle import downloads, packs, wasm
from skerry.bundle.folders import Files
from skerry.bundle.library import module_in

# Panel's modules import only in this order, so every start begins with these.
FIRST_IMPORTS = """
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


class Snapshot(NamedTuple):
    # The interpreter, its linked modules and its memory. An ordinary start takes "ordinary", the
    # bytecode of the modules in that memory, in its place.
    downloads: Files
    layout: str  # what an engine must match, from `layoutOf` in site/boot/snapshot.js
    patches: bytes  # JSON that draws the page as the snapshot has it
    rest: Files  # all of the files that are not in those


def snapshot(files: Files, imports: str) -> Snapshot:
    """Of a Python whose library is `files`, once it has run `imports`."""
    linked = packs.pack({name: data for name, data in files.items() if _is_linked(name)})
    others = {name: data for name, data in files.items() if not _is_linked(name)}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "linked").write_bytes(linked)
        (folder / "others").write_bytes(packs.pack(others))
        wasm.run_tool("take Python's snapshot", "snapshot.js", folder, imports)
        imported = set(json.loads((folder / "modules.json").read_bytes()))
        memory, layout, patches = (
            (folder / name).read_bytes() for name in ("memory", "layout", "patches")
        )
    held = {name: data for name, data in others.items() if module_in(name) in imported}
    interpreter = (downloads.node_modules() / "pyodide" / "pyodide.asm.wasm").read_bytes()
    ordinary = packs.pack(held)
    return Snapshot(
        {"interpreter": interpreter, "linked": linked, "memory": memory, "ordinary": ordinary},
        layout.decode(),
        patches,
        {name: data for name, data in others.items() if name not in held},
    )


def _is_linked(path: str) -> bool:
    return module_in(path) in LINKED
