"""What a tile draws of the works: the faces of cliffs, the beds of lakes, and level ground.

Each cell's result follows from its own place and height alone, so tiles agree to the bit.
"""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.sculpting import cliffs, pads
from skerry.generators.landscape.sculpting.cliffs import Cliff
from skerry.generators.landscape.sculpting.pads import Pad
from skerry.generators.landscape.sculpting.site import Site
from skerry.generators.landscape.sculpting.works import Works
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field, Indices, ramp

# These are in a cliff's heights.
FACE_WIDTH, BUTTRESS_DEPTH, BUTTRESS_WIDTH, LEDGE_WIDTH = 0.14, 0.5, 1.1, 0.14
JOINT_DEPTH, JOINT_WIDTH = 0.16, 0.2
SCREE_HEIGHT, CLIFF_REACH = 0.3, 1.4
SCREE_SLOPE = 0.62
DEPTH_RADII, DEEPEST_SHARE = 0.22, 0.06  # of a lake: in its radii, and at most of the relief
SHORE_M, SHORE_SLOPE = 0.7, 0.3  # how a lake's bank rises from the water
FIRM_MARGINS = {"level": (0.4, 0), "lake": (0.8, 0.3)}  # within which no river's bank may cut
SOIL_M, LOWEST_GROUND_M = 1, 0.5


class Sheet(NamedTuple):
    """A block's fields, which are changed in place, and the metres at which its cells lie."""

    ground_m: Field
    water_level_m: Field
    sediment_m: Field
    water: Field
    flow: Field
    x: Floats
    y: Floats
    spacing_m: float

    def places(self, cells: Indices) -> tuple[Floats, Floats]:
        rows, columns = np.divmod(cells, len(self.x))
        return self.x[columns], self.y[rows]


class Levelled(NamedTuple):
    """Cells that a river's banks must leave as they are."""

    cells: Indices
    ground_m: Field
    firmness: Floats  # from 0 to 1


def draw_works(sheet: Sheet, works: Works) -> Levelled:
    for cliff in works.cliffs:
        _draw_cliff(sheet, cliff, works.site)
    cell_m = works.site.grid.cell_m
    under = [
        pads.footprint(pad, pad.margin_m(cell_m), sheet.x, sheet.y, works.site)
        for pad in works.pads
    ]
    # Every bank comes before any pad, so that none spoils its neighbour.
    for pad, (cells, outside_m) in zip(works.pads, under, strict=True):
        _draw_bank(sheet, pad, cells[outside_m >= 0], outside_m[outside_m >= 0], cell_m)
    firmness = np.zeros(sheet.ground_m.size, np.float32)
    for pad, (cells, outside_m) in zip(works.pads, under, strict=True):
        inside = cells[outside_m < 0]
        sheet.sediment_m.put(inside, SOIL_M)
        sheet.flow.put(inside, 0)
        if pad.is_lake:
            _draw_lake(sheet, pad, inside, -outside_m[outside_m < 0], works)
        else:
            sheet.ground_m.put(inside, pad.level_m)
            sheet.water.put(inside, 0)
        firm = ramp(outside_m / pad.margin_m(cell_m), *FIRM_MARGINS[pad.brush])
        firmness[cells] = np.maximum(firmness[cells], firm)
    cells = np.flatnonzero(firmness)
    return Levelled(cells, sheet.ground_m.take(cells), firmness[cells])


def keep_level(sheet: Sheet, levelled: Levelled) -> None:
    """Once the rivers are drawn: only their beds may cut level ground or a lake's rim."""
    cells, level_m, firmness = levelled
    is_dry, now_m = (
        (sheet.water.take(cells) == 0) & (sheet.flow.take(cells) < 1),
        sheet.ground_m.take(cells),
    )
    kept_m = level_m + (now_m - level_m) * (1 - firmness)
    for field in (sheet.ground_m, sheet.water_level_m):
        field.put(cells[is_dry], kept_m[is_dry])


