"""From a landform and a tartan to a finished island. Everything here is classical."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.terrain.natural import lakes, relief, rivers
from skerry.terrain.natural.drainage import Drainage
from skerry.terrain.natural.erosion import bend, erode, glens, refine
from skerry.terrain.natural.fields import Field, level_above, resize, soften, strips
from skerry.terrain.natural.noise import tartan_noise
from skerry.terrain.natural.presets import CHARACTERS, COAST, Controls
from skerry.terrain.streams import Stream

FINEST_GULLIES = 2049


class Terrain(NamedTuple):
    heights: Field
    water: Field  # how much of each cell a river or a lake covers
    stages: dict[str, Field]  # the heights after "qubit" and "tartan", on the working grid


def shape(
    preset: str,
    seed: str,
    size: int,
    landform_p1: NDArray[np.floating],
    tartan: NDArray[np.floating],
    controls: Controls,
    draft: bool = False,
) -> Terrain:
    """Make the island. A draft stops at the coarser of the two working grids."""
    character = CHARACTERS[preset]
    noise = tartan_noise(tartan, seed)
    landform = soften(resize(landform_p1.astype(np.float32), relief.SIDE))
    peak = character.peak * (0.55 + controls.ruggedness * (1.0 - 0.55 * controls.ruggedness))
    strength = character.carving * controls.erosion
    roughness = 0.25 + 0.3 * controls.ruggedness

    ground = relief.raised(landform, noise, character, controls)
    stages = {
        "qubit": relief.to_heights(relief.bare(landform, character, controls), peak),
        "tartan": relief.to_heights(ground, peak),
    }
    ground = glens(stages["tartan"], noise, COAST - 0.002, 0.5 * strength)
    ground = erode(ground, COAST - 0.002, 0.6 * strength, 3)
    sites = lakes.sites(ground, character.lakes, Stream(seed, "lakes"))
    if not draft:
        ground = erode(
            bend(refine(ground, noise, COAST, roughness), noise), COAST - 0.002, 0.55 * strength, 3
        )
    ground = relief.skerries(lakes.scoop(ground, sites), noise, character)
    shore = level_above(ground, character.land * controls.land)
    ground = relief.to_heights(np.where(ground > shore, ground - shore, ground / shore - 1), peak)

    # A flood only covers the rivers, but a fall in the sea lengthens them.
    sea_level = min(controls.sea_level, COAST)
    drainage = Drainage(ground, sea_level - 0.006)
    ground, pools = lakes.fill(ground, drainage, sea_level)

    heights = ground
    while not draft and len(heights) < 0.8 * size:
        heights = refine(heights, noise, COAST, roughness)
        if len(heights) <= FINEST_GULLIES:
            heights = erode(heights, COAST, 0.42 * strength, 2, reach=4)
    heights = np.concatenate([resize(heights, size, rows) for rows in strips(size)])

    water = np.zeros_like(heights)
    lakes.pour(heights, water, pools, noise)
    curves = rivers.trace(ground, heights, drainage, pools, noise, controls.rivers, sea_level)
    rivers.carve(heights, water, curves)
    heights.clip(0, 1, out=heights)
    water[heights < controls.sea_level] = 0
    return Terrain(heights, water, stages)
