import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from skerry.bundle.folders import cached, digest, read_files, write_files
from skerry.errors import BuildError


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SKERRY_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_builds_that_run_side_by_side_do_a_step_once():
    runs = []

    def fill(folder):
        runs.append(folder)
        time.sleep(0.05)
        (folder / "made").write_text("whole")

    def build(_):
        return (cached("step", ["input"], fill) / "made").read_text()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(build, range(4))) == ["whole"] * 4
    assert len(runs) == 1


def test_an_interrupted_step_is_done_again_from_nothing():
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("step", [], interrupted)
    assert list(cached("step", [], lambda folder: None).iterdir()) == []


def test_only_versions_unused_for_a_week_are_dropped():
    stale, recent = (cached("step", [name], lambda folder: None) for name in "ab")
    os.utime(stale, (0, 0))
    cached("step", ["c"], lambda folder: None)
    assert (stale.exists(), recent.exists()) == (False, True)


def test_a_cache_that_cannot_be_written_names_the_way_out(cache):
    cache.touch()
    with pytest.raises(BuildError, match="SKERRY_CACHE"):
        cached("step", [], lambda folder: None)


def test_a_digest_tells_where_one_input_ends():
    assert digest(["ab", "c"]) != digest(["a", "bc"])


def test_generated_folders_are_no_part_of_the_sources(tmp_path):
    write_files(tmp_path, {"a/b.js": b"1", "node_modules/c.js": b"", "a/__pycache__/d.pyc": b""})
    assert read_files(tmp_path) == {"a/b.js": b"1"}
