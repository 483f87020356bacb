"""Which tiles a walker needs: fine ones underfoot, and coarser ones with distance.

The browser draws each quarter of a tile unless it has the finer tile that lies there. So any set
of tiles covers the ground once, provided that each comes with its parent.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from skerry.app.island.terrain.frame import Frame
from skerry.app.island.tiling import Viewport, ancestor
from skerry.settings.camera import Camera
from skerry.settings.tiles import Tile, deepest_zoom

FINEST_GAP_M = 0.5
WANTED_WITHIN = 0.7  # of its own widths. A tile that is nearer than this is made
KEPT_WITHIN = 0.9  # and it stays until it is this far, so that pacing about makes nothing twice
OCEAN_ZOOM, OCEAN_REACH = 1, 0.9  # its coarsest tiles, and how many maps away they are made


class Viewpoint(NamedTuple):
    size: int  # samples across a tile
    sharp: float  # up to 1. A slow device asks for less, and so has its fine tiles nearer
    x: float
    z: float
    height: float  # over the ground


class Quadtree(NamedTuple):
    frame: Frame

    @property
    def map_m(self) -> float:
        return self.frame.in_metres(self.frame.tiling.whole_map).side

    def finest(self, size: int) -> int:
        needed = math.ceil(math.log2(self.map_m / (size - 1) / FINEST_GAP_M))
        return min(needed, deepest_zoom(size))

    @property
    def coarsest(self) -> int:
        return OCEAN_ZOOM if self.frame.tiling.is_endless else 0

    def parent(self, tile: Tile) -> Tile | None:
        return ancestor(tile, tile.zoom - 1) if tile.zoom > self.coarsest else None

    def wanted(self, at: Viewpoint) -> list[Tile]:
        """In the order of making: those underfoot from the coarsest, and then the nearest."""
        tiles = self._within(at, 1)
        return sorted(tiles, key=lambda tile: (self._distance_m(tile, at), tile.zoom))

    def kept(self, at: Viewpoint) -> set[Tile]:
        return set(self._within(at, KEPT_WITHIN / WANTED_WITHIN))

    def _within(self, at: Viewpoint, slack: float) -> Iterator[Tile]:
        tiles, finest = self._roots(at, slack), self.finest(at.size)
        while tiles:
            yield (tile := tiles.pop())
            if tile.zoom < finest:
                reach_m = slack * at.sharp * WANTED_WITHIN * self.map_m / 2 ** (tile.zoom + 1)
                tiles += [
                    part
                    for part in tile.parts(tile.zoom + 1)
                    if math.hypot(self._distance_m(part, at), at.height) < reach_m
                ]

    def _roots(self, at: Viewpoint, slack: float) -> list[Tile]:
        frame = self.frame
        if not frame.tiling.is_endless:
            return [Tile(0, 0, 0)]
        reach_m = slack * OCEAN_REACH * self.map_m
        around = Camera(*frame.on_map(at.x, at.z), 2 * reach_m / frame.span_m)
        tiles = frame.tiling.covering(OCEAN_ZOOM, Viewport(around, 1, 1))
        return [tile for tile in tiles if self._distance_m(tile, at) < reach_m]

    def _distance_m(self, tile: Tile, at: Viewpoint) -> float:
        """To its nearest point, which is never less than to its parent's."""
        west, north, side = self.frame.in_metres(self.frame.tiling.box(tile))
        return math.hypot(
            max(west - at.x, at.x - west - side, 0), max(north - at.z, at.z - north - side, 0)
        )
