"""Work on a large grid a few rows at a time, so that temporaries stay in the processor's cache."""

from collections.abc import Callable, Iterator

import numpy as np

from skerry.portable.arithmetic import Floats

STRIP_CELLS = 2**16
MIN_ROWS = 32
ALL_ROWS = slice(None)


def strips(rows: int, columns: int | None = None, cells: int = STRIP_CELLS) -> Iterator[slice]:
    """Runs of rows that cover a grid, which is square unless `columns` is given."""
    step = max(MIN_ROWS, cells // (columns or rows))
    return (slice(top, min(top + step, rows)) for top in range(0, rows, step))


def by_strips(side: int, part: Callable[[slice], Floats]) -> Floats:
    """A square grid, from a function that works out some of its rows."""
    grid = np.empty((side, side))
    for rows in strips(side):
        grid[rows] = part(rows)
    return grid
