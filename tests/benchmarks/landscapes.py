"""Landscapes: their speed, whole and by the tile, and the ground that fresh seeds give."""

from dataclasses import replace
from functools import partial
from itertools import count
from time import perf_counter

import numpy as np
from tests.benchmarks import terrain
from tests.benchmarks.report import Row, best_times, milliseconds
from tests.benchmarks.terrain import SEEDS, beside_noise
from tests.generators.landscape import measures
from tests.generators.landscape.measures import degrees, land, metres

import skerry
from skerry.generators.landscape.kinds import FIRST_KINDS as KINDS
from skerry.settings.weaves import WEAVES

island = partial(terrain.island, edition=2)


def rows():
    yield beside_noise("isle", 1025, 2, edition=2)
    yield beside_noise("mainland", 1025, 5)
    yield from tiles()
    yield places(1, "features", 1)
    yield places(2, "places and towns", 2)
    yield from ground()
    yield from variety()
    yield from bedrock()


def tiles():
    recipe = skerry.Recipe(preset="isle", edition=2, size=257)
    cache, columns = skerry.Cache(), count()

    def batch():  # a row across the middle of the island, so rivers count too
        for _ in range(16):
            tile = f"6/{16 + next(columns) % 32}/32"
            skerry.generate(replace(recipe, tile=tile), cache=cache)

    batch()
    times = best_times(
        {
            "whole": lambda: island(1025, "isle"),
            "cold": lambda: skerry.generate(replace(recipe, seed=next(SEEDS), tile="6/32/32")),
            "batch": batch,
        }
    )
    for work, time, target in (
        ("A 257² tile at zoom 6, with nothing cached", times["cold"], 1),
        ("The next tile beside it, in a batch", times["batch"] / 16, 0.15),
    ):
        ratio = time / times["whole"]
        measured = f"{ratio:.2f} of that whole `isle` ({milliseconds(time)})"
        yield Row(work, measured, f"≤ {target}", ratio <= target)
    ratio = times["batch"] / 16 / times["cold"]
    work = "That next tile with a shared `skerry.Cache`"
    yield Row(work, f"{ratio:.2f} of a cold one", "≤ 0.25", ratio <= 0.25)


def places(edition, what, target):
    ratios, times = [], []
    for _ in range(12):  # each seed once, as a world keeps its features
        start = perf_counter()
        recipe = skerry.Recipe(preset="isle", edition=edition, seed=next(SEEDS), size=1025)
        world = skerry.generate(recipe)
        made = perf_counter()
        assert world.features["features"]
        times.append(perf_counter() - made)
        ratios.append(times[-1] / (made - start))
    ratio, spread = np.median(ratios), f"{min(ratios):.2f} to {max(ratios):.2f}"
    measured = f"median {ratio:.2f} of its ground ({spread}; {milliseconds(np.median(times))})"
    work = f"The {what} of a 1025² `isle` in edition {edition}, 12 seeds"
    return Row(work, measured, f"≤ {target}", bool(ratio <= target))


def ground():
    coarse, fine = ([island(size, "isle") for _ in range(24)] for size in (129, 1025))
    slopes = [degrees(world)[land(world)] for world in coarse]
    for work, values, form, sign, target in (
        ("31 m: land over 45°", [(each > 45).mean() for each in slopes], "{:.1%}", "≤", 0.02),
        (
            "31 m: 95th percentile of slope",
            [np.percentile(s, 95) for s in slopes],
            "{:.0f}°",
            "≥",
            28,
        ),
        ("31 m: summit", [metres(world).max() for world in coarse], "{:.0f} m", "≥", 250),
        ("4 m: one region under 35°", [*map(measures.walkable_share, fine)], "{:.0%}", "≥", 0.8),
        (
            "4 m: widest dry circle under 8°",
            [*map(measures.level_circle, fine)],
            "{:.0f} m",
            "≥",
            150,
        ),
    ):
        yield median_row(f"24 `isle` seeds at {work}", values, form, sign, target)


def median_row(work, values, form, sign, target):
    median = np.median(values)
    middle, low, high = map(form.format, (median, min(values), max(values)))
    is_met = bool(median <= target if sign == "≤" else median >= target)
    return Row(work, f"median {middle} ({low} to {high})", f"{sign} {form.format(target)}", is_met)


def bedrock():
    for preset, target in ("isle", 0.35), ("mainland", 0.45):
        worlds = [island(257, preset, weave=weave, strike=0) for weave in [*WEAVES] * 4]
        work = f"`{preset}`, four seeds of each weave: likeness to its cloth"
        yield median_row(work, [*map(measures.likeness, worlds)], "{:.2f}", "≥", target)
    bare = [island(257, "isle", weave=weave, strike=0, grain=0) for weave in [*WEAVES] * 4]
    yield median_row(
        "`isle` at grain 0: likeness", [*map(measures.likeness, bare)], "{:.2f}", "≤", 0.1
    )
    for preset, seeds, zoom, size in ("isle", 24, 0, 134), ("mainland", 6, 4, 418):
        worlds = [island(257, preset) for _ in range(seeds)]
        sharpness = [measures.valleys_per_ridge(at_summit(each, zoom, size)) for each in worlds]
        yield median_row(
            f"{seeds} `{preset}` seeds at 30 m: valleys for each ridge",
            sharpness,
            "{:.2f}",
            "≥",
            0.75,
        )
        biases = [measures.grid_bias(at_summit(each, 5, 1025)) for each in worlds[:12]]
        yield median_row(
            f"{len(biases)} `{preset}` summits at zoom 5: grid bias", biases, "{:.2f}", "≤", 1.04
        )


def at_summit(world, zoom, size):
    return skerry.generate(replace(world.recipe, size=size, tile=measures.summit_tile(world, zoom)))


def variety():
    for preset in KINDS:
        overlap = measures.overlap([island(129, preset) for _ in range(24)])
        work = f"24 `{preset}` seeds: median overlap of two"
        yield Row(work, f"{overlap:.2f}", "≤ 0.40", bool(overlap <= 0.4))
