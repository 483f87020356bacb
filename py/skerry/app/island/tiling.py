"""Which tiles the map needs for a view, and where they lie on it."""

import math
from typing import NamedTuple

from skerry.generators import has_tiles, is_endless
from skerry.recipe import Recipe
from skerry.settings.camera import Camera
from skerry.settings.tiles import Tile, deepest_zoom

TILE_SIZE = 257
DEEPEST = deepest_zoom(TILE_SIZE)
LARGEST_PICTURE = 1025  # of a landscape's own heights; tiles show what is finer
MOST_TILES = 36  # of one zoom, in view or kept
MOST_STRETCH = 1.5  # screen pixels for each sample, beyond which the next zoom is used
BACKDROP = 2  # zooms between the sharp tiles and those that stand in for them
WIDEST_OCEAN = 2  # maps across the view's shorter side
CLOSEST = 1 / 64  # of a landscape, which is then 512 of its finest samples across
FEWEST_CELLS = 16  # across the view, on a preset that has no finer detail
ENOUGH_OF_VIEW = 0.75  # a tile that holds this share of the view may stand for it
GRID_REACH = 3  # views across the grid of tiles, enough for a wide screen


class Box(NamedTuple):
    """A square on the map, in the units of `Camera`."""

    left: float
    top: float
    side: float

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.left <= self.side and 0 <= y - self.top <= self.side

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.side / 2, self.top + self.side / 2

    def share_of(self, other: "Box") -> float:
        """How much of another box lies in this one.

        >>> Box(0, 0, 1).share_of(Box(0.5, -0.5, 1))
        0.25
        """
        across, down = (
            max(min(start + self.side, at + other.side) - max(start, at), 0)
            for start, at in zip(self[:2], other[:2], strict=True)
        )
        return across * down / other.side**2

    def around_samples(self, count: int) -> "Box":
        """Half a pixel more all round, for a picture whose outer samples lie on the edges."""
        gap = self.side / (count - 1)
        return Box(self.left - gap / 2, self.top - gap / 2, self.side + gap)


HOME = Box(0, 0, 1)  # the recipe's own tile


class Viewport(NamedTuple):
    camera: Camera
    width: float  # in screen pixels
    height: float


class Tiling(NamedTuple):
    """A landscape as seen from `home`, the recipe's own tile, which lies from 0 to 1."""

    home: Tile
    is_endless: bool

    @classmethod
    def of(cls, recipe: Recipe) -> "Tiling":
        return cls(Tile.read(recipe.tile), is_endless(recipe))

    @property
    def whole_map(self) -> Box:
        return self.box(Tile(0, 0, 0))

    def box(self, tile: Tile) -> Box:
        # Whole numbers until the subtraction is done, as a float would misplace a far tile.
        left, top = (
            ((at << self.home.zoom) - (start << tile.zoom)) / (1 << tile.zoom)
            for at, start in zip(tile[1:], self.home[1:], strict=True)
        )
        return Box(left, top, 2.0 ** (self.home.zoom - tile.zoom))

    def tile_at(self, zoom: int, x: float, y: float) -> Tile:
        """The tile that holds a point, or the nearest one that the map has."""
        column, row = (
            ((start << zoom) + math.floor(at * (1 << zoom))) >> self.home.zoom
            for at, start in zip((x, y), self.home[1:], strict=True)
        )
        if not self.is_endless:
            column, row = (min(max(at, 0), (1 << zoom) - 1) for at in (column, row))
        return Tile(zoom, column, row)

    def spans(self, recipe: Recipe) -> tuple[float, float]:
        """The least and the greatest that the view can have."""
        whole = self.whole_map.side
        closest = whole * CLOSEST if has_tiles(recipe) else FEWEST_CELLS / recipe.size
        return min(closest, 1), whole * (WIDEST_OCEAN if self.is_endless else 1)

    def around(self, view: Box, size: int) -> list[Tile]:
        """The smallest tiles that could stand for a view, in and near it."""
        camera = Camera(*view.middle, view.side * GRID_REACH)
        return self.covering(self._zoom_holding(view, size), Viewport(camera, 1, 1))

    def holding(self, view: Box, size: int) -> Tile:
        """The smallest tile that holds enough of a view. At the ocean's borders none may."""
        zooms = range(self._zoom_holding(view, size), -1, -1)
        tiles = [self.tile_at(zoom, *view.middle) for zoom in zooms]
        enough = (tile for tile in tiles if self.box(tile).share_of(view) >= ENOUGH_OF_VIEW)
        return next(enough, tiles[-1])

    def _zoom_holding(self, view: Box, size: int) -> int:
        """The deepest whose tiles are large enough for a view, and can be made at this size."""
        zoom = math.floor(self.home.zoom - math.log2(view.side * math.sqrt(ENOUGH_OF_VIEW)))
        return min(max(zoom, 0), deepest_zoom(size))

    def covering(self, zoom: int, viewport: Viewport) -> list[Tile]:
        """The tiles of a zoom that the view touches, from its middle outwards."""
        (x, y, span), width, height = viewport
        across, down = (span * side / min(width, height) / 2 - 1e-7 for side in (width, height))
        first, last = (self.tile_at(zoom, x + way * across, y + way * down) for way in (-1, 1))

        def distance(tile: Tile) -> float:
            left, top, side = self.box(tile)
            return math.hypot(left + side / 2 - x, top + side / 2 - y)

        columns, rows = range(first.x, last.x + 1), range(first.y, last.y + 1)
        return sorted((Tile(zoom, column, row) for row in rows for column in columns), key=distance)

    def zoom_for(self, viewport: Viewport, size: int) -> int:
        """At home the map is as fine as the recipe's `size`, and elsewhere as the screen."""
        camera, pixels = viewport.camera, min(viewport.width, viewport.height)
        across = min(pixels, size) if camera == Camera() else pixels / camera.span
        zoom = self.home.zoom + math.ceil(math.log2(across / (TILE_SIZE - 1) / MOST_STRETCH))
        zoom = min(max(zoom, 0), DEEPEST)
        while zoom and len(self.covering(zoom, viewport)) > MOST_TILES:
            zoom -= 1
        return zoom

    def is_sharpest(self, viewport: Viewport, size: int) -> bool:
        """Whether the recipe's own picture needs no tiles over it."""
        samples = (TILE_SIZE - 1) << self.zoom_for(viewport, size)
        return viewport.camera == Camera() or samples <= size << self.home.zoom

    def wanted(self, viewport: Viewport, size: int) -> list[Tile]:
        """In the order of making: a coarse backdrop where there is no picture, then sharp tiles."""
        zoom = self.zoom_for(viewport, size)
        sharp = self.covering(zoom, viewport)[:MOST_TILES]
        if self.is_sharpest(viewport, size):
            sharp = [tile for tile in sharp if not is_within(tile, self.home)]
        backdrop = [
            ancestor(tile, zoom - BACKDROP)
            for tile in sharp
            if zoom >= BACKDROP and not is_within(tile, self.home)
        ]
        return [*dict.fromkeys(backdrop), *sharp]


def ancestor(tile: Tile, zoom: int) -> Tile:
    """
    >>> ancestor(Tile(3, 5, -1), 1)
    Tile(zoom=1, x=1, y=-1)
    """
    return Tile(zoom, tile.x >> tile.zoom - zoom, tile.y >> tile.zoom - zoom)


def is_within(tile: Tile, outer: Tile) -> bool:
    return tile.zoom >= outer.zoom and ancestor(tile, outer.zoom) == outer
