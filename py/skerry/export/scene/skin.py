"""The ground's textures: its colours, and a normal map of all that its mesh leaves out."""

from dataclasses import replace

import numpy as np

from skerry.cache import Cache
from skerry.export.scene.ground import Ground, facing_of, resized, tangents
from skerry.export.scene.mesh import Vectors, unit
from skerry.pieces import Pieces, between
from skerry.places.biomes import survey
from skerry.places.strip import BIOMES
from skerry.places.textures import textures
from skerry.portable.resample import resample
from skerry.render.cloth import fabric
from skerry.render.views import Pixels, unlit
from skerry.window import INSIDE_RIM, Window

MAX_SIDE = 2049
DOUBLED_UP_TO = 513  # a smaller map gets two texels to a cell, for crisper edges between biomes
GRAIN = {"sand": 0.01, "grass": 0.025, "forest": 0.09, "heath": 0.05, "rock": 0.13, "snow": 0.02}


def texels_of(window: Window) -> Window:
    """The window with a cell for each texel."""
    if window.is_cloth:
        return window
    if window.side > DOUBLED_UP_TO:
        return window.resampled(min(window.side, MAX_SIDE))
    doubled = window.resampled(2 * window.side - 1)
    if window.inner != INSIDE_RIM or len(window.surroundings) != window.side + 2:
        return doubled
    wide = resample(window.surroundings, (doubled.side + 4,) * 2)
    return replace(doubled, surroundings=wide[INSIDE_RIM], inner=INSIDE_RIM)


def coordinates(ground: Ground, texels: Window) -> Vectors:
    """Corners lie at their texels' centres, so colours stay over the heights that they are for."""
    return (ground.samples * (texels.side - 1) + 0.5) / texels.side


def colours(texels: Window, cache: Cache) -> Pieces[Pixels]:
    if texels.is_cloth:
        return fabric(texels.heights, texels.recipe, min(texels.recipe.size, MAX_SIDE), cache)
    return (yield from unlit(texels, cache))


def normal_map(window: Window, ground: Ground, texels: Window, cache: Cache) -> Pieces[Pixels]:
    """In the mesh's tangent space: red is east, green is north and blue is its own normal."""
    wanted = np.empty((texels.side, texels.side, 3), np.float32)
    for rows in texels.strips():
        wanted[rows] = facing_of(window, texels.side, rows)
        yield 0.2 * rows.stop / texels.side
    if not window.is_cloth:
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
    fine = textures(cache).fine
    grains = np.array([GRAIN.get(biome, 0) for biome in BIOMES], np.float32)
    for strip in survey(texels, cache):
        grain = np.einsum("b,byx->yx", grains, strip.weights)
        for axis, table in ((0, fine.table), (2, fine.table.T)):
            tilt = fine._replace(table=table).at(texels.samples, strip.rows)
            normals[strip.rows, :, axis] += grain * tilt
        yield strip.rows.stop / texels.side
