"""Trees, shrubs and rocks, and the grass underfoot."""

from math import ceil, isinf, sqrt

import numpy as np

from skerry.export.godot_project.folder import Folder
from skerry.export.godot_project.meshes import array_mesh
from skerry.export.godot_project.resources import (
    Call,
    External,
    Node,
    Resource,
    floats,
    script,
    shaded,
)
from skerry.pieces import finish
from skerry.scene import Scene, flora
from skerry.scene.mesh import Vectors

SHADOWS_TO_M = 260  # further trees are a level of their own, which casts none
ENDLESS_M = 1e6
COVER_CELL_M, MOST_COVER_SIDE = 2, 2049
TRANSFORM_3D = 1
EVERYWHERE = Call("AABB", [[-ENDLESS_M] * 3, [2 * ENDLESS_M] * 3])


def plants(folder: Folder, scene: Scene) -> Node:
    window = scene.window
    kinds, life = finish(flora.flora_of(window.ground.climate)), scene.life_size
    atlas = folder.add_texture("plants/atlas.png", kinds.atlas)
    nodes = []
    for name, rows in finish(scene.stands()).items():
        rows = rows - np.eye(8, dtype=np.float32)[1] * scene.sea_m
        stand = _stand(name, kinds.models[name], rows, atlas, life)
        nodes.append(folder.add_scene(f"plants/{name.replace(' ', '_')}.tscn", stand))
    side = min(int(window.width / life / COVER_CELL_M) + 2, MOST_COVER_SIDE)
    cover = folder.add_texture("plants/cover.png", finish(scene.tuft_cover(side)))
    tufts = [
        _tufts(name, tuft, channel, {"atlas": atlas, "cover": cover}, life)
        for channel, (name, tuft) in enumerate(kinds.tufts.items())
    ]
    grass = folder.add_scene("plants/underfoot.tscn", Node("Underfoot", "Node3D", children=tufts))
    return Node("Plants", "Node3D", children=[*nodes, grass])


def _stand(name: str, model: flora.Model, rows: Vectors, atlas: External, life: float) -> Node:
    uniforms = {"atlas": atlas} | ({} if model.sways else {"wind": 0.0})
    near = array_mesh(model.near, shaded("plants/near.gdshader", 0, **uniforms))
    far = array_mesh(model.far, shaded("plants/far.gdshader", 0, **uniforms))
    far_ends = [SHADOWS_TO_M * life, ENDLESS_M] if isinf(model.far_m) else [model.far_m * life]
    circles = flora.circles({name: rows[:1]})
    properties = {
        "script": script("plants/stand.gd"),
        "meshes": [near, *[far] * len(far_ends)],
        "ranges": Call("PackedFloat32Array", [model.near_m * life, *far_ends]),
        "trunk": Call("Vector2", circles[0, 3:] / rows[0, 3] if len(circles) else [0, 0]),
        "rows": floats(rows),
    }
    return Node(name.title(), "StaticBody3D", properties)


def _tufts(
    name: str, tuft: flora.Tuft, channel: int, maps: dict[str, External], life: float
) -> Node:
    across = ceil(2 * flora.TUFT_M * sqrt(tuft.most_per_m2))
    material = shaded(
        "plants/grass.gdshader",
        0,
        kind=Call("Vector4", np.eye(4)[channel]),
        across=across,
        spacing=life / sqrt(tuft.most_per_m2),
        height=life * tuft.height_m,
        **maps,
    )
    batch = {
        "transform_format": TRANSFORM_3D,
        "custom_aabb": EVERYWHERE,
        "instance_count": across**2,
        "mesh": array_mesh(tuft.mesh, material),
    }
    properties = {"cast_shadow": 0, "multimesh": Resource("MultiMesh", batch)}
    return Node(name.title(), "MultiMeshInstance3D", properties)
