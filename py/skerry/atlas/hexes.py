"""A grid of numbered hexes, points upward, with every second row shifted half a hex to the east.

It starts at the map's north-west corner, so a hex has the same number on every tile and sheet.
"""

from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor, log10, sqrt
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import ArrayLike

from skerry.atlas.sheet import CELL, Sheet
from skerry.atlas.svg import INK, PAPER, add
from skerry.errors import ExportError
from skerry.places.masks import Indices, Mask, grown
from skerry.portable.arithmetic import Floats
from skerry.settings.distances import Distance

FEWEST, MOST = 3, 100  # across a sheet
USUAL = 24  # about so many, where no size is given
MOST_NUMBERED = 998  # rows on a map. With more, or in the ocean, each sheet counts from its corner
ROW_GAP = sqrt(3) / 2  # in widths of a hex
NUMBER_SIZE, LARGEST_NUMBER = 0.2, 10  # in widths of a hex, and in the sheet's units
NUMBER_SPOTS = (-0.27, 0.27, 0)  # below the hex's centre, in widths of it

Hex = tuple[int, int]  # its column and row, from 0


class Hexes:
    """`size` runs from side to side, and `first` is the centre of hex 0101, in a sheet's units."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, recipe = sheet, sheet.recipe
        if recipe.hex_size:
            self.distance = Distance.read(recipe.hex_size)
            _check_fit(self.distance, sheet)
            self.size = self.distance.metres / sheet.metres * sheet.width
            self.first, count = self._on_map()
        else:  # those that `hexes` draws
            self.distance = Distance.of(sheet.metres / recipe.hexes, is_imperial=False)
            self.size = sheet.width / recipe.hexes
            self.first, count = (self.size, ROW_GAP * self.size), self._count_on_sheet
        self._digits = max(len(str(ceil(count) + 1)), 2)

    def at(self, x: ArrayLike, y: ArrayLike) -> tuple[Indices, Indices]:
        """The columns and rows of the hexes that hold some points."""
        across, down = np.subtract(x, self.first[0]), np.subtract(y, self.first[1])
        rows = np.floor(down / (ROW_GAP * self.size)) + np.indices((2, *np.shape(down)))[0]
        columns = np.rint(across / self.size - rows % 2 / 2)
        east, south = self.centre(columns, rows)
        above, below = np.hypot(np.subtract(east, x), np.subtract(south, y))
        column, row = (np.where(above <= below, *each).astype(np.intp) for each in (columns, rows))
        return column, row

    def centre(self, column: ArrayLike, row: ArrayLike) -> tuple[Floats, Floats]:
        x = self.first[0] + np.add(column, np.mod(row, 2) / 2) * self.size
        return x, self.first[1] + np.multiply(row, ROW_GAP * self.size)

    def holding(self, point: Floats) -> Hex:
        column, row = self.at(point[0], point[1])
        return int(column), int(row)

    def number(self, hex: Hex) -> str:
        """The column and then the row, from 1. The slivers along the map's edge have a 0."""
        return "".join(f"{at + 1:0{self._digits}}" for at in hex)

    def listed(self) -> list[Hex]:
        """Those whose centre is on the sheet, and any other that holds a named point on it."""
        columns, rows = self._touching()
        is_on_sheet = self._sheet.shows(np.column_stack(self.centre(columns, rows)))
        found = set(zip(columns[is_on_sheet].tolist(), rows[is_on_sheet].tolist(), strict=True))
        return sorted(found | {self.holding(each.parts[0][0]) for each in self._sheet.points()})

    def draw(self, parent: Element) -> None:
        """Each hex draws three of its sides, and its neighbours the rest."""
        half = self.size / 2
        rise, (x, y) = half / sqrt(3), self.centre(*self._touching())
        sides = f"v{-2 * rise:.2f}l{half:.2f} {-rise:.2f} {half:.2f} {rise:.2f}"
        data = "".join(f"M{a:.2f} {b:.2f}{sides}" for a, b in zip(x - half, y + rise, strict=True))
        line = min(0.6, self.size / 45)
        add(parent, "path", id="hexes", d=data, fill="none", stroke=INK, stroke_width=line,
            stroke_opacity=0.45)  # fmt: skip

    def draw_numbers(self, parent: Element, is_inked: Mask) -> None:
        """At the top of each hex, or lower if a name or a town is in the way."""
        sheet, hexes = self._sheet, self.listed()
        letter = min(NUMBER_SIZE * self.size * 2 / self._digits, LARGEST_NUMBER)
        half_width, (x, y) = 0.55 * letter * self._digits, self.centre(*np.transpose(hexes))
        x = x.clip(half_width, sheet.width - half_width)
        heights = (y + np.c_[list(NUMBER_SPOTS)] * self.size).clip(
            letter / 2, sheet.height - letter / 2
        )
        is_near_ink = grown(is_inked, round(0.4 * letter / CELL))
        hidden = np.sum([is_near_ink[sheet.cells_at(x + at * half_width, heights)]
                         for at in (-0.8, 0, 0.8)], axis=0)  # fmt: skip
        y = heights[hidden.argmin(axis=0), np.arange(len(x))]
        # A stroke of paper under those on land sets them off from the scenery.
        is_ashore = grown(sheet.ground > 0, 3)[sheet.cells_at(x, y)]
        reach = half_width - 0.3 * letter
        strokes = [f"M{a - reach:.1f} {b:.1f}h{2 * reach:.1f}" for a, b in np.c_[x, y][is_ashore]]
        add(
            parent,
            "path",
            d="".join(strokes),
            stroke=PAPER,
            stroke_width=letter,
            stroke_opacity=0.8,
        )
        group = add(parent, "g", id="hex-numbers", font_size=float(letter), fill=INK,
                    fill_opacity=0.8, aria_hidden="true")  # fmt: skip
        for hex, a, b in zip(hexes, x.tolist(), (y + 0.32 * letter).tolist(), strict=True):
            add(group, "text", self.number(hex), x=round(a, 1), y=round(b, 1))

    def first_whole(self) -> Hex:
        """The one nearest to the north-west corner that the sheet's edge does not cut."""
        row = ceil((self.size / sqrt(3) - self.first[1]) / (ROW_GAP * self.size) - 1e-9)
        return ceil((self.size / 2 - self.first[0]) / self.size - row % 2 / 2 - 1e-9), row

    def _touching(self) -> tuple[Indices, Indices]:
        left, top = self.holding(np.zeros(2))
        right, bottom = self.holding(np.array([self._sheet.width, self._sheet.height]))
        columns, rows = np.mgrid[left - 1 : right + 3, top - 1 : bottom + 3]
        return columns.ravel(), rows.ravel()

    @property
    def _count_on_sheet(self) -> float:
        return max(self._sheet.width, self._sheet.height / ROW_GAP) / self.size + 2

    def _on_map(self) -> tuple[tuple[float, float], float]:
        """Where the first hex lies, and the most that there are in a row or a column."""
        sheet, size_m = self._sheet, Fraction(self.distance.metres)
        west, north = (edge / size_m for edge in sheet.corner_m)  # in hexes
        count = sheet.recipe.width / self.distance.metres / ROW_GAP
        if sheet.is_endless or count > MOST_NUMBERED:
            west, north, count = west % 1, north % Fraction(2 * ROW_GAP), self._count_on_sheet
        return ((0.5 - float(west)) * self.size, (1 / sqrt(3) - float(north)) * self.size), count


