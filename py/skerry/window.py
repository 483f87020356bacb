"""A square part of a map, with its place and scale. Pictures and exports are made from one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from skerry.ground.record import Ground, Plot, PlotGround
from skerry.pieces import at_once
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field, cubic, overview
from skerry.portable.lattice import Reader, Samples, Square
from skerry.portable.resample import resample
from skerry.portable.strips import strips
from skerry.recipe import Recipe
from skerry.settings.tiles import Tile

EVERYTHING = (slice(None), slice(None))
INSIDE_RIM = (slice(1, -1), slice(1, -1))
PLAIN_PLOT_SIDE = 513  # the most cells on which a world with only heights has its places found
COARSE_SIDE = 257
# How far a window can see the land around it: a map's width over these.
TILE_SIGHT, MAP_SIGHT = 16, 4


@dataclass(frozen=True, eq=False)
class Window:
    """Start from `Window.of`.

    A tile knows the land around it from its ground's surroundings, and any other window from the
    whole map. The methods here hide which.

    Places and lengths count this window's own cells, so they need not be whole numbers.
    """

    recipe: Recipe
    sea_level: float
    ground: Ground  # on the window's own cells
    # The heights, and a cell more on each side where there is one, so that slopes have no seam.
    bordered: Floats
    inner: tuple[slice, slice]  # where the window's own cells lie in those
    top: float  # how far its first cell lies from the map's north-west corner
    left: float
    map_side: float  # cells across the whole map
    parent: "Window | None" = None  # the whole map, at any scale, unless this is it

    @classmethod
    def of(cls, recipe: Recipe, ground: Ground, sea_level: float) -> "Window":
        """A whole map, or the tile that the recipe names."""
        heights, side = ground.heights, len(ground.heights)
        window = cls(recipe, sea_level, ground, heights, EVERYTHING, 0, 0, side)
        if not (around := ground.surroundings):
            return window
        if around.rim.shape[1] == side + 2:
            wide = np.empty((side + 2, side + 2), heights.dtype)
            wide[0], wide[-1], wide[:, 0], wide[:, -1] = around.rim
            wide[INSIDE_RIM] = heights
            window = window.with_rim(wide)
        else:  # the caller has resized the heights
            layers = {name: resample(grid, heights.shape) for name, grid in ground.layers.items()}
            window = replace(window, ground=replace(ground, layers=layers))
        (zoom, x, y), gaps = Tile.read(recipe.tile), side - 1
        return replace(window, top=y * gaps, left=x * gaps, map_side=(gaps << zoom) + 1)

    @property
    def samples(self) -> Samples:
        return Samples(
            Square(round(self.top), round(self.left), self.side), round(self.map_side) - 1
        )

    @property
    def is_part(self) -> bool:
        return (self.top, self.left, self.side) != (0, 0, self.map_side)

    @property
    def has_neighbours(self) -> bool:
        """In an ocean, even tile 0/0/0 has."""
        return self.is_part or self.ground.is_endless

    @property
    def heights(self) -> Floats:
        return self.ground.heights

    @property
    def side(self) -> int:
        return len(self.heights)

    @property
    def whole(self) -> "Window":
        """The map that it is part of. Shadows and the snow line are judged from that."""
        return self.parent or self

    @property
    def width(self) -> float:
        """In metres."""
        return self.recipe.width * ((self.side - 1) / (self.map_side - 1))

    @property
    def centre(self) -> tuple[float, float]:
        """In metres east and north of the map's centre."""
        metres, slack = self.recipe.width / (self.map_side - 1), (self.map_side - self.side) / 2
        return (self.left - slack) * metres, (slack - self.top) * metres

    def strips(self) -> Iterator[slice]:
        """Runs of its rows, so that a large window needs little memory."""
        return strips(self.side)

    def with_border(self, rows: slice) -> tuple[Floats, tuple[slice, slice]]:
        """Some rows with the cells around them, and where the rows lie in that block."""
        first = self.inner[0].start or 0
        start, stop = first + rows.start, first + rows.stop
        above = max(start - 1, 0)
        return self.bordered[above : stop + 1], (
            slice(start - above, stop - above),
            self.inner[1],
        )

    def with_rim(self, bordered: Floats) -> "Window":
        """With these heights, which have a cell more on every side."""
        ground = replace(self.ground, heights=bordered[INSIDE_RIM])
        return replace(self, ground=ground, bordered=bordered, inner=INSIDE_RIM)

    @cached_property
    def plots(self) -> tuple[Plot, ...]:
        """The islands in its reach, from which places are worked out."""
        if self.ground.plots is not None:
            return self.ground.plots
        heights = self.whole.resampled(min(self.whole.side, PLAIN_PLOT_SIDE)).heights
        plain = PlotGround(Ground(heights), np.full_like(heights, -1), None)
        samples = Samples(Square(0, 0, len(heights)), len(heights) - 1)
        return (Plot(self.recipe.seed, samples, partial(at_once, plain)),)

    def coarse_heights(self) -> tuple[Field, int, int]:
        """The land around on a small grid, its cells across a map, and those that can be seen."""
        if around := self.ground.surroundings:
            return around.coarse["ground"], around.cells, around.cells // TILE_SIGHT
        coarse = overview(self.whole.heights, min(COARSE_SIDE, self.whole.side))
        return coarse, len(coarse), len(coarse) // MAP_SIGHT

    def under(self, rows: slice, field: Field) -> Field:
        """A coarse field at some of its rows. It covers the land that `coarse_heights` does."""
        if around := self.ground.surroundings:
            reader = Reader(self.samples, around.cells)
            return reader.smooth(field[reader.square.within(around.square)], rows)
        cells = np.arange(self.side)
        return cubic(field, self.top + cells[rows], self.left + cells, self.map_side)

    def at_stage(self, stage: str) -> "Window":
        """As it was after an earlier step, if it keeps that one. Only the last has any water."""
        if stage not in self.ground.stages:
            return self
        dry = replace(self.ground.regridded(self.heights, np.zeros_like), water=None)
        if around := dry.surroundings:
            heights, (square, per_map) = around.coarse[stage], self.samples
            none = np.zeros_like(heights)
            coarse = {**around.coarse, "ground": heights, "sand": none, "flow": none}
            dry = replace(dry, surroundings=replace(around, coarse=coarse))
            reader = Reader(Samples(square.widened(1), per_map), around.cells)
            near = heights[reader.square.within(around.square)]
            return replace(self, ground=dry).with_rim(reader.smooth(near))
        rows, columns = (
            first - (inner.start or 0) + np.arange(length)
            for first, inner, length in zip(
                (self.top, self.left), self.inner, self.bordered.shape, strict=True
            )
        )
        parts = [
            cubic(dry.stages[stage], rows[some], columns, self.map_side)
            for some in strips(len(rows))
        ]
        bordered = np.concatenate(parts).clip(0, 1)
        dry, parent = replace(dry, heights=bordered[self.inner]), self.parent
        return replace(
            self, ground=dry, bordered=bordered, parent=parent and parent.at_stage(stage)
        )

    def to_survey(self, side: int) -> "Window":
        """The window on which to judge biomes that are wanted `side` across.

        A tile stays as it is: resized, it would have no rim, and its edge would not match the next.
        """
        return self if self.ground.surroundings else self.resampled(side)

    def part(self, top: int, left: int, side: int) -> "Window":
        """The square whose first cell is at this row and column."""
        starts = [(edge.start or 0) + at for edge, at in zip(self.inner, (top, left), strict=True)]
        rows, columns = (slice(max(start - 1, 0), start + side + 1) for start in starts)
        down, across = (slice(min(start, 1), min(start, 1) + side) for start in starts)

        def crop(grid: Floats) -> Floats:
            return grid[top : top + side, left : left + side]

        return replace(
            self,
            ground=self.ground.regridded(crop(self.heights), crop),
            bordered=self.bordered[rows, columns],
            inner=(down, across),
            top=self.top + top,
            left=self.left + left,
            parent=self.whole,
        )

    def resampled(self, side: int) -> "Window":
        """The same land on a grid of another size, with its corners where they were."""
        return self._rescaled(side, lambda grid: resample(grid, (side, side)))

    def thinned(self, most: int) -> "Window":
        """Evenly picked cells, at most so many across. It is quicker than `resampled`."""
        side = min(most, self.side)
        picks = np.linspace(0, self.side - 1, side).round().astype(np.intp)
        return self._rescaled(side, lambda grid: grid[np.ix_(picks, picks)])

    def _rescaled(self, side: int, rescale: Callable[[Floats], Floats]) -> "Window":
        if side == self.side:
            return self
        new, old, heights = side - 1, self.side - 1, rescale(self.heights)

        def scaled(length: float) -> float:
            """A whole number where it can be, as a float would misplace a far tile."""
            return length * new / old if length * new % old else length * new // old

        return replace(
            self,
            ground=self.ground.regridded(heights, rescale),
            bordered=heights,
            inner=EVERYTHING,
            top=scaled(self.top),
            left=scaled(self.left),
            map_side=scaled(self.map_side - 1) + 1,
        )
