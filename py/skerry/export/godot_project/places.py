"""A marker for each place, and where the player starts."""

from math import atan2

import numpy as np

from skerry.export.cells import of_kind
from skerry.export.godot_project.resources import External, Node, placed
from skerry.places.features import features
from skerry.portable.arithmetic import Floats
from skerry.scene import Scene
from skerry.scene.props import Marker, markers

DROP_M = 0.1  # the player starts this far above the ground
OPEN_M = 25  # a house further off does not block the first view


def marked(scene: Scene) -> list[Marker]:
    """With the sea at height 0. A realm or a parish has no one spot, but a town names its realm."""
    found = features(scene.window)["features"]
    spots = [each for each in found if each["geometry"]["type"] != "MultiPolygon"]
    return [
        Marker([x, y - scene.sea_m, z], properties)
        for (x, y, z), properties in markers(scene.window, scene.ground, spots)
    ]


def places(found: list[Marker]) -> Node:
    """Each is in the group of its kind, and has its properties as metadata."""
    nodes = []
    for position, properties in found:
        kind = "bridge" if properties.get("bridge") else properties["kind"]
        metadata = {f"metadata/{key}": value for key, value in properties.items()}
        name = properties.get("name", kind.title())
        nodes.append(
            Node(name, "Marker3D", {"transform": placed(position), **metadata}, group=kind)
        )
    return Node("Places", "Node3D", children=nodes)


def player(scene: Scene, found: list[Marker]) -> Node:
    """At the spawn, or else on the land nearest to the middle."""
    spawns, towns = (
        [np.array(position) for position, properties in found if properties["kind"] == kind]
        for kind in ("spawn", "town")
    )
    x, y, z = spawns[0].tolist() if spawns else _middle_of_land(scene)
    ways = [town[::2] - (x, z) for town in towns]
    turn = _open_view(scene, x, z, min(ways, key=np.linalg.norm, default=np.array([0.0, -1.0])))
    transform = placed([x, max(y, 0) + DROP_M, z], turn)
    return Node("Player", External("PackedScene", "player/player.tscn"), {"transform": transform})


def _open_view(scene: Scene, x: float, z: float, wanted: Floats) -> float:
    """Of the turns that face no house nearby, the one that is most nearly the way wanted."""
    houses = [
        each["geometry"]["coordinates"][0][:4] for each in of_kind(scene.features, "building")
    ]
    corners = (np.reshape(houses, (-1, 4, 2)) - scene.window.centre) * (1, -1) - (x, z)
    middles = corners.mean(axis=1)
    radii = np.linalg.norm(corners[:, 0] - middles, axis=1)
    turns = atan2(-wanted[0], -wanted[1]) + np.radians(sorted(range(-180, 180, 10), key=abs))
    ahead = -np.column_stack([np.sin(turns), np.cos(turns)])[:, None]
    along = (middles * ahead).sum(axis=2)
    aside = np.linalg.norm(middles - along[..., None] * ahead, axis=2)
    is_in_way = (along > 0) & (aside < radii)
    clear_m = np.where(is_in_way, along, np.inf).min(axis=1, initial=OPEN_M * scene.life_size)
    return float(turns[clear_m.argmax()])


def _middle_of_land(scene: Scene) -> list[float]:
    x, y, z = scene.ground.points.reshape(-1, 3).T
    nearest = (np.hypot(x, z) + scene.window.width * (y <= scene.sea_m)).argmin()
    return [float(x[nearest]), float(y[nearest] - scene.sea_m), float(z[nearest])]
