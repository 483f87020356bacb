"""The stages of a mainland, whose coarse cells are from 40 metres to a kilometre across.

The same processes shape it as an island. Those that are smaller than a cell, such as fans and
dunes, are left out, and the others count their catchments in cells.
"""

from functools import partial
from math import inf

import numpy as np

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import Grid, Span, lowest_near
from skerry.generators.landscape.island import coast, deposits, glaciers, lakes, stages
from skerry.generators.landscape.island.fields import CoarseFields, DrainedIsland
from skerry.generators.landscape.island.hillslopes import retreated
from skerry.generators.landscape.island.incision import IncisionTuning
from skerry.generators.landscape.island.relief import Relief
from skerry.generators.landscape.island.runoff import drainage_to, runoff
from skerry.generators.landscape.island.stages import Sediment, WornRock
from skerry.generators.landscape.island.uplift import UpliftTuning
from skerry.generators.landscape.noise import Noise, Spectrum
from skerry.generators.landscape.rivers import courses
from skerry.generators.landscape.rivers.network import RiverNetwork
from skerry.generators.landscape.tile.hillsides import HillsideTuning
from skerry.ground.scale import ISLAND_SCALE
from skerry.portable.fields import Field, ramp

SHORE_STEP_M = 4  # or a coastal plain would be one tidal flat
MARSH_M = 3.5
DAMS, DAM_SPAN, DAM_M = Spectrum(64, 32), (0, 1.5), 45
UPLIFT = UpliftTuning(core_calm=0, highest_share=0.52)
INCISION = IncisionTuning(
    relaxation=0.7, steepness=0.27, lowland_sides=0.7, summit_steepness=0,
    gorge_m=600, fit_regions=32, alluvial_m=inf, fit_range=(0.15, 2.6), bend_cells=1.2,
    hillslopes=partial(retreated, distance_m=14),
)  # fmt: skip
HILLSIDES = HillsideTuning(
    steepest=1.2,
    sharpening=0.55,
    bend_cells=0.62,
    bend_size=3.4,
    first_bend=0.6,
    soil_bend=1,
    slope_bumps=0.1,
    crumpling_m=14,
    rock_sharpening=0.1,
)


def larger(grid: Grid) -> float:
    """How many times wider a cell is than an island's."""
    return grid.cell_m / ISLAND_SCALE.cell_m


def in_cells(island_ha: Span, grid: Grid) -> Span:
    """Catchments of as many cells as these are on an island."""
    return island_ha[0] * larger(grid) * larger(grid), island_ha[1] * larger(grid) * larger(grid)


def breached(rock_m: Field, grid: Grid, noise: Noise) -> Field:
    """Most rivers keep their gorges open. One that has not is dammed, and its basin is a lake."""
    drainage = drainage_to(rock_m <= stages.OPEN_SEA_M, rock_m)
    dams = ramp(noise.fractal("dams", grid, DAMS), *DAM_SPAN)
    along_m = drainage.gather(rock_m, 0)
    spill_m = drainage.lowest_upstream(along_m + DAM_M * drainage.gather(dams, 0) + 1)
    return drainage.scatter(np.minimum(along_m, spill_m.clip(1)), rock_m)


def wear_rock(rock_m: Field, relief: Relief, noise: Noise, conditions: Conditions) -> WornRock:
    grid = relief.grid
    rock_m = breached(rock_m, grid, noise) + SHORE_STEP_M * ramp(rock_m, 0, 1.5)
    meander_noise = noise.fractal("meanders", grid, stages.MEANDERS)
    water = runoff(rock_m <= stages.INSHORE_M, rock_m, relief.rain, grid, in_cells((1.5, 6), grid))
    ice = glaciers.GLACIERS._replace(
        catchment_ha=in_cells((2, 14), grid), basins=Spectrum(32, 8), basin_span=(0.7, 1.7),
        trough_m=4, basin_m=150, ashore_m=(10, 90), deepest_share=0.6,
    )  # fmt: skip
    rock_m = glaciers.scooped(rock_m, water.catchment_ha, grid, noise, conditions, ice)
    gentler = 5 / max(larger(grid), 5)
    plains = deposits.FLOODPLAINS._replace(
        catchment_ha=in_cells((3, 30), grid), gentle_slopes=(0.2 * gentler, 0.07 * gentler),
        above_river_m=3, planed_below_m=6, deepest_planing_m=40,
    )  # fmt: skip
    rock_m, silt = deposits.floodplains(rock_m, water.catchment_ha, meander_noise, grid, plains)
    waves = coast.WAVES._replace(cliff_share=0.25, stack_height_m=14, stack_rarity=1.1)
    rock_m, cliff_m = coast.wave_cut(rock_m, grid, noise, conditions, waves)
    return WornRock(rock_m, cliff_m * 0.6, silt, water, meander_noise)


def lay_sediment(worn: WornRock, relief: Relief, noise: Noise, conditions: Conditions) -> Sediment:
    grid, plains = relief.grid, worn.floodplains
    bare_m = coast.cut_back(worn.rock_m, worn.cliff_m)
    cover_m = 2 * lowest_near(bare_m, 2) - lowest_near(bare_m) - 12  # under any finer valley
    cover_m += plains.share * (np.minimum(plains.surface_m, bare_m + 8) - cover_m).clip(0)
    cover_m -= 2 * ramp(worn.runoff.catchment_ha, *in_cells(stages.GROOVE_HA, grid))
    shelter = coast.land_share_around(bare_m, grid, 2)
    supply = noise.fractal("sand", grid, coast.BEACHES.supply) + 3 * shelter - 0.2 * worn.cliff_m
    beaches = ramp(supply, 0.2, 1.2) * ramp(shelter, 0.97, 0.8)
    return Sediment(
        worn.rock_m, cover_m, np.zeros_like(cover_m), beaches, np.maximum(bare_m, cover_m)
    )


def fill_hollows(
    worn: WornRock, sediment: Sediment, relief: Relief, noise: Noise, conditions: Conditions
) -> DrainedIsland:
    smallest_ha, half_flow_ha = in_cells((0.35, stages.HALF_FLOW_HA), relief.grid)
    tuning = lakes.LakeTuning(smallest_ha=smallest_ha, shallowest_m=12, lowest_m=4)
    island = stages.fill_hollows(worn, sediment, relief, noise, conditions, tuning, half_flow_ha)
    return island._replace(fields=with_marsh(island.fields))


def with_marsh(fields: CoarseFields) -> CoarseFields:
    """Salt marsh builds a silted lagoon, or any dip in a coastal plain, up above the tides."""
    is_inland = (lowest_near(fields.ground_m) > 0) & (fields.lake_shore < 0)
    return fields._replace(
        cover_m=np.where(is_inland, fields.cover_m.clip(MARSH_M), fields.cover_m),
        ground_m=np.where(is_inland, fields.ground_m.clip(MARSH_M), fields.ground_m),
    )


def trace_rivers(island: DrainedIsland, setting: float, rain: float) -> RiverNetwork:
    ratio = larger(island.grid)
    tuning = courses.RIVERS._replace(
        spring_ha=0.75 * ratio * ratio, shortest_m=150 * ratio, steepest_slope=0.12,
        deepest_gorge_m=20, half_width_m=1, half_width_gain_m=0.085, wavelength_m=70 * ratio,
        wavelength_gain_m=5, meander_slopes=(0.04, 0.008), freeboard_m=1,
        freeboard_per_half_width=0.03, forking_half_width_m=22, forking_plain_m=12,
    )  # fmt: skip
    return courses.trace_rivers(island, setting, rain, tuning)
