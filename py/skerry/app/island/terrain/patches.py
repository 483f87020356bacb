"""A scene as a patch for site/ui/terrain/patch.js, in the metres of `frame.py` from its centre."""

from typing import NamedTuple

import numpy as np

from skerry.app.island.terrain.bearings import markers
from skerry.app.island.terrain.kits import PLAIN
from skerry.app.island.terrain.packing import (
    Packed,
    by_quarter,
    floats,
    in_one,
    quarters_at,
    rgba,
    shape_of,
)
from skerry.app.island.tiling import Box
from skerry.app.kit.pictures import packed
from skerry.cache import Cache
from skerry.pieces import Pieces, between
from skerry.render.views import colour, unlit
from skerry.scene import Scene
from skerry.scene.built import Built
from skerry.scene.flora import circles
from skerry.scene.mesh import Mesh, Vectors
from skerry.scene.sheets import Sheet
from skerry.scene.water import fresh_water

NO_ROWS = np.empty((0, 9), np.float32)
# Of red, green and blue: how far a plant's tint strays, and how often in a full turn of the plant.
TINT_SPREADS, TINT_WAVES = np.array([[0.25, 0.15, 0], [7, 5, 0]], np.float32)


class Extras(NamedTuple):
    """What only some of the tiles need."""

    has_names: bool = True
    has_chart: bool = False
    is_coarse: bool = True  # its buildings have no small parts
    tuft_side: int = 0  # of the grid that says where grass grows


