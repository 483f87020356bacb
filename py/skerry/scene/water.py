"""The sea, lakes and rivers, each as a surface of its own."""

import numpy as np
from numpy.typing import NDArray

from skerry.portable.fields import Field
from skerry.render.looks import look_of
from skerry.scene.mesh import (
    Material,
    Mesh,
    Triangles,
    Vectors,
    grid_points,
    grid_triangles,
    vectors,
)
from skerry.scene.sheets import kept_parts
from skerry.window import Window

Mask = NDArray[np.bool_]

# The ground under water is tinted by depth already, so the surfaces can be clear.
SEA = Material("sea", "2b7ba3", roughness=0.18, opacity=0.42)
LAKES = Material("lakes", "2f7090", roughness=0.12, opacity=0.7)
RIVERS = Material("rivers", "4a8aa4", roughness=0.25, opacity=0.6)
LEVEL = 1e-6  # heights that differ by less are one lake's


def waters(window: Window, side: int) -> list[Mesh]:
    """Those that the window has. A cloth has none."""
    if not look_of(window).is_land:
        return []
    points, meshes = grid_points(window.resampled(side)), sea_within(window, side)
    sea = window.sea_level * window.recipe.relief
    levels, is_lake = fresh_water(window, side)
    levels, points = levels.ravel(), points.reshape(-1, 3)
    is_wet, triangles = levels > np.maximum(points[:, 1], sea), grid_triangles(side)
    triangles = triangles[is_wet[triangles].any(axis=1)]
    in_lake = (is_wet & is_lake.ravel())[triangles].any(axis=1)
    for material, some in (LAKES, triangles[in_lake]), (RIVERS, triangles[~in_lake]):
        if len(some):
            meshes.append(_level(*_flooded(some, points, levels, is_wet), material))
    return meshes


def sea_within(window: Window, side: int) -> list[Mesh]:
    """A square that ends at the window's edges, if any of its ground is under the sea."""
    points, sea = grid_points(window.resampled(side)), window.sea_level * window.recipe.relief
    if points[..., 1].min() >= sea:
        return []
    corners = points[:: side - 1, :: side - 1].reshape(-1, 3)
    return [_level(vectors(corners[:, 0], sea, corners[:, 2]), grid_triangles(2), SEA)]


def fresh_water(window: Window, side: int) -> tuple[Field, Mask]:
    """Its level in metres, or 0 on dry ground, and where it is a lake's."""
    window = window.thinned(side)  # a blend of water with its bank would not be level
    heights, (depth, is_still) = window.heights, window.ground.pools()
    levels = np.where(depth > 0, heights + depth, 0)
    steps = np.rint(levels / LEVEL)
    is_lake = np.isin(steps, steps[is_still & (depth > 0)] + np.array([[-1], [0], [1]]))
    return (levels * window.recipe.relief).astype(np.float32), is_lake


def _flooded(
    triangles: Triangles, points: Vectors, levels: Field, is_wet: Mask
) -> tuple[Vectors, Triangles]:
    """The wet part of each triangle of the ground."""
    start, end, renumbered = kept_parts(triangles, is_wet)
    bed, bank, level = points[start], points[end], levels[start]
    depth = level - bed[:, 1]
    share = depth / np.maximum(bank[:, 1] - bed[:, 1], depth)
    positions: Vectors = bed + share[:, None] * (bank - bed)
    positions[start == end, 1] = level[start == end]
    return positions, renumbered


def _level(positions: Vectors, triangles: Triangles, material: Material) -> Mesh:
    """Even a steep stream is lit as level water, or its facets would glint."""
    up = np.broadcast_to(np.array([0, 1, 0], np.float32), positions.shape)
    return Mesh(positions, up, triangles, material)
