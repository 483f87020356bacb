"""The steps that sculpt an island: its ground is reshaped, and then its water finds new ways."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import Mask, highest_near
from skerry.generators.landscape.island import coast
from skerry.generators.landscape.island.fields import CoarseFields, DrainedIsland
from skerry.generators.landscape.island.lakes import FAR_FROM_SHORE
from skerry.generators.landscape.island.runoff import catchments_ha, cell_ha
from skerry.generators.landscape.island.stages import HIDDEN_M, LaidIsland, Sediment
from skerry.generators.landscape.noise import Noise
from skerry.generators.landscape.rivers.network import RiverNetwork
from skerry.generators.landscape.sculpting import confluence, courses, grading, mouths, waterfalls
from skerry.generators.landscape.sculpting.marks import marks_of
from skerry.generators.landscape.sculpting.sculpture import Sculpture
from skerry.generators.landscape.sculpting.site import site_of
from skerry.generators.landscape.sculpting.works import Works, works_of
from skerry.portable.drainage import Drainage
from skerry.portable.fields import Field, ramp, soften
from skerry.settings.paint import Stroke

FULL_CHANGE_M = 1.5  # ground that has moved so far keeps nothing of its dunes and sea cliffs
NEW_BEACHES = 0.6
FEEDING_CELLS = 250  # a catchment that has a river, at the usual setting
OPEN_WATER_RADII = 0.3  # from a lake's shore, where a river ends
RIVER_FLOW = 0.7


Watered = tuple[CoarseFields, RiverNetwork | None, Sculpture | None]  # as a `CoarseIsland` has them


class SculptedIsland(NamedTuple):
    island: DrainedIsland  # its drainage ends in painted water
    works: Works
    to_sea: Drainage
    is_changed: Mask


def sculpt(
    strokes: Sequence[Stroke],
    laid: LaidIsland,
    unpainted: DrainedIsland,
    fill_hollows: Callable[[LaidIsland], DrainedIsland],
    noise: Noise,
    conditions: Conditions,
) -> SculptedIsland | None:
    """None if all the strokes have been erased."""
    if not (marks := marks_of(strokes, conditions.scale.width_m)):
        return None
    site, is_lake = site_of(unpainted.fields, noise, conditions), unpainted.fields.lake_shore > 0
    was_m = np.where(is_lake, laid.sediment.ground_m, unpainted.fields.ground_m)
    works = works_of(marks, was_m, unpainted.fields.lake_level_m * is_lake, site)
    moved = np.maximum(ramp(np.abs(works.ground_m - was_m), 0, FULL_CHANGE_M), works.is_floor)
    laid, is_changed = _reshaped(laid, works, moved), highest_near(moved + works.by_cliff) > 0
    filled = _without_stagnant_pools(fill_hollows(laid), is_lake)
    island = _draining_into_paint(filled, laid.sediment.ground_m, works, is_changed)
    return SculptedIsland(island, works, filled.drainage, is_changed)


def with_rivers(
    sculpted: SculptedIsland, trace_rivers: Callable[[DrainedIsland], RiverNetwork]
) -> Watered:
    island, works, to_sea, is_changed = sculpted
    rivers = confluence.united(trace_rivers(island), works, island.fields)
    rivers = mouths.past_cliffs(mouths.past_banks(rivers, works, to_sea, is_changed), works)
    rivers, falls = waterfalls.with_waterfalls(rivers, works)
    return island.fields, waterfalls.with_plunges(rivers), Sculpture(works, falls)


def sculpt_sketch(
    strokes: Sequence[Stroke], fields: CoarseFields, noise: Noise, conditions: Conditions
) -> Watered:
    """A sketch has no water of its own, and no sediment."""
    marks, site = marks_of(strokes, conditions.scale.width_m), site_of(fields, noise, conditions)
    works = works_of(marks, fields.ground_m, np.zeros_like(fields.ground_m), site)
    ground_m, cover_m = works.ground_m, fields.cover_m + (works.ground_m - fields.ground_m)
    return (
        fields._replace(rock_m=ground_m, cover_m=cover_m, ground_m=ground_m),
        confluence.painted_network(works.streams) if works.streams else None,
        Sculpture(works, np.empty((0, 4))),
    )


def _reshaped(laid: LaidIsland, works: Works, moved: Field) -> LaidIsland:
    """Rock and sediment move together, but a floor is of sediment and a cliff is bare."""
    worn, (rock_m, cover_m, drop_m, beaches, ground_m), relief = laid
    change_m = (works.ground_m - ground_m) * moved
    rock_m = rock_m + moved * (coast.cut_back(rock_m, worn.cliff_m) - rock_m) + change_m
    cover_m = cover_m - moved * np.abs(drop_m) + change_m
    shaped_m = ground_m + change_m
    rock_m = np.where(
        works.is_floor, shaped_m - HIDDEN_M, np.where(works.by_cliff, shaped_m, rock_m)
    )
    cover_m = np.where(works.is_floor, shaped_m, cover_m)
    beaches = np.maximum(beaches, NEW_BEACHES * soften(moved * (ground_m < 0) * ~works.by_cliff))
    sediment = Sediment(rock_m, cover_m, drop_m * (1 - moved), beaches, shaped_m)
    crater_m = relief.crater_level_m
    if works.streams and crater_m.any():  # a river that leaves a crater drains its lake
        cells, points = grading.beds_of(works.streams, works.site)
        lowest_m = works.streams.level_m[points[crater_m.take(cells) > 0]].min(initial=np.inf)
        crater_m = np.minimum(crater_m, np.float32(lowest_m))
    worn = worn._replace(cliff_m=worn.cliff_m * (1 - highest_near(moved)))
    return LaidIsland(
        worn, sediment, relief._replace(crater_level_m=crater_m * (shaped_m < crater_m))
    )


def _without_stagnant_pools(island: DrainedIsland, was_lake: Mask) -> DrainedIsland:
    """A hollow behind a new bank silts up, unless a stream feeds it."""
    fields, grid = island.fields, island.grid
    is_lake = fields.lake_shore > 0
    fed_ha = island.drainage.scatter(island.catchment_ha, np.zeros_like(fields.ground_m))
    is_fed = fed_ha > FEEDING_CELLS * cell_ha(grid._replace(step=1))
    kept_m = fields.lake_level_m[is_lake & (was_lake | is_fed)]
    is_silted = (fields.lake_level_m > 0) & ~np.isin(fields.lake_level_m, kept_m)
    is_covered = is_silted & (highest_near(fields.lake_shore) > 0)
    silt_m = np.maximum(fields.cover_m, np.minimum(fields.lake_level_m, fields.ground_m))
    silted = fields._replace(
        cover_m=np.where(is_covered, silt_m, fields.cover_m),
        lake_level_m=fields.lake_level_m * ~is_silted,
        lake_shore=np.where(is_silted, np.float32(FAR_FROM_SHORE), fields.lake_shore),
    )
    return island._replace(fields=silted)


def _draining_into_paint(
    island: DrainedIsland, bed_m: Field, works: Works, is_changed: Mask
) -> DrainedIsland:
    """The land's own rivers end in painted water, and go round level ground."""
    fields, site = island.fields, works.site
    outlets = (island.drainage.slots == island.drainage.sea).reshape(fields.ground_m.shape)
    rain, shore, is_water = fields.rain.copy(), fields.lake_shore.copy(), np.zeros_like(outlets)
    for pad, (cells, outside_m) in zip(works.pads, works.footprints, strict=True):
        shore.put(cells[outside_m < 0], FAR_FROM_SHORE)
        if pad.is_lake:
            is_water.put(cells[outside_m < -OPEN_WATER_RADII * pad.radius_m], True)
        else:
            rain.put(cells[outside_m < 0], 0)
    if works.streams:
        beds = grading.beds_of(works.streams, site)[0]
        # A river that passes above a lake cannot take its water.
        lake_m = fields.lake_level_m.take(beds)
        is_water.put(beds[(lake_m == 0) | (fields.ground_m.take(beds) <= lake_m)], True)
    drainage = courses.drainage_around_levels(
        outlets | is_water, bed_m, works.pads, works.footprints, site
    )
    flow = np.maximum(fields.flow, soften(is_water * np.float32(RIVER_FLOW)))
    crags = fields.crags * (1 - soften(highest_near(works.by_cliff.astype(np.float32), 2)))
    return island._replace(
        fields=fields._replace(lake_shore=shore, flow=flow, crags=crags),
        drainage=drainage,
        catchment_ha=catchments_ha(drainage, rain, site.grid),
        is_sculpted=is_changed,
    )
