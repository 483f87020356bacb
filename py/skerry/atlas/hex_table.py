"""What lies in each hex, as a table for a spreadsheet."""

import csv
import io
import re
from collections import defaultdict
from dataclasses import replace
from math import floor, log10

import numpy as np

from skerry.atlas.hexes import Hex, Hexes, usual_size
from skerry.atlas.scenery import LOWEST_MOUNTAIN
from skerry.atlas.sheet import CELL, Sheet
from skerry.pieces import Pieces, between
from skerry.places.masks import Mask
from skerry.places.outlines import along, lengths
from skerry.places.place import Place
from skerry.portable.arithmetic import Floats
from skerry.settings.addresses import REGIONS
from skerry.window import Window

COLUMNS = (
    "hex", "column", "row", "x_m", "y_m", "terrain", "height_m", "river", "road", "realm", "region",
    "places",
)  # fmt: skip
LOWEST_HILLS = 0.55 * LOWEST_MOUNTAIN  # of a hex's land on average, in an island's metres
LOWEST_MOUNTAINS = 1.25 * LOWEST_MOUNTAIN
WOODED_SHARE = 0.45
SEPARATOR = "; "
# A spreadsheet takes these for a formula or a number. Where a semicolon is the separator, as in
# much of Europe, each one starts a cell, even inside quotes.
_NOT_TEXT = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[-=+@＝＋－＠])|^(?=[\d\W]*\d(e\d+)?\W*$)""", re.I)


def hexed_sheet(window: Window) -> Pieces[tuple[Sheet, Hexes, list[str]]]:
    """With the hexes that the atlas draws, or else some of a round size; and notes on which."""
    recipe, notes = window.recipe, []
    if not (recipe.hex_size or recipe.hexes):
        size = str(usual_size(Sheet(window).metres))
        window = replace(window, recipe=replace(recipe, hex_size=size))
        notes = [f'The hexes are {size} across. Set hex_size to "{size}" to see them.']
    elif not recipe.hex_size:
        notes = ["Hex 0101 is the atlas's first whole hex. Set hex_size to see numbers there."]
    sheet = Sheet(window)
    hexes = Hexes(sheet)
    yield from sheet.fill()
    return sheet, hexes, notes


def hex_table(window: Window) -> Pieces[tuple[bytes, list[str]]]:
    """The file and its notes. It starts with a byte order mark, by which Excel knows UTF-8."""
    sheet, hexes, notes = yield from between(0, 0.6, hexed_sheet(window))
    contents, file = HexContents(sheet, hexes), io.StringIO()
    table, listed = csv.writer(file), hexes.listed()
    table.writerow(COLUMNS)
    for number, hex in enumerate(listed):
        table.writerow(contents.row(hex))
        yield 0.7 + 0.3 * number / len(listed)
    return file.getvalue().encode("utf-8-sig"), notes


def as_text(cell: str) -> str:
    """
    >>> as_text("=1+1"), as_text("1/2"), as_text("Rum; @Eigg"), as_text("3 Rivers")
    ("'=1+1", "'1/2", "Rum;' @Eigg", '3 Rivers')
    """
    return _NOT_TEXT.sub(r"\g<0>'", cell)


class HexContents:
    def __init__(self, sheet: Sheet, hexes: Hexes) -> None:
        self._sheet, self._hexes = sheet, hexes
        self._decimals = max(2 - floor(log10(hexes.distance.metres)), 0)
        y, x = (np.indices(sheet.shape) + 0.5) * CELL
        # Each hex that the sheet touches has a slot, and each cell knows its own.
        columns, rows = hexes.at(x, y)
        self._least, self._rows = (columns.min() - 1, rows.min() - 1), np.ptp(rows) + 3
        self._slots = (columns - self._least[0]) * self._rows + rows - self._least[1]
        is_land = sheet.ground > 0
        self._cells, self._land = self._sum(np.ones(sheet.shape)), self._sum(is_land)
        self._lake, self._heights = (
            self._sum(sheet.is_lake & is_land),
            self._sum(sheet.ground.clip(0)),
        )
        self._cover = {name: self._sum(each * sheet.is_dry) for name, each in sheet.cover.items()}
        self._cover["grass"] = self._sum(sheet.is_dry) - sum(self._cover.values())

        self._names: dict[tuple[str, Hex], dict[str, None]] = defaultdict(dict)
        for river in sheet.places["river"]:
            self._note_line("river", river, river.name or "stream")
        for way in (*sheet.places["road"], *sheet.places["ferry"]):
            self._note_line("road", way, "bridge" if way.details.get("bridge") else way.kind)
        for place in sheet.points():
            kind = place.details.get("rank", place.kind)
            words = f"{place.name} ({kind})" if place.name else kind
            self._names["places", hexes.holding(place.parts[0][0])][words] = None
        for lake in sheet.places["lake"]:
            if lake.name:
                self._note_line("places", lake, f"{lake.name} (lake)")
        self._realms = [
            (realm.name, self._sum(sheet.filled([realm]) & is_land))
            for realm in sheet.places["realm"]
        ]
        self._regions = [
            (place, self._sum(sheet.filled([place])))
            for kind in (*REGIONS, "lake")
            for place in sheet.places[kind]
            if place.name
        ]

    def row(self, hex: Hex) -> list[object]:
        sheet, slot = self._sheet, (hex[0] - self._least[0]) * self._rows + hex[1] - self._least[1]
        height_m = self._heights[slot] / max(self._land[slot], 1) * sheet.ground_scale.higher
        regions = [
            place.name for place, cells in self._regions if cells[slot] > self._cells[slot] / 2
        ]
        river, road, places = (
            self._names.get((each, hex), {}) for each in ("river", "road", "places")
        )
        shares = {name: cells[slot] for name, cells in self._realms if cells[slot]}
        realm = sorted(shares, key=shares.__getitem__)[-1:]
        rivers = [name for name in river if name != "stream"] or list(river)
        words = [as_text(SEPARATOR.join(each)) for each in (rivers, road, realm, regions, places)]
        return [
            self._hexes.number(hex), hex[0] + 1, hex[1] + 1,
            *(f"{at:z.{self._decimals}f}" for at in sheet.true_point(*self._hexes.centre(*hex))),
            self._terrain(slot, bool(places or river)),
            f"{sheet.true_height_m(height_m):.{0 if sheet.recipe.relief >= 100 else 2}f}", *words,
        ]  # fmt: skip

    def _terrain(self, slot: int, has_places: bool) -> str:
        cells, land = self._cells[slot], self._land[slot]
        if land <= cells / 2:
            return "coast" if land or has_places else "sea"
        if self._lake[slot] > land / 2:
            return "lake"
        cover = {name: each[slot] / land for name, each in self._cover.items()}
        commonest, height = max(cover, key=cover.__getitem__), self._heights[slot] / land
        is_wooded = cover["forest"] > WOODED_SHARE
        if height > LOWEST_MOUNTAINS:
            return "snowy mountains" if commonest == "snow" else "mountains"
        if height > LOWEST_HILLS:
            return "wooded hills" if is_wooded else "hills"
        return "desert" if commonest == "sand" and self._sheet.style.has_dunes else commonest

    def _sum(self, field: Floats | Mask) -> Floats:
        """For each slot."""
        count = self._slots.max() + 2 * self._rows
        return np.bincount(self._slots.ravel(), field.ravel(), count).astype(float)

    def _note_line(self, column: str, place: Place, word: str) -> None:
        for line in place.parts:
            length = lengths(line)[-1]
            points = along(line[:, :2], np.linspace(0, length, int(length * 2) + 2))
            columns, rows = self._hexes.at(*points[self._sheet.shows(points)].T)
            for hex in set(zip(columns.tolist(), rows.tolist(), strict=True)):
                self._names[column, hex][word] = None
