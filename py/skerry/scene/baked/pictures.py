"""A mesh with its pictures, and colours in linear light."""

from typing import NamedTuple

import numpy as np

from skerry.portable.fields import Field
from skerry.render.views import Pixels
from skerry.scene.materials import LAYERS, MaterialSet
from skerry.scene.mesh import Mesh


class Pictured(NamedTuple):
    """Meshes of one material have the same pictures."""

    mesh: Mesh
    colours: Pixels | None = None
    normals: Pixels | None = None  # green is towards the top row, as glTF has it


def linear(colours: Pixels | Field) -> Field:
    """From sRGB up to 255. It is the cubic that the shaders use."""
    c = colours.astype(np.float32) / 255
    light: Field = c * (c * (c * 0.305306 + 0.682171) + 0.012523)
    return light


def mean_light(pixels: Pixels) -> Field:
    mean: Field = linear(pixels[..., :3]).mean(axis=(0, 1), dtype=float).astype(np.float32)
    return mean


def albedo_of(materials: MaterialSet, layer: str) -> Pixels:
    pixels: Pixels = materials.albedo[LAYERS.index(layer)]
    return pixels


def normals_of(materials: MaterialSet, layer: str) -> Pixels:
    pixels: Pixels = materials.normals[LAYERS.index(layer), ..., :3].copy()
    pixels[..., 1] = 255 - pixels[..., 1]
    return pixels
