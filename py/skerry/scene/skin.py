"""The ground's texture coordinates, and a normal map of all that its mesh leaves out."""

import numpy as np

from skerry.cache import Cache
from skerry.pieces import Pieces, between
from skerry.places.biomes import survey
from skerry.places.strip import BIOMES
from skerry.places.textures import textures
from skerry.render.looks import look_of
from skerry.render.views import Pixels
from skerry.scene.ground import GroundMesh, facing_of, resized, tangents
from skerry.scene.mesh import Vectors, unit
from skerry.window import Window

GRAIN = {"sand": 0.01, "grass": 0.025, "forest": 0.09, "heath": 0.05, "rock": 0.13, "snow": 0.02}


def coordinates(ground: GroundMesh, texels: Window) -> Vectors:
    """Corners lie at their texels' centres, so colours stay over the heights that they are for."""
    return (ground.samples * (texels.side - 1) + 0.5) / texels.side


def normal_map(window: Window, ground: GroundMesh, texels: Window, cache: Cache) -> Pieces[Pixels]:
    """In the mesh's tangent space: red is east, green is north and blue is its own normal."""
    wanted = np.empty((texels.side, texels.side, 3), np.float32)
    for rows in texels.strips():
        wanted[rows] = facing_of(window, texels.side, rows)
        yield 0.2 * rows.stop / texels.side
    if look_of(window).is_land:
        yield from between(0.2, 0.7, _roughen(wanted, texels, cache))
    pixels = np.empty(wanted.shape, np.uint8)
    for rows in texels.strips():
        up, facing = resized(ground.normals, texels.side, rows), unit(wanted[rows])
        east = tangents(up)
        for channel, axis in enumerate((east, np.cross(up, east), up)):
            pixels[rows, :, channel] = np.einsum("yxc,yxc->yx", facing, axis) * 127.49 + 128
        yield 0.7 + 0.3 * rows.stop / texels.side
    return pixels


def _roughen(normals: Vectors, texels: Window, cache: Cache) -> Pieces[None]:
    """Stones and tussocks, too small for the heights to hold. They are decoration."""
    fine = textures(cache, texels.ground.scale).fine
    grains = np.array([GRAIN.get(biome, 0) for biome in BIOMES], np.float32)
    for strip in survey(texels, cache):
        grain = np.einsum("b,byx->yx", grains, strip.weights)
        for axis, table in ((0, fine.table), (2, fine.table.T)):
            tilt = fine._replace(table=table).at(texels.samples, strip.rows)
            normals[strip.rows, :, axis] += grain * tilt
        yield strip.rows.stop / texels.side
