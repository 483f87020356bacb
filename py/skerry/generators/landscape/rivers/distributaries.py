"""A wide river that ends on a low plain sends a branch to the sea on either side."""

import numpy as np

from skerry.generators.landscape.grids import Grid
from skerry.generators.landscape.rivers.network import (
    MOUTH_LEVEL_M,
    RiverNetwork,
    network_of,
    upstream,
)
from skerry.portable.arithmetic import cos_sin
from skerry.portable.fields import Field

FORKS = ((1, 10.88), (-1, 8))  # the side that each takes, and coarse cells from the river's end
BRANCH_WIDTH = 0.55  # as a share of the river's
# A branch's steps, as shares of the river's: onward, aside, and the size of its one meander.
ONWARD, ASIDE, MEANDER = 0.8, 0.6, 0.7


def with_distributaries(
    rivers: RiverNetwork,
    ground_m: Field,
    grid: Grid,
    least_half_width_m: float,
    highest_plain_m: float,
) -> RiverNetwork:
    up = upstream(rivers.down, rivers.half_width_m)
    is_mouth = rivers.down == np.arange(len(up))
    for mouth in np.flatnonzero(is_mouth & (rivers.half_width_m > least_half_width_m)).tolist():
        for side, cells in FORKS:
            fork, steps = mouth, round(cells / grid.step)
            for _ in range(steps):
                fork = up[fork]
            x, y = _course(rivers, fork, mouth, side, steps)
            beneath_m = grid.read(ground_m, x, y)
            count = int(np.argmax(beneath_m < 0)) + 2
            if max(steps // 2, 4) < count <= len(x) and beneath_m[:count].max() < highest_plain_m:
                rivers = _joined(rivers, fork, x[:count], y[:count])
    return rivers


def _course(
    rivers: RiverNetwork, fork: int, mouth: int, side: int, steps: int
) -> tuple[Field, Field]:
    east, south = ((axis[mouth] - axis[fork]) / steps for axis in (rivers.x, rivers.y))
    # The first node is doubled, so that the curve starts in the river itself.
    along = np.arange(-1, 2 * steps + 1, dtype=np.float32).clip(0)
    aside = side * (ASIDE * along + MEANDER * cos_sin(along * (9 / steps))[1].astype(np.float32))
    return (
        rivers.x[fork] + east * ONWARD * along - south * aside,
        rivers.y[fork] + south * ONWARD * along + east * aside,
    )


def _joined(rivers: RiverNetwork, fork: int, x: Field, y: Field) -> RiverNetwork:
    count, fall_m = len(x), rivers.level_m[rivers.down[fork]] - MOUTH_LEVEL_M
    left = ((count - 2 - np.arange(count, dtype=np.float32)) / (count - 4)).clip(0, 1)
    branch = network_of(
        x,
        y,
        MOUTH_LEVEL_M + fall_m * left,
        np.full(count, BRANCH_WIDTH * rivers.half_width_m[fork]),
        np.full(count, rivers.is_wet[fork]),
        len(rivers.x) + np.minimum(np.arange(count) + 1, count - 1),
    )
    return RiverNetwork._make(map(np.concatenate, zip(rivers, branch, strict=True)))
