"""From painted quads to one mesh, in which each shows its surface at true size."""

from typing import NamedTuple

import numpy as np

from skerry.places.masks import Indices
from skerry.portable.arithmetic import Floats
from skerry.scene.built.surfaces import MEAN_LEVEL, PANE, PERIOD_M, Surface
from skerry.scene.mesh import Material, Mesh, Vectors

MATERIAL = Material("buildings", "ffffff", texture="buildings")
SMALLEST_M2 = 1e-6  # a face or a triangle with less area is left out
MARGIN = (
    0.06  # of a pattern, which is spared at each edge of a band so that none bleeds into the next
)
TALLEST = 1 - 2 * MARGIN  # in patterns. A taller face is cut into strips
BRIGHTEST = 0.9  # so that a white wall keeps its pattern in full sun
DAMP, DAMP_ABOVE_M = 0.78, 1.6  # the shade at the foot of any face that is so tall


class Faces(NamedTuple):
    corners: Floats  # [face, corner, axis], as metres at life size east, north and up
    colours: Floats  # linear
    surfaces: Indices


def textured(faces: Faces, centre: Floats, scale: float) -> tuple[Mesh, Indices]:
    """The mesh, and the face of each vertex. Patterns are laid from the map's `centre`."""
    corners = faces.corners
    normals = np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1])
    areas = np.linalg.norm(normals, axis=1)
    seen = np.flatnonzero(areas > SMALLEST_M2)
    corners, normals = corners[seen], normals[seen] / areas[seen, None]
    flat = _flattened(corners - np.append(centre, 0), normals)
    heights = np.ptp(flat[..., 1], axis=1)
    is_tall = corners[:, 3, 2] - corners[:, 0, 2] > DAMP_ABOVE_M
    shades = np.where(is_tall[:, None], np.array([DAMP, DAMP, 1, 1]), 1)
    counts = np.where(faces.surfaces[seen] == Surface.WINDOW, 1, np.ceil(heights / TALLEST).clip(1))
    values, owners = _in_strips(np.dstack([corners, flat, shades]), counts.astype(np.intp))

    colours = faces.colours[seen[owners], None] * values[..., 5:] / MEAN_LEVEL**2.2
    triangles = 4 * np.arange(len(values))[:, None, None] + np.array([(0, 1, 2), (0, 2, 3)])
    sides = values[:, 1:, :3] - values[:, :1, :3]
    has_area = np.linalg.norm(np.cross(sides[:, :2], sides[:, 1:]), axis=2) > SMALLEST_M2
    mesh = Mesh(
        in_scene(values[..., :3].reshape(-1, 3) * scale),
        in_scene(normals[owners].repeat(4, axis=0)),
        triangles[has_area].astype(np.uint32),
        MATERIAL,
        uvs=_in_bands(values[..., 3:5], faces.surfaces[seen[owners]]),
        colours=(colours / colours.max(axis=2, keepdims=True).clip(1) * BRIGHTEST)
        .reshape(-1, 3)
        .astype(np.float32),
    )
    return mesh, seen[owners].repeat(4)


def in_scene(points: Floats) -> Vectors:
    """From east, north and up."""
    return np.ascontiguousarray(points[..., [0, 2, 1]] * (1, 1, -1), np.float32)


def _flattened(corners: Floats, normals: Floats) -> Floats:
    """In patterns, along the level and up the slope. A level face's run along its first edge."""
    is_level = np.abs(normals[:, 2:]) > 0.9
    first = corners[:, 1] - corners[:, 0]
    rights = np.where(
        is_level & first.any(axis=1, keepdims=True), first, np.cross((0, 0, 1), normals)
    )
    rights /= np.linalg.norm(rights, axis=1, keepdims=True).clip(1e-9)
    axes = np.stack([rights, np.cross(normals, rights)], axis=1)
    flat: Floats = np.einsum("fca,fda->fcd", corners, axes) / PERIOD_M
    return flat


def _in_strips(values: Floats, counts: Indices) -> tuple[Floats, Indices]:
    """Each quad as so many, from its first edge to the opposite one, and the quad of each."""
    owners = np.arange(len(values)).repeat(counts)
    numbers = np.arange(len(owners)) - (counts.cumsum() - counts)[owners]
    shares = (numbers[:, None] + np.array([0, 0, 1, 1])) / counts[owners, None]
    feet, heads = values[owners][:, [0, 1, 1, 0]], values[owners][:, [3, 2, 2, 3]]
    return feet + (heads - feet) * shares[..., None], owners


def _in_bands(flat: Floats, surfaces: Indices) -> Vectors:
    """The sheet's coordinates. A strip that is still too tall is squeezed."""
    u, v = np.moveaxis(flat, -1, 0)
    low = v.min(axis=1, keepdims=True)
    u = u - np.floor(u[:, :1])
    v = (
        (low - MARGIN) % 1
        + MARGIN
        + (v - low) / (np.ptp(v, axis=1, keepdims=True) / TALLEST).clip(1)
    )
    is_picture = surfaces == Surface.WINDOW
    u[is_picture], v[is_picture] = np.take(PANE, [0, 1, 1, 0]), np.take(PANE, [0, 0, 1, 1])
    down = (surfaces[:, None] + 1 - v / 2) / len(Surface)
    return np.stack([u, down], axis=-1).reshape(-1, 2).astype(np.float32)
