"""The finished ground of one square block of samples."""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape import coast, lakes
from skerry.generators.landscape.channels import Channels
from skerry.generators.landscape.controls import Controls
from skerry.generators.landscape.detail import detailed
from skerry.generators.landscape.grids import CELL, MAP_CELLS, WIDTH
from skerry.generators.landscape.island import Fields
from skerry.generators.landscape.mosaic import Mosaic
from skerry.generators.landscape.noise import Noise
from skerry.portable.fields import Field, ramp
from skerry.portable.lattice import Axis, Reader, Samples

LEDGE = 26  # metres of height from one bed of hard rock to the next
GRAVEL = 0.4  # on a river's bed


class Surface(NamedTuple):
    """In metres, but for the last two."""

    ground: Field
    water_level: Field  # equal to the ground where that is dry
    sediment: Field
    water: Field
    flow: Field


def surface(samples: Samples, mosaic: Mosaic, noise: Noise, controls: Controls) -> Surface:
    coarse = Reader(samples, mosaic.cells)
    fields = mosaic.part(coarse.square)
    rock, grain, flow = detailed(samples, mosaic, noise, controls)

    for island in mosaic.islands:
        if island.base:
            rock = rock + island.base.detail_at(samples)
    rock, scree = rock.copy(), np.zeros_like(rock)

    # Each of these touches a small share of the cells, and is worked out for those alone.
    crags = coarse.linear(fields.crags)
    at = crags > 0
    rock[at], scree[at] = _with_ledges(rock[at], crags[at], grain[at], flow[at])
    cliffs = coarse.linear(fields.cliffs)
    at = cliffs > 0
    rock[at] = coast.cut_back(rock[at], cliffs[at] * (1 + 0.45 * grain[at]))

    cover = coarse.smooth(fields.cover)
    cover += grain * (0.03 + 0.012 * cover).clip(0.03, 0.7)  # beaches are the smoothest
    if fields.dunes.any():
        cover -= np.abs(coarse.smooth(fields.dunes))
    ground = np.maximum(rock, cover)
    sediment = np.maximum(ground - rock, scree)
    made = Surface(ground, np.zeros_like(ground), sediment, np.zeros_like(ground), flow.copy())
    if fields.lake_level.any():
        _add_lakes(made, fields, coarse, grain, samples)
    _add_rivers(made, grain, samples, mosaic)
    return made


def _with_ledges(rock: Field, crags: Field, grain: Field, flow: Field) -> tuple[Field, Field]:
    """Hard beds stand out as crags, each above a slope of its own scree. Gives that depth too."""
    bed = (rock + 30 * crags + 6 * grain) * (1 / LEDGE)
    bed -= np.floor(bed)
    strength = crags * ramp(rock, 2, 14) * (1 - 2 * flow).clip(0)  # gullies break through
    step = ramp(bed, 0.88, 1) - bed + 0.44
    scree = strength * ramp(bed, 0.45, 0.8) * ramp(bed, 0.9, 0.87)
    return rock + step * strength * (0.36 * LEDGE), 2 * scree


def _add_lakes(
    made: Surface, fields: Fields, coarse: Reader, grain: Field, samples: Samples
) -> None:
    levels = coarse.nearest(fields.lake_level)
    at = levels > 0
    level, shore = levels[at], coarse.smooth(fields.lake_shore)[at] + 0.4 * grain[at]
    made.ground[at], made.water_level[at] = lakes.pour(made.ground[at], level, shore), level
    made.water[at] = (shore * max(samples.per_map / 600, 1.5)).clip(0.01, 1) * (shore > 0)


def _add_rivers(made: Surface, grain: Field, samples: Samples, mosaic: Mosaic) -> None:
    channels = Channels(made.ground, grain, WIDTH / samples.per_map)
    rows, columns = samples.axes(MAP_CELLS)
    for frame, _, rivers, _ in mosaic.islands:
        if rivers:
            channels.draw(rivers, _metres(columns, frame.left), _metres(rows, frame.top))
    cells, ground, level, cover, is_bed = channels.carved()
    in_lake, beds = made.water.take(cells) > 0, cells[is_bed]
    made.ground.put(cells, np.where(in_lake, np.minimum(made.ground.take(cells), ground), ground))
    made.water_level.put(cells[~in_lake], level[~in_lake])
    made.water.put(cells, np.maximum(made.water.take(cells), cover))
    made.sediment.put(beds, made.sediment.take(beds).clip(GRAVEL))
    made.flow.put(beds, 1)
    np.copyto(made.water_level, made.ground, where=made.water == 0)


def _metres(axis: Axis, origin: int) -> Field:
    return ((axis.nodes + (axis.first - origin)).astype(np.float32) + axis.fractions) * CELL
