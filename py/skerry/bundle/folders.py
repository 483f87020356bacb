"""Where the site's sources are, and the cache that keeps slow steps from being repeated."""

import hashlib
import os
import shutil
import time
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from skerry.errors import BuildError

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the site's sources inside the package; a checkout has them at the top.
SOURCES = PACKAGE / "_site" if (PACKAGE / "_site").is_dir() else PACKAGE.parents[1] / "site"

Files = dict[str, bytes]  # by relative POSIX path

_SKIPPED = {"__pycache__", "node_modules", "_site"}
_KEEP_SECONDS = 7 * 24 * 3600


def files_in(folder: Path) -> dict[str, Path]:
    """Every file below `folder` by its relative POSIX path, sorted."""
    found = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = set(folders) - _SKIPPED
        for path in (Path(parent, name) for name in names):
            found[path.relative_to(folder).as_posix()] = path
    return dict(sorted(found.items()))


def read_files(folder: Path, prefix: str = "") -> Files:
    return {prefix + name: path.read_bytes() for name, path in files_in(folder).items()}


def write_files(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def digest(inputs: Iterable[str | bytes]) -> str:
    """A short name for these inputs."""
    total = hashlib.sha256()
    for item in inputs:
        content = item.encode() if isinstance(item, str) else item
        total.update(hashlib.sha256(content).digest())
    return total.hexdigest()[:16]


def cache_folder() -> Path:
    return Path(os.environ.get("SKERRY_CACHE") or user_cache_path("skerry")).resolve()


def cached(step: str, inputs: Iterable[str | bytes], fill: Callable[[Path], object]) -> Path:
    """The folder that `fill` makes from `inputs`. It appears whole, and builds share it."""
    cache = cache_folder()
    folder, draft = cache / f"{step}-{digest(inputs)}", cache / f"{step}.draft"
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with nullcontext() if folder.exists() else FileLock(cache / f"{step}.lock"):
            if not folder.exists():  # another build may have made it while this one waited
                _drop_unused(cache.glob(f"{step}-*"), draft)
                draft.mkdir()
                fill(draft)
                draft.rename(folder)
        os.utime(folder)
    except OSError as error:
        raise BuildError(
            f"cannot build in {cache} ({error}); make room, or set SKERRY_CACHE to another folder"
        ) from error
    return folder


def _drop_unused(versions: Iterable[Path], draft: Path) -> None:
    """Delete what an interrupted build left, and the versions that no build has wanted lately."""
    shutil.rmtree(draft, ignore_errors=True)
    for version in versions:
        if time.time() - version.stat().st_mtime > _KEEP_SECONDS:
            version.rename(draft)  # first, so that it is never found half deleted
            shutil.rmtree(draft)
