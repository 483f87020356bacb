"""The models of a climate, and the one atlas that they all show."""

from math import inf
from typing import NamedTuple

import numpy as np

from skerry.climates.climate import Climate
from skerry.pieces import Pieces, between
from skerry.portable.streams import Stream
from skerry.render.views import Pixels
from skerry.scene.flora.canvas import Canvas
from skerry.scene.flora.far import far_form
from skerry.scene.flora.foliage import Blades, Foliage
from skerry.scene.flora.patches import ATLAS_SIDE, UP, Cell, Patches, cards, mesh_of, outward
from skerry.scene.flora.shapes import Cactus
from skerry.scene.flora.skins import Skin
from skerry.scene.flora.species import VEGETATIONS, Herb, Vegetation
from skerry.scene.mesh import Material, Mesh

# At life size, how far off the near form and the far form are drawn.
TREE_M, SHRUB_M, ROCK_M = (70, inf), (45, 250), (60, 700)
TUFT_M = 35

CLEAR_COLOUR = (80, 110, 60)  # of unused cells, which distant mipmaps blend in
STONE_CELL = Cell(0, 0, 256, 256)
BARK_CELLS = [Cell(0, 256 + 85 * at, 256, 85) for at in range(3)]
BLADE_CELLS = [Cell(128 * (at // 2), 512 + 128 * (at % 2), 128, 128) for at in range(4)]
LEAF_CELLS = [Cell(0, 768, 256, 256), *(Cell(256, 256 * at, 256, 256) for at in range(4))]
LEAF_CELLS += [Cell(768, 768, 256, 256)]
SKIN_MARGIN = 8  # of a solid cell that no model shows, so that mipmaps stay solid
TREE_CELLS = [Cell(512, 200 * at, 256, 200) for at in range(5)]
TOP_CELLS = [Cell(768, 128 * at, 128, 128) for at in range(6)]
SMALL_CELLS = [Cell(896, 128 * at, 128, 128) for at in range(6)]


class Model(NamedTuple):
    """One unit tall, or for a rock across."""

    near: Mesh
    far: Mesh
    near_m: float
    far_m: float
    sways: bool


class Tuft(NamedTuple):
    mesh: Mesh  # one unit tall
    height_m: float
    most_per_m2: float


class Flora(NamedTuple):
    atlas: Pixels
    models: dict[str, Model]
    tufts: dict[str, Tuft]


def flora_of(climate: Climate) -> Pieces[Flora]:
    vegetation = VEGETATIONS[climate.name]
    name = f"flora {climate.name}"
    material = Material(name, "ffffff", texture=name, is_cut_out=True)
    atlas = np.zeros((ATLAS_SIDE, ATLAS_SIDE, 4), np.uint8)
    atlas[..., :3] = CLEAR_COLOUR
    cells = yield from between(0, 0.4, _painted(atlas, vegetation))
    models, large, tops, small = {}, iter(TREE_CELLS), iter(TOP_CELLS), iter(SMALL_CELLS)
    for done, (name, species) in enumerate(vegetation.species.items()):
        near = species.shape.grow(cells[species.foliage], cells[species.bark], Stream("", name))
        side, top = (next(large), next(tops)) if species.is_tree else (next(small), next(small))
        share = 0.4 + 0.6 * done / len(vegetation.species)
        far = yield from between(share, share, far_form(near, atlas, side, top))
        near_m, far_m = TREE_M if species.is_tree else SHRUB_M
        sways = not isinstance(species.shape, Cactus)
        models[name] = Model(mesh_of(near, material), mesh_of(far, material), near_m, far_m, sways)
        yield share
    for name, rock in vegetation.rocks.items():
        forms = (rock.carve(cells[vegetation.stone], Stream("", name), cuts) for cuts in (6, 2))
        near_mesh, far_mesh = (mesh_of([form], material) for form in forms)
        models[name] = Model(near_mesh, far_mesh, *ROCK_M, sways=False)
    tufts = {
        name: Tuft(
            mesh_of(_tuft(herb, cells[herb.foliage]), material),
            herb.height_m,
            max(herb.per_m2.values()),
        )
        for name, herb in vegetation.herbs.items()
    }
    return Flora(atlas, models, tufts)


def _painted(atlas: Pixels, vegetation: Vegetation) -> Pieces[dict[Foliage | Skin, Cell]]:
    """The cell in which each foliage and skin was painted."""
    plants, cells = vegetation.species.values(), dict[Foliage | Skin, Cell]()
    skins = dict.fromkeys([vegetation.stone, *(each.bark for each in plants)])
    for skin, cell in zip(skins, [STONE_CELL, *BARK_CELLS], strict=False):
        cells[skin] = inner = cell.inset(SKIN_MARGIN)
        pixels = skin.pixels((inner.height, inner.width), Stream("", skin.pattern))
        atlas[cell.texels] = np.pad(pixels, [(SKIN_MARGIN,) * 2] * 2 + [(0, 0)], "wrap")
        yield 0
    foliages = dict.fromkeys(
        [each.foliage for each in plants] + [each.foliage for each in vegetation.herbs.values()]
    )
    blades, leaves = iter(BLADE_CELLS), iter(LEAF_CELLS)
    for done, foliage in enumerate(foliages):
        cells[foliage] = cell = next(blades if isinstance(foliage, Blades) else leaves)
        foliage.paint(canvas := Canvas(cell.height, cell.width), Stream("", foliage.colours))
        yield done / len(foliages)
        atlas[cell.texels] = canvas.pixels()
        yield done / len(foliages)
    return cells


def _tuft(herb: Herb, cell: Cell) -> list[Patches]:
    """Its normals point up, so that it is lit as the ground is."""
    if herb.shape:
        return herb.shape.grow(cell, cell, Stream("", "tuft"))
    out = outward(np.arange(3) / 3)
    points = cards(-0.1 * out - 0.08 * UP, 1.08 * UP + 0.35 * out, 1.7 * np.cross(UP, out))
    return [Patches(points, UP, np.array([0.7, 1.0])[:, None, None], cell, is_thin=True)]
