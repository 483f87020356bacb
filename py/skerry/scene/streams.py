"""Lakes, rivers and waterfalls, as one sheet.

Its `uv` is metres across and down a river, at life size. Its `uv2` is the depth in those metres,
and the rush: 0 in a lake, and 1 in white water.

A river that is wider than the cells lies level, and its banks are where the ground rises through
it. A narrower one has a bed of saw teeth, so it is laid over those with a smooth edge of its own.
"""

from typing import NamedTuple

import numpy as np

from skerry.pieces import Pieces
from skerry.places.outlines import lengths
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field, ramp
from skerry.scene.ground import GroundMesh
from skerry.scene.mesh import vectors
from skerry.scene.nearby import Shape
from skerry.scene.ribbons import ribbons
from skerry.scene.sheets import Patch, Sheet, chosen, joined, kept_parts
from skerry.scene.water import fresh_water
from skerry.window import Window


class RiverTuning(NamedTuple):
    """Pairs are where a change starts and where it is complete."""

    laid_half_cells: tuple[float, float] = (1.8, 0.9)  # a narrower river is laid over its bed
    laid_slope: tuple[float, float] = (0.15, 0.5)  # as is a fall
    laid_level_m: tuple[float, float] = (0.6, 0.2)  # and a mouth, whose bed stays above the sea
    mouth_m: tuple[float, float] = (0.5, 0)
    bed_half_cells: float = 0.6  # the ground gives any stream a bed about this wide
    bank_reach: float = 1.45  # in half widths: as far as a bank strays
    full_share: float = 0.55  # of its half width, over which a laid river has its full depth
    climb_cells: float = 0.25  # how far it may rise above its level, and more in a fall
    film_m: float = 0.04  # over the ground, at the least
    spray_m: float = 0.18  # and more, where it is white
    white_slope: tuple[float, float] = (0.04, 1.5)
    calm_rush: float = 0.15
    foam_m: float = 42  # in which white water clears
    in_lake_m: float = 0.6  # the depth of lake or sea at which a river is lost in it


RIVERS = RiverTuning()


def fresh_sheet(
    window: Window, ground: GroundMesh, rivers: list[Shape], life: float
) -> Pieces[Sheet]:
    levels, is_lake = fresh_water(window, len(ground.points))
    sea_m, heights = window.sea_level * window.recipe.relief, ground.points[..., 1]
    lake_m = np.where(is_lake & (levels > sea_m), levels - heights, 0).clip(0)
    sheets = [_lakes(ground, lake_m, life)]
    yield 0.2
    lines = [_course(river.points, ground.cell_m, sea_m, life) for river in rivers]
    still_m = np.maximum(lake_m, sea_m - heights)
    yield 0.3
    for patch in ribbons(ground, lines, ["level", "top", "full", "filled", "laid", "rush", "run"]):
        yield 0.6
        columns, rows = ground.cells_of(patch.values["position"][:, ::2]).round().astype(np.intp).T
        sheets.append(_river(patch.given(still=still_m[rows, columns]), life))
        yield 0.6
    return joined(sheets)


def _lakes(ground: GroundMesh, depth_m: Field, life: float) -> Sheet:
    """Each ends where the ground between a wet sample and a dry one rises to its level."""
    side, is_wet = len(depth_m), depth_m > 0
    rows, columns = np.nonzero(
        is_wet[:-1, :-1] | is_wet[1:, :-1] | is_wet[:-1, 1:] | is_wet[1:, 1:]
    )
    corners = (rows * side + columns)[:, None] + np.array([0, side, 1, 1, side, side + 1])
    start, end, triangles = kept_parts(corners.reshape(-1, 3).astype(np.uint32), is_wet.ravel())
    bed, bank = ground.points.reshape(-1, 3)[[start, end]]
    depth_m = depth_m.ravel()[start]
    positions = (
        bed + (bank - bed) * (depth_m / np.maximum(bank[:, 1] - bed[:, 1], depth_m))[:, None]
    )
    depth_m = depth_m * (start == end)
    positions[:, 1] += depth_m
    none = np.zeros_like(depth_m)
    return Sheet(
        positions, vectors(none, 1, 0), triangles, vectors(none, 0), vectors(depth_m / life, 0)
    )


