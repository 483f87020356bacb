"""Names. Each takes the clearest free spot by its place.

A name of the seed's that finds none is left out. A name of the user's is always written.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from math import atan2, cos, degrees, dist, hypot, radians, sin
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from skerry.atlas.arcs import Arc, best_arc
from skerry.atlas.lettering import LINE, Style, write
from skerry.atlas.markers import AROUND, Markers, symbol_of
from skerry.atlas.sheet import EDGE, Rect, Sheet
from skerry.atlas.svg import INK, PAPER, ROAD_INK, SEA, SHALLOWS, WATER_INK, add
from skerry.pieces import Pieces
from skerry.places.outlines import along, area, lengths
from skerry.places.place import Place
from skerry.settings.addresses import LANDMARKS, REGIONS

RANGE_INK, FOREST_INK = "#6b3f1d", "#2c5226"
STYLES = {
    "capital": Style(19, is_bold=True, spacing=0.04),
    "town": Style(16, is_bold=True),
    "village": Style(14.5),
    "dot": Style(13.5),
    "peak": Style(13.5, is_italic=True),
    "coast": Style(14, spacing=0.2),
    "lake": Style(12.5, WATER_INK, is_italic=True),
    "river": Style(12, WATER_INK, is_italic=True, spacing=0.05),
    "harbour": Style(11.5, WATER_INK, is_italic=True),
    **dict.fromkeys(LANDMARKS, Style(12, ROAD_INK, is_italic=True)),
    "sea": Style(25, WATER_INK, is_italic=True),
    "range": Style(17, RANGE_INK, is_italic=True, is_bold=True, halo=4.5),
    "forest": Style(15, FOREST_INK, is_italic=True, is_bold=True, halo=4.5),
}
REALM_STYLE = Style(14, is_bold=True, halo=4.5)
GAPS, WIDER_GAPS = (3, 9, 18), (3, 12, 24, 40, 60)  # from a place to its name
MOST_RIVERS = 8  # that are labelled, besides any that the user has named
MOST_PEAKS = 8  # likewise, on a whole country
LONGEST = 600  # a longer name is written smaller
OVERLAP_COST = 100  # for a spot that is wholly taken


class LabelSpot(NamedTuple):
    x: float
    y: float
    cost: float
    angle: float = 0


class Labels:
    """`is_inked` holds what the markers and the letters cover."""

    def __init__(self, sheet: Sheet, markers: Markers, is_large: bool = False) -> None:
        self._sheet, self._rooms, self._is_large = sheet, markers.rooms, is_large
        self._is_taken, self.is_inked = markers.is_taken.copy(), markers.is_inked.copy()
        ways = sheet.traced("road", "ferry", "border", "building", "street")
        lines = sheet.traced("coast", "lake", "river") + 1.5 * ways
        self._style, self._size = cache(self._style_of), cache(self._size_of)
        self._clutter = 14 * lines + 0.5 * sheet.is_dry + sheet.ground.clip(0) / 200

    def draw(self, parent: Element, title: Place | None) -> Pieces[None]:
        """The cartouche has the `title`'s name already."""
        addresses, in_order = self._sheet.addresses, self._in_order()
        done = {addresses[title]} if title else set()
        for number, place in enumerate(in_order):
            if place.name and addresses[place] not in done and self._name(parent, place):
                done.add(addresses[place])
            yield number / len(in_order)
        if self._sheet.choices.is_ink and not self._is_large:  # no tartans tell the realms apart
            for realm in self._sheet.places["realm"]:
                if arc := self._take_arc(realm.named(realm.name.upper()), REALM_STYLE):
                    arc.write(add(parent, "g"), PAPER)
                yield 1

    def _in_order(self) -> list[Place]:
        """The first have the most room to choose from."""
        places, is_overview = self._sheet.places, self._sheet.design.is_overview
        rivers = [e for at, e in enumerate(places["river"]) if at < MOST_RIVERS or e.new_name]
        towns, villages, harbours = places["town"], [], places["harbour"]
        if is_overview:
            lesser = (town for town in towns if town.details["rank"] == "village")
            villages = [town for town in lesser if not self._sheet.is_seat(town)]
            towns = [town for town in towns if town not in villages]
        if self._is_large or is_overview:  # few fit, and a harbour's would only repeat its town's
            harbours = [harbour for harbour in harbours if harbour.new_name]
        peaks = places["peak"]
        if is_overview:
            highest = sorted(peaks, key=lambda peak: -peak.parts[0][0, 2])[:MOST_PEAKS]
            peaks = [peak for peak in peaks if peak in highest or peak.new_name]
        landmarks = [place for kind in LANDMARKS for place in places[kind]]
        in_order = [
            *towns, *places["range"], *villages, *places["sea"], *landmarks, *peaks,
            *places["forest"], *places["coast"], *places["lake"], *rivers, *harbours,
        ]  # fmt: skip
        if self._is_large or self._sheet.design.has_legend:  # edition 1's order is fixed
            in_order.sort(key=lambda place: not place.new_name)
        return in_order

    def _name(self, parent: Element, place: Place) -> bool:
        """Whether it found room."""
        is_lake = place.kind == "lake" and self._sheet.design.curves_lakes
        is_curved = is_lake or place.kind in REGIONS
        if is_curved and (arc := self._take_arc(place, self._style(place))):
            halo = SEA if is_lake or place.kind == "sea" else PAPER
            arc.write(add(parent, "g", **self._sheet.tag(place)), halo)
            return True
        if spot := self._best_spot(place):
            self._write(parent, place, spot)
        return bool(spot)

    def _take_arc(self, place: Place, style: Style) -> Arc | None:
        arc = best_arc(self._sheet, place, style, self._is_taken, self._clutter)
        for box in arc.boxes() if arc else ():
            self._is_taken[box.cells] = self.is_inked[box.cells] = True
        return arc

    def _best_spot(self, place: Place) -> LabelSpot | None:
        best: tuple[float, LabelSpot] | None = None
        for spot in sorted(self._usual_spots(place), key=lambda spot: spot.cost):
            if best and spot.cost > best[0]:  # clutter only adds to that
                break
            if self._is_free(place, spot):
                tried = self._cost(place, spot), spot
                best = min(best or tried, tried)
        if not best and place.new_name:
            best = min(((self._cost(place, e), e) for e in self._last_resorts(place)), default=None)
        return best[1] if best else None

    def _usual_spots(self, place: Place) -> Iterable[LabelSpot]:
        if place.kind in REGIONS:
            return ()
        if place.shape == "Point":
            return self._beside(place, self._rooms[place]) if place in self._rooms else ()
        return self._by_shape(place) if place.shape == "Polygon" else self._along(place)

    def _last_resorts(self, place: Place) -> Iterator[LabelSpot]:
        """Level, by any part of the place that is on the sheet, and even over other things."""
        points = place.parts[0][:, :2]
        far = np.array([self._sheet.width, self._sheet.height])
        points = points[((points >= 0) & (points <= far)).all(axis=1)]
        reach = np.array(self._size(place)) / 2 + EDGE
        for x, y in points[:: len(points) // 8 + 1].tolist():
            room = self._rooms.get(place, Rect.around(x, y, 0, 0))
            for spot in self._beside(place, room, WIDER_GAPS):
                inside_x, inside_y = np.clip(spot[:2], reach, far - reach).tolist()
                yield spot._replace(x=inside_x, y=inside_y)

    def _is_free(self, place: Place, spot: LabelSpot) -> bool:
        room = _upright_box(spot, *self._size(place))
        return self._sheet.has_room_for(room) and not self._is_taken[room.cells].any()

    def _cost(self, place: Place, spot: LabelSpot) -> float:
        size = self._size(place)
        clutter = np.mean([self._clutter[box.cells].mean() for box in _ink(spot, *size)])
        taken = self._is_taken[_upright_box(spot, *size).cells]
        return spot.cost + float(clutter) + OVERLAP_COST * float(taken.any() + taken.mean())

    def _style_of(self, place: Place) -> Style:
        style = STYLES[symbol_of(place, self._sheet)]
        if self._is_large:  # for the whole sheet on a phone, where this comes to 10 px and more
            size = (28 + 0.5 * style.size) * (max(self._sheet.width, self._sheet.height) / 1000)
            style = style._replace(size=size, spacing=0.02, halo=8)
        return style.fitted(place.name, LONGEST)

    def _shows_height(self, place: Place) -> bool:
        return place.kind == "peak" and not self._is_large

    def _size_of(self, place: Place) -> tuple[float, float]:
        style, lines = self._style(place), 1.8 if self._shows_height(place) else 1
        return style.width(place.name) + 3, style.size * LINE * lines

    def _beside(self, place: Place, room: Rect, gaps: Iterable[int] = GAPS) -> Iterator[LabelSpot]:
        (x, y), (width, height) = room.centre, self._size(place)
        for gap in gaps:
            reach = (
                (width + room.right - room.left) / 2 + gap,
                (height + room.bottom - room.top) / 2 + gap,
            )
            for number, (across, down) in enumerate(AROUND):
                lift = down if abs(down) == 1 else down * 1.25
                yield LabelSpot(
                    x + across * reach[0],
                    y + lift * reach[1],
                    self._sheet.design.gap_cost * gap + 0.06 * number,
                )

    def _by_shape(self, place: Place) -> Iterator[LabelSpot]:
        """In the middle of a large lake, and otherwise by the shore."""
        ring, (width, height) = place.parts[0], self._size(place)
        middle = ring.mean(axis=0)
        if place.kind == "lake" and abs(area(ring)) > 1.5 * width * height:
            yield LabelSpot(middle[0], middle[1], -1.5)
        reach = float(np.ptp(ring, axis=0).max()) + width
        for x, y in along(ring, np.linspace(0, lengths(ring)[-1], 12)).tolist():
            for spot in islice(self._beside(place, Rect.around(x, y, 0, 0)), 4):
                yield spot._replace(cost=2 * dist(spot[:2], middle) / reach)

    def _along(self, river: Place) -> Iterator[LabelSpot]:
        line, (width, _) = river.parts[0][:, :2], self._size(river)
        for start in np.arange(0, lengths(line)[-1] - 1.1 * width, 9):
            points = along(line, start + np.linspace(0, 1.1 * width, 9))
            (east, south), (x, y) = (points[-1] - points[0]).tolist(), points.mean(axis=0).tolist()
            in_lake = self._sheet.is_lake[self._sheet.cells_at(*points.T)].mean()
            if (chord := hypot(east, south)) > 0.75 * width and in_lake < 0.2:
                angle = (degrees(atan2(south, east)) + 90) % 180 - 90
                aside = np.array([-south, east]) / chord
                bends = (points - (x, y)) @ aside
                for away in (bends.min() - 8, bends.max() + 8):
                    cost = abs(angle) / 120 + abs(away) / 8
                    yield LabelSpot(x + away * aside[0], y + away * aside[1], cost, angle)

    def _write(self, parent: Element, place: Place, spot: LabelSpot) -> None:
        style, size, (x, y, _, angle) = self._style(place), self._size(place), spot
        self._is_taken[_upright_box(spot, *size).cells] = True
        for box in _ink(spot, *size):
            self.is_inked[box.cells] = True
        halo = PAPER if self._sheet.is_dry[self._sheet.cells_at(x, y)] else SHALLOWS
        group = add(parent, "g", **self._sheet.tag(place))
        if angle:
            group.set("transform", f"rotate({angle:.1f} {x:.1f} {y:.1f})")
        if self._shows_height(place):
            metres = self._sheet.true_height_m(place.parts[0][0, 2])
            write(group, place.name, x, y - 7, style, halo)
            height = f"{metres:,.0f} m" if metres >= 10 else f"{metres:.2g} m"
            small = style._replace(size=9.5).fitted(height, style.width(place.name))
            write(group, height, x, y + 9.5, small, halo)
        else:
            write(group, place.name, x, y, style, halo)
        if self._sheet.is_seat(place):
            width = style.width(place.name)
            rule = f"M{x - width / 2:.1f} {y + 0.54 * style.size:.1f}h{width:.1f}"
            add(group, "path", d=rule, stroke=INK, stroke_width=style.size / 15)


def _upright_box(spot: LabelSpot, width: float, height: float) -> Rect:
    c, s = abs(cos(radians(spot.angle))), abs(sin(radians(spot.angle)))
    return Rect.around(spot.x, spot.y, width * c + height * s, width * s + height * c)


def _ink(spot: LabelSpot, width: float, height: float) -> list[Rect]:
    """Boxes that follow the letters, where a slanting name's upright box is mostly empty."""
    if not spot.angle:
        return [Rect.around(spot.x, spot.y, width, 0.75 * height)]
    east, south = cos(radians(spot.angle)) * width, sin(radians(spot.angle)) * width
    shares, side = np.linspace(-0.44, 0.44, 7).tolist(), 0.6 * height
    return [Rect.around(spot.x + at * east, spot.y + at * south, side, side) for at in shares]
