"""What is eroded is laid down again: floodplains, scree, fans and deltas.

Each gives a smooth surface. The highest of them is the `cover`, and the ground is the cover or
the rock, whichever is higher. So their edges stay sharp however far a tile zooms in.
"""

from math import sqrt

import numpy as np

from skerry.generators.landscape.grids import Grid, Mask, broadly, slope_of
from skerry.portable.drainage import Drainage
from skerry.portable.fields import Field, gradient, ramp, soften

MOST_FANS, MOST_DELTAS = 30, 4
MOUNTAIN_FRONT = 0.2  # the slope at which streams drop their load


def floodplains(rock: Field, flow: Field, whim: Field, grid: Grid) -> tuple[Field, Field]:
    """Slow rivers plane their valleys flat. Gives the level of the plains, and where they are."""
    passes = 7 // (grid.step * grid.step) + 1
    gentle = ramp(slope_of(soften(rock, passes), grid.spacing), 0.2, 0.07)
    rivers = ramp(flow, 2, 22) * gentle * (rock > 0.5)
    near = soften(rivers, passes)
    level = soften(rivers * rock, passes) / (near + 1e-6) + 1.2
    return level, ramp(near * (1 + 0.4 * whim.clip(-2, 2)) / grid.step, 0.022, 0.06)


def scree(rock: Field, grid: Grid) -> tuple[Field, Field]:
    """Aprons at the foot of steep faces: their surface, and where they lie."""
    smooth = soften(rock, 2)
    below_face = 3 * soften(ramp(slope_of(rock, grid.spacing), 0.65, 1), 2)
    return smooth, below_face.clip(0, 1) * ramp(slope_of(smooth, grid.spacing), 0.85, 0.65)


def add_fans(
    cover: Field, rock: Field, drainage: Drainage, flow: Field, grid: Grid, load: float
) -> None:
    """A cone of gravel wherever a stream leaves the mountains."""
    smooth = soften(rock, 3)
    steep = slope_of(smooth, grid.spacing) > MOUNTAIN_FRONT
    for cell in _where_streams_leave(steep & (flow > 0.7), drainage, flow)[:MOST_FANS]:
        radius = 85 * load * sqrt(sqrt(flow.flat[cell]))
        patch, east, south = _around(cell, radius * 1.3, grid)
        away = np.sqrt(east * east + south * south)
        depth, spent = 0.04 * radius, away / radius
        cone = smooth.flat[cell] + depth - 0.15 * away * (1 - 0.25 * spent)
        cone = np.minimum(cone, smooth[patch] + 1.6 * depth * (1 - spent))
        np.maximum(cover[patch], cone, out=cover[patch], where=spent < 1.3)


def add_deltas(
    cover: Field, rock: Field, drainage: Drainage, flow: Field, whim: Field, grid: Grid, load: float
) -> None:
    """A low lobe of silt at the largest mouths, as far out as the sea is shallow."""
    inland = gradient(broadly(rock.clip(-20, 5), grid), 2)
    for cell in _where_streams_leave((rock > 0) & (flow > 9), drainage, flow)[:MOST_DELTAS]:
        radius = 27 * sqrt(load * float(flow.flat[cell]))
        patch, east, south = _around(cell, radius * 2, grid)
        away = np.sqrt(east * east + south * south)
        beyond = away * (1 + 0.1 * whim[patch].clip(-2, 2)) - radius
        lobe = np.minimum(beyond * (-2 / radius), 0.3 - 0.07 * beyond)
        # A groove leads the river straight out across it.
        x, y = (-float(rise.flat[cell]) for rise in inland)
        aside = np.abs(east * y - south * x) / (sqrt(x * x + y * y) + 1e-6)
        lobe -= ramp(aside, grid.spacing, 0) * (east * x + south * y >= 0) * (0.5 * lobe).clip(0)
        lobe = np.minimum(lobe, rock[patch] + 14 - away * (8 / radius))
        np.maximum(cover[patch], lobe, out=cover[patch], where=away < 2 * radius)


def _where_streams_leave(region: Mask, drainage: Drainage, flow: Field) -> list[int]:
    """Each stream's last cell in a region, largest stream first."""
    within = drainage.gather(region.astype(np.float32), 0)
    is_last = within > drainage.highest_downstream(within[drainage.receivers])
    cells = drainage.cells[is_last[:-1]]
    ordered: list[int] = cells[np.argsort(-flow.ravel()[cells], kind="stable")].tolist()
    return ordered


def _around(cell: int, radius: float, grid: Grid) -> tuple[tuple[slice, slice], Field, Field]:
    """The square of cells that holds a circle, and their metres east and south of its centre."""
    reach, (row, column) = int(radius / grid.spacing) + 1, divmod(cell, grid.side)
    rows, columns = (slice(max(at - reach, 0), at + reach + 1) for at in (row, column))
    line = np.arange(grid.side, dtype=np.float32)
    east, south = line[columns] - column, line[rows, None] - row
    return (rows, columns), east * grid.spacing, south * grid.spacing
