"""The ground's mesh: every sample, or few enough to stay within a stated error."""

from typing import NamedTuple

import numpy as np

from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field, Indices
from skerry.portable.resample import interpolate, sample_positions
from skerry.portable.strips import strips
from skerry.render.normals import normals
from skerry.scene.mesh import (
    Material,
    Mesh,
    Vectors,
    compacted,
    grid_points,
    grid_triangles,
    unit,
    vectors,
)
from skerry.scene.simplify import Mask, as_meshed, simplified
from skerry.window import Window

EARTH = Material("ground", "ffffff")
BY_WATER = 0.2  # of the allowed error. A metre would bury a stream, or move a flat shore far


class GroundMesh(NamedTuple):
    mesh: Mesh
    samples: Vectors  # each vertex's column and row, from 0 to 1
    points: Vectors  # the mesh's surface over each sample, as [row, column, axis]
    normals: Vectors  # likewise

    @property
    def cell_m(self) -> float:
        return 2 * float(self.points[-1, -1, 0]) / (len(self.points) - 1)

    def cells_of(self, places: Floats) -> Floats:
        """From rows of x and z, to rows of a column and a row, which need not be whole."""
        return places / self.cell_m + (len(self.points) - 1) / 2

    def samples_within(self, low: Floats, high: Floats) -> tuple[Indices, Indices]:
        """Each pair of a box and a sample in it. The boxes' corners are rows of x and z."""
        side = len(self.points)
        first = np.ceil(self.cells_of(low)).clip(0, side).astype(np.intp)
        stop = np.floor(self.cells_of(high) + 1).clip(0, side).astype(np.intp)
        columns, rows = (stop - first).T
        counts = columns * rows
        boxes = np.repeat(np.arange(len(counts)), counts)
        down, across = np.divmod(
            np.arange(len(boxes)) - (counts.cumsum() - counts)[boxes], columns[boxes]
        )
        return boxes, (first[boxes, 1] + down) * side + first[boxes, 0] + across


def full_ground(window: Window, side: int) -> GroundMesh:
    points = grid_points(window.resampled(side))
    facing = np.concatenate([facing_of(window, side, rows) for rows in strips(side)])
    mesh = Mesh(points.reshape(-1, 3), facing.reshape(-1, 3), grid_triangles(side), EARTH)
    across = np.linspace(0, 1, side)
    return GroundMesh(mesh, vectors(across, across[:, None]).reshape(-1, 2), points, facing)


def light_ground(window: Window, side: int, is_needed: Mask | None = None) -> GroundMesh:
    full, error = full_ground(window, side), allowed_error(window)
    heights, water = np.ascontiguousarray(full.points[..., 1]), window.resampled(side).ground.water
    tolerance: Field = np.abs(heights - window.sea_level * window.recipe.relief)
    if water is not None:
        tolerance[water > 0] = 0
    triangles = simplified(heights, tolerance.clip(BY_WATER * error, error), is_needed)
    used, renumbered = compacted(triangles)
    mesh = Mesh(full.mesh.positions[used], full.mesh.normals[used], renumbered, EARTH)
    blended = as_meshed(np.dstack([full.points, full.normals]), triangles)
    return GroundMesh(mesh, full.samples[used], blended[..., :3], unit(blended[..., 3:]))


def allowed_error(window: Window) -> float:
    """In metres: one at the standard relief, and less for a tile, which is seen from nearer."""
    error: float = (
        window.recipe.relief / window.ground.scale.relief_m * window.width / window.recipe.width
    )
    return float(f"{error:.2g}")


def facing_of(window: Window, side: int, rows: slice) -> Vectors:
    """Normals on some rows of a grid of this side, found before it is resized, so tiles agree."""
    line = sample_positions(window.side, side)
    near = slice(*_around(line[rows]).indices(window.side)[:2])
    east, north, up = np.moveaxis(normals(window, near), -1, 0)
    return _between(vectors(east, up, -north), line, rows)


def resized(directions: Vectors, side: int, rows: slice) -> Vectors:
    """Some rows of the directions on a grid of this side."""
    if len(directions) == side:
        return directions[rows]
    line = sample_positions(len(directions), side)
    return _between(directions[_around(line[rows])], line, rows)


def _around(places: Floats) -> slice:
    return slice(int(places[0]), int(places[-1]) + 2)


def _between(near: Vectors, line: Floats, rows: slice) -> Vectors:
    """`near` has only the rows `_around` those of the `line`."""
    places = line[rows] - int(line[rows][0])
    return unit(vectors(*(interpolate(axis, places, line) for axis in np.moveaxis(near, -1, 0))))


def tangents(normals: Vectors) -> Vectors:
    """The way east along the ground."""
    return unit(vectors(normals[..., 1], -normals[..., 0], 0))
