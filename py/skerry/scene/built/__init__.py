"""What is built in a window: houses, bridges, piers, hedges and landmarks."""

from typing import NamedTuple

import numpy as np

from skerry.pieces import Pieces
from skerry.places.features import Feature
from skerry.places.masks import Mask
from skerry.places.units import life_size
from skerry.portable.arithmetic import Floats
from skerry.scene.built.facing import in_scene, textured
from skerry.scene.built.masonry import Masonry
from skerry.scene.built.surfaces import sheet_of
from skerry.scene.built.yard import Yard
from skerry.scene.ground import GroundMesh
from skerry.scene.mesh import Mesh, Vectors, joined
from skerry.window import Window

__all__ = ["Built", "build", "sheet_of"]

QUADS_AT_A_TIME = 1500  # that are drawn one by one. Stamps add about twice as many
WALL_COLUMNS = 7


class Built(NamedTuple):
    meshes: list[Mesh]  # one, or none. Its texture is `sheet_of` the climate
    middles: Vectors  # for each vertex, the x and z by which its structure belongs to a tile
    # Boxes that stop a walker: x, z, half length, half depth, turn about +Y, bottom and top.
    walls: Vectors
    decks: Vectors  # triangles to stand on, as [triangle, corner, axis]
    wall_middles: Vectors  # as `middles`, for each wall
    deck_middles: Vectors

    def within(self, west: float, north: float, east: float, south: float) -> "Built":
        """The structures whose middles lie in a box of x and z, less its east and south edges."""
        vertices, walls, decks = (
            (x >= west) & (x < east) & (z >= north) & (z < south)
            for x, z in (self.middles.T, self.wall_middles.T, self.deck_middles.T)
        )
        return Built(
            [_part(mesh, vertices) for mesh in self.meshes if vertices.any()],
            self.middles[vertices],
            self.walls[walls],
            self.decks[decks],
            self.wall_middles[walls],
            self.deck_middles[decks],
        )


def build(
    window: Window, ground: GroundMesh, structures: list[Feature], is_coarse: bool = False
) -> Pieces[Built]:
    """The `structures` must be whole. A coarse model, to be seen from afar, has no small parts."""
    parts, waiting = [], structures[::-1]
    while waiting:
        masonry = Masonry(is_coarse)
        yard = Yard(window, ground, structures, masonry)
        while waiting and len(masonry.quads) < QUADS_AT_A_TIME:
            yard.add(waiting.pop())
            yield 1 - len(waiting) / len(structures)
        if masonry.quads:
            parts.append(_finished(masonry, window))
    if not parts:
        return Built(
            [],
            *(np.empty((0, *row), np.float32) for row in ([2], [WALL_COLUMNS], [3, 3], [2], [2])),
        )
    meshes, *arrays = zip(*parts, strict=True)
    return Built([joined([mesh for (mesh,) in meshes])], *map(np.concatenate, arrays))


def _finished(masonry: Masonry, window: Window) -> Built:
    life = life_size(window.ground.scale, window.recipe)
    faces, frames = masonry.faces()
    mesh, owners = textured(faces, -np.array(window.centre) / life, life)
    decks = faces.corners[masonry.decks][:, [(0, 1, 2), (0, 2, 3)]].reshape(-1, 3, 3)
    has_area = (decks[:, 1] != decks[:, 2]).any(axis=1)
    middles = (np.array(masonry.owners) * (life, -life)).astype(np.float32)
    return Built(
        [mesh],
        middles[frames[owners]],
        _walls(masonry, life).astype(np.float32),
        in_scene(decks[has_area] * life),
        middles[[int(bar[0]) for bar in masonry.bars]],
        middles[frames[masonry.decks].repeat(2)[has_area]],
    )


def _part(mesh: Mesh, is_kept: Mask) -> Mesh:
    assert mesh.uvs is not None and mesh.colours is not None
    numbers = (is_kept.cumsum() - 1).astype(np.uint32)
    triangles = numbers[mesh.triangles[is_kept[mesh.triangles[:, 0]]]]
    kept = mesh.positions[is_kept], mesh.normals[is_kept], triangles, mesh.material
    return Mesh(*kept, mesh.uvs[is_kept], mesh.colours[is_kept])


def _walls(masonry: Masonry, life: float) -> Floats:
    bars = np.array(masonry.bars).reshape(-1, 7)
    frames, spans = bars[:, 0].astype(np.intp), bars[:, 1:].reshape(-1, 3, 2)
    east, north, up = masonry.placed(spans.mean(axis=2)[:, None], frames)[:, 0].T * life
    length, depth, height = np.diff(spans)[..., 0].T * life / 2
    along, aside = np.array(masonry.frames)[frames, 3:].T
    return np.column_stack(
        [east, -north, length, depth, np.arctan2(aside, along), up - height, up + height]
    )
