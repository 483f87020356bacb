"""Where the player starts, where the rune stones stand, and the signs that name places."""

from functools import partial
from math import dist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skerry.export.cells import Cells, in_cells, nearest_cells, of_kind
from skerry.export.luanti.columns import BRIDGE, Columns
from skerry.places.features import Feature

Cell = tuple[int, int]

SIGNED = ("town", "harbour", "peak", "marker")
RING_RADIUS = 7
RING_REACH = 48  # how far from the spawn, along each axis, its centre may lie


def spawn_cell(columns: Columns, features: list[Feature]) -> Cell:
    """The dry cell nearest to the spawn point or, where there is none, to the middle."""
    row = column = columns.side // 2
    for spawn in of_kind(features, "spawn")[:1]:
        row, column = _cell_of(columns, spawn)
    # Near it first, as a large map has millions of dry cells.
    for reach in (16, 256, columns.side):
        top, left, step = max(row - reach, 0), max(column - reach, 0), max(reach // 512, 1)
        near = np.s_[top : row + reach : step, left : column + reach : step]
        if len(dry := np.argwhere(columns.is_dry(near)) * step + (top, left)):
            row, column = dry[np.hypot(*(dry - (row, column)).T).argmin()].tolist()
            break
    return row, column


def ring_centres(columns: Columns, spawn: Cell, features: list[Feature]) -> list[Cell]:
    """Those of the standing stones, the nearest first. A window that has none is given one."""
    centres = [_cell_of(columns, each) for each in of_kind(features, "stones")]
    return sorted(centres, key=partial(dist, spawn)) or [_free_ring(columns, spawn, features)]


def _free_ring(columns: Columns, spawn: Cell, features: list[Feature]) -> Cell:
    """The driest and most level place off the roads and houses, within sight of the spawn."""
    offsets = np.arange(-RING_REACH, RING_REACH + 1, 2)
    centres = np.stack(np.meshgrid(offsets, offsets), axis=-1).reshape(-1, 1, 2) + spawn
    centres = centres.clip(RING_RADIUS, max(columns.side - 1 - RING_RADIUS, RING_RADIUS))
    under = centres + np.concatenate([_ring(44), _ring(12) // 2])
    cells: Cells = tuple(np.moveaxis(under.clip(0, columns.side - 1), -1, 0))
    away = np.hypot(*(centres[:, 0] - spawn).T)
    cost = 3.0 * (~columns.is_free(cells)).sum(axis=1) + np.ptp(columns.table["ground"][cells], 1)
    # Outside the ring if the map has room, and never with a stone on the spawn.
    cost += away / 12 + 1000 * (away < RING_RADIUS + 3) + 5000 * (abs(away - RING_RADIUS) < 1)
    for building in of_kind(features, "building"):
        corners = in_cells(columns.window, building["geometry"]["coordinates"][0], columns.side)
        cost += 20 * (abs(centres - corners[:, ::-1]).max(axis=2).min(axis=1) <= RING_RADIUS + 1)
    row, column = centres[cost.argmin(), 0].tolist()
    return row, column


def stones(centre: Cell, count: int) -> list[Cell]:
    return [(row, column) for row, column in (_ring(count) + centre).tolist()]


def clear_around(columns: Columns, *cells: Cell) -> None:
    """Take away the trees and boulders that would hide a stone, or hold a new player."""
    reach = RING_RADIUS + 4
    for row, column in cells:
        near = tuple(slice(max(at - reach, 0), at + reach + 1) for at in (row, column))
        things = columns.table["thing"][near]
        things[things != BRIDGE] = 0


def signs(columns: Columns, features: list[Feature]) -> list[dict[str, Any]]:
    return [
        {**columns.position(*_cell_of(columns, place)), "text": place["properties"]["name"]}
        for place in of_kind(features, *SIGNED)
        if "name" in place["properties"]
    ]


def sign_cells(columns: Columns, features: list[Feature]) -> list[Cell]:
    return [_cell_of(columns, place) for place in of_kind(features, *SIGNED)]


def _cell_of(columns: Columns, point: Feature) -> Cell:
    place = point["geometry"]["coordinates"]
    (row,), (column,) = nearest_cells(columns.window, [place], columns.side)
    return int(row), int(column)


def _ring(count: int) -> NDArray[np.intp]:
    """Rows and columns from its centre, clockwise from the north."""
    turns = np.arange(count) * (2 * np.pi / count)
    circle = np.column_stack([-np.cos(turns), np.sin(turns)])
    return np.asarray(np.rint(RING_RADIUS * circle), np.intp)
