"""A rock is a ball, from which random planes have split pieces. It is a unit across."""

from typing import NamedTuple

import numpy as np

from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream
from skerry.scene.flora.patches import Cell, Patches, normalised

# For each face of a cube: the way out, the way right and the way up.
FACES = np.array(
    [np.roll(np.eye(3), -axis, 0) * [[s], [s], [1]] for axis in range(3) for s in (1, -1)]
)
SPLITS = 16
LUMPS = 0.05  # of its radius, in ripples over the split faces


class Rock(NamedTuple):
    height: float  # above the ground. As much again is buried, so that it meets a slope all round
    depth: float = 1
    tilt: float = 0
    top: tuple[float, float, float] = (1, 1, 1)  # the tint of moss or dust on what faces up

    def carve(self, cell: Cell, stream: Stream, cuts: int) -> Patches:
        """`cuts` is the number of squares along an edge of the cube."""
        line = np.tan(np.linspace(-np.pi / 4, np.pi / 4, cuts + 1))
        out, right, up = (FACES[:, axis, None, None] for axis in range(3))
        ways = normalised(out + right * line[:, None] + up * line[:, None, None])
        planes = normalised(stream.between(-1, 1, (SPLITS, 3)))
        reaches = stream.between(0.62, 0.92, SPLITS) / (ways[..., None, :] * planes).sum(-1).clip(
            1e-3
        )
        radii = reaches.min(axis=-1, keepdims=True).clip(0, 1.1)
        ripples = (ways[..., None, :] * stream.between(-7, 7, (4, 3))).sum(axis=-1)
        lumps = np.sin(ripples + np.arange(4)).sum(axis=-1, keepdims=True)
        radii = radii * (1 + LUMPS * lumps * (cuts > 2))
        points: Floats = ways * radii * (0.58, 1.15 * self.height, 0.58 * self.depth)
        points[..., 0] += self.tilt * points[..., 1]
        normals = normalised(np.cross(np.gradient(points, axis=2), np.gradient(points, axis=1)))
        level = normals[..., 1:2].clip(0) ** 2
        shades = (0.62 + 0.5 * points[..., 1:2] / self.height).clip(0.5, 1) * (0.9 + 0.05 * lumps)
        return Patches(points, normals, shades * (1 + level * (np.array(self.top) - 1)), cell)
