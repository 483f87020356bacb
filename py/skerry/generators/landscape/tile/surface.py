"""The finished ground of one square block of samples: fine rock, with all that lies on it."""

from functools import partial
from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.island import coast, crags, lakes
from skerry.generators.landscape.island.fields import CoarseFields
from skerry.generators.landscape.tile.channels import BANKS, BankTuning, Channels
from skerry.generators.landscape.tile.levels import FineRock
from skerry.generators.landscape.tile.mosaic import Mosaic
from skerry.portable.fields import Field
from skerry.portable.lattice import Axis, Reader, Samples

GRAVEL_M = 0.4  # on a river's bed
CLIFF_FRAYING, SHORE_FRAYING = 0.45, 0.4  # how far the fine noise moves a cliff and a lake's edge
SAMPLES_PER_SHORE = 600  # on a map of so many, a lake's edge fades over one unit of its shore


class Surface(NamedTuple):
    ground_m: Field
    water_level_m: Field  # equal to the ground where that is dry
    sediment_m: Field  # its depth
    water: Field  # the share of the cell under fresh water
    flow: Field


def finish_surface(
    fine: FineRock, samples: Samples, mosaic: Mosaic, banks: BankTuning = BANKS
) -> Surface:
    coarse = Reader(samples, mosaic.cells)
    fields, (rock_m, fine_noise, flow) = mosaic.part(coarse.square), fine
    for island in mosaic.islands:
        if island.base:
            rock_m = rock_m + island.base.detail_m_at(samples)
    rock_m, scree_m = rock_m.copy(), np.zeros_like(rock_m)

    # Each of these touches a small share of the cells, and is worked out for those alone.
    outcrops = coarse.linear(fields.crags)
    at = outcrops > 0
    rock_m[at], scree_m[at] = crags.with_ledges(rock_m[at], outcrops[at], fine_noise[at], flow[at])
    cliff_m = coarse.linear(fields.cliff_m)
    at = cliff_m > 0
    rock_m[at] = coast.cut_back(rock_m[at], cliff_m[at] * (1 + CLIFF_FRAYING * fine_noise[at]))

    cover_m = coarse.smooth(fields.cover_m)
    cover_m += fine_noise * sediment_roughness_m(cover_m)
    if fields.dune_drop_m.any():
        cover_m -= np.abs(coarse.smooth(fields.dune_drop_m))
    ground_m = np.maximum(rock_m, cover_m)
    sediment_m = np.maximum(ground_m - rock_m, scree_m)
    made = Surface(ground_m, np.zeros_like(rock_m), sediment_m, np.zeros_like(rock_m), flow.copy())
    if fields.lake_level_m.any():
        _add_lakes(made, fields, coarse, fine_noise, samples)
    add_rivers = partial(_add_rivers, made, fine_noise, samples, mosaic, banks)
    if sculpture := next((each.sculpture for each in mosaic.islands), None):
        sculpture.draw(made, samples, add_rivers)  # only a lone island takes paint
    else:
        add_rivers()
    return made


def sediment_roughness_m(height_m: Field) -> Field:
    """Sediment is coarser the higher it lies, so beaches are the smoothest."""
    return (0.03 + 0.012 * height_m).clip(0.03, 0.7)


def _add_lakes(
    made: Surface, fields: CoarseFields, coarse: Reader, fine_noise: Field, samples: Samples
) -> None:
    levels_m = coarse.nearest(fields.lake_level_m)
    at = levels_m > 0
    shore = coarse.smooth(fields.lake_shore)[at] + SHORE_FRAYING * fine_noise[at]
    made.ground_m[at] = lakes.bed_and_banks_m(made.ground_m[at], levels_m[at], shore)
    made.water_level_m[at] = levels_m[at]
    sharpness = max(samples.per_map / SAMPLES_PER_SHORE, 1.5)
    made.water[at] = (shore * sharpness).clip(0.01, 1) * (shore > 0)


def _add_rivers(
    made: Surface, fine_noise: Field, samples: Samples, mosaic: Mosaic, banks: BankTuning
) -> None:
    channels = Channels(
        made.ground_m, fine_noise, mosaic.scale.width_m / samples.per_map, banks.at(mosaic.scale)
    )
    rows, columns = samples.axes(mosaic.scale.cells)
    for frame, _, rivers, *_ in mosaic.islands:
        if rivers:
            x, y = _cells(columns, frame.left), _cells(rows, frame.top)
            channels.draw(rivers, x * mosaic.scale.cell_m, y * mosaic.scale.cell_m)
    cells, ground_m, level_m, water, is_bed = channels.carved()
    in_lake, beds = made.water.take(cells) > 0, cells[is_bed]
    deepest_m = np.minimum(made.ground_m.take(cells), ground_m)
    made.ground_m.put(cells, np.where(in_lake, deepest_m, ground_m))
    made.water_level_m.put(cells[~in_lake], level_m[~in_lake])
    made.water.put(cells, np.maximum(made.water.take(cells), water))
    made.sediment_m.put(beds, made.sediment_m.take(beds).clip(GRAVEL_M))
    made.flow.put(beds, 1)
    np.copyto(made.water_level_m, made.ground_m, where=made.water == 0)


def _cells(axis: Axis, origin: int) -> Field:
    return (axis.nodes + (axis.first - origin)).astype(np.float32) + axis.fractions
