"""The symbols that mark towns, harbours, landmarks and summits."""

from xml.etree.ElementTree import Element

import numpy as np

from skerry.atlas.scenery import summit
from skerry.atlas.sheet import SECRETS, Rect, Sheet
from skerry.atlas.svg import add
from skerry.places.masks import Mask
from skerry.places.place import Place

# The room that each symbol takes, about its own origin.
ROOM = {
    "capital": (-15, -23, 15, 7),
    "town": (-12, -15, 12, 6),
    "village": (-9, -7, 9, 5),
    "dot": (-3, -3, 3, 3),
    "lighthouse": (-6, -14, 6, 4),
    "tower": (-5, -11, 5, 4),
    "ruin": (-8, -7, 8, 4),
    "stones": (-9, -7, 9, 4),
    "marker": (-6, -6, 6, 6),
    "waterfall": (-6, -5, 6, 5),
}
TOWN_CENTRE = (60, 60)  # beside which a town's name goes, where its plan is drawn
AROUND = ((1, 0), (-1, 0), (0, 1), (0, -1), (0.8, 0.8), (-0.8, 0.8), (0.8, -0.8), (-0.8, -0.8))


def symbol_of(place: Place, sheet: Sheet) -> str:
    symbol: str = place.details.get("rank", place.kind)
    return "dot" if symbol == "village" and sheet.design.is_overview else symbol


class Markers:
    """`rooms` says where each place's symbol stands.

    `is_taken` is closed to names, and `is_inked` to scenery.
    """

    def __init__(self, sheet: Sheet, is_taken: Mask, parent: Element) -> None:
        self._sheet, self.is_taken, self.is_inked = sheet, is_taken.copy(), is_taken.copy()
        marked = [place for kind in ("town", *SECRETS) for place in sheet.places[kind]]
        self.rooms = {place: self._symbol(place, parent) for place in marked}
        for harbour in sheet.places["harbour"]:
            if room := self._anchor(harbour, parent):
                self.rooms[harbour] = room
        self.rooms |= {
            peak: self._summit(peak, parent) for peak in sheet.places["peak"] if peak.name
        }

    def _summit(self, peak: Place, parent: Element) -> Rect:
        _, room = summit(self._sheet, *peak.parts[0][0])
        add(parent, "use", href="#summit", x=room.centre[0], y=room.top - 2)
        self._take(room._replace(top=room.top - 6, bottom=room.centre[1]))
        self.is_taken[room.cells] = True
        return room

    def _symbol(self, place: Place, parent: Element) -> Rect:
        (x, y, _), symbol = place.parts[0][0].tolist(), symbol_of(place, self._sheet)
        if place.kind == "town" and self._sheet.places["building"]:  # which stand for it
            return Rect.around(x, y, *TOWN_CENTRE)
        add(parent, "use", href=f"#{symbol}", x=x, y=y)
        return self._take(Rect(*np.add(ROOM[symbol], (x, y, x, y)).tolist()))

    def _anchor(self, harbour: Place, parent: Element) -> Rect | None:
        """In the nearest water that has room, as a town's symbol is far larger than the town."""
        (x, y, _), sheet = harbour.parts[0][0].tolist(), self._sheet
        for away in range(0, 25, 4):
            for across, down in AROUND:
                room = Rect.around(x + away * across, y + away * down, 9, 11)
                is_sea = sheet.has_room_for(room) and (sheet.ground[room.cells] > 0).mean() < 0.1
                if is_sea and not self.is_taken[room.cells].any():
                    add(parent, "use", href="#anchor", x=room.centre[0], y=room.centre[1])
                    return self._take(room)
        return None

    def _take(self, room: Rect) -> Rect:
        self.is_taken[room.cells] = self.is_inked[room.cells] = True
        return room
