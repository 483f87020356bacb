"""The page as it was released, built from the repository's history, to race against."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

COMMIT = "31649d8"


def released_site(folder):
    """The built site, or None in a copy that lacks that commit."""
    command = ["git", "-C", Path(__file__).parents[2], "archive", COMMIT]
    archive = subprocess.run(command, capture_output=True)
    if archive.returncode:
        return None
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    site, environment = folder / "dist" / "site", os.environ | {"PYTHONPATH": str(folder / "py")}
    build = [sys.executable, "-m", "skerry.bundle", site]
    subprocess.run(build, cwd=folder, env=environment, check=True, capture_output=True)
    return site
