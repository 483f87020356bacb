import errno
import os
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skerry.errors import ExportError
from skerry.files.disk import write_files
from skerry.files.names import safe_name

OLD = {"isle.raw": b"old heights", "isle.txt": b"old notes"}
NEW = {"isle.raw": b"heights", "isle.txt": b"notes", "isle.png": b"colours"}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def write(folder, files):
    write_files({folder / name: data for name, data in files.items()})


def fail_once(monkeypatch, owner, name, call, error, after=False):
    """Make the function's nth call raise, before or after it has done its work."""
    real, calls = getattr(owner, name), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) != call or after:
            real(*arguments)
        if len(calls) == call:
            raise error

    monkeypatch.setattr(owner, name, failing)


def test_old_files_are_replaced_and_nothing_else_is_left(tmp_path):
    write(tmp_path, OLD)
    write(tmp_path, NEW)
    assert contents(tmp_path) == NEW


@pytest.mark.parametrize("call", [1, 2, 3])
def test_a_full_disk_changes_nothing(tmp_path, monkeypatch, call):
    write(tmp_path, OLD)
    fail_once(monkeypatch, os, "fsync", call, OSError(errno.ENOSPC, "No space left on device"))
    with pytest.raises(ExportError, match=r"cannot write .*isle\.\w+: No space left"):
        write(tmp_path, NEW)
    assert contents(tmp_path) == OLD


@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize("call", [1, 2, 3, 4])
def test_ctrl_c_at_any_rename_leaves_all_the_old_or_all_the_new(tmp_path, monkeypatch, call, after):
    write(tmp_path, OLD)
    fail_once(monkeypatch, Path, "replace", call, KeyboardInterrupt(), after)
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path, NEW)
    assert contents(tmp_path) == (NEW if (call, after) == (4, True) else OLD)


def test_ctrl_c_while_writing_changes_nothing(tmp_path, monkeypatch):
    write(tmp_path, OLD)
    fail_once(monkeypatch, os, "fsync", 2, KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path, NEW)
    assert contents(tmp_path) == OLD


def test_a_missing_folder_is_named_and_not_created(tmp_path):
    with pytest.raises(ExportError, match=r"there is no folder .*maps"):
        write(tmp_path / "maps", NEW)
    assert contents(tmp_path) == {}


def test_a_folder_in_a_companions_place_stops_the_whole_export(tmp_path):
    (tmp_path / "isle.png").mkdir()
    with pytest.raises(ExportError, match=r"isle\.png: it is a folder"):
        write(tmp_path, NEW)
    assert [path.name for path in tmp_path.iterdir()] == ["isle.png"]


def test_a_name_that_is_too_long_is_refused(tmp_path):
    with pytest.raises(ExportError, match="cannot write"):
        write(tmp_path, {"a" * 300: b""})
    assert contents(tmp_path) == {}


def test_permissions_are_those_of_a_plain_write(tmp_path):
    plain, kept = tmp_path / "plain", tmp_path / "isle.raw"
    plain.touch()
    kept.touch(0o640)
    mode = kept.stat().st_mode
    write(tmp_path, NEW)
    assert (tmp_path / "isle.png").stat().st_mode == plain.stat().st_mode
    assert kept.stat().st_mode == mode


@pytest.mark.skipif(os.name == "nt", reason="Windows reserves symbolic links for administrators")
def test_a_symbolic_link_is_written_through(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "asset")
    write(tmp_path, {"link": b"new"})
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "asset").read_bytes() == b"new"


@pytest.mark.parametrize(
    ("seed", "stem"),
    [
        ("Isle of Arran", "Isle-of-Arran"),
        ("../x", "x"),
        ("C:\\maps\\x", "C-maps-x"),
        ("<img src=x onerror=alert(1)>", "img-src-x-onerror-alert-1"),
        ("द्वीप 島", "द्वीप-島"),
        ("e\u0301", "é"),
        ("NUL", "NUL-world"),
        ("com1.", "com1-world"),
        ("🏝️", "world"),
        ("", "world"),
    ],
)
def test_safe_names(seed, stem):
    assert safe_name(seed) == stem


@pytest.mark.slow
@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(st.characters()), st.integers(1, 200))
def test_any_seed_gives_a_short_name_that_windows_allows(text, repeats):
    stem = safe_name(text * repeats)
    assert 0 < len(stem.encode()) <= 96
    assert not re.search(r'[\x00-\x20<>:"/\\|?*.]|^-', stem)
