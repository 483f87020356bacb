"""What is eroded is laid down again: floodplains, scree, fans and deltas.

Each gives a smooth surface. The highest of them is the cover, and the ground is the cover or
the rock, whichever is higher. So their edges stay sharp however far a tile zooms in.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.grids import Grid, Mask, Span, regional_mean, slope_of
from skerry.generators.landscape.island.runoff import Runoff
from skerry.portable.fields import Field, ramp, slopes, soften


class Deposit(NamedTuple):
    surface_m: Field
    share: Field  # 1 where it lies, and 0 where it does not


class FloodplainTuning(NamedTuple):
    gentle_slopes: Span = (0.2, 0.07)
    catchment_ha: Span = (2, 22)
    lowest_m: float = 0.5
    above_river_m: float = 1.2
    ragged_edge: float = 0.4
    river_share: Span = (0.022, 0.06)  # of the cells around, at the edge of the plain
    planed_below_m: float = 1.5  # the rock is cut to this depth under the plain,
    deepest_planing_m: float = 12  # but by no more than this
    thickest_m: float = 3


class ScreeTuning(NamedTuple):
    face_slopes: Span = (0.65, 1)  # that shed stones
    resting_slopes: Span = (0.85, 0.65)  # on which they come to rest
    spread: float = 3


class FanTuning(NamedTuple):
    most: int = 30
    mountain_front_slope: float = 0.2  # at which streams drop their load
    least_catchment_ha: float = 0.7
    radius_m: float = 85  # for a catchment of one hectare
    apex_thickness: float = 0.04  # as a share of the radius
    slope: float = 0.15
    concavity: float = 0.25
    thickest: float = 1.6  # as a multiple of the thickness at the apex
    reach_radii: float = 1.3


class DeltaTuning(NamedTuple):
    most: int = 4
    least_catchment_ha: float = 9
    radius_m: float = 27  # for a catchment of one hectare
    ragged_edge: float = 0.1
    apex_m: float = 2
    front_m: float = 0.3
    front_slope: float = 0.07
    thickest_m: float = 14
    thinning_m: float = 8  # for each radius out


FLOODPLAINS, SCREE, FANS, DELTAS = FloodplainTuning(), ScreeTuning(), FanTuning(), DeltaTuning()


def floodplains(
    rock_m: Field,
    catchment_ha: Field,
    meander_noise: Field,
    grid: Grid,
    tuning: FloodplainTuning = FLOODPLAINS,
) -> tuple[Field, Deposit]:
    """Slow rivers plane their valleys flat. Gives the planed rock, and the silt that covers it."""
    passes = grid.passes(7) + 1
    gentle = ramp(slope_of(soften(rock_m, passes), grid.spacing_m), *tuning.gentle_slopes)
    rivers = ramp(catchment_ha, *tuning.catchment_ha) * gentle * (rock_m > tuning.lowest_m)
    near = soften(rivers, passes)
    level_m = soften(rivers * rock_m, passes) / (near + 1e-6) + tuning.above_river_m
    ragged = near * (1 + tuning.ragged_edge * meander_noise.clip(-2, 2))
    share = ramp(ragged / grid.step, *tuning.river_share)
    cut_m = (rock_m - level_m + tuning.planed_below_m).clip(0, tuning.deepest_planing_m)
    return rock_m - share * cut_m, Deposit(level_m, share)


def scree(rock_m: Field, grid: Grid, tuning: ScreeTuning = SCREE) -> Deposit:
    """Aprons of stones at the foot of steep faces."""
    smooth_m = soften(rock_m, 2)
    faces = ramp(slope_of(rock_m, grid.spacing_m), *tuning.face_slopes)
    below_face = (tuning.spread * soften(faces, 2)).clip(0, 1)
    at_rest = ramp(slope_of(smooth_m, grid.spacing_m), *tuning.resting_slopes)
    return Deposit(smooth_m, below_face * at_rest)


def add_fans(
    cover_m: Field, rock_m: Field, runoff: Runoff, grid: Grid, load: float, tuning: FanTuning = FANS
) -> None:
    """An alluvial fan wherever a stream leaves the mountains."""
    smooth_m, catchment_ha = soften(rock_m, 3), runoff.catchment_ha
    is_steep = slope_of(smooth_m, grid.spacing_m) > tuning.mountain_front_slope
    torrents = is_steep & (catchment_ha > tuning.least_catchment_ha)
    for cell in _where_streams_leave(torrents, runoff)[: tuning.most]:
        radius_m = tuning.radius_m * load * sqrt(sqrt(catchment_ha.flat[cell]))
        patch, east_m, south_m = _around(cell, radius_m * tuning.reach_radii, grid)
        away_m = np.sqrt(east_m * east_m + south_m * south_m)
        apex_m, radii = tuning.apex_thickness * radius_m, away_m / radius_m
        fall_m = tuning.slope * away_m * (1 - tuning.concavity * radii)
        cone_m = smooth_m.flat[cell] + apex_m - fall_m
        cone_m = np.minimum(cone_m, smooth_m[patch] + tuning.thickest * apex_m * (1 - radii))
        np.maximum(cover_m[patch], cone_m, out=cover_m[patch], where=radii < tuning.reach_radii)


def add_deltas(
    cover_m: Field,
    rock_m: Field,
    runoff: Runoff,
    meander_noise: Field,
    grid: Grid,
    load: float,
    tuning: DeltaTuning = DELTAS,
) -> None:
    """A low lobe of silt at the largest mouths, as far out as the sea is shallow."""
    inland = slopes(regional_mean(rock_m.clip(-20, 5), grid), 2)
    rivers = (rock_m > 0) & (runoff.catchment_ha > tuning.least_catchment_ha)
    for cell in _where_streams_leave(rivers, runoff)[: tuning.most]:
        radius_m = tuning.radius_m * sqrt(load * float(runoff.catchment_ha.flat[cell]))
        patch, east_m, south_m = _around(cell, radius_m * 2, grid)
        away_m = np.sqrt(east_m * east_m + south_m * south_m)
        beyond_m = away_m * (1 + tuning.ragged_edge * meander_noise[patch].clip(-2, 2)) - radius_m
        top_m = beyond_m * (-tuning.apex_m / radius_m)
        lobe_m = np.minimum(top_m, tuning.front_m - tuning.front_slope * beyond_m)
        # A groove leads the river straight out across it.
        x, y = (-float(rise.flat[cell]) for rise in inland)
        aside_m = np.abs(east_m * y - south_m * x) / (sqrt(x * x + y * y) + 1e-6)
        groove = ramp(aside_m, grid.spacing_m, 0) * (east_m * x + south_m * y >= 0)
        lobe_m -= groove * (0.5 * lobe_m).clip(0)
        most_m = rock_m[patch] + tuning.thickest_m - away_m * (tuning.thinning_m / radius_m)
        lobe_m = np.minimum(lobe_m, most_m)
        np.maximum(cover_m[patch], lobe_m, out=cover_m[patch], where=away_m < 2 * radius_m)


def _where_streams_leave(region: Mask, runoff: Runoff) -> list[int]:
    """Each stream's last cell in a region, largest stream first."""
    drainage = runoff.drainage
    within = drainage.gather(region.astype(np.float32), 0)
    is_last = within > drainage.highest_downstream(within[drainage.receivers])
    cells = drainage.cells[is_last[:-1]]
    order = np.argsort(-runoff.catchment_ha.ravel()[cells], kind="stable")
    ordered: list[int] = cells[order].tolist()
    return ordered


def _around(cell: int, radius_m: float, grid: Grid) -> tuple[tuple[slice, slice], Field, Field]:
    """The square of cells that holds a circle, and their metres east and south of its centre."""
    reach, (row, column) = int(radius_m / grid.spacing_m) + 1, divmod(cell, grid.side)
    rows, columns = (slice(max(at - reach, 0), at + reach + 1) for at in (row, column))
    line = np.arange(grid.side, dtype=np.float32)
    east, south = line[columns] - column, line[rows, None] - row
    return (rows, columns), east * grid.spacing_m, south * grid.spacing_m
