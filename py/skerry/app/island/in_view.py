"""The square in the middle of the map's view, as a window to draw or download."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np

from skerry.app.island.tiling import HOME, TILE_SIZE, Box, Tiling
from skerry.app.jobs import pause
from skerry.app.state import State
from skerry.generators import has_tiles
from skerry.generators.landscape.blocks import reach_of
from skerry.ground.elevations import Base
from skerry.portable.arithmetic import Floats
from skerry.portable.lattice import Samples, Square
from skerry.recipe import SETTINGS, Recipe
from skerry.settings.camera import Camera
from skerry.settings.tiles import FINEST, Tile
from skerry.window import Window
from skerry.world import World, window_of

ATLAS_SIZE = TILE_SIZE  # an atlas has grids of its own, and takes only its place from a window
SMALLEST_TILE = int(SETTINGS["size"].bounds[0])


def square_in_view(recipe: Recipe) -> Box:
    """It is `HOME` until the map has been moved, and never lies beyond the map's edge."""
    tiling, (x, y, span) = Tiling.of(recipe), Camera.read(recipe.camera)
    least, most = tiling.spans(recipe)
    side = min(max(span, least), most)
    left, top, whole = x - side / 2, y - side / 2, tiling.whole_map
    if not tiling.is_endless:
        left = min(max(left, whole.left), whole.left + whole.side - side)
        top = min(max(top, whole.top), whole.top + whole.side - side)
    return Box(left, top, side)


async def window_in_view(state: State, world: World, base: Base | None, size: int) -> Window:
    """A landscape gives it `size` samples across. Other presets have only the world's own cells."""
    recipe, home = world.recipe, window_of(world)
    if (box := square_in_view(recipe)) == HOME:
        return home
    if not has_tiles(recipe):
        side = round(box.side * home.side)
        top, left = (min(round(at * home.side), home.side - side) for at in (box.top, box.left))
        return home.part(top, left, side)

    samples, zoom = _samples_of(box, Tiling.of(recipe), size)
    (top, left, side), gaps = samples.square, samples.per_map >> zoom
    rows, columns = (range(at // gaps, (at + side - 2) // gaps + 1) for at in (top, left))
    tiles = []
    for tile in (Tile(zoom, column, row) for row in rows for column in columns):
        await pause()
        made = await state.world_of(replace(recipe, tile=str(tile), size=gaps + 1), base)
        tiles.append(window_of(made))
    return replace(_joined(tiles, samples), recipe=recipe)


def _samples_of(box: Box, tiling: Tiling, size: int) -> tuple[Samples, int]:
    """Those of a box, and the zoom of the small tiles that have them."""
    share = box.side / tiling.whole_map.side
    per_map = min(max((size - 1) / share, SMALLEST_TILE - 1), FINEST)
    side = round(share * per_map) + 1
    zoom = max(math.ceil(math.log2(per_map / (TILE_SIZE - 1))), 0)
    per_map = math.ceil(per_map / 2**zoom) << zoom  # rounded up, so the square stays on the map
    # In fractions, as a float would misplace a far tile.
    home, middle = tiling.home, Fraction(box.side) / 2
    top, left = (
        round((start + Fraction(at) + middle) * per_map / 2**home.zoom - Fraction(side - 1, 2))
        for start, at in ((home.y, box.top), (home.x, box.left))
    )
    return Samples(Square(top, left, side), per_map), zoom


def _joined(tiles: list[Window], samples: Samples) -> Window:
    """Tiles have no seams, so these make the window that one tile in its place would."""
    square, reach = samples.square, reach_of(samples, tiles[0].ground.scale, 1)
    squares = [tile.samples.square for tile in tiles]
    grounds = [tile.ground for tile in tiles]
    arounds = [each.surroundings for each in grounds if each.surroundings]
    wide = _laid(
        square.widened(1), [each.widened(1) for each in squares], [t.bordered for t in tiles]
    )
    surroundings = replace(
        arounds[0],
        rim=np.stack([wide[0], wide[-1], wide[:, 0], wide[:, -1]]),
        square=reach,
        coarse={
            name: _laid(reach, [a.square for a in arounds], [a.coarse[name] for a in arounds])
            for name in arounds[0].coarse
        },
    )
    ground = replace(
        grounds[0],
        water=_laid(square, squares, [each.fresh for each in grounds]),
        layers={
            name: _laid(square, squares, [each.layers[name] for each in grounds])
            for name in grounds[0].layers
        },
        surroundings=surroundings,
        plots=tuple({plot.samples: plot for tile in tiles for plot in tile.plots}.values()),
    )
    return replace(tiles[0], ground=ground, top=square.top, left=square.left).with_rim(wide)


def _laid(whole: Square, squares: list[Square], grids: list[Floats]) -> Floats:
    """One grid over `whole`, from grids that lie in `squares` and cover it between them."""
    result = np.empty((whole.side, whole.side), grids[0].dtype)
    for square, grid in zip(squares, grids, strict=True):
        result[_overlap(whole, square)] = grid[_overlap(square, whole)]
    return result


def _overlap(square: Square, other: Square) -> tuple[slice, slice]:
    """The rows and columns of `square` that `other` covers."""
    down, across = other.top - square.top, other.left - square.left
    return slice(max(down, 0), down + other.side), slice(max(across, 0), across + other.side)