def _course(points: Floats, cell_m: float, sea_m: float, life: float) -> Floats:
    """A river as a line for `ribbons`."""
    x, z, level, width = points.T
    half, steps_m, drops_m = width / 2, np.diff(lengths(points)), -np.diff(level)
    run_m = np.append(0, np.sqrt(steps_m**2 + drops_m**2).cumsum())
    slopes = np.pad(drops_m / steps_m.clip(1e-6), 1)
    slope = np.maximum(slopes[:-1], slopes[1:])
    white = ramp(np.sqrt(slope), *np.sqrt(RIVERS.white_slope))
    clearing = lengths(points) / (RIVERS.foam_m * life)
    white = np.maximum.accumulate(white + clearing) - clearing
    rush = RIVERS.calm_rush + (1 - RIVERS.calm_rush) * white
    laid = np.maximum.reduce(
        [
            ramp(half / cell_m, *RIVERS.laid_half_cells),
            ramp(slope, *RIVERS.laid_slope),
            ramp((level - sea_m) / life, *RIVERS.laid_level_m),
        ]
    )
    level_reach = RIVERS.bank_reach * half + cell_m
    # A thin stream is widened towards its bed's width, and lies low in what it does not fill.
    filled = np.sqrt(1.1 * half / (RIVERS.bed_half_cells * cell_m)).clip(1e-3, 1)
    laid_reach = 1.1 * half / filled
    reach = level_reach + laid * (laid_reach - level_reach)
    top = level + (RIVERS.climb_cells + slope) * cell_m + RIVERS.spray_m * life
    # It pales as it nears the sea.
    full = (0.5 * life + 0.2 * half) * (1 - 0.7 * ramp((level - sea_m) / life, *RIVERS.mouth_m))
    return np.column_stack([x, z, reach, level, top, full, filled, laid, rush, run_m])


def _river(patch: Patch, life: float) -> Sheet:
    full = RIVERS.full_share
    patch = patch.given(share=patch.values["across"] / patch.values["reach"])
    patch = patch.inside(patch.values["past_start"])
    patch = patch.inside(patch.values["before_end"] + patch.values["reach"])
    patch = patch.bands("share", (-1, -full, full, 1))
    at = patch.values
    ground_m, laid, rush = at["position"][:, 1], at["laid"], at["rush"]
    inward = ((1 - np.abs(at["share"])) / (1 - full)).clip(0, 1)
    ends = np.minimum(at["past_start"], at["before_end"] + at["reach"]) / at["reach"]
    # Its edges lie on the ground, so that no gap shows under them.
    film_m = (RIVERS.film_m + RIVERS.spray_m * rush * rush * inward) * life
    laid_m = ground_m + np.maximum((at["level"] - ground_m) * inward * at["filled"], film_m)
    surface_m = at["level"] + laid * (np.minimum(laid_m, at["top"]) - at["level"])
    full_m = at["full"]
    true_m = np.minimum(at["level"] - ground_m, 2 * full_m * inward)
    depth_m = true_m + laid * (full_m * inward - true_m)
    depth_m *= ends.clip(0, 1) * ramp(at["still"] / life, RIVERS.in_lake_m, 0)
    position = vectors(at["position"][:, 0], surface_m, at["position"][:, 2])
    sheet = patch.given(position=position, normal=vectors(0 * rush, 1, 0)).sheet(
        vectors(at["across"], at["run"]) / np.float32(life), vectors(depth_m / life, rush)
    )
    return chosen(sheet, (depth_m[sheet.triangles] > 0).any(axis=1))
