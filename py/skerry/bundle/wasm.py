"""Runs the browser's Python at build time, in Node: the host's Python may be another version."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from skerry.bundle import downloads, tools
from skerry.bundle.folders import SOURCES, files_in

# Docstrings and asserts are left out: a third of the download, and nothing in the page reads them.
_COMPILE = """
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for source in sorted(Path("/work").rglob("*.py")):
    compile(source, source.with_suffix(".pyc"), str(source.relative_to("/work")), doraise=True,
            optimize=2, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)
    source.unlink()
"""


def run_python(task: str, script: str, mounts: Mapping[str, Path]) -> str:
    """What `script` prints under Pyodide, with each folder of `mounts` at its mount point."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "script.py")
        path.write_text(script, encoding="utf-8")
        return tools.run(
            task,
            *(tools.node(), SOURCES / "tools" / "python.js"),
            *(downloads.node_modules() / "pyodide", path),
            *(f"{point}={folder}" for point, folder in mounts.items()),
        )


def to_bytecode(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """`files` with each .py replaced by its .pyc, which imports several times faster."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        run_python("compile the page's Python", _COMPILE, {"/work": folder})
        return {name: path.read_bytes() for name, path in files_in(folder).items()}
