"""A marker for each place, and where the player starts."""

from math import atan2

import numpy as np

from skerry.export.godot_project.resources import External, Node, placed
from skerry.places.features import features
from skerry.scene import Scene
from skerry.scene.props import Marker, markers

DROP_M = 0.1  # the player starts this far above the ground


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
    """At the spawn, or else on the land nearest to the middle. It faces the nearest town."""
    spawns, towns = (
        [np.array(position) for position, properties in found if properties["kind"] == kind]
        for kind in ("spawn", "town")
    )
    x, y, z = start = spawns[0].tolist() if spawns else _middle_of_land(scene)
    east, _, south = min((town - start for town in towns), key=np.linalg.norm, default=(0, 0, -1))
    transform = placed([x, max(y, 0) + DROP_M, z], atan2(-east, -south))
    return Node("Player", External("PackedScene", "player/player.tscn"), {"transform": transform})


def _middle_of_land(scene: Scene) -> list[float]:
    x, y, z = scene.ground.points.reshape(-1, 3).T
    nearest = (np.hypot(x, z) + scene.window.width * (y <= scene.sea_m)).argmin()
    return [float(x[nearest]), float(y[nearest] - scene.sea_m), float(z[nearest])]
