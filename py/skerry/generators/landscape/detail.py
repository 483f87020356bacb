"""Each doubling of the grid adds an octave of tartan, and lets rain cut gullies into it.

No step looks further than `MARGIN` cells, and each reads the noise at its place on the whole map.
So a patch with that margin gives exactly what the whole map would.
"""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.controls import Controls
from skerry.generators.landscape.grids import CELL, MAP_CELLS, Mask, blurred, stretch
from skerry.generators.landscape.mosaic import Mosaic
from skerry.generators.landscape.noise import Noise
from skerry.portable.drainage import steepest_neighbours
from skerry.portable.fields import Field, double, gradient, ramp
from skerry.portable.lattice import Reader, Samples, Square

DOUBLINGS = 3  # water is followed for 2³ - 1 cells
# In cells of the finer grid: the doubling, a cell's neighbours, the water's run and the blurs.
MARGIN = 5 + 1 + (2**DOUBLINGS - 1) + 3

# By level, from cells of 8 metres to cells of 12 centimetres.
GULLIES = (1.0, 0.9, 0.65, 0.45, 0.35, 0.3, 0.25)
GRAIN = (0.3, 0.2, 0.13, 0.08, 0.05, 0.03, 0.02)


class Detail(NamedTuple):
    rock: Field
    grain: Field  # the octaves alone, from about -1 to 1
    flow: Field


def detailed(samples: Samples, mosaic: Mosaic, noise: Noise, controls: Controls) -> Detail:
    """From the first grid that is about as fine as the samples. Drafts get no detail."""
    levels = 0
    while mosaic.cells == MAP_CELLS and MAP_CELLS << levels < 0.8 * samples.per_map:
        levels += 1
    finest = Reader(samples, mosaic.cells << levels)
    squares = [finest.square]
    for _ in range(levels):
        top, left, side = squares[0].widened(MARGIN)
        squares.insert(0, Square(top // 2, left // 2, side // 2 + 2))

    fields = mosaic.part(squares[0])
    detail = Detail(fields.rock, 0.35 * noise.on("detail 0", squares[0]), fields.flow)
    for level in range(levels):
        top, left, side = squares[level]
        doubled = Square(2 * top, 2 * left, 2 * side - 1)
        finer = _refined(detail, level, squares[level], doubled, noise, controls)
        detail = Detail(*(field[squares[level + 1].within(doubled)] for field in finer))
    grain = finest.linear(detail.grain).clip(-1, 1)
    return Detail(finest.cubic(detail.rock), grain, finest.linear(detail.flow))


def _refined(
    detail: Detail, level: int, square: Square, doubled: Square, noise: Noise, controls: Controls
) -> Detail:
    """The outer `MARGIN` cells of the result are not to be used."""
    spacing = CELL / 2 / 2**level
    east, south = gradient(detail.rock, 2)
    slope = blurred(np.sqrt(east * east + south * south)) * (0.5 / spacing)
    # Push each cell aside by part of a cell, or the last gullies would follow the grid.
    bend = east * noise.on(f"east {level}", square, size=1.6)
    bend += south * noise.on(f"south {level}", square, size=1.6)
    rock = double(detail.rock + 0.3 * bend)

    # Soil is smooth, and the bare rock of a steep face is rough.
    roughness = 0.02 + 0.07 * slope.clip(0, 1) + 0.09 * ramp(slope, 0.65, 1.1)
    octave = noise.on(f"detail {level + 1}", doubled)
    bumps = octave * stretch(roughness * (spacing * (0.6 + 0.8 * controls.ruggedness)))
    rock += bumps

    softness = controls.climate.gullies * 2 * controls.erosion * GULLIES[level]
    depth = stretch(ramp(slope, 0.1, 0.6) * ramp(detail.rock, -3, 3) * (0.145 * spacing * softness))
    water = _gathered(rock + 3 * bumps, depth > 0, octave)
    cut = water * depth
    slumped = blurred(cut)
    # Ridges gain what gullies lose, which keeps the hillside where it was.
    rock += blurred(blurred(slumped)) * 0.8 - 0.35 * cut - 0.65 * slumped
    flow = np.maximum(stretch(detail.flow), water * (0.22 * GULLIES[level]))
    return Detail(rock, stretch(detail.grain) + octave * GRAIN[level], flow)


def _gathered(ground: Field, sloping: Mask, whim: Field) -> Field:
    """How much water the cells just above send through each one: 0 on a crest, to 4."""
    sloping[[0, -1]] = sloping[:, [0, -1]] = False
    cells = np.flatnonzero(sloping)
    targets = steepest_neighbours(ground, cells, diagonal=0.74 + 0.13 * whim.take(cells))
    end = len(cells)
    slots = np.full(ground.size, end, np.intp)
    slots[cells] = np.arange(end)
    hop = np.append(np.where(targets == cells, end, slots.take(targets)), end)
    area = np.ones(end + 1)
    for _ in range(DOUBLINGS):
        area += np.bincount(hop, area, end + 1)
        hop = hop[hop]
    water = np.zeros_like(ground)
    water.ravel()[cells] = np.sqrt(area[:-1].astype(np.float32).clip(0, 25)) - 1
    return water
