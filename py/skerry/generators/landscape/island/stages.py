"""What follows the valleys: the rock is worn, sediment is laid on it, and hollows fill."""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import highest_near, lowest_near
from skerry.generators.landscape.island import (
    coast,
    crags,
    deposits,
    dunes,
    glaciers,
    lakes,
    lowlands,
)
from skerry.generators.landscape.island.deposits import Deposit
from skerry.generators.landscape.island.fields import CoarseFields, DrainedIsland
from skerry.generators.landscape.island.relief import Relief
from skerry.generators.landscape.island.runoff import Runoff, catchments_ha, drainage_to, runoff
from skerry.generators.landscape.noise import Noise, Spectrum
from skerry.portable.fields import Field, ramp, soften

MEANDERS = Spectrum(4, 2, 0.6)
INSHORE_M = -2  # the streams that wear the rock run on to this depth
OPEN_SEA_M = -9  # rivers run on through anything shallower, so a lagoon that is cut off fills up
HIDDEN_M = 1.5  # where nothing is laid down, the cover lies this far under the rock
SKETCH_HIDDEN_M = 9
GROOVE_M, GROOVE_HA = 1.5, (1.5, 8)  # by which rivers keep their way across the cover
HALF_FLOW_HA = 1.5  # the catchment at which `flow` is a half


class WornRock(NamedTuple):
    rock_m: Field
    cliff_m: Field
    floodplains: Deposit
    runoff: Runoff  # before the wear
    meander_noise: Field


class Sediment(NamedTuple):
    rock_m: Field
    cover_m: Field
    dune_drop_m: Field
    beaches: Field
    ground_m: Field


class LaidIsland(NamedTuple):
    """An island whose hollows have yet to fill."""

    worn: WornRock
    sediment: Sediment
    relief: Relief


def wear_rock(
    rock_m: Field,
    relief: Relief,
    noise: Noise,
    conditions: Conditions,
    tuning: lowlands.LowlandTuning = lowlands.LOWLANDS,
) -> WornRock:
    """Ice, rivers and waves wear the rock down further."""
    grid = relief.grid
    meander_noise = noise.fractal("whim", grid, MEANDERS)  # the name seeds the bits
    water = runoff((rock_m <= INSHORE_M) | (relief.crater_level_m > 0), rock_m, relief.rain, grid)
    rock_m = glaciers.scooped(rock_m, water.catchment_ha, grid, noise, conditions)
    rock_m = lowlands.with_terraces_and_drumlins(
        rock_m, water.streams, grid, noise, conditions, tuning
    )
    rock_m, plains = deposits.floodplains(rock_m, water.catchment_ha, meander_noise, grid)
    rock_m, cliff_m = coast.wave_cut(rock_m, grid, noise, conditions)
    return WornRock(rock_m, cliff_m, plains, water, meander_noise)


def lay_sediment(worn: WornRock, relief: Relief, noise: Noise, conditions: Conditions) -> Sediment:
    """What they took is laid down again."""
    grid, water, plains = relief.grid, worn.runoff, worn.floodplains
    bare_m = coast.cut_back(worn.rock_m, worn.cliff_m)
    cover_m = lowest_near(bare_m) - HIDDEN_M
    silt_m = np.minimum(plains.surface_m, bare_m + deposits.FLOODPLAINS.thickest_m)
    for surface_m, share in (Deposit(silt_m, plains.share), deposits.scree(bare_m, grid)):
        cover_m += share * (surface_m - cover_m).clip(0)
    load = 0.5 + conditions.erosion
    deposits.add_fans(cover_m, bare_m, water, grid, load * conditions.weather.fans)
    cover_m -= GROOVE_M * ramp(water.catchment_ha, *GROOVE_HA)
    load *= conditions.kind.sand
    deposits.add_deltas(cover_m, bare_m, water, worn.meander_noise, grid, load)
    rock_m, cover_m, beaches = coast.with_beaches(
        worn.rock_m, bare_m, cover_m, grid, noise, conditions
    )
    cover_m, drop_m = dunes.with_dunes(
        cover_m, bare_m, beaches, water.streams, relief.rain, grid, noise, conditions
    )
    return Sediment(rock_m, cover_m, drop_m, beaches, np.maximum(bare_m, cover_m - np.abs(drop_m)))


def fill_hollows(
    worn: WornRock,
    sediment: Sediment,
    relief: Relief,
    noise: Noise,
    conditions: Conditions,
    tuning: lakes.LakeTuning = lakes.LAKES,
    half_flow_ha: float = HALF_FLOW_HA,
    ledges: crags.CragTuning = crags.CRAGS,
) -> DrainedIsland:
    """The large hollows fill with water and the rest with silt, so that all land drains."""
    grid, (rock_m, cover_m, dune_drop_m, beaches, ground_m) = relief.grid, sediment
    crater_level_m = highest_near(relief.crater_level_m, 2)
    crater_level_m *= ground_m < crater_level_m
    drainage = drainage_to((ground_m <= OPEN_SEA_M) | (crater_level_m > 0), ground_m)
    filled = lakes.filled(ground_m, drainage, crater_level_m, grid, conditions.weather.rain, tuning)
    is_silted = (filled.ground_m > ground_m) & (filled.shore < 0)
    silt_m = highest_near(np.where(is_silted, filled.ground_m, cover_m.min()))
    catchment_ha = catchments_ha(drainage, relief.rain, grid)
    flow = drainage.scatter(catchment_ha / (catchment_ha + half_flow_ha), np.zeros_like(rock_m))
    fields = CoarseFields(
        rock_m=rock_m,
        cover_m=np.maximum(cover_m, np.minimum(silt_m, filled.ground_m)),
        cliff_m=worn.cliff_m,
        crags=crags.outcrops(rock_m, grid, noise, conditions, ledges) * (1 - worn.runoff.streams),
        dune_drop_m=dune_drop_m,
        lake_level_m=filled.level_m,
        lake_shore=filled.shore,
        flow=soften(flow),
        beaches=beaches,
        rain=relief.rain,
        ground_m=filled.ground_m,
        qubit_m=relief.landform_m,
        tartan_m=relief.uncut_m,
    )
    return DrainedIsland(grid, fields, drainage, catchment_ha, worn.meander_noise)


def bare_rock(rock_m: Field, relief: Relief) -> CoarseFields:
    """For a sketch: valleys alone, with nothing laid down and no water."""
    blank = CoarseFields._make([np.zeros_like(rock_m)] * len(CoarseFields._fields))
    return blank._replace(
        rock_m=rock_m,
        cover_m=rock_m - SKETCH_HIDDEN_M,
        rain=relief.rain,
        ground_m=rock_m,
        qubit_m=relief.landform_m,
        tartan_m=relief.uncut_m,
    )
