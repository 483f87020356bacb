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


class Watershed(NamedTuple):
    """The land on its working grid, and where water runs on it."""

    ground: Field
    drainage: Drainage
    pools: lakes.Lakes
    noise: TartanNoise
    stages: dict[str, Field]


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
    land = watershed(preset, seed, landform_p1, tartan, controls, draft)
    ground = land.ground
    if not draft:
        ground = detailed(ground, size, land.noise, CHARACTERS[preset], controls)
    return watered(land, resize_by_strips(ground, size), controls)


def watershed(
    preset: str, seed: str, landform_p1: Floats, tartan: Floats, controls: Controls, draft: bool
) -> Watershed:
    """All that depends neither on the size nor on how many rivers there are."""
    character = CHARACTERS[preset]
    noise = tartan_noise(tartan, seed)
    landform = soften(resize(landform_p1.astype(np.float32), relief.SIDE))
    stages = {
        "qubit": relief.bare(landform, character, controls),
        "tartan": relief.raised(landform, noise, character, controls),
    }
    ground = weathered(stages["tartan"], noise, character, controls, draft)
    drainage = Drainage(ground, controls.mouths - 0.006)  # rivers run on, past any puddles
    ground, pools = lakes.fill(ground, drainage, controls.mouths)
    return Watershed(ground, drainage, pools, noise, stages)


def watered(land: Watershed, heights: Field, controls: Controls) -> Terrain:
    """Put the lakes and rivers into the finished heights, in place."""
    ground, drainage, pools, noise, stages = land
    water = np.zeros_like(heights)
    lakes.pour(heights, water, pools, noise)
    curves = rivers.trace(ground, heights, drainage, pools, noise, controls.rivers, controls.mouths)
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
