"""The scene as binary glTF 2: metres, +Y up, north towards -Z and the sea at height 0.

Node 0 is the ground, and all else hangs from it.
"""

from collections.abc import Iterable, Iterator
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
from skerry.scene import Scene, is_detailed, skin
from skerry.scene.baked import land, sheets
from skerry.scene.baked.pictures import Pictured
from skerry.scene.built import sheet_of
from skerry.scene.flora import flora_of
from skerry.scene.flora.batches import batches
from skerry.scene.ground import allowed_error, tangents
from skerry.scene.materials import material_set
from skerry.scene.mesh import Mesh
from skerry.scene.models import model
from skerry.scene.sheets import chosen
from skerry.scene.water import sea_within
from skerry.window import Window

GROUND = 0  # its node
WALKABLE_CELL_M = 32
MAX_SIDE = 1025  # two million triangles in about 80 MB; more brings editors to a crawl


def pack(window: Window, name: str, is_light: bool = False) -> Export:
    # The scene is let go before the file's parts are joined.
    file, notes = _filled(window, name, is_light)
    return Export({name: file.to_bytes()}, notes)


def pack_light(window: Window, name: str) -> Export:
    return pack(window, name, is_light=True)


def _filled(window: Window, name: str, is_light: bool) -> tuple[Gltf, list[str]]:
    extras = {"link": window.recipe.to_link(), "fingerprint": fingerprint(window.heights)}
    file = Gltf(extras | ({"error_metres": allowed_error(window)} if is_light else {}))
    scene = (_add_detailed if is_detailed(window) else _add_plain)(file, window, name, is_light)
    if scene.markers:
        places = file.add_node(GROUND, "places")
        for position, properties in scene.markers:
            # The kind comes last, as Godot acts on endings such as -col in a name.
            label = "{name} ({kind})" if "name" in properties else "{kind}"
            file.add_node(
                places, label.format(**properties), translation=position, extras=properties
            )
    return file, _notes(scene, name)


def _add_detailed(file: Gltf, window: Window, name: str, is_light: bool) -> Scene:
    """Tiling materials and ribbons, with all that stands on the ground in a few meshes."""
    scene, climate = Scene(window, MAX_SIDE), window.ground.climate
    cover, ways, fresh = finish(scene.cover()), finish(scene.ways()), finish(scene.fresh_water())
    if is_light:
        rivers = chosen(fresh, fresh.uv2[fresh.triangles[:, 0], 1] > 0)
        is_needed = land.needed_samples(scene, cover, ways, rivers)
        scene = Scene(window, MAX_SIDE, is_light, is_needed=is_needed)
    materials = finish(material_set(climate))
    _add_ground(file, window, name, _dressed(file, land.land(scene, cover, materials)))
    if not window.has_neighbours:
        _add_node(file, "sea bed", [land.apron(scene, cover, materials)])
    _add_node(file, "sea", sea_within(window, scene.side) if window.has_neighbours else [scene.sea])
    for water in _dressed(file, sheets.fresh_water(scene, fresh, materials)):
        _add_node(file, water.material.name, [water])
    _add_node(file, "ways", [*_dressed(file, sheets.ways(scene, ways, materials))])
    if stands := finish(scene.stands()):
        flora, group = finish(flora_of(climate)), file.add_node(GROUND, "flora")
        spots = [at for at, place in scene.markers if place["kind"] in ("spawn", "town")]
        meshes = finish(batches(flora, stands, np.array(spots or [[0, 0, 0]])))
        for count, mesh in enumerate(
            _dressed(file, (Pictured(each, flora.atlas) for each in meshes))
        ):
            _add_node(file, f"flora {count}", [mesh], group)
    for mesh in finish(scene.built()).meshes:
        _add_node(
            file, "buildings-col", [*_dressed(file, [Pictured(mesh, finish(sheet_of(climate)))])]
        )
    return scene


def _dressed(file: Gltf, parts: Iterable[Pictured]) -> Iterator[Mesh]:
    """The meshes, once the file has their materials."""
    for mesh, *pictures in parts:
        if not file.has_material(mesh.material):
            file.add_material(
                mesh.material, *(png.encode(each) for each in pictures if each is not None)
            )
        yield mesh


def _add_ground(file: Gltf, window: Window, name: str, parts: Iterable[Mesh]) -> None:
    mesh = file.add_mesh("ground", parts)
    x, y = window.centre
    place = [x or 0, -window.sea_level * window.recipe.relief, -y or 0]
    # Godot gives a node with this ending collision, and takes the ending off.
    file.add("nodes", {"name": f"{PurePath(name).stem}-col", "mesh": mesh, "translation": place})


def _add_node(file: Gltf, name: str, parts: list[Mesh], parent: int = GROUND) -> None:
    if parts:
        file.add_node(parent, name, mesh=file.add_mesh(name.removesuffix("-col"), parts))


def _add_plain(file: Gltf, window: Window, name: str, is_light: bool) -> Scene:
    """One picture of all the ground, and a node for each tree."""
    scene = Scene(window, MAX_SIDE, is_light)
    mesh = scene.ground.mesh
    textures = png.encode(finish(scene.colours())), png.encode(finish(scene.normal_map()))
    uvs = skin.coordinates(scene.ground, scene.texels)
    del scene.texels  # 100 MB for a large window
    file.add_material(mesh.material, *textures)
    _add_ground(file, window, name, [mesh._replace(uvs=uvs, tangents=tangents(mesh.normals))])
    for water in scene.waters:
        _add_node(file, water.material.name, [water])
    _add_instances(file, scene)
    _add_node(file, "buildings-col", finish(scene.built()).meshes)
    return scene


def _add_instances(file: Gltf, scene: Scene) -> None:
    """Nodes that share a mesh. Godot does not read glTF's extension for instances."""
    for kind, rows in scene.instances.items():
        group, mesh = file.add_node(GROUND, f"{kind}s"), file.add_mesh(kind, model(kind))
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
