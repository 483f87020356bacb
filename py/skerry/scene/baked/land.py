"""The ground, split by the material that covers most of each triangle.

A vertex's colour undoes its picture's average, and puts the blend of all materials in its place.
So only the pattern changes from one triangle to the next, and their edges do not show.
"""

from collections.abc import Iterator

import numpy as np

from skerry.places.masks import Mask
from skerry.portable.arithmetic import cos_sin
from skerry.portable.fields import Field, Indices, ramp
from skerry.render.climates import DEPTHS
from skerry.render.views import Pixels
from skerry.scene import Scene
from skerry.scene.baked.pictures import Pictured, albedo_of, linear, mean_light, normals_of
from skerry.scene.cover import Cover
from skerry.scene.ground import GroundMesh
from skerry.scene.materials import BLENDED, PAINTED, MaterialSet, map_colours
from skerry.scene.materials.canvas import rgb
from skerry.scene.mesh import Material, Mesh, Vectors, compacted, unit, vectors
from skerry.scene.shading import PERIOD_M
from skerry.scene.sheets import Sheet

SEA_BED = Material("sea bed", "ffffff")
# The parts of the ground: each of `BLENDED`, cliffs that face each way, and the bed out of sight.
CLIFF_RIGHTS = ((1, 0, 0), (0, 0, -1), (-1, 0, 0), (0, 0, 1))  # facing south, east, north and west
CLIFFS, UNSEEN = len(BLENDED), len(BLENDED) + len(CLIFF_RIGHTS)
CLIFF_UPRIGHT, ROCK_STEEPENS = (0.7, 0.56), 0.17  # by the upward part of the normal
UNSEEN_M, MURKY_M, WET_M = 3, 2, (0.5, 0.1)
NEAR_SHARE = 0.55  # of the colours at eye level. The rest is the map's, which is seen from afar
BRIGHTEST = 0.98  # the share of texels, and of vertices, whose colours are not clipped
BEND_M, BEND_TURNS = 0.9, (67, 41)  # as `bent` in ground.glsl has them


def land(scene: Scene, cover: Cover, materials: MaterialSet) -> Iterator[Pictured]:
    mesh, side = scene.ground.mesh, scene.side
    columns, rows = np.rint(scene.ground.samples * (side - 1)).astype(np.intp).T
    weights = _weights(cover)[rows, columns]
    parts = _parts(scene, mesh, weights)
    for part in np.unique(parts).tolist():
        used, triangles = compacted(mesh.triangles[parts == part])
        some = _calmed(scene, Mesh(mesh.positions[used], mesh.normals[used], triangles, SEA_BED))
        light = _light(
            scene, some, cover.colours[rows[used], columns[used]], weights[used], materials
        )
        if part == UNSEEN:
            yield Pictured(some._replace(colours=light))
        else:
            yield _textured(scene, some, part, light, materials)


def apron(scene: Scene, cover: Cover, materials: MaterialSet) -> Mesh:
    mesh = _calmed(scene, scene.apron)
    cells = np.rint(scene.ground.cells_of(mesh.positions[:, ::2])).clip(0, scene.side - 1)
    columns, rows = cells.astype(np.intp).T
    colours, weights = cover.colours[rows, columns], _weights(cover)[rows, columns]
    return mesh._replace(material=SEA_BED, colours=_light(scene, mesh, colours, weights, materials))


def needed_samples(scene: Scene, cover: Cover, *sheets: Sheet) -> Mask:
    """Those that a lighter mesh must keep: under the sheets, and where the materials change."""
    ground = scene.ground
    chief = _weights(cover).argmax(axis=2)[::2, ::2]
    is_needed = np.zeros(ground.points.shape[:2], bool)
    is_needed[:-2:2, :-2:2] = (chief[1:, :-1] != chief[:-1, :-1]) | (
        chief[:-1, 1:] != chief[:-1, :-1]
    )
    is_needed &= ground.points[..., 1] > scene.sea_m
    for sheet in sheets:
        rows, columns = squares_under(ground, sheet.positions[sheet.triangles].mean(axis=1))
        for down, across in np.ndindex(2, 2):
            is_needed[rows + down, columns + across] = True
    return is_needed


def squares_under(ground: GroundMesh, points: Vectors) -> tuple[Indices, Indices]:
    """Their rows and columns."""
    columns, rows = (
        ground.cells_of(points[:, ::2]).astype(np.intp).clip(0, len(ground.points) - 2).T
    )
    return rows, columns


def _weights(cover: Cover) -> Pixels:
    return np.concatenate(cover.weights, axis=2)


