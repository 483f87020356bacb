"""Towns and names. Each name takes the clearest free spot by its place, or is left out."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import atan2, cos, degrees, dist, hypot, radians, sin
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from skerry.export.cartography.lettering import LINE, Style, write
from skerry.export.cartography.scenery import summit
from skerry.export.cartography.sheet import SIDE, Rect, Sheet, cells_at
from skerry.export.cartography.svg import PAPER, SHALLOWS, WATER_INK, add
from skerry.places.land import RELIEF, Place
from skerry.places.masks import Mask
from skerry.places.outlines import along, area, lengths

STYLES = {
    "capital": Style(19, is_bold=True, spacing=0.04),
    "town": Style(16, is_bold=True),
    "village": Style(14.5),
    "peak": Style(13.5, is_italic=True),
    "coast": Style(14, spacing=0.2),
    "lake": Style(12.5, WATER_INK, is_italic=True),
    "river": Style(12, WATER_INK, is_italic=True, spacing=0.05),
    "harbour": Style(11.5, WATER_INK, is_italic=True),
}
# The room that each symbol takes, about its own origin.
ROOM = {"capital": (-15, -23, 15, 7), "town": (-12, -15, 12, 6), "village": (-9, -7, 9, 5)}
AROUND = ((1, 0), (-1, 0), (0, 1), (0, -1), (0.8, 0.8), (-0.8, 0.8), (0.8, -0.8), (-0.8, -0.8))
EDGE = 5


class Spot(NamedTuple):
    x: float
    y: float
    cost: float
    angle: float = 0


class Labels:
    """`is_taken` holds the upright box of each, and `is_inked` only what it covers."""

    def __init__(self, sheet: Sheet, is_taken: Mask) -> None:
        self._sheet, self._is_taken, self.is_inked = sheet, is_taken.copy(), is_taken.copy()
        lines = sheet.traced("coast", "lake", "river") + 1.5 * sheet.traced("road")
        self._clutter = 14 * lines + 0.5 * sheet.is_dry + sheet.ground.clip(0) / 200
        self._done: set[str] = set()

    def draw(self, symbols: Element, names: Element, title: Place | None) -> None:
        places, self._names = self._sheet.places, names
        self._done |= {title.name} if title else set()
        towns = [(town, self._town(town, symbols)) for town in places["town"]]
        harbours = [
            (each, room) for each in places["harbour"] if (room := self._anchor(each, symbols))
        ]
        peaks = [(peak, summit(self._sheet, *peak.parts[0][0])[1]) for peak in places["peak"]]
        peaks = [(peak, room) for peak, room in peaks if peak.name]
        for _, room in peaks:
            add(symbols, "use", href="#summit", x=room.centre[0], y=room.top - 2)
            self._take(room._replace(top=room.top - 6, bottom=room.centre[1]))
            self._is_taken[room.cells] = True
        for place, room in [*towns, *peaks]:
            self._label(place, self._beside(place, room))
        for place in [*places["coast"], *places["lake"]]:
            self._label(place, self._by_shape(place))
        for place in places["river"][:8]:
            self._label(place, self._along(place))
        for place, room in harbours:
            self._label(place, self._beside(place, room))

    def _town(self, town: Place, parent: Element) -> Rect:
        (x, y, _), rank = town.parts[0][0].tolist(), town.details["rank"]
        add(parent, "use", href=f"#{rank}", x=x, y=y)
        return self._take(Rect(*np.add(ROOM[rank], (x, y, x, y)).tolist()))

    def _anchor(self, harbour: Place, parent: Element) -> Rect | None:
        """In the nearest water that has room, as a town's symbol is far larger than the town."""
        x, y, _ = harbour.parts[0][0].tolist()
        for away in range(0, 25, 4):
            for across, down in AROUND:
                room = Rect.around(x + away * across, y + away * down, 9, 11)
                if self._is_free(room) and (self._sheet.ground[room.cells] > 0).mean() < 0.1:
                    add(parent, "use", href="#anchor", x=room.centre[0], y=room.centre[1])
                    return self._take(room)
        return None

    def _take(self, room: Rect) -> Rect:
        self._is_taken[room.cells] = self.is_inked[room.cells] = True
        return room

    def _is_free(self, room: Rect) -> bool:
        return min(room) > EDGE and max(room) < SIDE - EDGE and not self._is_taken[room.cells].any()

    def _text(self, place: Place) -> tuple[str, Style]:
        return self._sheet.name(place), STYLES[place.details.get("rank", place.kind)]

    def _size(self, place: Place) -> tuple[float, float]:
        text, style = self._text(place)
        return style.width(text) + 3, style.size * LINE * (1.8 if place.kind == "peak" else 1)

    def _beside(self, place: Place, room: Rect) -> Iterator[Spot]:
        (x, y), (width, height) = room.centre, self._size(place)
        for gap in (3, 9, 18):
            reach = (
                (width + room.right - room.left) / 2 + gap,
                (height + room.bottom - room.top) / 2 + gap,
            )
            for number, (across, down) in enumerate(AROUND):
                lift = down if abs(down) == 1 else down * 1.25
                yield Spot(x + across * reach[0], y + lift * reach[1], 0.09 * gap + 0.06 * number)

    def _by_shape(self, place: Place) -> Iterator[Spot]:
        """In the middle of a large lake, and otherwise by the shore."""
        ring, (width, height) = place.parts[0], self._size(place)
        middle = ring.mean(axis=0)
        if place.kind == "lake" and abs(area(ring)) > 1.5 * width * height:
            yield Spot(middle[0], middle[1], -1.5)
        reach = float(np.ptp(ring, axis=0).max()) + width
        for x, y in along(ring, np.linspace(0, lengths(ring)[-1], 12)).tolist():
            for spot in islice(self._beside(place, Rect.around(x, y, 0, 0)), 4):
                yield spot._replace(cost=2 * dist(spot[:2], middle) / reach)

    def _along(self, river: Place) -> Iterator[Spot]:
        line, (width, _) = river.parts[0][:, :2], self._size(river)
        for start in np.arange(0, lengths(line)[-1] - 1.1 * width, 9):
            points = along(line, start + np.linspace(0, 1.1 * width, 9))
            (east, south), (x, y) = (points[-1] - points[0]).tolist(), points.mean(axis=0).tolist()
            in_lake = self._sheet.is_lake[cells_at(*points.T)].mean()
            if (chord := hypot(east, south)) > 0.75 * width and in_lake < 0.2:
                angle = (degrees(atan2(south, east)) + 90) % 180 - 90
                aside = np.array([-south, east]) / chord
                bends = (points - (x, y)) @ aside
                for away in (bends.min() - 8, bends.max() + 8):
                    cost = abs(angle) / 120 + abs(away) / 8
                    yield Spot(x + away * aside[0], y + away * aside[1], cost, angle)

    def _label(self, place: Place, spots: Iterable[Spot]) -> None:
        if not place.name or place.name in self._done:
            return
        (width, height), choices = self._size(place), []
        for spot in spots:
            c, s = abs(cos(radians(spot.angle))), abs(sin(radians(spot.angle)))
            room = Rect.around(spot.x, spot.y, width * c + height * s, width * s + height * c)
            if self._is_free(room):
                clutter = np.mean(
                    [self._clutter[box.cells].mean() for box in _ink(spot, width, height)]
                )
                choices.append((spot.cost + float(clutter), spot, room))
        if choices:
            _, spot, room = min(choices)
            self._is_taken[room.cells] = True
            for box in _ink(spot, width, height):
                self.is_inked[box.cells] = True
            self._done.add(place.name)
            self._write(place, spot)

    def _write(self, place: Place, spot: Spot) -> None:
        (text, style), (x, y, _, angle) = self._text(place), spot
        halo = PAPER if self._sheet.is_dry[cells_at(x, y)] else SHALLOWS
        group = add(self._names, "g", data_place=place.name, data_kind=place.kind, stroke=halo)
        if angle:
            group.set("transform", f"rotate({angle:.1f} {x:.1f} {y:.1f})")
        if place.kind == "peak":
            metres = place.parts[0][0, 2] * self._sheet.recipe.relief / RELIEF
            write(group, text, x, y - 7, style)
            height = f"{metres:,.0f} m" if metres >= 10 else f"{metres:.2g} m"
            small = style._replace(size=9.5).fitted(height, style.width(text))
            write(group, height, x, y + 9.5, small)
        else:
            write(group, text, x, y, style)


def _ink(spot: Spot, width: float, height: float) -> list[Rect]:
    """Boxes that follow the letters, where a slanting name's upright box is mostly empty."""
    if not spot.angle:
        return [Rect.around(spot.x, spot.y, width, 0.75 * height)]
    east, south = cos(radians(spot.angle)) * width, sin(radians(spot.angle)) * width
    shares, side = np.linspace(-0.44, 0.44, 7).tolist(), 0.6 * height
    return [Rect.around(spot.x + at * east, spot.y + at * south, side, side) for at in shares]
