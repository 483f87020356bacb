"""Ways and fresh water, lifted a little, as no shader is there to keep them over the ground."""

from collections.abc import Iterator

import numpy as np

from skerry.portable.fields import Field, ramp
from skerry.render.views import Pixels
from skerry.scene import Scene
from skerry.scene.baked.land import squares_under
from skerry.scene.baked.pictures import Pictured, albedo_of, linear
from skerry.scene.materials import LAYERS, PAINTED, MaterialSet
from skerry.scene.materials.canvas import U, rgb
from skerry.scene.materials.worked import ROAD_SPAN
from skerry.scene.mesh import Material, Mesh, Vectors, vectors
from skerry.scene.sheets import Sheet, chosen

# Godot rounds the vertices of a 4 km mesh to 6 cm, so less would not stay above the ground.
FIELD_LIFT_M, LIFTS_M = 0.07, {"road": 0.11, "paving": 0.15}
DIVE_M = 0.03  # by which a road's end goes under the one that it joins
LAKES = Material("lakes", "ffffff", roughness=0.15, opacity=0.92)
RIVERS = Material("rivers", "ffffff", roughness=0.25, opacity=0.92, texture="ripples")
WATERFALLS = Material("waterfalls", "ffffff", opacity=0.98, is_two_sided=True, texture="foam")
WHITE_RUSH, OPAQUE_M = (0.45, 0.9), 0.55
RIPPLES_M, FOAM_M = 6, (4, 30)  # in which their pictures repeat


def ways(scene: Scene, sheet: Sheet, materials: MaterialSet) -> Iterator[Pictured]:
    layers = np.rint(sheet.uv2[sheet.triangles[:, 0], 0]).astype(np.intp)
    for number in np.unique(layers).tolist():
        layer, some = LAYERS[number], chosen(sheet, layers == number)
        (across, along), half = some.uv.T, some.uv2[:, 1]
        pixels, uvs = albedo_of(materials, layer), some.uv / np.float32(PAINTED[layer].width_m)
        if is_road := layer == "road":
            uvs[:, 0] = 0.5 + across / (2 * ROAD_SPAN * half)
        lift_m = LIFTS_M.get(layer, FIELD_LIFT_M) - DIVE_M * ramp(along, 8, 0) * (half > 0)
        lift_m += DIVE_M * (layer == "paving") * (half == 0)
        material = Material(layer, "ffffff", texture=layer, is_cut_out=is_road)
        mesh = Mesh(_lifted(scene, some, lift_m), some.normals, some.triangles, material, uvs)
        yield Pictured(mesh, _frayed(pixels, materials) if is_road else pixels[..., :3])


def fresh_water(scene: Scene, sheet: Sheet, materials: MaterialSet) -> Iterator[Pictured]:
    rushes, fresh = (
        sheet.uv2[sheet.triangles, 1].max(axis=1),
        scene.window.ground.climate.colours.fresh,
    )
    noise = albedo_of(materials, "noise")[..., 0].astype(np.float32)
    for material, is_chosen in (
        (LAKES, rushes == 0),
        (RIVERS, rushes > 0),
        (WATERFALLS, rushes > WHITE_RUSH[0]),
    ):
        if not is_chosen.any():
            continue
        some = chosen(sheet, is_chosen)
        depth_m, rush = some.uv2.T
        alpha, light = ramp(depth_m, -0.1 * OPAQUE_M, OPAQUE_M), linear(rgb(fresh)[0])
        mesh = Mesh(some.positions, some.normals, some.triangles, material)
        if material is LAKES:
            yield Pictured(mesh._replace(colours=vectors(*light, alpha)))
        elif material is RIVERS:
            ripples = np.dstack([(195 + 60 / 255 * noise).astype(np.uint8)] * 3)
            colours, uvs = (
                vectors(*(1.5 * light).clip(0, 1), alpha),
                some.uv / np.float32(RIPPLES_M),
            )
            positions = _lifted(scene, some, 0 * rush + FIELD_LIFT_M)
            yield Pictured(mesh._replace(positions=positions, uvs=uvs, colours=colours), ripples)
        else:
            foam = vectors(noise / 6 + 210, noise / 10 + 228, 250, 255 * ramp(noise, 40, 150))
            mesh = mesh._replace(
                positions=_lifted(scene, some, 0 * rush + 3 * FIELD_LIFT_M),
                uvs=some.uv / vectors(*FOAM_M),
                colours=vectors(1, 1, 1, alpha * ramp(rush, *WHITE_RUSH)),
            )
            yield Pictured(mesh, foam.astype(np.uint8))


def _lifted(scene: Scene, sheet: Sheet, lift_m: Field) -> Vectors:
    lift_m = lift_m * scene.life_size
    if scene.is_light:  # its squares may be split along the other diagonal
        heights = scene.ground.points[..., 1]
        twist_m = np.abs(np.diff(np.diff(heights, axis=0), axis=1))
        lift_m = lift_m + twist_m[squares_under(scene.ground, sheet.positions)] / 2
    return sheet.positions + vectors(0, lift_m, 0)


def _frayed(pixels: Pixels, materials: MaterialSet) -> Pixels:
    """The road's picture, cut out along ragged edges."""
    bumps = (pixels[..., 3] + 1.2 * albedo_of(materials, "noise")[..., 0]) / 255 - 1.1
    inside = 1 - np.abs(2 * U - 1) * ROAD_SPAN + 0.25 * bumps
    return np.dstack([pixels[..., :3], (255 * ramp(inside, -0.2, 0.2)).astype(np.uint8)])
