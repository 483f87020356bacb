"""Trees and a boulder, of a few dozen flat faces each. A model is one unit tall, or across."""

import numpy as np

from skerry.portable.streams import Stream
from skerry.scene.mesh import Material, Mesh, Vectors, unit, vectors

Profile = list[tuple[float, float]]  # radius and height, from the bottom up

BARK = Material("bark", "6a543e")
PALE_BARK = Material("pale bark", "96805e")


def model(name: str) -> list[Mesh]:
    """A mesh for each material, as Godot 3 shows no vertex colours."""
    match name:
        case "broadleaf":
            crown = [(0, 0.27), (0.3, 0.38), (0.39, 0.62), (0.26, 0.88), (0, 1)]
            return [_trunk(0.035, 0.4), _turned(crown, 6, Material("leaves", "54803e"), 0.05)]
        case "conifer":
            tiers = [(0, 0.2), (0.25, 0.16), (0.1, 0.48), (0.18, 0.45), (0.06, 0.72), (0.11, 0.7)]
            needles = Material("needles", "386044")
            return [_trunk(0.025, 0.25), _turned([*tiers, (0, 1)], 5, needles, 0.012)]
        case "acacia":
            crown = [(0, 0.6), (0.56, 0.8), (0.36, 0.96), (0, 1)]
            return [_trunk(0.04, 0.7), _turned(crown, 7, Material("dry leaves", "76884a"), 0.045)]
        case "palm":
            return [_trunk(0.024, 0.9, PALE_BARK), _fronds()]
    stone = [(0, -0.3), (0.5, -0.1), (0.47, 0.24), (0.25, 0.5), (0, 0.54)]
    return [_turned(stone, 5, Material("stone", "8a8882"), 0.07)]


def _trunk(radius: float, height: float, material: Material = BARK) -> Mesh:
    """It starts underground, so that it meets a slope all round."""
    return _turned([(1.3 * radius, -0.1), (0.6 * radius, height)], 4, material, 0)


def _turned(profile: Profile, sides: int, material: Material, lumpiness: float) -> Mesh:
    """A profile turned about the upright axis, as on a lathe."""
    radii, heights = np.array(profile).T[..., None]
    angles = np.arange(sides) * (2 * np.pi / sides)
    rings = vectors(radii * np.cos(angles), heights, radii * -np.sin(angles))
    lumps = Stream("", material.name).between(-lumpiness, lumpiness, rings.shape)
    rings += lumps * (radii[..., None] > 0)
    beside = np.roll(rings, -1, axis=1)
    lower = np.stack([rings[:-1], beside[:-1], beside[1:]], axis=2)[radii[:-1, 0] > 0]
    upper = np.stack([rings[:-1], beside[1:], rings[1:]], axis=2)[radii[1:, 0] > 0]
    return _faceted(np.concatenate([lower, upper]), material)


def _fronds(count: int = 9) -> Mesh:
    """Each is a kite that arches out from the top of the trunk."""
    angles = np.arange(count)[:, None] * (2 * np.pi / count)
    out, aside = np.array([0, 0.22, 0.22, 0.44]), np.array([0, 0.07, -0.07, 0])
    heights = np.array([0.89, 1, 1, 0.86]) - np.arange(count)[:, None] % 2 * 0.4 * out
    cos, sin = np.cos(angles), np.sin(angles)
    kites = vectors(out * cos - aside * sin, heights, out * sin + aside * cos)
    leaves = Material("fronds", "4e8c3a", is_two_sided=True)
    return _faceted(kites[:, [[0, 1, 2], [1, 3, 2]]], leaves)


def _faceted(faces: Vectors, material: Material) -> Mesh:
    positions = faces.reshape(-1, 3)
    a, b, c = positions[0::3], positions[1::3], positions[2::3]
    normals = unit(np.cross(b - a, c - a)).repeat(3, axis=0)
    triangles = np.arange(len(positions), dtype=np.uint32).reshape(-1, 3)
    return Mesh(positions, normals, triangles, material)
