"""The key to a sheet's symbols. It lies on open sea or below the map, and so hides no land."""

from collections.abc import Callable, Iterator
from functools import partial
from math import ceil
from typing import NamedTuple
from xml.etree.ElementTree import Element

from skerry.atlas import furniture, ground, realms, town_plans
from skerry.atlas.lettering import Style, write
from skerry.atlas.markers import ROOM, symbol_of
from skerry.atlas.sheet import Rect, Sheet
from skerry.atlas.svg import INK, add
from skerry.places.masks import Mask, grown

COLUMN, ROW, PADDING = 160, 21, 15
SIGN = 36  # the room for a symbol, before its words
WORDS = Style(13)
COLUMNS_ON_SEA = (2, 1, 3)  # in the order that they are tried
BELOW_BORDER = 22
SYMBOL_NAMES = {
    "capital": "Capital",
    "town": "Town",
    "village": "Village",
    "dot": "Village",
    "lighthouse": "Lighthouse",
    "tower": "Tower",
    "ruin": "Ruin",
    "stones": "Standing stones",
    "marker": "Landmark",
    "waterfall": "Waterfall",
}


class Entry(NamedTuple):
    words: str
    draw: Callable[[Element], object]  # about the origin


class Legend:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        cloths = [
            Entry(realm.name, partial(realms.draw_swatch, sheet, number))
            for number, realm in enumerate(sheet.places["realm"])
        ]
        groups = [list(self._signs()), cloths] if sheet.design.has_legend else []
        self._groups = [group for group in groups if group]
        self._room, self._columns = Rect(0, 0, 0, 0), 1
        self.height_below = 0

    def place(self, is_taken: Mask) -> None:
        if not self._groups:
            return
        sheet = self._sheet
        is_closed = grown(sheet.ground > 0, 5) | sheet.traced("ferry") | grown(is_taken, 2)
        for self._columns in COLUMNS_ON_SEA:
            size = self._columns * COLUMN + 2 * PADDING, self._height
            self._room = furniture.clearest(sheet, size, is_closed)
            if sheet.has_room_for(self._room) and not is_closed[self._room.cells].any():
                is_taken[self._room.cells] = True
                return
        self._columns, top = (sheet.width - 2 * PADDING) // COLUMN, sheet.height + BELOW_BORDER
        self._room = Rect(-11, top, sheet.width + 11, top + self._height)
        self.height_below = self._height + 11

    def draw(self, parent: Element) -> None:
        if not self._groups:
            return
        group, room = add(parent, "g", id="legend", text_anchor="start"), self._room
        furniture.draw_panel(group, room)
        step, top = (room.right - room.left - 2 * PADDING) / self._columns, room.top + PADDING
        for entries in self._groups:
            rows = ceil(len(entries) / self._columns)
            for number, (words, draw) in enumerate(entries):
                row, column = divmod(number, self._columns)
                x, y = room.left + PADDING + column * step, top + (row + 0.5) * ROW
                draw(add(group, "g", transform=f"translate({x + SIGN / 2:.1f} {y:.1f})"))
                style = WORDS.fitted(words, step - SIGN - 6)
                write(group, words, x + SIGN + 3, y, style)
            top += (rows + 0.5) * ROW

    @property
    def _height(self) -> int:
        rows = sum(ceil(len(entries) / self._columns) + 0.5 for entries in self._groups) - 0.5
        return round(rows * ROW) + 2 * PADDING

    def _signs(self) -> Iterator[Entry]:
        """Only those that the sheet has."""
        sheet, places = self._sheet, self._sheet.places
        symbols = {symbol_of(place, sheet) for place in sheet.points()}
        if places["building"]:
            symbols -= {"capital", "town", "village"}
        for kind, patch in (("building", town_plans.BUILDING), ("field", town_plans.FIELD)):
            if places[kind]:
                yield Entry(kind.title(), partial(_draw_patch, patch))
        for symbol, words in SYMBOL_NAMES.items():
            if symbol in symbols:
                yield Entry(words, partial(_draw_symbol, symbol))
        for symbol, kind, words in (("anchor", "harbour", "Harbour"), ("summit", "peak", "Summit")):
            if kind in symbols:
                yield Entry(words, partial(_draw_symbol, symbol))
        for kind, style in ground.WAYS.items():
            if sheet.traced(kind).any():
                yield Entry(kind.title(), partial(_draw_line, style))
        if any(road.details["bridge"] for road in places["road"]):
            yield Entry("Bridge", partial(_draw_symbol, "bridge"))
        if sheet.traced("border").any():
            yield Entry("Border", partial(_draw_line, realms.BORDER))
        if any(map(sheet.is_seat, places["town"])):
            yield Entry("Seat of a realm", _draw_seat)


def _draw_symbol(symbol: str, parent: Element) -> None:
    _, top, _, bottom = ROOM.get(symbol, (0, -5, 0, 5))
    scale = min((ROW - 1) / (bottom - top), 1)
    add(parent, "use", href=f"#{symbol}", y=-(top + bottom) / 2, transform=f"scale({scale:.2f})")


def _draw_seat(parent: Element) -> None:
    write(parent, "Abc", -11, -1, WORDS)
    add(parent, "path", d="M-11 6h22", stroke=INK, stroke_width=0.9)


def _draw_patch(style: dict[str, object], parent: Element) -> None:
    add(parent, "rect", x=-7, y=-4.5, width=14, height=9, **style)


def _draw_line(style: dict[str, object], parent: Element) -> None:
    add(parent, "path", d="M-13.5 0h27", fill="none", **style)
