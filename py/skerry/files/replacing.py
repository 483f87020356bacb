"""What to say when an export takes the place of files that held something else."""

from collections.abc import Mapping
from pathlib import Path

from skerry.errors import LinkError
from skerry.files.stamps import Stamp, stamp_in


def replacement_notes(files: Mapping[Path, bytes], stamp: Stamp) -> list[str]:
    """Call it before writing. The note gives the old world's link, so that nothing is lost."""
    differing = [path for path, data in files.items() if _differs(path, data)]
    old = next(filter(None, map(_stamp_of, differing)), None)
    if not differing or old in (stamp, Stamp(stamp.link)):
        return []
    names = str(differing[0]) + (f" and {len(differing) - 1} more" if differing[1:] else "")
    if old is None:
        return [f"Replaced {names}, which held another world or other data."]
    if old.fingerprint == stamp.fingerprint:
        return [f"Replaced {names}, which held these heights under other settings: {old.link}"]
    return [f"Replaced {names}, which held another world: {old.link}"]


def _differs(path: Path, data: bytes) -> bool:
    try:
        size = path.stat().st_size
        return size > 0 and (size != len(data) or path.read_bytes() != data)
    except OSError:
        return False


def _stamp_of(path: Path) -> Stamp | None:
    try:
        with path.open("rb") as file:
            return stamp_in(file.read(1_000_000), path.name)  # exports put their stamp first
    except (OSError, LinkError):
        return None
