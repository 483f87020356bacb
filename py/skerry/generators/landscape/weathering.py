"""The light stages that weather a heightmap: gullies, lakes and rivers, and nothing laid down.

Every cut is in proportion to the slope, so level ground stays level, and is less than the height
above the sea, so the shore stays where it is.
"""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from skerry.generators.landscape import country
from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.editions import Edition
from skerry.generators.landscape.grids import Grid, Span, lowest_near, slope_of
from skerry.generators.landscape.island import lakes
from skerry.generators.landscape.island.base import extended
from skerry.generators.landscape.island.coast import land_share_around
from skerry.generators.landscape.island.deposits import Deposit
from skerry.generators.landscape.island.fields import DrainedIsland
from skerry.generators.landscape.island.rain import rainfall_from
from skerry.generators.landscape.island.relief import Relief
from skerry.generators.landscape.island.runoff import drainage_to, runoff
from skerry.generators.landscape.island.stages import (
    HALF_FLOW_HA,
    MEANDERS,
    Sediment,
    WornRock,
    bare_rock,
)
from skerry.generators.landscape.island.survey import Survey
from skerry.generators.landscape.island.uplift import SKETCH_CELLS, hardness_on, rain_tuning
from skerry.generators.landscape.noise import Noise
from skerry.generators.landscape.rivers import courses
from skerry.generators.landscape.rivers.network import RiverNetwork
from skerry.generators.landscape.tile.levels import FineRock
from skerry.generators.landscape.tile.mosaic import Mosaic
from skerry.generators.landscape.tile.surface import Surface
from skerry.portable.fields import Field, double, ramp, soften
from skerry.portable.lattice import Reader, Samples


class WeatheringTuning(NamedTuple):
    deepest_m: float = 30  # at the most erosion
    measured_share: float = 0.4  # of that, in a file whose metres were measured
    full_span_m: float = 450  # land of less relief is cut less
    gully_cells: Span = (1, 14)  # the catchments over which a gully reaches its depth
    depth_per_drop: float = 2.2  # of a gully at the most erosion, beside the drop across a cell
    routing_noise: float = 0.45  # as a share of that drop
    own_valleys: float = 0.035  # ground that bends by this share of its drop is cut half as much
    soft_rock: float = 0.8  # by which the softest rock is cut deeper than the hardest
    ashore_share: float = 0.4  # the most of its height above the sea that a cell may lose
    hillside_strength: float = 0.5  # of a tile's detail, beside a landscape's own
    hillside_share: float = 0.25  # of the deepest cut: the most that a tile's detail adds
    lake_ha: float = 0.6  # these two are at the size of an island's cells
    spring_ha: float = 1.1
    lake_depth_cells: float = 0.14  # a shallower hollow is a flaw of the grid, and is breached
    beach_slopes: Span = (0.25, 0.06)
    beach_land_shares: Span = (0.97, 0.8)
    sand_m: float = 1.5
    channel_m: float = 5  # the most by which a river changes the ground,
    lake_bank_m: float = 10  # and a lake
    ford_m: float = 0.1  # the depth of a stream that crosses a pad


WEATHERING = WeatheringTuning()
TRUE_RIVERS = courses.RIVERS._replace(
    half_width_m=1, half_width_gain_m=0.085, wavelength_gain_m=5, meander_slopes=(0.04, 0.008)
)
BURIED_M = 2000  # no cover of sediment shows, even in the deepest valley between two nodes
LEAST_CUT_M = 0.001
WHOLLY = 0.999
ANY_SLOPE = 1000  # so that a river cuts no gorge, and may leave the map at any height


def reliefs_of(survey: Survey, step: int, conditions: Conditions) -> list[Relief]:
    """On each grid from a sketch's to the one with this step."""
    scale, reliefs = conditions.scale, list[Relief]()
    while step <= scale.cells // SKETCH_CELLS:
        grid, land_m = Grid(scale.cells, step, scale.cell_m), survey.coarse_m[::step, ::step].copy()
        rain = rainfall_from(conditions.wind_degrees, land_m, grid, rain_tuning(conditions))
        reliefs.insert(0, Relief(grid, land_m, land_m, rain, 0 * land_m, 0 * land_m))
        step *= 2
    return reliefs


def deepest_cut_m(survey: Survey, conditions: Conditions) -> float:
    land_m, tuning = survey.coarse_m.clip(0), WEATHERING
    share = min(float(land_m.max() - land_m.min()) / tuning.full_span_m, 1)
    share *= tuning.measured_share if survey.is_measured else 1
    return max(tuning.deepest_m * conditions.erosion * share, LEAST_CUT_M)


