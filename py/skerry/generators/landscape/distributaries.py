"""A wide river that ends on a low plain sends a branch to the sea on either side."""

import numpy as np

from skerry.generators.landscape.grids import Grid
from skerry.generators.landscape.rivers import MOUTH_LEVEL, Rivers, upstream
from skerry.portable.arithmetic import cos_sin
from skerry.portable.fields import Field

FORKS = ((1, 170), (-1, 125))  # the side that each takes, and metres from the river's end
NARROWEST, HIGHEST_PLAIN = 2.6, 3.2


def with_distributaries(rivers: Rivers, ground: Field, grid: Grid) -> Rivers:
    up = upstream(rivers.down, rivers.half_width)
    is_mouth = rivers.down == np.arange(len(up))
    for mouth in np.flatnonzero(is_mouth & (rivers.half_width > NARROWEST)).tolist():
        for side, metres in FORKS:
            fork, steps = mouth, round(metres / grid.spacing)
            for _ in range(steps):
                fork = up[fork]
            x, y = _course(rivers, fork, mouth, side, steps)
            beneath = grid.read(ground, x, y)
            count = int(np.argmax(beneath < 0)) + 2
            if max(steps // 2, 4) < count <= len(x) and beneath[:count].max() < HIGHEST_PLAIN:
                rivers = _joined(rivers, fork, x[:count], y[:count])
    return rivers


def _course(rivers: Rivers, fork: int, mouth: int, side: int, steps: int) -> tuple[Field, Field]:
    east, south = ((axis[mouth] - axis[fork]) / steps for axis in (rivers.x, rivers.y))
    # The first node is doubled, so that the curve starts in the river itself.
    along = np.arange(-1, 2 * steps + 1, dtype=np.float32).clip(0)
    aside = side * (0.6 * along + 0.7 * cos_sin(along * (9 / steps))[1].astype(np.float32))
    return (
        rivers.x[fork] + east * 0.8 * along - south * aside,
        rivers.y[fork] + south * 0.8 * along + east * aside,
    )


def _joined(rivers: Rivers, fork: int, x: Field, y: Field) -> Rivers:
    count, fall = len(x), rivers.level[rivers.down[fork]] - MOUTH_LEVEL
    left = ((count - 2 - np.arange(count, dtype=np.float32)) / (count - 4)).clip(0, 1)
    branch = Rivers(
        x,
        y,
        MOUTH_LEVEL + fall * left,
        np.full(count, 0.55 * rivers.half_width[fork]),
        np.full(count, rivers.is_wet[fork]),
        len(rivers.x) + np.minimum(np.arange(count) + 1, count - 1),
    )
    return Rivers._make(map(np.concatenate, zip(rivers, branch, strict=True)))
