"""Reads, and writes that happen whole or not at all."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from skerry.errors import ExportError, PictureError, short_repr

NOTHING_CHANGED = "; nothing was changed"


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise PictureError(f"cannot read {path}: {error.strerror}") from None


def as_path(path: str | os.PathLike[str]) -> Path:
    """A user's path. `Path` drops a final slash, and would turn a missing folder into a file."""
    if not isinstance(path, str | os.PathLike):
        raise ExportError(f"the path is {short_repr(path)}; give text or a Path")
    if str(path).endswith(("/", os.sep)) and not os.path.isdir(path):  # noqa: PTH112 (never raises)
        raise ExportError(f"cannot write in {path}: there is no such folder; create it")
    return Path(path)


def check_target(path: Path) -> None:
    """Refuse a path that cannot take a file. Call it before slow work, to fail early."""
    try:
        if b"\0" in os.fsencode(path):
            raise ExportError(
                f"cannot write {short_repr(str(path))}: no name can hold a null character"
            )
        if not path.parent.is_dir():
            raise ExportError(f"cannot write {path}: there is no folder {path.parent}; create it")
        if path.exists() and not path.is_file():
            raise ExportError(f"cannot write {path}: it is a folder or a device; name a file")
        if path.exists() and not os.access(path, os.W_OK):
            raise ExportError(f"cannot write {path}: it is read-only; choose another name")
    except UnicodeEncodeError as error:
        raise ExportError(
            f"cannot write {path}: file names here are in {error.encoding}; choose another name"
        ) from error
    except OSError as error:
        raise _failure(path, error) from error


def check_not_given(path: Path, given: Path) -> None:
    """Refuse to write over a file that the command reads, under any of its names."""
    if path.exists() and given.exists() and path.samefile(given):
        raise ExportError(
            f"cannot write {path}: that would replace {given}, which you gave as input; "
            "choose another name with -o"
        )


def write_files(files: Mapping[Path, bytes]) -> None:
    """Write every file, or leave the disk as it was.

    All the bytes reach the disk under temporary names before any old file is touched. The first
    file takes its place last, so a program that watches it finds the companions ready.
    """
    for path in files:
        check_target(path)
    drafts: dict[Path, Path] = {}
    prefix = _draft_prefix(next(iter(files)))
    try:
        for path, data in files.items():
            target = Path(os.path.realpath(path))  # write through a symbolic link, as open() does
            drafts[target] = _temporary_beside(target, prefix)
            _write_draft(drafts[target], data, target)
        path = next(iter(files))
        _put_in_place(drafts, prefix)
    except OSError as error:
        raise _failure(path, error) from error
    finally:
        for draft in drafts.values():
            if draft.exists():  # on a read-only disk even unlinking a missing file fails
                draft.unlink()


def clear_drafts(paths: Iterable[Path]) -> None:
    """Delete the drafts that a killed process left of these files and their companions."""
    targets = [Path(os.path.realpath(path)) for path in paths]
    prefixes = set(map(_draft_prefix, targets))
    for folder in {target.parent for target in targets}:
        for draft in folder.glob(".skerry-*.part"):
            if draft.name.rpartition("-")[0] in prefixes:
                draft.unlink(missing_ok=True)


def _write_draft(draft: Path, data: bytes, target: Path) -> None:
    with draft.open("xb") as file:  # tempfile would make it readable by its owner alone
        file.write(data)
        file.flush()
        os.fsync(file.fileno())  # some file systems report a full disk no sooner than this
    if target.exists():
        shutil.copymode(target, draft)


def _put_in_place(drafts: Mapping[Path, Path], prefix: str) -> None:
    """Rename the drafts, and bring the old files back if that stops half-way."""
    main, *companions = drafts
    old = {target: _temporary_beside(target, prefix) for target in companions if target.exists()}
    try:
        for target, aside in old.items():
            target.replace(aside)
        for target in [*companions, main]:
            drafts[target].replace(target)
    finally:
        # The disk says how far we came: Ctrl-C can fall between a rename and any record of it.
        finished = not drafts[main].exists()
        for target in companions:
            if target not in old:
                if not finished:
                    target.unlink(missing_ok=True)
            elif finished:
                old[target].unlink()
            elif old[target].exists():
                old[target].replace(target)


def _draft_prefix(main: Path) -> str:
    """Marks the drafts of one export, so that clearing them spares those of any other."""
    return f".skerry-{hashlib.sha256(os.fsencode(os.path.realpath(main))).hexdigest()[:12]}"


def _temporary_beside(target: Path, prefix: str) -> Path:
    return target.with_name(f"{prefix}-{secrets.token_hex(6)}.part")


def _failure(path: Path, error: OSError) -> ExportError:
    return ExportError(f"cannot write {path}: {error.strerror or error}{NOTHING_CHANGED}")