def _calmed(scene: Scene, mesh: Mesh) -> Mesh:
    """Deep water would hide the relief of its bed, so that is lit as if it were level."""
    deep = ramp((scene.sea_m - mesh.positions[:, 1]) / scene.life_size, 0, 3 * UNSEEN_M)[:, None]
    return mesh._replace(normals=unit(mesh.normals + deep * (vectors(0, 1, 0) - mesh.normals)))


def _steepness(normals: Vectors, weights: Pixels) -> Field:
    """From 0 on open ground to 1 on a cliff."""
    rock = weights[:, BLENDED.index("rock")] * np.float32(ROCK_STEEPENS / 255)
    return ramp(normals[:, 1] - rock, *CLIFF_UPRIGHT)


def _parts(scene: Scene, mesh: Mesh, weights: Pixels) -> Indices:
    def total(values: Field | Pixels) -> Field:
        first, second, third = (values[corner] for corner in mesh.triangles.T)
        summed: Field = first + second + third
        return summed

    parts: Indices = total(weights // 3).argmax(axis=1)
    is_cliff = total(_steepness(mesh.normals, weights)) > 1.5
    east, south = total(mesh.normals[:, ::2])[is_cliff].T
    parts[is_cliff] = CLIFFS + np.argmax([south, east, -south, -east], axis=0)
    is_seen = mesh.positions[:, 1] > scene.sea_m - UNSEEN_M * scene.life_size
    parts[~is_seen[mesh.triangles].any(axis=1)] = UNSEEN
    return parts


def _light(
    scene: Scene, mesh: Mesh, colours: Pixels, weights: Pixels, materials: MaterialSet
) -> Field:
    """The linear colour that each vertex should have, on average."""
    climate = scene.window.ground.climate
    means = np.array([mean_light(albedo_of(materials, layer)) for layer in BLENDED])
    near, far = (
        np.einsum("vl,lc->vc", weights, each) for each in (means, linear(map_colours(climate)))
    )
    light = linear(colours) * (1 + NEAR_SHARE * (near / far - 1))
    light += (mean_light(albedo_of(materials, "cliff")) - light) * _steepness(
        mesh.normals, weights
    )[:, None]
    depth_m = (scene.sea_m - mesh.positions[:, 1]) / scene.life_size
    light *= 1 - 0.3 * ramp(-depth_m, *WET_M)[:, None]
    roots = np.sqrt(depth_m.clip(0))
    water = vectors(
        *(np.interp(roots, np.sqrt(DEPTHS), each) for each in rgb(climate.colours.sea).T)
    )
    light += (
        (linear(water) - light)
        * ramp(depth_m, -0.3 * MURKY_M, MURKY_M)[:, None]
        * (depth_m > 0)[:, None]
    )
    clipped: Field = light.clip(0, 1)
    return clipped


def _textured(
    scene: Scene, mesh: Mesh, part: int, light: Field, materials: MaterialSet
) -> Pictured:
    (east, north), life = scene.window.centre, scene.life_size
    origin = np.array([east / life % PERIOD_M, -scene.sea_m / life, -north / life % PERIOD_M])
    points = mesh.positions / life + origin
    if part < CLIFFS:
        layer, right, places = BLENDED[part], (1, 0, 0), _bent(points[:, ::2])
    else:
        layer, right = "cliff", CLIFF_RIGHTS[part - CLIFFS]
        places = np.column_stack([(points * right).sum(axis=1), -points[:, 1]])
    # A vertex can only darken its picture, so that is brightened, but no more than it must be:
    # Godot's Compatibility renderer takes vertex colours for sRGB, which shows less near white.
    pixels = albedo_of(materials, layer)[..., :3]
    wanted = np.sqrt(np.quantile(light, BRIGHTEST, axis=0) / mean_light(pixels))
    gain = np.minimum(wanted, 255 / np.quantile(pixels, BRIGHTEST, axis=(0, 1)))
    pixels = (pixels * gain).clip(0, 255).astype(np.uint8)
    along = vectors(*right) - mesh.normals * (mesh.normals * vectors(*right)).sum(1, keepdims=True)
    mesh = mesh._replace(
        material=Material(layer, "ffffff", texture=layer),
        uvs=(places / PAINTED[layer].width_m).astype(np.float32),
        colours=(light / mean_light(pixels)).clip(0, 1),
        tangents=unit(along + vectors(0, 1e-6, 0)),
    )
    return Pictured(mesh, pixels, normals_of(materials, layer))


def _bent(places: Field) -> Field:
    turns = places * (2 * np.pi / PERIOD_M)
    swing = cos_sin(BEND_TURNS[0] * turns[:, ::-1] + 2 * cos_sin(BEND_TURNS[1] * turns)[1])[1]
    bent: Field = places + BEND_M * swing
    return bent
