"""Worlds that several tests share, and ways to read them that use none of `skerry.places`."""

from functools import cache

import numpy as np
from scipy import ndimage

import skerry
from skerry.cache import Cache
from skerry.generation import make_world
from skerry.generators.family import Quality

CACHES = {}


@cache
def world_at(link):
    return skerry.generate(skerry.Recipe.from_link(link))


@cache
def made(preset, seed, size=33, edition=2, **settings):
    """Tiles, sizes and pins of one land share their work."""
    recipe = skerry.Recipe(preset=preset, seed=seed, size=size, edition=edition, **settings)
    shaping = {key: settings[key] for key in settings if key not in ("pins", "names", "tile")}
    shared = CACHES.setdefault((preset, seed, edition, *shaping.items()), Cache())
    return make_world(recipe, None, Quality.FINAL, shared)


def of_kind(world, kind):
    return [each for each in world.features["features"] if each["properties"]["kind"] == kind]


def coordinates(feature):
    return np.array(feature["geometry"]["coordinates"])


def points(world, kind):
    return np.reshape([coordinates(each) for each in of_kind(world, kind)], (-1, 3))


def names(world):
    return [name for each in world.features["features"] if (name := each["properties"].get("name"))]


def shoelace(ring):
    x, y = np.transpose(ring)
    return (x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2


def enclosed(world, kind):
    polygons = (each["geometry"]["coordinates"] for each in of_kind(world, kind))
    return sum(shoelace(ring) for rings in polygons for ring in rings)


def run(line):
    return np.append(0, np.hypot(*np.diff(line[:, :2], axis=0).T).cumsum())


def walked(line, step):
    marks = np.linspace(0, run(line)[-1], int(run(line)[-1] / step) + 2)
    return np.column_stack([np.interp(marks, run(line), axis) for axis in line.T])


def spacing(world):
    return world.recipe.width / (len(world.heights) - 1)


def metres(world):
    return (world.heights - world.sea_level) * world.recipe.relief


def degrees(world):
    return np.degrees(np.arctan(np.hypot(*np.gradient(metres(world), spacing(world)))))


def is_wet(world):
    return (world.water > 0) | (metres(world) <= 0)


def read(world, grid, places, order=0):
    """A grid of tile 0/0/0 at rows of x and y."""
    half = world.recipe.width / 2
    cells = np.array([half - places[:, 1], half + places[:, 0]]) / spacing(world)
    return ndimage.map_coordinates(np.asarray(grid, float), cells, order=order, mode="nearest")
