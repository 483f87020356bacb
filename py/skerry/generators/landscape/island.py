"""One island on its coarse grid. All that needs the whole island is settled here."""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape import coast, deposits, lakes, lowlands, valleys
from skerry.generators.landscape.controls import Controls
from skerry.generators.landscape.grids import Grid, highest_near, lowest_near, slope_of
from skerry.generators.landscape.noise import Noise
from skerry.generators.landscape.relief import Relief
from skerry.generators.landscape.runoff import drainage_to, hectares
from skerry.portable.drainage import Drainage
from skerry.portable.fields import Field, ramp, soften

OPEN_SEA = -9  # rivers run on through anything shallower, so a lagoon that is cut off fills up


class Fields(NamedTuple):
    """What tiles are made from. Heights are in metres, and shares run from 0 to 1."""

    rock: Field
    cover: Field  # the surface of loose sediment, which shows where it is above the rock
    cliffs: Field  # see `coast.cut_back`
    crags: Field  # how far ledges stand out of the rock
    dunes: Field  # its size is the drop from the cover, so crests run where it changes sign
    lake_level: Field
    lake_shore: Field
    flow: Field
    sand: Field
    rain: Field  # about 1 on an open plain
    ground: Field  # all of these together, with lakes as level ground
    qubit: Field  # the ground at the two earlier stages
    tartan: Field


class Watershed(NamedTuple):
    """An island but for its rivers, and what is needed to trace them."""

    grid: Grid
    fields: Fields
    drainage: Drainage
    catchment: Field  # of each node of the drainage, in hectares
    whim: Field


def sketch(relief: Relief, noise: Noise, controls: Controls) -> Fields:
    """Valleys alone, with nothing laid down and no water."""
    rock = valleys.eroded([relief], noise, controls, valleys.SKETCH_ROUNDS)
    blank = Fields._make([np.zeros_like(rock)] * len(Fields._fields))
    stages = {"qubit": relief.bare, "tartan": relief.uncut, "ground": rock}
    return blank._replace(rock=rock, cover=rock - 9, rain=relief.rain, **stages)


def watershed(reliefs: list[Relief], noise: Noise, controls: Controls) -> Watershed:
    """`reliefs` are the same land on ever finer grids, and the result is on the last."""
    rock, (grid, *stages, rain, craters) = valleys.eroded(reliefs, noise, controls), reliefs[-1]
    whim = noise.fractal("whim", grid, (4, 2), 0.6)

    # Ice, rivers and waves wear the rock down further.
    drainage = drainage_to((rock <= -2) | (craters > 0), rock)
    flow = drainage.scatter(hectares(drainage, rain, grid), np.zeros_like(rock))
    streams = (4 / grid.step * soften(ramp(flow, 1.5, 6), 2)).clip(0, 1)
    rock = valleys.scooped(rock, flow, grid, noise, controls)
    rock = lowlands.shaped(rock, streams, grid, noise, controls)
    plain, on_plain = deposits.floodplains(rock, flow, whim, grid)
    rock -= on_plain * (rock - plain + 1.5).clip(0, 12)
    rock, cliffs = coast.battered(rock, grid, noise, controls)
    ground = coast.cut_back(rock, cliffs)

    # What they took is laid down again.
    cover = lowest_near(ground) - 1.5
    for surface, share in ((np.minimum(plain, ground + 3), on_plain), deposits.scree(ground, grid)):
        cover += share * (surface - cover).clip(0)
    load = 0.5 + controls.erosion
    deposits.add_fans(cover, ground, drainage, flow, grid, load * controls.climate.fans)
    cover -= 1.5 * ramp(flow, 1.5, 8)  # rivers keep their way across it
    deposits.add_deltas(cover, ground, drainage, flow, whim, grid, load * controls.kind.sand)
    rock, cover, sand = coast.with_beaches(rock, ground, cover, grid, noise, controls)
    cover, dunes, sand = lowlands.with_dunes(
        cover, ground, sand, streams, rain, grid, noise, controls
    )
    ground = np.maximum(ground, cover - np.abs(dunes))

    # Hollows fill: the large ones with water, and the rest with silt.
    craters = highest_near(craters, 2)
    craters *= ground < craters
    drainage = drainage_to((ground <= OPEN_SEA) | (craters > 0), ground)
    filled, pools = lakes.settle(ground, drainage, craters, grid, controls.climate.rain)
    silt = np.where((filled > ground) & (pools.shore < 0), filled, cover.min())
    cover = np.maximum(cover, np.minimum(highest_near(silt), filled))

    catchment = hectares(drainage, rain, grid)
    flow = drainage.scatter(catchment / (catchment + 1.5), np.zeros_like(rock))
    crags = _crags(rock, grid, noise, controls) * (1 - streams)
    fields = Fields(
        rock, cover, cliffs, crags, dunes, *pools, soften(flow), sand, rain, filled, *stages
    )
    return Watershed(grid, fields, drainage, catchment, whim)


def _crags(rock: Field, grid: Grid, noise: Noise, controls: Controls) -> Field:
    """Ledges crop out in patches, and the more so the higher and steeper the land."""
    stoniness = controls.kind.crags * controls.climate.crags * 2 * controls.ruggedness
    steep = ramp(soften(slope_of(rock, grid.spacing)), 0.6, 1)
    patches = noise.fractal("crags", grid, (16, 4), 0.7) + rock * (1 / 130) + 1.5 * steep
    return ramp(patches + stoniness, 2.0, 3.2) * min(stoniness, 1.3)
