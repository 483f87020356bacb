"""Runs the programs that a build needs, and says what to do when one is missing."""

import shutil
import subprocess
import sys
from pathlib import Path

from skerry.errors import BuildError

OLDEST_NODE = 20
_GET_NODE = f"install Node {OLDEST_NODE} or later from https://nodejs.org and try again"


def run(task: str, *command: str | Path, folder: Path | None = None) -> str:
    """What `command` prints. `task` completes the sentence "could not ..." if it fails."""
    result = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if result.returncode:
        raise BuildError(f"could not {task}:\n{(result.stderr or result.stdout).strip()[-1500:]}")
    return result.stdout


def node() -> str:
    program = _find("node")
    version = run("start Node", program, "--version").strip()
    if int(version.removeprefix("v").split(".")[0]) < OLDEST_NODE:
        raise BuildError(f"Node is {version}; {_GET_NODE}")
    return program


def npm() -> str:
    node()
    # Windows also has a shell script named npm, which `shutil.which` finds in early Python 3.12.
    return _find("npm.cmd" if sys.platform == "win32" else "npm")


def _find(name: str) -> str:
    program = shutil.which(name)
    if program is None:
        raise BuildError(f"building the site needs {name}; {_GET_NODE}")
    return program
