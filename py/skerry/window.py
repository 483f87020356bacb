"""A square part of a map, with its place and scale. Pictures and exports are made from one."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from skerry.generators import family_of
from skerry.generators.family import Plot, Site
from skerry.portable.arithmetic import Floats
from skerry.portable.lattice import Samples, Square
from skerry.portable.resample import resample
from skerry.portable.strips import strips
from skerry.recipe import Recipe
from skerry.settings.tiles import Tile

EVERYTHING = (slice(None), slice(None))
INSIDE_RIM = (slice(1, -1), slice(1, -1))


@dataclass(frozen=True, eq=False)
class Window:
    """Start from `Window.of_map`.

    Places and lengths count this window's own cells, so they need not be whole numbers.
    """

    recipe: Recipe
    sea_level: float
    # The heights, and a cell more on each side where there is one, so that slopes have no seam.
    surroundings: Floats
    inner: tuple[slice, slice]  # where the window's own cells lie in those
    water: Floats | None
    top: float  # how far its first cell lies from the map's north-west corner
    left: float
    map_side: float  # cells across the whole map
    stages: Mapping[str, Floats] = field(default_factory=dict)  # coarse, and of the whole map
    parent: "Window | None" = None  # the whole map, at any scale, unless this is it
    site: Site | None = None  # a landscape's, which stands in for the whole map
    plots: tuple[Plot, ...] = ()  # the islands in its reach, from which places are worked out

    @classmethod
    def of_map(
        cls,
        recipe: Recipe,
        heights: Floats,
        sea_level: float,
        water: Floats | None = None,
        stages: Mapping[str, Floats] | None = None,
    ) -> "Window":
        return cls(recipe, sea_level, heights, EVERYTHING, water, 0, 0, len(heights), stages or {})

    def as_tile(self, site: Site) -> "Window":
        """The heights of a landscape, at the place that the recipe's tile names."""
        (zoom, x, y), gaps = Tile.read(self.recipe.tile), self.side - 1
        if site.rim.shape[1] == self.side + 2:
            wide = np.empty((self.side + 2, self.side + 2), self.heights.dtype)
            wide[0], wide[-1], wide[:, 0], wide[:, -1] = site.rim
            wide[1:-1, 1:-1] = self.heights
            window = replace(self, surroundings=wide, inner=INSIDE_RIM, site=site)
        else:  # the caller has resized the heights
            window = replace(
                self, site=_with_layers(site, lambda grid: resample(grid, self.heights.shape))
            )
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
    def heights(self) -> Floats:
        return self.surroundings[self.inner]

    @property
    def side(self) -> int:
        return len(self.heights)

    @property
    def whole(self) -> "Window":
        """The map that it is part of. Shadows and the snow line are judged from that."""
        return self.parent or self

    @property
    def is_cloth(self) -> bool:
        return family_of(self.recipe).is_cloth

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
        return self.surroundings[above : stop + 1], (
            slice(start - above, stop - above),
            self.inner[1],
        )

    def part(self, top: int, left: int, side: int) -> "Window":
        """The square whose first cell is at this row and column."""
        starts = [(edge.start or 0) + at for edge, at in zip(self.inner, (top, left), strict=True)]
        rows, columns = (slice(max(start - 1, 0), start + side + 1) for start in starts)
        down, across = (slice(min(start, 1), min(start, 1) + side) for start in starts)

        def crop(grid: Floats) -> Floats:
            return grid[top : top + side, left : left + side]

        return replace(
            self,
            surroundings=self.surroundings[rows, columns],
            inner=(down, across),
            water=None if self.water is None else crop(self.water),
            site=self.site and _with_layers(self.site, crop),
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
        new, old = side - 1, self.side - 1

        def scaled(length: float) -> float:
            """A whole number where it can be, as a float would misplace a far tile."""
            return length * new / old if length * new % old else length * new // old

        return replace(
            self,
            surroundings=rescale(self.heights),
            inner=EVERYTHING,
            water=None if self.water is None else rescale(self.water),
            site=self.site and _with_layers(self.site, rescale),
            top=scaled(self.top),
            left=scaled(self.left),
            map_side=scaled(self.map_side - 1) + 1,
        )


def _with_layers(site: Site, change: Callable[[Floats], Floats]) -> Site:
    return replace(site, layers={name: change(layer) for name, layer in site.layers.items()})
