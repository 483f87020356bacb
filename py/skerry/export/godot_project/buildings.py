"""What is built, in square districts. Each is a body, so its collision moves or goes with it."""

from itertools import pairwise, product

import numpy as np

from skerry.export.godot_project.folder import Folder
from skerry.export.godot_project.meshes import array_mesh
from skerry.export.godot_project.resources import (
    Call,
    External,
    Node,
    Resource,
    floats,
    placed,
    script,
    shaded,
)
from skerry.pieces import finish
from skerry.scene import Scene
from skerry.scene.built import Built, sheet_of

DISTRICTS_ACROSS = 8


def buildings(folder: Folder, scene: Scene) -> list[Node]:
    """One node, or none if nothing is built."""
    if not (built := finish(scene.built())).meshes:
        return []
    sheet = folder.add_texture("buildings/sheet.png", finish(sheet_of(scene.window.ground.climate)))
    material = shaded("buildings/buildings.gdshader", sheet=sheet)
    shared = folder.add_resource("buildings/material.tres", material)
    lines = np.linspace(-0.5, 0.5, DISTRICTS_ACROSS + 1) * scene.window.width
    spans = pairwise([-np.inf, *lines[1:-1], np.inf])
    parts = (
        built.within(west, north, east, south)
        for (north, south), (west, east) in product(spans, repeat=2)
    )
    districts = [
        _district(folder, number, part, shared)
        for number, part in enumerate((part for part in parts if part.meshes), 1)
    ]
    root = Node("Buildings", "Node3D", {"transform": placed([0, -scene.sea_m, 0])}, districts)
    return [folder.add_scene("buildings/buildings.tscn", root)]


def _district(folder: Folder, number: int, built: Built, material: External) -> Node:
    path, (mesh,) = f"buildings/district_{number}.tres", built.meshes
    file = folder.add_resource(path, array_mesh(mesh, material))
    parts = [Node("Mesh", "MeshInstance3D", {"mesh": file})]
    if len(built.decks):
        clockwise = Call("PackedVector3Array", built.decks[:, ::-1])
        shape = Resource("ConcavePolygonShape3D", {"data": clockwise})
        parts.append(Node("Decks", "CollisionShape3D", {"shape": shape}))
    walls = {"script": script("buildings/district.gd"), "walls": floats(built.walls)}
    return Node(f"District {number}", "StaticBody3D", walls, parts)
