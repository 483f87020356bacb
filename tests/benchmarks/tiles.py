"""A 16,385² island in sixteen tiles of 4097²: the memory of its largest process."""

import subprocess
import sys
import tempfile

from tests.benchmarks.report import Row

from skerry.export import FORMATS

# One worker's life: tiles from the middle of the island, one in each format.
# Linux hands ru_maxrss down to a child, but starts VmHWM afresh, and resets it on request.
WORKER = """
import re, sys
from pathlib import Path
from skerry import Recipe
from skerry.cache import Cache
from skerry.cli.saving import Target
from skerry.cli.tiles import write_tile

cache = Cache()
for number, format in enumerate(sys.argv[1:]):
    recipe = Recipe(preset="isle", seed="bench", size=4097, tile=f"2/{1 + number % 2}/1")
    Path("/proc/self/clear_refs").write_text("5")
    write_tile(None, cache, recipe, Target(Path("tile"), format))
    print(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])
"""


def rows():
    work = "A 16,385² `isle` as 4097² tiles, in each format: a worker's peak memory"
    if sys.platform != "linux":
        yield Row(work, "measured on Linux only")
        return
    peaks = gigabytes(list(FORMATS))
    worst = max(peaks, key=peaks.get)
    measured = f"{min(peaks.values()):.2f} to {peaks[worst]:.2f} GB (`{worst}`)"
    yield Row(work, measured, "< 1 GB", peaks[worst] < 1)


def gigabytes(formats):
    with tempfile.TemporaryDirectory() as folder:
        printed = subprocess.check_output([sys.executable, "-c", WORKER, *formats], cwd=folder)
    return dict(zip(formats, (int(line) * 1024 / 1e9 for line in printed.split()), strict=True))
