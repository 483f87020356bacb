"""The finished ground of one square block of samples."""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape import coast, lakes
from skerry.generators.landscape.channels import Carved, Channels
from skerry.generators.landscape.controls import Controls
from skerry.generators.landscape.detail import detailed
from skerry.generators.landscape.grids import CELL, MAP_CELLS, WIDTH
from skerry.generators.landscape.mosaic import Mosaic
from skerry.generators.landscape.noise import Noise
from skerry.portable.fields import Field, ramp
from skerry.portable.lattice import Axis, Reader, Samples

LEDGE = 26  # metres of height from one bed of hard rock to the next
GRAVEL = np.float32(0.4)  # on a river's bed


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
    rock, scree = _with_ledges(rock, coarse.linear(fields.crags), grain, flow)
    rock = coast.cut_back(rock, coarse.linear(fields.cliffs) * (1 + 0.45 * grain))
    cover = coarse.smooth(fields.cover)
    cover += grain * (0.03 + 0.012 * cover).clip(0.03, 0.7)  # beaches are the smoothest
    if fields.dunes.any():
        cover -= np.abs(coarse.smooth(fields.dunes))
    ground = np.maximum(rock, cover)
    sediment = np.maximum(ground - rock, scree)

    if fields.lake_level.any():
        level, shore = coarse.nearest(fields.lake_level), coarse.smooth(fields.lake_shore)
        shore += 0.4 * grain
        ground, in_lake = lakes.pour(ground, level, shore)
        carved = _with_rivers(ground, grain, samples, mosaic)
        np.minimum(carved.ground, ground, out=carved.ground, where=in_lake)
        np.copyto(carved.surface, level, where=in_lake)
        edge = (shore * (samples.per_map / 600)).clip(0.01, 1)
        np.maximum(carved.cover, edge, out=carved.cover, where=in_lake)
    else:
        carved = _with_rivers(ground, grain, samples, mosaic)
    sediment, flow = np.maximum(sediment, carved.is_bed * GRAVEL), np.maximum(flow, carved.is_bed)
    return Surface(carved.ground, carved.surface, sediment, carved.cover, flow)


def _with_ledges(rock: Field, crags: Field, grain: Field, flow: Field) -> tuple[Field, Field]:
    """Hard beds stand out as crags, each above a slope of its own scree. Gives that depth too."""
    bed = (rock + 30 * crags + 6 * grain) * (1 / LEDGE)
    bed -= np.floor(bed)
    strength = crags * ramp(rock, 2, 14) * (1 - 2 * flow).clip(0)  # gullies break through
    step = ramp(bed, 0.88, 1) - bed + 0.44
    scree = strength * ramp(bed, 0.45, 0.8) * ramp(bed, 0.9, 0.87)
    return rock + step * strength * (0.36 * LEDGE), 2 * scree


def _with_rivers(ground: Field, grain: Field, samples: Samples, mosaic: Mosaic) -> Carved:
    channels = Channels(ground, grain, WIDTH / samples.per_map)
    rows, columns = samples.axes(MAP_CELLS)
    for frame, _, rivers, _ in mosaic.islands:
        if rivers:
            channels.draw(rivers, _metres(columns, frame.left), _metres(rows, frame.top))
    return channels.carve()


def _metres(axis: Axis, origin: int) -> Field:
    return ((axis.nodes + (axis.first - origin)).astype(np.float32) + axis.fractions) * CELL
