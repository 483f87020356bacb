"""One island as places are judged on it.

Lengths are metres at the standard width and relief, east and north of the plot's north-west corner.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from skerry.generators.family import Ground, Plot, Terrain
from skerry.places.filters import Field, slopes
from skerry.places.masks import Mask, Whole, regions
from skerry.portable.arithmetic import Floats
from skerry.portable.lattice import Samples, Square
from skerry.recipe import Recipe
from skerry.settings import DEFAULTS
from skerry.window import Window

RELIEF, WIDTH = DEFAULTS["relief"], DEFAULTS["width"]
PLAIN_SIDE = 513  # the most cells on which a world with no plots is judged
HECTARE = 10_000
SHAPES = {
    **dict.fromkeys(["coast", "lake"], "Polygon"),
    **dict.fromkeys(["river", "bed", "road"], "LineString"),  # only the atlas has dry beds
}


@dataclass(frozen=True, eq=False)
class Place:
    """`parts` are a polygon's rings, one line or one point, as rows of x, y, z and a width."""

    kind: str
    parts: list[Floats]
    details: dict[str, Any] = field(default_factory=dict)
    seed_name: str = ""  # a lesser place has none
    new_name: str = ""  # from the user's renames
    named_after: str = ""  # a harbour's town, by its `seed_name`

    @property
    def name(self) -> str:
        return self.new_name or self.seed_name

    @property
    def shape(self) -> str:
        return SHAPES.get(self.kind, "Point")

    def named(self, name: str, after: str = "") -> "Place":
        return replace(self, seed_name=name, named_after=after)


class Box(NamedTuple):
    west: float
    south: float
    east: float
    north: float


class Land:
    def __init__(self, plot: Plot, sea_level: float) -> None:
        self.seed, self.samples, self.sea_level = plot.seed, plot.samples, sea_level
        self.terrain, self.spacing = plot.terrain(), WIDTH / plot.samples.per_map
        ground = self.terrain.ground
        self.ground: Field = ((ground.heights - sea_level) * RELIEF).astype(np.float32)
        self.is_land: Mask = self.ground > 0
        self.is_lake: Mask = (self.terrain.lake_shore > 0) & self.is_land
        self.side = len(self.ground)
        self.is_fresh: Mask = self.is_lake | (ground.water is not None and ground.water > 0)
        if reaches := self.terrain.reaches:  # with the springs that only a finer map shows
            x, y = reaches.curves[:2, reaches.is_wet].reshape(2, -1) * WIDTH
            self.is_fresh[self.cells(np.column_stack([x, -y]))] = True

    @property
    def is_landscape(self) -> bool:
        return self.terrain.ground.site is not None

    @cached_property
    def slope(self) -> Field:
        """Metres of rise for each metre across."""
        east, south = slopes(self.ground, 1 + 1 / self.spacing)
        return np.sqrt(east * east + south * south)

    @cached_property
    def masses(self) -> Whole:
        """The number of the piece of land that each cell is part of, or 0 in the sea."""
        return regions(self.is_land)

    def cells(self, points: Floats) -> tuple[Whole, Whole]:
        """The rows and columns nearest to some points."""
        nearest = np.rint(points[:, :2] / self.spacing).astype(np.intp)
        return (-nearest[:, 1]).clip(0, self.side - 1), nearest[:, 0].clip(0, self.side - 1)

    def points(self, rows: Whole | int, columns: Whole | int) -> Floats:
        """Some cells as rows of x, y and z."""
        x, y = np.multiply(columns, self.spacing), np.multiply(rows, -self.spacing)
        return np.column_stack([x, y, self.ground[rows, columns]])

    def heights_at(self, points: Floats) -> Floats:
        return between(self.ground, -points[:, 1] / self.spacing, points[:, 0] / self.spacing)

    def window(self, recipe: Recipe) -> Window:
        ground, (top, left, _) = self.terrain.ground, self.samples.square
        window = Window.of_map(recipe, ground.heights, self.sea_level, ground.water)
        return replace(window, top=top, left=left, map_side=self.samples.per_map + 1,
                       site=ground.site)  # fmt: skip


def between(grid: Floats, rows: Floats, columns: Floats) -> Floats:
    """A square grid at places between its cells."""
    row, column = (np.floor(at).clip(0, len(grid) - 2).astype(np.intp) for at in (rows, columns))
    down, across = (rows - row).clip(0, 1), (columns - column).clip(0, 1)
    upper, lower = (
        grid[at, column] + across * (grid[at, column + 1] - grid[at, column])
        for at in (row, row + 1)
    )
    blend: Floats = upper + down * (lower - upper)
    return blend


def plots_in(window: Window) -> list[tuple[Plot, Box]]:
    """The plots that a window shows part of, each with the window's edges in its own lengths."""
    found = []
    for plot in () if window.is_cloth else window.plots or [_plain_plot(window.whole)]:
        (top, left, side), per_map = plot.samples
        gaps = window.map_side - 1
        if gaps == int(gaps):
            gaps = int(gaps)  # so that a far tile's place is worked out in whole numbers
        west, down = (
            (mine * per_map - its * gaps) * WIDTH / (gaps * per_map)
            for mine, its in ((window.left, left), (window.top, top))
        )
        across, extent = (window.side - 1) * WIDTH / gaps, (side - 1) * WIDTH / per_map
        if -across < west < extent and -across < down < extent:
            found.append((plot, Box(west, -down - across, west + across, -down)))
    return found


def land_of(plot: Plot, sea_level: float) -> Land:
    return plot.cache.get("land", sea_level, partial(Land, plot, sea_level))


def in_metres(points: Floats, plot: Plot, recipe: Recipe) -> Floats:
    """Rows of x, y and perhaps z and a width, as features give them."""
    (top, left, _), per_map = plot.samples
    across, up, count = recipe.width / WIDTH, recipe.relief / RELIEF, points.shape[1]
    corner = [(left / per_map - 0.5) * WIDTH, (0.5 - top / per_map) * WIDTH, 0, 0]
    metres: Floats = (points + corner[:count]) * [across, across, up, across][:count]
    return metres


def _plain_plot(whole: Window) -> Plot:
    """A world that has only its heights."""
    heights = whole.resampled(min(whole.side, PLAIN_SIDE)).heights
    terrain = Terrain(Ground(heights), np.full_like(heights, -1), None)
    samples = Samples(Square(0, 0, len(heights)), len(heights) - 1)
    return Plot(whole.recipe.seed, samples, lambda: terrain)