def _draw_cliff(sheet: Sheet, cliff: Cliff, site: Site) -> None:
    """Two faces with a ledge between them, which stand out in buttresses over cones of scree."""
    height_m = cliff.height_m
    reach_m = max(CLIFF_REACH * height_m, cliffs.RAMP_CELLS * site.grid.spacing_m)
    band = cliffs.band_of(cliff, reach_m, sheet.x, sheet.y)
    cells, inward_m, drop_m = band.cells, band.inward_m, band.top_m - band.foot_m
    if not len(cells):
        return
    (x, y), was_m = sheet.places(cells), sheet.ground_m.take(cells)
    # Gullies run along the lines where the noise changes sign, and buttresses stand between.
    buttress = np.abs(site.fraying.at(x, y, BUTTRESS_WIDTH * height_m, 3, 0.5))
    bedding = site.fraying.at(y, x, 0.8 * height_m, 3, 0.55)
    joints = np.abs(site.fraying.at(x, y, JOINT_WIDTH * height_m, 3, 0.6))
    upper = inward_m / height_m + BUTTRESS_DEPTH * buttress + JOINT_DEPTH * joints
    lower = (
        upper
        + LEDGE_WIDTH * (0.3 + bedding).clip(0)
        + 0.6 * FACE_WIDTH
        - JOINT_DEPTH * joints * bedding
    )
    split = 0.55 + 0.2 * site.fraying.at(x, y, 2.5 * height_m)
    risen = split * ramp(lower, -FACE_WIDTH, 0) + (1 - split) * ramp(upper, -FACE_WIDTH, 0)

    drop_m *= ramp(band.strength, 0, cliffs.FULL_STRENGTH)
    low_m = was_m - drop_m * cliffs.ramp_share(inward_m, site)
    high_m, hold = low_m + drop_m, ramp(np.abs(inward_m), reach_m, 0.5 * reach_m)
    # Taking the coarse ramp away must not dig a moat down to the sea.
    low_m = np.maximum(low_m, np.minimum(was_m, band.foot_m.clip(None, LOWEST_GROUND_M)))

    cone_m = SCREE_HEIGHT * drop_m * (1 - 0.7 * buttress)
    cone_m += SCREE_SLOPE * np.minimum(inward_m + 0.25 * height_m, 0)
    toe_m = 0.08 * height_m  # over which the scree curves out to the ground
    scree_m = np.where(cone_m > toe_m, cone_m, np.square((cone_m + toe_m).clip(0)) / (4 * toe_m))
    scree_m *= ramp(low_m, -2, 2) * hold * ramp(drop_m, 0, 0.3 * height_m)
    low_m += scree_m
    _set_ground(sheet, cells, low_m + risen * (high_m - low_m))
    loose_m = sheet.sediment_m.take(cells) * (1 - hold * band.strength)
    sheet.sediment_m.put(cells, np.maximum(loose_m, scree_m * (risen == 0)))


def _draw_bank(sheet: Sheet, pad: Pad, cells: Indices, outside_m: Floats, cell_m: float) -> None:
    was_m, share = sheet.ground_m.take(cells), outside_m / pad.margin_m(cell_m)
    edge_m, start = np.full(len(cells), pad.level_m), np.zeros(len(cells))
    if pad.is_lake:
        edge_m += SHORE_M * outside_m / (outside_m + SHORE_M / SHORE_SLOPE)
        start = np.where(was_m < edge_m, 0.3, 0)  # a dam has a crest
    _set_ground(sheet, cells, edge_m + (was_m - edge_m) * ramp((share - start) / (1 - start), 0, 1))


def _draw_lake(sheet: Sheet, pad: Pad, cells: Indices, inside_m: Floats, works: Works) -> None:
    relief_m = works.site.conditions.scale.relief_m
    deepest_m = min(DEPTH_RADII * pad.radius_m + 0.5, DEEPEST_SHARE * relief_m, 0.9 * pad.level_m)
    shelf = inside_m / (0.6 * pad.radius_m)
    depth_m = deepest_m * (0.3 * shelf + shelf * shelf) / (1 + 0.3 * shelf + shelf * shelf)
    sheet.ground_m.put(cells, pad.level_m - 0.01 - depth_m)
    sheet.water_level_m.put(cells, pad.level_m)
    sheet.water.put(cells, (0.5 + inside_m / sheet.spacing_m).clip(0, 1))


def _set_ground(sheet: Sheet, cells: Indices, ground_m: Floats) -> None:
    """Ground that rises out of a natural lake is dry."""
    sheet.ground_m.put(cells, ground_m)
    sheet.water.put(cells[sheet.ground_m.take(cells) >= sheet.water_level_m.take(cells)], 0)
