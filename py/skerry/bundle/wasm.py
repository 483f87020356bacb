"""Runs the browser's Python at build time, in Node: the host's Python may be another version."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from skerry.bundle import downloads, tools
from skerry.bundle.folders import SOURCES

# Bytecode imports several times faster than source. Nothing in the page reads a docstring.
COMPILE = """
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for source in sorted(Path("/building").rglob("*.py")):
    compile(source, source.with_suffix(".pyc"), str(source.relative_to("/building")), doraise=True,
            optimize=2, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)
    source.unlink()
"""


def run_python(task: str, script: str, mounts: Mapping[str, Path]) -> str:
    """What `script` prints under Pyodide, with each folder of `mounts` at its mount point."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "script.py")
        path.write_text(script, encoding="utf-8")
        mounted = [f"{point}={folder}" for point, folder in mounts.items()]
        return run_tool(task, "python.js", path, *mounted)


def run_tool(task: str, name: str, *arguments: str | Path) -> str:
    """Run a script of site/tools, which takes Pyodide's folder as its first argument."""
    pyodide = downloads.node_modules() / "pyodide"
    return tools.run(task, tools.node(), SOURCES / "tools" / name, pyodide, *arguments)
