"""The stages of a mainland, whose coarse cells are from 40 metres to a kilometre across.

The same processes shape it as an island. Those that are smaller than a cell, such as fans and
dunes, are left out, and the others count their catchments in cells.
"""

from functools import partial
from math import inf
from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import Grid, Span, lowest_near
from skerry.generators.landscape.island import coast, deposits, glaciers, lakes, stages
from skerry.generators.landscape.island.fields import CoarseFields, DrainedIsland
from skerry.generators.landscape.island.hillslopes import retreated
from skerry.generators.landscape.island.incision import IncisionTuning
from skerry.generators.landscape.island.relief import Relief
from skerry.generators.landscape.island.runoff import STREAM_HA, drainage_to, runoff
from skerry.generators.landscape.island.stages import Sediment, WornRock
from skerry.generators.landscape.island.uplift import UpliftTuning
from skerry.generators.landscape.noise import Noise, Spectrum
from skerry.generators.landscape.rivers import courses
from skerry.generators.landscape.rivers.network import RiverNetwork
from skerry.generators.landscape.tile.hillsides import HillsideTuning
from skerry.ground.scale import ISLAND_SCALE
from skerry.portable.fields import Field, ramp


class CountryTuning(NamedTuple):
    """A catchment or a length here is an island's, and stands for as many cells."""

    dams: Spectrum = Spectrum(64, 32)  # gorges are blocked where this is high
    dam_span: Span = (0, 1.5)
    highest_dam_m: float = 45
    shore_step_m: float = 4  # or a coastal plain would be one tidal flat
    shore_span_m: Span = (0, 1.5)
    marsh_m: float = 3.5
    steep_plains_cells: float = 5  # cells wider than so many of an island's hide their slopes
    cliff_share: float = 0.6
    hidden_m: float = 12  # as in `stages.py`
    groove_m: float = 2
    thickest_silt_m: float = 8
    sand_per_shelter: float = 3
    sand_per_cliff_m: float = -0.2
    sand_span: Span = (0.2, 1.2)


COUNTRY = CountryTuning()
# fmt: off
UPLIFT = UpliftTuning(core_calm=0, highest_share=0.52)
INCISION = IncisionTuning(
    relaxation=0.7, steepness=0.27, lowland_sides=0.7, summit_steepness=0, gorge_m=600,
    alluvial_m=inf, fit_regions=32, fit_range=(0.15, 2.6), bend_cells=1.2,
    hillslopes=partial(retreated, distance_m=14),
)
GLACIERS = glaciers.GlacierTuning(
    catchment_ha=(2, 14), basins=Spectrum(32, 8), basin_span=(0.7, 1.7), trough_m=4, basin_m=150,
    ashore_m=(10, 90), deepest_share=0.6,
)
FLOODPLAINS = deposits.FloodplainTuning(
    catchment_ha=(3, 30), above_river_m=3, planed_below_m=6, deepest_planing_m=40
)
WAVES = coast.WaveTuning(cliff_share=0.25, stack_height_m=14, stack_rarity=1.1)
LAKES = lakes.LakeTuning(smallest_ha=0.35, shallowest_m=12, lowest_m=4)
RIVERS = courses.RiverTuning(
    spring_ha=0.75, steepest_slope=0.12, deepest_gorge_m=20, half_width_m=1,
    half_width_gain_m=0.085, wavelength_gain_m=5, meander_slopes=(0.04, 0.008), freeboard_m=1,
    freeboard_per_half_width=0.03, forking_half_width_m=22, forking_plain_m=12,
)
HILLSIDES = HillsideTuning(
    steepest=1.2, sharpening=0.55, rock_sharpening=0.1, bend_cells=0.62, bend_size=3.4,
    first_bend=0.6, soil_bend=1, slope_bumps=0.1, crumpling_m=14,
)
# fmt: on


def larger(grid: Grid) -> float:
    """How many times wider a cell is than an island's."""
    return grid.cell_m / ISLAND_SCALE.cell_m


def in_cells(island_ha: Span, grid: Grid) -> Span:
    """Catchments of as many cells as these are on an island."""
    return island_ha[0] * larger(grid) * larger(grid), island_ha[1] * larger(grid) * larger(grid)


def breached(rock_m: Field, grid: Grid, noise: Noise) -> Field:
    """Most rivers keep their gorges open. One that has not is dammed, and its basin is a lake."""
    drainage = drainage_to(rock_m <= stages.OPEN_SEA_M, rock_m)
    dams = ramp(noise.fractal("dams", grid, COUNTRY.dams), *COUNTRY.dam_span)
    along_m = drainage.gather(rock_m, 0)
    spill_m = drainage.lowest_upstream(
        along_m + COUNTRY.highest_dam_m * drainage.gather(dams, 0) + 1
    )
    return drainage.scatter(np.minimum(along_m, spill_m.clip(1)), rock_m)


