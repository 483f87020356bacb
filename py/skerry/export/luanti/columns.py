"""A column of blocks for each cell of a window. The sea's top block is at height 0."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from skerry.export import samples
from skerry.export.cells import cells_under, cells_within, nearest_cells, of_kind
from skerry.export.luanti.blocks import CROPS, SURFACES, THINGS
from skerry.places.features import Feature
from skerry.places.scatter_rules import Scatter
from skerry.portable.arithmetic import Floats
from skerry.window import Window

# As mod/columns.lua reads it. On dry land the water's top is the ground's.
COLUMN = np.dtype([("ground", "<i2"), ("water", "<i2"), ("surface", "u1"), ("thing", "u1")])
MAX_RELIEF = 4000  # blocks from height 0 to height 1
STREETS_UNDER_M = 3  # with larger blocks, streets would leave no room for houses
ROOM = {"tree": 7, "boulder": 9}  # at most one in each square of this side
ROAD, BRIDGE = SURFACES.index("road"), THINGS.index("bridge")


class Columns:
    def __init__(self, window: Window) -> None:
        self.window, self.side = window, window.side
        self.metres_across = window.width / (window.side - 1)
        self.metres_up = max(self.metres_across, window.recipe.relief / MAX_RELIEF)
        self.table: NDArray[Any] = np.zeros((self.side, self.side), COLUMN)
        shares = samples.weights(window, self.side)
        for rows in window.strips():
            strip, is_wet = self.table[rows], self._is_wet(rows)
            strip["water"] = top = self._blocks(samples.water_surface(window, rows))
            strip["ground"] = np.minimum(self._blocks(window.heights[rows]), top - is_wet)
            strip["surface"] = np.where(is_wet, 0, 1 + shares[1:, rows].argmax(axis=0))

    def draw(self, features: list[Feature]) -> None:
        """Rivers, fields and then roads. A line that is narrower than a block is still unbroken."""
        table = self.table
        for river in of_kind(features, "river"):
            cells = cells_under(self.window, river, self.side)
            table["ground"][cells] = np.minimum(table["ground"][cells], table["water"][cells] - 1)
            table["surface"][cells] = 0
        is_fine = self.metres_across <= STREETS_UNDER_M
        for area in of_kind(features, "field", *["square"] * is_fine):
            if (use := area["properties"].get("crop", "road")) in (names := (*SURFACES, *CROPS)):
                cells = cells_within(self.window, area, self.side)
                table["surface"][cells] = np.where(self.is_dry(cells), names.index(use), 0)
        for road in of_kind(features, "road", "pier", *["street"] * is_fine):
            cells = cells_under(self.window, road, self.side, road["properties"]["width"])
            is_dry = self.is_dry(cells)
            table["surface"][cells] = np.where(is_dry, ROAD, 0)
            table["thing"][cells] = np.where(is_dry, 0, BRIDGE)

    def plant(self, scatter: Scatter) -> None:
        """The game's trees have one size, so where blocks are large only some of them fit."""
        for name, points in (("boulder", scatter.boulders), ("tree", scatter.trees)):
            rows, columns = nearest_cells(self.window, points, self.side)
            squares = rows // ROOM[name] * self.side + columns // ROOM[name]
            # By size, which is random: the first in reading order would stand in rows.
            order = np.argsort(points[:, 3], kind="stable")
            chosen = order[np.unique(squares[order], return_index=True)[1]]
            cells = rows[chosen], columns[chosen]
            is_free = self.is_free(cells)
            self.table["thing"][cells[0][is_free], cells[1][is_free]] = THINGS.index(name)

    def is_dry(self, where: Any) -> NDArray[np.bool_]:
        return np.asarray(self.table["water"][where] == self.table["ground"][where])

    def is_free(self, where: Any) -> NDArray[np.bool_]:
        return np.asarray(self.is_dry(where) & (self.table["surface"][where] != ROAD))

    def position(self, row: int, column: int) -> dict[str, int]:
        """In the game, where the middle of the window is the origin and north is +Z."""
        return {"x": int(column) - self.side // 2, "z": self.side // 2 - int(row)}

    def _blocks(self, heights: Floats) -> Floats:
        scale = self.window.recipe.relief / self.metres_up
        return np.rint((heights - self.window.sea_level) * scale)

    def _is_wet(self, rows: slice) -> NDArray[np.bool_]:
        window = self.window
        return (window.heights[rows] <= window.sea_level) | window.ground.is_wet(rows)