def usual_size(width_m: float) -> Distance:
    """A round size for a sheet so wide."""
    power = 10.0 ** floor(log10(width_m / USUAL))
    sizes = (step * power for step in (1, 2, 5, 10))
    return Distance.of(min(sizes, key=lambda size: abs(log10(size * USUAL / width_m))), False)


def _check_fit(size: Distance, sheet: Sheet) -> None:
    short_m, long_m = sorted([sheet.metres, sheet.metres * sheet.height / sheet.width])
    least_m, most_m = long_m / MOST * (1 - 1e-9), short_m / FEWEST * (1 + 1e-9)
    if not least_m <= size.metres <= most_m:
        least = _rounded(least_m, size.is_imperial, ceil)
        most = _rounded(most_m, size.is_imperial, floor)
        width = _rounded(sheet.metres, size.is_imperial, round)
        raise ExportError(
            f"hex_size is {size}, which gives too {'many' if size.metres < least_m else 'few'} "
            f"hexes on a sheet that is {width} across; choose {least} to {most}"
        )


def _rounded(metres: float, is_imperial: bool, whole: Callable[[float], int]) -> Distance:
    """To two figures."""
    number, unit = Distance.of(metres, is_imperial)
    step = 10.0 ** (floor(log10(number)) - 1)
    return Distance(whole(number / step) * step, unit)
