"""Finished islands: their speed beside bare noise, their memory, and how both grow with size."""

import math
import subprocess
import sys
import tempfile
import tracemalloc
from dataclasses import replace
from functools import partial
from itertools import combinations, count

import numpy as np
from pyfastnoiselite.pyfastnoiselite import FastNoiseLite, FractalType
from tests.benchmarks.report import Row, best_times, milliseconds

import skerry
from skerry.export import export
from skerry.render import picture
from skerry.world import window_of

SEEDS = (f"bench {number}" for number in count())  # a fresh one each time, so no cache helps


def rows():
    yield beside_noise("highland", 1024, 5)
    yield largest_memory()
    yield from growth()
    yield from variety()


def island(size, preset="highland", **settings):
    return skerry.generate(skerry.Recipe(preset=preset, seed=next(SEEDS), size=size, **settings))


def beside_noise(preset, size, target, **settings):
    noise = FastNoiseLite()
    noise.fractal_type = FractalType.FractalType_FBm
    noise.fractal_octaves = 7
    points = np.indices((size, size), np.float32).reshape(2, -1)
    times = best_times(
        {
            "ours": partial(island, size, preset, **settings),
            "fBm": lambda: noise.gen_from_coords(points),
        }
    )
    ratio = times["ours"] / times["fBm"]
    return Row(
        f"A finished `{preset}` at {size}², against FastNoiseLite's bare seven-octave fBm",
        f"{ratio:.1f}× its time ({milliseconds(times['ours'])}; {milliseconds(times['fBm'])})",
        f"≤ {target}×",
        ratio <= target,
    )


def largest_memory():
    # Linux hands ru_maxrss down to a child, but starts VmHWM afresh.
    program = """
import re, skerry
skerry.save(skerry.generate(skerry.Recipe(size=4097)), "island.png")
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""
    work = "`highland` at 4097² and its picture, peak memory of the process"
    if sys.platform != "linux":
        return Row(work, "measured on Linux only")
    with tempfile.TemporaryDirectory() as folder:
        kibibytes = int(subprocess.check_output([sys.executable, "-c", program], cwd=folder))
    gigabytes = kibibytes * 1024 / 1e9
    return Row(work, f"{gigabytes:.2f} GB", "≤ 1.5 GB", gigabytes <= 1.5)


def growth():
    allowed = 16 * math.log(2048**2) / math.log(512**2)
    small, large = stages(512), stages(2048)
    for name in small:
        times = best_times({"small": small[name], "large": large[name]})
        time, memory = times["large"] / times["small"], peak(large[name]) / peak(small[name])
        yield Row(
            f"From 512² to 2048²: {name}",
            f"time {time:.1f}×, memory {memory:.1f}×",
            f"≤ {allowed:.1f}×",
            max(time, memory) <= allowed,
        )


def stages(size):
    world = island(size)
    return {
        **{
            f"`{name}`": partial(island, size, name)
            for name in ("isle", "highland", "woven", "scattered")
        },
        "a painted `isle`": partial(painted, size),
        "an `isle` with its features": lambda: island(size, "isle").features,
        "an `isle` with its atlas": lambda: export(
            window_of(island(size, "isle")), "atlas", "a.svg"
        ),
        "a `highland`'s features": lambda: replace(world).features,
        "a `highland`'s atlas": lambda: export(window_of(world), "atlas", "a.svg"),
        "blur": partial(skerry.blur, world.heights, 0.4),
        "picture": partial(picture, window_of(world)),
        "heightmap file": partial(export, window_of(world), "heightmap", "island.png"),
    }


def painted(size):
    """The strokes grow with the cells: 62 at 512², and 992 at 2048²."""
    starts = np.random.default_rng(0).uniform(0.2, 0.7, (62 * (size // 512) ** 2, 2))
    strokes = (f"lowland 0.02 {x},{y} {x + 0.1},{y} {x + 0.1},{y + 0.1}" for x, y in starts)
    return skerry.generate(skerry.Recipe(preset="isle", size=size, paint=";".join(strokes)))


def peak(work):
    tracemalloc.start()
    work()
    bytes_used = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return bytes_used


def variety():
    worlds = [island(128) for _ in range(24)]
    lands = [world.heights > world.sea_level for world in worlds]
    overlap = np.median([(a & b).sum() / (a | b).sum() for a, b in combinations(lands, 2)])
    work = "24 `highland` seeds at 128²"
    yield Row(f"{work}: median overlap of two", f"{overlap:.2f}", "≤ 0.45", bool(overlap <= 0.45))
    least = float(min(land.mean() for land in lands))
    yield Row(f"{work}: least land", f"{least:.0%}", "≥ 15%", least >= 0.15)
