"""From a landform and a tartan to a finished island. Everything here is classical."""

from typing import NamedTuple

import numpy as np

from skerry.generators.natural import lakes, relief, rivers
from skerry.generators.natural.erosion import erode, glens, refine
from skerry.generators.natural.presets import COAST, Controls, PresetParameters
from skerry.generators.shared.octaves import Octaves
from skerry.portable.arithmetic import Floats
from skerry.portable.drainage import Drainage
from skerry.portable.fields import Field, Indices, resize, resize_by_strips, soften
from skerry.portable.streams import Stream

FINEST_GULLIES = 2049  # no grid larger than this is eroded


class Watershed(NamedTuple):
    """The land on its working grid, and where water runs on it."""

    ground: Field
    drainage: Drainage
    pools: lakes.Lakes
    stages: dict[str, Field]  # the heights after "qubit" and "tartan", on the first working grid


class Watered(NamedTuple):
    heights: Field
    water: Field  # each cell's cover of river or lake
    curves: Field  # see `rivers.trace`
    down: Indices


def sketch(
    chances: Floats, octaves: Octaves, preset: PresetParameters, controls: Controls
) -> Field:
    """The coast, ranges and broadest valleys on 65×65 cells, with no rivers or lakes."""
    raised = relief.raised(smoothed(chances)[::2, ::2].copy(), octaves, preset, controls)
    ground = erode(raised, COAST, 2 * preset.carving * controls.erosion, rounds=1, reach=3)
    return relief.drowned(ground, preset, controls).clip(0, 1)


def smoothed(chances: Floats) -> Field:
    """The qubit's P(1) on the first working grid."""
    return soften(resize(chances.astype(np.float32), relief.SIDE))


def watershed(
    chances: Floats, octaves: Octaves, preset: PresetParameters, controls: Controls, draft: bool
) -> Watershed:
    """All that depends neither on the size nor on how many rivers there are.

    It works on grids of 129 and then 257 cells a side. A draft stops at the first.
    """
    landform = smoothed(chances)
    stages = {
        "qubit": relief.bare(landform, preset, controls),
        "tartan": relief.raised(landform, octaves, preset, controls),
    }
    ground = weathered(stages["tartan"], octaves, preset, controls, draft)
    drainage = Drainage(ground, controls.mouths - 0.006)  # rivers run on, past any puddles
    ground, pools = lakes.fill(ground, drainage, controls.mouths)
    return Watershed(ground, drainage, pools, stages)


def watered(
    land: Watershed, detail: Field, size: int, octaves: Octaves, controls: Controls
) -> Watered:
    """The `detail` at the map's size, with its lakes and rivers."""
    ground, drainage, pools, _ = land
    heights = resize_by_strips(detail, size)
    water = np.zeros_like(heights)
    lakes.pour(heights, water, pools, octaves)
    curves, down = rivers.trace(
        ground, heights, drainage, pools, octaves, controls.rivers, controls.mouths
    )
    rivers.carve(heights, water, curves)
    heights.clip(0, 1, out=heights)
    for edge in (heights[0], heights[-1], heights[:, 0], heights[:, -1]):
        edge.clip(0, COAST - 0.01, out=edge)  # a crowded map leaves only shallows at its edge
    water[heights < np.float64(controls.sea_level)] = 0
    return Watered(heights, water, curves, down)


def weathered(
    ground: Field, octaves: Octaves, preset: PresetParameters, controls: Controls, draft: bool
) -> Field:
    """Cut the valleys and the beds of lakes, strew skerries, and let the sea in."""
    strength = preset.carving * controls.erosion
    base = COAST - 0.002
    ground = glens(ground, octaves, base, 0.5 * strength)
    ground = erode(ground, base, 0.6 * strength, rounds=3)
    sites = lakes.sites(ground, preset.lakes, Stream(octaves.seed, "lakes"))
    if not draft:
        ground = erode(
            refine(ground, octaves, controls.ruggedness), base, 0.55 * strength, rounds=3
        )
    ground = relief.skerries(lakes.scoop(ground, sites, octaves), octaves, preset)
    return relief.drowned(ground, preset, controls)


def detailed(
    heights: Field, size: int, octaves: Octaves, preset: PresetParameters, controls: Controls
) -> Field:
    """Double the grid until it is about `size`, with finer tartan and finer gullies each time."""
    strength = 0.56 * preset.carving * controls.erosion
    while len(heights) < 0.8 * size:
        heights = refine(heights, octaves, controls.ruggedness)
        if len(heights) <= FINEST_GULLIES:
            heights = erode(heights, COAST, strength, rounds=2, reach=4)
    return heights
