"""The scene as binary glTF 2: metres, +Y up, north towards -Z and the sea at height 0.

Node 0 is the ground, and all else hangs from it.
"""

from math import cos, sin
from pathlib import PurePath

import numpy as np

from skerry.export.engines import number
from skerry.export.fitting import too_wide
from skerry.export.result import Export
from skerry.files import png
from skerry.files.gltf import Gltf
from skerry.pieces import finish
from skerry.portable.fingerprint import fingerprint
from skerry.scene import Scene, skin
from skerry.scene.ground import allowed_error, tangents
from skerry.scene.models import model
from skerry.window import Window

WALKABLE_CELL_M = 32
MAX_SIDE = 1025  # two million triangles in about 80 MB; more brings editors to a crawl


def pack(window: Window, name: str, is_light: bool = False) -> Export:
    # The scene is let go before the file's parts are joined.
    file, notes = _filled(Scene(window, MAX_SIDE, is_light), name)
    return Export({name: file.to_bytes()}, notes)


def pack_light(window: Window, name: str) -> Export:
    return pack(window, name, is_light=True)


def _filled(scene: Scene, name: str) -> tuple[Gltf, list[str]]:
    window = scene.window
    extras = {"link": window.recipe.to_link(), "fingerprint": fingerprint(window.heights)}
    file = Gltf(extras | ({"error_metres": allowed_error(window)} if scene.is_light else {}))
    ground = _add_ground(file, scene, PurePath(name).stem)
    for water in scene.waters:
        kind = water.material.name
        file.add_node(ground, kind, mesh=file.add_mesh(kind, [water]))
    _add_instances(file, scene, ground)
    if built := finish(scene.built()).meshes:
        file.add_node(ground, "buildings-col", mesh=file.add_mesh("buildings", built))
    if scene.markers:
        places = file.add_node(ground, "places")
        for position, properties in scene.markers:
            # The kind comes last, as Godot acts on endings such as -col in a name.
            label = "{name} ({kind})" if "name" in properties else "{kind}"
            file.add_node(
                places, label.format(**properties), translation=position, extras=properties
            )
    return file, _notes(scene, name)


def _add_ground(file: Gltf, scene: Scene, name: str) -> int:
    window, mesh = scene.window, scene.ground.mesh
    textures = png.encode(finish(scene.colours())), png.encode(finish(scene.normal_map()))
    coordinates = skin.coordinates(scene.ground, scene.texels)
    del scene.texels  # 100 MB for a large window
    file.add_material(mesh.material, *textures)
    index = file.add_mesh(
        "ground",
        [mesh],
        TEXCOORD_0=coordinates,
        TANGENT=np.pad(tangents(mesh.normals), [(0, 0), (0, 1)], constant_values=1),
    )
    x, y = window.centre
    place = [x or 0, -window.sea_level * window.recipe.relief, -y or 0]
    # Godot gives a node with this ending collision, and takes the ending off.
    return file.add("nodes", {"name": f"{name}-col", "mesh": index, "translation": place})


def _add_instances(file: Gltf, scene: Scene, ground: int) -> None:
    """Nodes that share a mesh. Godot does not read glTF's extension for instances."""
    for kind, rows in scene.instances.items():
        group, mesh = file.add_node(ground, f"{kind}s"), file.add_mesh(kind, model(kind))
        for count, (x, y, z, size, turn) in enumerate(rows.astype(float).round(5).tolist()):
            rotation = [0, round(sin(turn / 2), 6), 0, round(cos(turn / 2), 6)]
            place = {"translation": [x, y, z], "rotation": rotation, "scale": [size] * 3}
            file.add_node(group, f"{kind} {count}", mesh=mesh, **place)


def _notes(scene: Scene, name: str) -> list[str]:
    size, side, width = scene.window.side, scene.side, scene.window.width
    notes = []
    if side != size:
        notes += [f"Resized from {size}×{size} to {side}×{side} vertices, the most in one mesh."]
    if scene.is_light:
        notes += [
            f"The ground has {len(scene.ground.mesh.triangles):,} triangles in place of "
            f"{2 * (side - 1) ** 2:,}, and is within {number(allowed_error(scene.window))} m "
            "of every vertex of the full mesh."
        ]
    widest_m = WALKABLE_CELL_M * (side - 1)
    trouble = f"Its vertices are {width / (side - 1):.0f} m apart, too far to walk on."
    return [
        *notes,
        *too_wide(scene.window, widest_m, trouble),
        f"In Blender, choose File > Import > glTF 2.0, and open {name}. Then:",
        "  Viewport Shading: Material Preview (shows the colours)",
        f"  View > Clip End: {number(max(4 * width, 1000))} (the map is {number(width)} m across)",
        "In Godot, copy it into the project's folder. The ground gets collision as it is imported.",
    ]
