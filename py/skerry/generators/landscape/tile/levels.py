"""From the coarse grid to a tile's samples, by doubling it again and again.

A doubling looks no further than its margin, and reads the noise at its place on the whole map.
So a patch with that margin gives exactly what the whole map would.
"""

from collections.abc import Callable
from typing import NamedTuple

from skerry.generators.landscape.noise import Noise
from skerry.generators.landscape.tile.mosaic import Mosaic
from skerry.portable.fields import Field
from skerry.portable.lattice import Reader, Samples, Square

FINE_ENOUGH = 0.8  # the finest grid has at least this many cells for each sample
COARSE_NOISE = 0.35


class FineRock(NamedTuple):
    rock_m: Field
    fine_noise: Field  # the octaves alone, from about -1 to 1
    flow: Field


def refined_to(
    samples: Samples,
    mosaic: Mosaic,
    noise: Noise,
    refine: Callable[[FineRock, int, Square], FineRock],
    margin: int,
) -> FineRock:
    """From the first grid that is about as fine as the samples. Drafts get no detail.

    `refine` doubles a square of a level. The outer `margin` cells of its result are not used.
    """
    levels, cells = 0, mosaic.scale.cells
    while mosaic.cells == cells and cells << levels < FINE_ENOUGH * samples.per_map:
        levels += 1
    finest = Reader(samples, mosaic.cells << levels)
    squares = [finest.square]
    for _ in range(levels):
        top, left, side = squares[0].widened(margin)
        squares.insert(0, Square(top // 2, left // 2, side // 2 + 2))

    fields = mosaic.part(squares[0])
    fine = FineRock(fields.rock_m, COARSE_NOISE * noise.on("detail 0", squares[0]), fields.flow)
    for level in range(levels):
        kept = squares[level + 1].within(doubled(squares[level]))
        fine = FineRock(*(field[kept] for field in refine(fine, level, squares[level])))
    fine_noise = finest.linear(fine.fine_noise).clip(-1, 1)
    return FineRock(finest.cubic(fine.rock_m), fine_noise, finest.linear(fine.flow))


def doubled(square: Square) -> Square:
    return Square(2 * square.top, 2 * square.left, 2 * square.side - 1)
