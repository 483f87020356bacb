"""From a landform and a tartan to a finished island. Everything here is classical."""

from typing import NamedTuple

import numpy as np

from skerry.quantum.portable import Floats
from skerry.terrain.natural import lakes, relief, rivers
from skerry.terrain.natural.drainage import Drainage
from skerry.terrain.natural.erosion import erode, glens, refine
from skerry.terrain.natural.fields import Field, resize, resize_by_strips, soften
from skerry.terrain.natural.noise import TartanNoise, tartan_noise
from skerry.terrain.natural.presets import CHARACTERS, COAST, Character, Controls
from skerry.terrain.streams import Stream

FINEST_GULLIES = 2049


class Terrain(NamedTuple):
    heights: Field
    water: Field  # how much of each cell a river or a lake covers
    stages: dict[str, Field]  # the heights after "qubit" and "tartan", on the first working grid


def shape(
    preset: str,
    seed: str,
    size: int,
    landform_p1: Floats,
    tartan: Floats,
    controls: Controls,
    draft: bool = False,
) -> Terrain:
    """Make the island.

    Its valleys, lakes and rivers are settled on working grids of 129 and then 257 cells a side,
    whatever the size, which decides only how much detail follows. A draft stops at the first.
    """
    character = CHARACTERS[preset]
    noise = tartan_noise(tartan, seed)
    landform = soften(resize(landform_p1.astype(np.float32), relief.SIDE))
    stages = {
        "qubit": relief.bare(landform, character, controls),
        "tartan": relief.raised(landform, noise, character, controls),
    }
    ground = weathered(stages["tartan"], noise, character, controls, draft)

    # A flood only covers the rivers, but a fall in the sea lengthens them.
    sea_level = min(controls.sea_level, COAST)
    drainage = Drainage(ground, sea_level - 0.006)  # rivers run on a little, past any puddles
    ground, pools = lakes.fill(ground, drainage, sea_level)

    heights = resize_by_strips(
        ground if draft else detailed(ground, size, noise, character, controls), size
    )
    water = np.zeros_like(heights)
    lakes.pour(heights, water, pools, noise)
    curves = rivers.trace(ground, heights, drainage, pools, noise, controls.rivers, sea_level)
    rivers.carve(heights, water, curves)
    heights.clip(0, 1, out=heights)
    for edge in (heights[0], heights[-1], heights[:, 0], heights[:, -1]):
        edge.clip(0, COAST - 0.01, out=edge)  # a crowded map leaves only shallows at its edge
    water[heights < np.float64(controls.sea_level)] = 0
    return Terrain(heights, water, stages)


def weathered(
    ground: Field, noise: TartanNoise, character: Character, controls: Controls, draft: bool
) -> Field:
    """Cut the valleys and the beds of lakes, strew skerries, and let the sea in."""
    strength = character.carving * controls.erosion
    base = COAST - 0.002
    ground = glens(ground, noise, base, 0.5 * strength)
    ground = erode(ground, base, 0.6 * strength, rounds=3)
    sites = lakes.sites(ground, character.lakes, Stream(noise.seed, "lakes"))
    if not draft:
        ground = erode(refine(ground, noise, controls.ruggedness), base, 0.55 * strength, rounds=3)
    ground = relief.skerries(lakes.scoop(ground, sites, noise), noise, character)
    return relief.drowned(ground, character, controls)


def detailed(
    heights: Field, size: int, noise: TartanNoise, character: Character, controls: Controls
) -> Field:
    """Double the grid until it is about `size`, with finer tartan and finer gullies each time."""
    strength = 0.56 * character.carving * controls.erosion
    while len(heights) < 0.8 * size:
        heights = refine(heights, noise, controls.ruggedness)
        if len(heights) <= FINEST_GULLIES:
            heights = erode(heights, COAST, strength, rounds=2, reach=4)
    return heights
