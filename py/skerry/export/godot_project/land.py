"""The ground, its roads and fields, and the water."""

from textwrap import dedent

import numpy as np

from skerry.export.godot_project.chunk import chunk_cells, chunk_mesh
from skerry.export.godot_project.folder import Folder
from skerry.export.godot_project.meshes import array_mesh
from skerry.export.godot_project.resources import External, Node, Resource, script, shaded
from skerry.pieces import finish
from skerry.scene import Scene, shading
from skerry.scene.materials import material_set
from skerry.scene.mesh import Mesh
from skerry.scene.sheets import Sheet

NO_SHADOW = {"cast_shadow": 0}
WAYS_FIRST, SEA_NEXT, FRESH_WATER_LAST = -3, -2, -1  # all before anything that a user adds
SAMPLERS = """\
uniform highp sampler2DArray ground_albedo : filter_linear_mipmap_anisotropic, repeat_enable;
uniform highp sampler2DArray ground_normals : filter_linear_mipmap_anisotropic, repeat_enable;
"""


def add_looks(folder: Folder, scene: Scene) -> dict[str, External]:
    """The shading that the page uses too. Returns the tiling materials that it reads."""
    climate, (east, north) = scene.window.ground.climate, scene.window.centre
    life = scene.life_size
    x, z = east / life % shading.PERIOD_M, -north / life % shading.PERIOD_M
    on_map = f"""
        // Patterns are at life size, and start from the whole map's centre, so that tiles agree.
        vec3 on_map(vec3 point) {{
        \treturn point * {1 / life:.6f} + vec3({x:.3f}, 0.0, {z:.3f});
        }}
    """
    sources = {
        part: SAMPLERS + shading.source(climate, part) + dedent(on_map)
        for part in ("ground", "way", "water")
    } | {"sky": shading.source(climate, "sky"), "lifted": shading.VERTEX_SOURCE}
    folder.files |= {f"looks/{part}.gdshaderinc": text.encode() for part, text in sources.items()}
    materials = finish(material_set(climate))
    return {
        "ground_albedo": folder.add_layers("looks/albedo.png", materials.albedo),
        "ground_normals": folder.add_layers("looks/normals.png", materials.normals),
    }


def land(folder: Folder, scene: Scene, tiling: dict[str, External]) -> Node:
    cover = finish(scene.cover())
    maps = {
        "colours": cover.colours,
        "sand_grass_forest_heath": cover.weights[0],
        "rock_snow_gravel_yard": cover.weights[1],
    }
    textures = {name: folder.add_texture(f"land/{name}.png", each) for name, each in maps.items()}
    material = shaded("land/ground.gdshader", 0, **textures, **tiling)
    ground = folder.add_resource("land/ground.tres", material)
    apron = _mesh(folder, scene, "land/apron.tres", scene.apron, ground)
    parts = [Node("Apron", "MeshInstance3D", apron | {"instance_shader_parameters/is_apron": True})]
    if len((ways := finish(scene.ways())).triangles):
        paving = shaded("land/ways.gdshader", WAYS_FIRST, **tiling)
        properties = _mesh(folder, scene, "land/ways.tres", ways, paving)
        parts.append(Node("Ways", "MeshInstance3D", properties))
    return _terrain(folder, scene, ground, parts)


def cloth(folder: Folder, scene: Scene) -> Node:
    colours = folder.add_texture("land/colours.png", finish(scene.colours()))
    material = shaded("land/cloth.gdshader", colours=colours)
    return _terrain(folder, scene, folder.add_resource("land/ground.tres", material), [])


def water(folder: Folder, scene: Scene, tiling: dict[str, External]) -> Node:
    surfaces: list[tuple[str, Mesh | Sheet, int]] = [
        ("sea", scene.sea, SEA_NEXT),
        ("fresh", finish(scene.fresh_water()), FRESH_WATER_LAST),
    ]
    nodes = []
    for name, mesh, order in surfaces:
        if len(mesh.triangles):
            material = shaded(f"water/{name}.gdshader", order, **tiling)
            properties = _mesh(folder, scene, f"water/{name}.tres", mesh, material)
            properties["script"] = script("water/water.gd")
            nodes.append(Node(name.title(), "MeshInstance3D", properties))
    return Node("Water", "Node3D", children=nodes)


def _terrain(folder: Folder, scene: Scene, material: External, parts: list[Node]) -> Node:
    """The heights are a resource, as an exported game reads no EXR, and a PNG has too few bits."""
    metres = (scene.ground.points[..., 1] - scene.sea_m).astype("<f4")
    size = {"width": scene.side, "height": scene.side}
    image = {"data": metres.tobytes(), "format": "RFloat", "mipmaps": False, **size}
    properties = {
        "script": script("land/land.gd"),
        "heights": folder.add_resource("land/heights.tres", Resource("Image", {"data": image})),
        "width": float(scene.window.width),
        "chunk": folder.add_resource("land/chunk.tres", chunk_mesh(chunk_cells(scene.side))),
        "material": material,
    }
    return Node("Land", "StaticBody3D", properties, parts, group="land")


def _mesh(
    folder: Folder, scene: Scene, path: str, mesh: Mesh | Sheet, material: Resource | External
) -> dict[str, object]:
    """The properties of its node."""
    lowered = mesh._replace(positions=mesh.positions - np.array([0, scene.sea_m, 0], np.float32))
    return {"mesh": folder.add_resource(path, array_mesh(lowered, material)), **NO_SHADOW}