class PatchMaker:
    """`box` is where the scene lies."""

    def __init__(self, scene: Scene, box: Box, cache: Cache) -> None:
        self._scene, self._box, self._cache = scene, box, cache

    def sketch(self) -> Pieces[Packed]:
        """Ground and water alone. A draft's is quick enough to follow a slider."""
        scene = self._scene
        colours = yield from between(0, 0.5, unlit(scene.window.thinned(scene.side), self._cache))
        ground = self._ground(PLAIN)
        yield 0.7
        fresh = [mesh for mesh in scene.waters if mesh.material.name != "sea"]
        yield 0.9
        return {
            **ground,
            "colours": rgba(colours),
            "chart": packed(colours),
            "water": self._whole(in_one(fresh)) if fresh else None,
            "quarters": self._quarters({}),
        }

    def plain(self) -> Pieces[Packed]:
        """The sketch with a finer picture, trees and names."""
        scene, named = self._scene, (yield from between(0, 0.3, self._names()))
        stands = {
            name: np.column_stack([rows, _tints(rows[:, 4])])
            for name, rows in scene.instances.items()
        }
        yield 0.4
        colours = yield from between(0.4, 0.7, scene.colours())
        bumps = yield from between(0.7, 0.9, scene.normal_map())
        return (yield from between(0.9, 1, self.sketch())) | {
            "colours": rgba(colours),
            "bumps": rgba(bumps),
            "markers": named,
            "quarters": self._quarters(stands),
        }

    def detailed(self, extras: Extras) -> Pieces[Packed]:
        scene, window = self._scene, self._scene.window
        cover = yield from between(0, 0.3, scene.cover())
        ways = yield from between(0.3, 0.4, scene.ways())
        water = yield from between(0.4, 0.5, scene.fresh_water())
        stands = yield from between(0.5, 0.7, scene.stands())
        built = yield from between(0.7, 0.9, scene.built(extras.is_coarse))
        yield 0.9
        patch = {
            **self._ground(window.recipe.climate),
            "colours": rgba(cover.colours),
            "weights": [rgba(each) for each in cover.weights],
            "ways": self._sheet(ways),
            "water": self._sheet(water),
            "buildings": self._buildings(built),
            "quarters": self._quarters(stands, circles(stands), built),
        }
        if extras.has_names:
            patch["markers"] = yield from between(0.9, 0.9, self._names())
        if extras.has_chart:
            patch["chart"] = packed((yield from between(0.9, 0.9, colour(window, self._cache))))
        if extras.tuft_side:
            tufts = yield from between(0.9, 1, scene.tuft_cover(extras.tuft_side))
            patch["tuftCover"] = rgba(tufts)
        return patch

    def _ground(self, kit: str) -> Packed:
        scene, (x, z) = self._scene, self._box.middle
        heights = self._heights(scene.ground.points[..., 1])
        levels, _ = fresh_water(scene.window, scene.side)
        return {
            "kit": kit,
            "x": x,
            "z": z,
            "width": self._box.side,
            "side": scene.side,
            "lowest": float(heights.min()),
            "highest": float(heights.max()),
            "heights": floats(heights),
            "normals": floats(scene.ground.normals),
            "levels": floats(self._heights(levels)) if levels.any() else None,
            "markers": [],
        }

    def _names(self) -> Pieces[list[Packed]]:
        west, north, side = self._box
        return [
            {"kind": kind, "name": name, "x": west + x * side, "z": north + y * side}
            for kind, name, x, y in (yield from markers(self._scene.window))
            if name
        ]

    def _quarters(
        self, stands: dict[str, Vectors], trunks: Vectors = NO_ROWS, built: Built | None = None
    ) -> list[Packed]:
        """What stands on each, and what a walker meets there."""

        def split(rows: Vectors, owners: Vectors) -> list[bytes]:
            quarters = quarters_at(*owners.T)
            return [floats(rows[quarters == quarter]) for quarter in range(4)]

        def stood(rows: Vectors, lengths: int) -> list[bytes]:
            """Rows of a place and then so many lengths."""
            sizes, rest = rows[:, 3 : 3 + lengths] / self._scene.life_size, rows[:, 3 + lengths :]
            return split(np.hstack([self._places(rows[:, :3]), sizes, rest]), rows[:, [0, 2]])

        plants, round_things = (
            {name: stood(rows, 1) for name, rows in stands.items()},
            stood(trunks, 2),
        )
        walls = decks = [b""] * 4
        if built:
            x, z, length, depth, turn, bottom, top = built.walls.T
            level = np.array([x, z, length, depth]) / self._scene.life_size
            boxes = np.column_stack([*level, turn, self._heights(bottom), self._heights(top)])
            walls = split(boxes, built.wall_middles)
            decks = split(self._places(built.decks), built.deck_middles)
        return [
            {
                "stands": {name: rows[quarter] for name, rows in plants.items()},
                "circles": round_things[quarter],
                "walls": walls[quarter],
                "decks": decks[quarter],
            }
            for quarter in range(4)
        ]

    def _sheet(self, sheet: Sheet) -> Packed | None:
        if not len(sheet.triangles):
            return None
        x, _, z = sheet.positions[sheet.triangles].sum(axis=1).T
        return {
            "position": floats(self._places(sheet.positions)),
            "normal": floats(sheet.normals),
            "uv": floats(sheet.uv),
            "uv2": floats(sheet.uv2),
            **by_quarter(sheet.triangles, quarters_at(x, z)),
        }

    def _buildings(self, built: Built) -> Packed | None:
        if not built.meshes:
            return None
        (mesh,) = built.meshes
        quarters = quarters_at(*built.middles[mesh.triangles[:, 0]].T)
        return self._whole(mesh) | by_quarter(mesh.triangles, quarters)

    def _whole(self, mesh: Mesh) -> Packed:
        """All in the first quarter."""
        moved = mesh._replace(positions=self._places(mesh.positions))
        return shape_of(moved) | {"ends": [mesh.triangles.size] * 4}

    def _heights(self, metres: Vectors) -> Vectors:
        return (metres - np.float32(self._scene.sea_m)) / np.float32(self._scene.life_size)

    def _places(self, points: Vectors) -> Vectors:
        sea = np.array([0, self._scene.sea_m, 0], np.float32)
        return (points - sea) / np.float32(self._scene.life_size)


def _tints(turns: Vectors) -> Vectors:
    """So that no two neighbours are quite the same green."""
    tints: Vectors = 1 + TINT_SPREADS * np.sin(TINT_WAVES * turns[:, None])
    return tints
