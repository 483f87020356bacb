"""What stands on the ground: trees, boulders, and a marker for each place."""

from typing import Any, NamedTuple

import numpy as np

from skerry.places.scatter import scatter
from skerry.places.units import life_size
from skerry.portable.arithmetic import Floats
from skerry.scene.ground import GroundMesh
from skerry.scene.mesh import Vectors, vectors
from skerry.window import Window

MOST_TREES, MOST_BOULDERS = 15_000, 2_000  # each is an object in an editor, which slows with more


class Marker(NamedTuple):
    position: list[float]
    properties: dict[str, Any]  # its feature's


def instances(window: Window, ground: GroundMesh) -> dict[str, Vectors]:
    """By model, rows of x, y, z, size and the turn about the upright axis in radians."""
    trees, boulders = scatter(window)
    trees, boulders = _at_most(trees, MOST_TREES), _at_most(boulders, MOST_BOULDERS)
    low, high, mixed, _ = window.ground.climate.trees
    is_high = trees[:, 2] > mixed * (0.3 + 1.4 * luck(trees, 1009))
    species = np.where(is_high, high, low)
    rows = {name: trees[species == name] for name in (low, high)} | {"boulder": boulders}
    return {name: _stood(some, window, ground) for name, some in rows.items() if len(some)}


def markers(window: Window, ground: GroundMesh, features: list[dict[str, Any]]) -> list[Marker]:
    """One for each point, and for each bridge and each other place that has a name."""
    found = []
    for feature in features:
        shape, points = feature["geometry"]["type"], feature["geometry"]["coordinates"]
        properties = {key: value for key, value in feature["properties"].items() if key != "widths"}
        if shape == "Point":
            spot = points
        elif not ("name" in properties or properties.get("bridge")):
            continue
        elif shape == "Polygon":
            spot = np.mean(points[0], axis=0)
        else:
            spot = points[len(points) // 2]
        ((x, y, z),) = on_ground(np.array([spot]), window, ground).tolist()
        water = properties.get("level", 0) + window.sea_level * window.recipe.relief
        found.append(Marker([x, max(y, water), z], properties))
    return found


def _at_most(things: Floats, most: int) -> Floats:
    return things[np.sort(np.argsort(luck(things, 7919))[:most])]


def luck(things: Floats, prime: int) -> Floats:
    """From 0 to 1, out of the last digits of each size, so that it is the same in every tile."""
    return things[:, 3] * prime % 1


def _stood(things: Floats, window: Window, ground: GroundMesh) -> Vectors:
    sizes, turns = (
        things[:, 3] * life_size(window.ground.scale, window.recipe),
        2 * np.pi * luck(things, 3001),
    )
    return np.hstack([on_ground(things, window, ground), vectors(sizes, turns)])


def on_ground(places: Floats, window: Window, ground: GroundMesh) -> Vectors:
    """From metres east and north of the map's centre, to the mesh's surface there."""
    (east, north), last = window.centre, len(ground.points) - 1
    local = np.array([north - places[:, 1], places[:, 0] - east])
    cells = (local / window.width + 0.5).clip(0, 1) * last
    row, column = first = np.minimum(cells.astype(np.intp), last - 1)
    (down, across), heights = cells - first, ground.points[..., 1]
    far = down + across > 1  # in the square's south-east triangle
    corner = heights[row + far, column + far]
    y = corner + (heights[row + 1, column] - corner) * np.where(far, 1 - across, down)
    y += (heights[row, column + 1] - corner) * np.where(far, 1 - down, across)
    return vectors(local[1], y, local[0])
