"""A batch that is stopped half-way says how far it came, and leaves no drafts."""

import os
import re
import signal
import subprocess
import sys

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")]

BATCHES = ["--preset isle --tiles 1", "--preset peak --count 4"]
# Every process of the command loads this. `MISHAP` strikes in mid-write, once two files are done.
MISHAP = """
import errno, os, signal, time
from pathlib import Path

def fsync(_):
    if len(list(Path().glob("*.npy"))) >= 2:
        {}

os.fsync = fsync
os.cpu_count = os.process_cpu_count = lambda: 2
"""


def run(tmp_path, batch, mishap="pass"):
    """The exit status, the error, and the endings of what is in the folder once all has ended."""
    (tmp_path / "sitecustomize.py").write_text(MISHAP.format(mishap))
    (folder := tmp_path / "out").mkdir(exist_ok=True)
    path = os.pathsep.join([str(tmp_path), *filter(None, [os.environ.get("PYTHONPATH")])])
    result = subprocess.run(  # its pipes stay open while any worker lives
        [sys.executable, "-B", "-m", "skerry", "island", *f"{batch} --size 17 -o a.npy".split()],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": path},
        capture_output=True,
        text=True,
        start_new_session=True,  # so that its process group holds nothing else
        timeout=120,
    )
    return result.returncode, result.stderr, [each.suffix for each in folder.iterdir()]


@pytest.mark.parametrize(
    ("batch", "mishap", "cause"),
    [
        (BATCHES[0], "raise OSError(errno.ENOSPC, 'No space left')", "No space left"),
        (BATCHES[1], "os.kill(os.getpid(), signal.SIGKILL)", "killed, or crashed"),
    ],
)
def test_the_error_gives_the_cause_and_how_many_were_written(tmp_path, batch, mishap, cause):
    status, error, endings = run(tmp_path, batch, mishap)
    assert (status, set(endings)) == (1, {".npy"})
    assert re.search(f"{cause}; {len(endings)} of 4 (tiles|islands) were written", error)


def test_a_closed_terminal_leaves_no_drafts(tmp_path):
    status, _, endings = run(tmp_path, BATCHES[1], "os.killpg(0, signal.SIGHUP); time.sleep(0.2)")
    assert (status, set(endings)) == (-signal.SIGHUP, {".npy"})


def test_the_next_run_clears_its_own_drafts_and_no_others(tmp_path):
    assert ".part" in run(tmp_path, BATCHES[1], "os.killpg(0, signal.SIGKILL)")[2]
    (tmp_path / "out" / ".skerry-0123456789ab-0123456789ab.part").touch()
    assert sorted(run(tmp_path, BATCHES[1])[2]) == [*[".npy"] * 4, ".part"]