def cut_gullies(
    survey: Survey, reliefs: list[Relief], noise: Noise, conditions: Conditions
) -> Field:
    """The rock in metres. Ground that has valleys of its own gains few more."""
    tuning, deepest_m = WEATHERING, deepest_cut_m(survey, conditions)
    cut_m = np.zeros_like(reliefs[0].uncut_m)
    for relief in reliefs:
        grid, land_m = relief.grid, relief.uncut_m
        if len(cut_m) < grid.side:
            cut_m = double(cut_m).clip(0)
        drop_m = soften(slope_of(land_m, 1))
        bends = soften(np.abs(land_m - soften(land_m)), 4) / (soften(drop_m, 3) + 1e-6)
        newness = 1 / (1 + np.square(bends * (1 / tuning.own_valleys)))
        bumps_m = noise.patch(f"gullies {grid.step}", grid.side) * drop_m * tuning.routing_noise
        drainage = drainage_to(land_m <= 0, land_m - cut_m + bumps_m)
        cells = drainage.scatter(drainage.catchment(), np.zeros_like(land_m))
        gullies = ramp(np.sqrt(cells), *np.sqrt(tuning.gully_cells).tolist())
        softness = 1 + tuning.soft_rock * (0.5 - hardness_on(grid, conditions))
        depth_m = drop_m * newness * softness * (tuning.depth_per_drop * conditions.erosion)
        depth_m = bounded(
            depth_m, 0.6 * deepest_m * float(np.sqrt(grid.step / reliefs[0].grid.step))
        )
        cut_m += (0.4 * gullies + 0.6 * soften(gullies)) * depth_m
    cut_m = np.minimum(cut_m.clip(0, deepest_m), tuning.ashore_share * land_m.clip(0))
    rock_m: Field = land_m - cut_m * (1 - survey.pads[:: grid.step, :: grid.step])
    return rock_m


def bounded(change_m: Field, most_m: float) -> Field:
    """Small changes as they are, and large ones ever closer to the most."""
    eased_m: Field = change_m / np.sqrt(1 + np.square(change_m * (1 / most_m)))
    return eased_m


def find_streams(
    survey: Survey, rock_m: Field, relief: Relief, noise: Noise, conditions: Conditions
) -> WornRock:
    """No ice or wave wears the rock. Water leaves at the sea, and at the edge of the file."""
    grid, nothing = relief.grid, np.zeros_like(rock_m)
    outlets = (rock_m <= 0) | survey.is_outside[:: grid.step, :: grid.step]
    water = runoff(outlets, rock_m, relief.rain, grid)
    meander_noise = noise.fractal("meanders", grid, MEANDERS)
    return WornRock(rock_m, nothing, Deposit(nothing, nothing), water, meander_noise)


def find_beaches(worn: WornRock, relief: Relief, noise: Noise, conditions: Conditions) -> Sediment:
    """Sand lies on gentle shores, but does not raise them."""
    grid, rock_m = relief.grid, worn.rock_m
    slope = soften(slope_of(rock_m.clip(0), grid.spacing_m), 2)
    near_sea = ramp(land_share_around(rock_m, grid, 2), *WEATHERING.beach_land_shares)
    beaches = near_sea * ramp(slope, *WEATHERING.beach_slopes)
    return Sediment(rock_m, rock_m - BURIED_M, np.zeros_like(rock_m), beaches, rock_m)


def fill_lakes(
    survey: Survey,
    worn: WornRock,
    sediment: Sediment,
    relief: Relief,
    noise: Noise,
    conditions: Conditions,
) -> DrainedIsland:
    """Lesser hollows are left dry, where silt would have changed their heights."""
    grid, rock_m, drainage = relief.grid, worn.rock_m, worn.runoff.drainage
    smallest_ha, half_flow_ha = country.in_cells((WEATHERING.lake_ha, HALF_FLOW_HA), grid)
    tuning = lakes.LakeTuning(smallest_ha, WEATHERING.lake_depth_cells * grid.cell_m)
    rain = conditions.weather.rain
    filled = lakes.filled(rock_m, drainage, relief.crater_level_m, grid, rain, tuning)
    everywhere_ha = worn.runoff.catchment_ha
    catchment_ha = drainage.gather(everywhere_ha, 0)
    ground_m = np.where(filled.shore > 0, filled.ground_m, rock_m)
    is_padding = lowest_near(survey.is_outside[:: grid.step, :: grid.step].astype(np.float32)) > 0
    ground_m, uncut_m = (
        np.where(is_padding, survey.floor_m, x) for x in (ground_m, relief.uncut_m)
    )
    fields = bare_rock(rock_m, relief)._replace(
        cover_m=sediment.cover_m,
        lake_level_m=filled.level_m,
        lake_shore=filled.shore,
        flow=soften(everywhere_ha / (everywhere_ha + half_flow_ha)),
        beaches=sediment.beaches * ~is_padding,
        ground_m=ground_m,
        qubit_m=uncut_m,
        tartan_m=uncut_m,
    )
    return DrainedIsland(grid, fields, drainage, catchment_ha, worn.meander_noise)