def wear_rock(rock_m: Field, relief: Relief, noise: Noise, conditions: Conditions) -> WornRock:
    grid = relief.grid
    rock_m = breached(rock_m, grid, noise) + COUNTRY.shore_step_m * ramp(
        rock_m, *COUNTRY.shore_span_m
    )
    meander_noise = noise.fractal("meanders", grid, stages.MEANDERS)
    water = runoff(rock_m <= stages.INSHORE_M, rock_m, relief.rain, grid, in_cells(STREAM_HA, grid))
    ice = GLACIERS._replace(catchment_ha=in_cells(GLACIERS.catchment_ha, grid))
    rock_m = glaciers.scooped(rock_m, water.catchment_ha, grid, noise, conditions, ice)
    gentler = min(COUNTRY.steep_plains_cells / larger(grid), 1)
    steep, gentle = (slope * gentler for slope in FLOODPLAINS.gentle_slopes)
    plains = FLOODPLAINS._replace(
        catchment_ha=in_cells(FLOODPLAINS.catchment_ha, grid), gentle_slopes=(steep, gentle)
    )
    rock_m, silt = deposits.floodplains(rock_m, water.catchment_ha, meander_noise, grid, plains)
    rock_m, cliff_m = coast.wave_cut(rock_m, grid, noise, conditions, WAVES)
    return WornRock(rock_m, cliff_m * COUNTRY.cliff_share, silt, water, meander_noise)


def lay_sediment(worn: WornRock, relief: Relief, noise: Noise, conditions: Conditions) -> Sediment:
    grid, plains = relief.grid, worn.floodplains
    bare_m = coast.cut_back(worn.rock_m, worn.cliff_m)
    # It must lie under any valley that a tile may add.
    cover_m = 2 * lowest_near(bare_m, 2) - lowest_near(bare_m) - COUNTRY.hidden_m
    silt_m = np.minimum(plains.surface_m, bare_m + COUNTRY.thickest_silt_m)
    cover_m += plains.share * (silt_m - cover_m).clip(0)
    cover_m -= COUNTRY.groove_m * ramp(worn.runoff.catchment_ha, *in_cells(stages.GROOVE_HA, grid))
    shelter = coast.land_share_around(bare_m, grid, 2)
    supply = noise.fractal("sand", grid, coast.BEACHES.supply) + COUNTRY.sand_per_shelter * shelter
    supply += COUNTRY.sand_per_cliff_m * worn.cliff_m
    beaches = ramp(supply, *COUNTRY.sand_span) * ramp(shelter, *coast.BEACHES.inland_land_share)
    return Sediment(
        worn.rock_m, cover_m, np.zeros_like(cover_m), beaches, np.maximum(bare_m, cover_m)
    )


def fill_hollows(
    worn: WornRock, sediment: Sediment, relief: Relief, noise: Noise, conditions: Conditions
) -> DrainedIsland:
    smallest_ha, half_flow_ha = in_cells((LAKES.smallest_ha, stages.HALF_FLOW_HA), relief.grid)
    tuning = LAKES._replace(smallest_ha=smallest_ha)
    island = stages.fill_hollows(worn, sediment, relief, noise, conditions, tuning, half_flow_ha)
    return island._replace(fields=with_marsh(island.fields))


def with_marsh(fields: CoarseFields) -> CoarseFields:
    """Salt marsh builds a silted lagoon, or any dip in a coastal plain, up above the tides."""
    is_inland = (lowest_near(fields.ground_m) > 0) & (fields.lake_shore < 0)
    return fields._replace(
        cover_m=np.where(is_inland, fields.cover_m.clip(COUNTRY.marsh_m), fields.cover_m),
        ground_m=np.where(is_inland, fields.ground_m.clip(COUNTRY.marsh_m), fields.ground_m),
    )


def trace_rivers(island: DrainedIsland, setting: float, rain: float) -> RiverNetwork:
    ratio = larger(island.grid)
    tuning = RIVERS._replace(
        spring_ha=RIVERS.spring_ha * ratio * ratio,
        shortest_m=RIVERS.shortest_m * ratio,
        wavelength_m=RIVERS.wavelength_m * ratio,
    )
    return courses.trace_rivers(island, setting, rain, tuning)
