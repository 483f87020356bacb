"""Where the site's sources are, and the cache that keeps slow steps from being repeated."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the site's sources inside the package; a checkout has them at the top.
SOURCES = PACKAGE / "_site" if (PACKAGE / "_site").is_dir() else PACKAGE.parents[1] / "site"

_GENERATED = {"__pycache__", "node_modules"}


def files_in(folder: Path) -> dict[str, Path]:
    """Every file below `folder` by its relative POSIX path, sorted."""
    found = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = set(folders) - _GENERATED
        for path in (Path(parent, name) for name in names):
            found[path.relative_to(folder).as_posix()] = path
    return dict(sorted(found.items()))


def digest(inputs: Iterable[Path | str]) -> str:
    """A short name for these files' contents and these strings."""
    total = hashlib.sha256()
    for item in inputs:
        content = item.read_bytes() if isinstance(item, Path) else item.encode()
        total.update(hashlib.sha256(content).digest())
    return total.hexdigest()[:16]


def cached(step: str, inputs: Iterable[Path | str], fill: Callable[[Path], object]) -> Path:
    """The folder that `fill` makes from `inputs`. It appears whole, and builds share it."""
    cache = Path(os.environ.get("SKERRY_CACHE") or user_cache_path("skerry")).resolve()
    folder = cache / f"{step}-{digest(inputs)}"
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            draft = folder.with_suffix(".draft")
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            fill(draft)
            draft.rename(folder)
    return folder