def trace_rivers(is_true: bool, island: DrainedIsland, setting: float, rain: float) -> RiverNetwork:
    """They keep to the file's own valleys, so they hardly wind and never fork."""
    ratio = country.larger(island.grid)
    tuning = (TRUE_RIVERS if is_true else courses.RIVERS)._replace(
        spring_ha=WEATHERING.spring_ha * ratio * ratio,
        shortest_m=courses.RIVERS.shortest_m * ratio,
        wavelength_m=courses.RIVERS.wavelength_m * ratio,
        steepest_slope=ANY_SLOPE,
        forking_half_width_m=np.inf,
    )
    # A river that leaves the file must not feel the drop into the padding.
    ground_m = np.maximum(island.fields.ground_m, island.fields.rock_m)
    island = island._replace(fields=island.fields._replace(ground_m=ground_m))
    return courses.trace_rivers(island, setting, rain, tuning)


def changes(
    survey: Survey,
    edition: Edition,
    samples: Samples,
    mosaic: Mosaic,
    noise: Noise,
    conditions: Conditions,
) -> FineRock:
    """What weathering adds to the file's own heights, which are added when the surface is made."""
    fine = edition.add_detail(samples, mosaic, noise, conditions)
    reader, step = Reader(samples, mosaic.cells), mosaic.scale.cells // mosaic.cells
    rock_m = mosaic.part(reader.square).rock_m
    cut_m = extended(survey.coarse_m[::step, ::step], reader.square) - rock_m
    most_m = WEATHERING.hillside_share * deepest_cut_m(survey, conditions)
    hillsides_m = WEATHERING.hillside_strength * (fine.rock_m - reader.cubic(rock_m))
    change_m = bounded(hillsides_m, most_m) - reader.cubic(cut_m)
    room_m = WEATHERING.ashore_share * survey.detail_m_at(samples).clip(0)
    return fine._replace(rock_m=change_m.clip(-room_m, room_m) * (1 - survey.pads_at(samples)))


def finish_surface(
    survey: Survey, edition: Edition, fine: FineRock, samples: Samples, mosaic: Mosaic
) -> Surface:
    """The edition's own, held to the file, with its pads level and its padding cut away."""
    made, reader = edition.finish_surface(fine, samples, mosaic), Reader(samples, mosaic.cells)
    fields, file_m = mosaic.part(reader.square), survey.detail_m_at(samples)
    is_outside, is_pad = survey.is_outside_at(samples), survey.pads_at(samples) > WHOLLY
    # A river's level comes from the coarse grid, and on a hillside may be far from the file's.
    near_lake = reader.nearest(fields.lake_level_m) > 0
    room_m = np.where(near_lake, WEATHERING.lake_bank_m, WEATHERING.channel_m).astype(np.float32)
    room_m *= (file_m > 0) & ~is_pad
    change_m = (made.ground_m - (file_m + fine.rock_m)).clip(-room_m, room_m)
    ground_m = np.where(is_outside, survey.floor_m, file_m + fine.rock_m + change_m)
    in_lake = near_lake & (made.water_level_m == reader.nearest(fields.lake_level_m))
    level_m = made.water_level_m + (ground_m - made.ground_m) * ~in_lake
    level_m = np.where(is_pad & ~in_lake, ground_m + WEATHERING.ford_m, level_m)
    water = made.water * ((file_m > 0) & ~is_outside & (level_m > ground_m))
    sediment_m = np.maximum(made.sediment_m, WEATHERING.sand_m * reader.linear(fields.beaches))
    return Surface(ground_m, np.where(water > 0, level_m, ground_m), sediment_m, water, made.flow)


def over_heightmap(edition: Edition, survey: Survey, is_true: bool) -> Edition:
    return replace(
        edition,
        cut_valleys=partial(cut_gullies, survey),
        sketch_valleys=partial(cut_gullies, survey),
        wear_rock=partial(find_streams, survey),
        lay_sediment=find_beaches,
        fill_hollows=partial(fill_lakes, survey),
        trace_rivers=partial(trace_rivers, is_true),
        add_detail=partial(changes, survey, edition),
        finish_surface=partial(finish_surface, survey, edition),
    )
