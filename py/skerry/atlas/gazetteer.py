"""A short guide to what a sheet shows, in Markdown."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from math import atan2, hypot, tau

import numpy as np

from skerry.atlas import furniture, travel
from skerry.atlas.hex_table import hexed_sheet
from skerry.atlas.hexes import Hexes
from skerry.atlas.legend import SYMBOL_NAMES
from skerry.atlas.sheet import CELL, SECRETS, Sheet
from skerry.atlas.travel import Journey
from skerry.pieces import Pieces, between
from skerry.places.place import Place
from skerry.portable.fingerprint import fingerprint
from skerry.settings.distances import Distance
from skerry.settings.pins import RANKS
from skerry.window import Window

COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
NATURAL = {
    "sea": "Sea",
    "coast": "Island",
    "range": "Range",
    "peak": "Summit",
    "forest": "Forest",
    "lake": "Lake",
    "river": "River",
}
# Whatever a Markdown reader could take for markup, an emoji or an address.
_MARKUP = re.compile(r"[\\`*_{}\[\]<>#|&~$:@=^%]|\.(?=\w)")

Row = Sequence[str]


def gazetteer(window: Window) -> Pieces[tuple[bytes, list[str]]]:
    """The file and its notes."""
    sheet, hexes, notes = yield from between(0, 0.8, hexed_sheet(window))
    guide = Guide(sheet, hexes)
    blocks = [f"# {plain(furniture.title_of(sheet))}", guide.introduction()]
    for block in chain(guide.realms(), guide.towns(), guide.landmarks(), guide.land_and_water()):
        blocks.append(block)
        yield 0.9
    if not sheet.choices.is_for_players:  # who could read the pins in it
        blocks.append("The link to this world in skerry:")
        blocks += [
            f"    {window.recipe.to_link()}",
            f"    fingerprint: {fingerprint(window.heights)}",
        ]
    return ("\n\n".join(blocks) + "\n").encode(), notes


def plain(name: str) -> str:
    r"""
    >>> print(plain("*Port* <b> | St. Ives"))
    \*Port\* \<b\> \| St. Ives
    """
    return _MARKUP.sub(r"\\\g<0>", name)


class Guide:
    def __init__(self, sheet: Sheet, hexes: Hexes) -> None:
        self._sheet, self._hexes = sheet, hexes
        self._towns = sorted(sheet.places["town"], key=_precedence)
        self._journeys: dict[Place, dict[Place, Journey]] = {}
        for plot, places in sheet.islands.items():
            self._journeys |= travel.journeys(places, plot, sheet.recipe)

    def introduction(self) -> str:
        sheet, hexes = self._sheet, self._hexes
        across, down = (
            self._length(sheet.metres * at / sheet.width) for at in (sheet.width, sheet.height)
        )
        size = sheet.recipe.hex_size or self._length(hexes.distance.metres)
        sentences = [
            f"The map is {across} from west to east and {down} from north to south.",
            f"Its hexes are {size} across, and each number gives a column and then a row.",
        ]
        if people := _people(self._towns):
            sentences.append(f"Its towns and villages have {people} people.")
        return " ".join(sentences)

    def realms(self) -> Iterator[str]:
        """Each is counted whole, though the sheet may show only a part."""
        everything = [place for places in self._sheet.islands.values() for place in places]
        shown = {self._sheet.wholes[town]: town for town in self._towns}
        rows = []
        for realm in self._sheet.places["realm"]:
            towns = [each for each in everything if each.details.get("realm") == realm.name]
            seat = next(town for town in towns if self._sheet.is_seat(town))
            pairs = [each.details["realms"] for each in everything if each.kind == "border"]
            beside = {name for pair in pairs if realm.name in pair for name in pair} - {realm.name}
            rows.append((
                f"**{plain(realm.name)}**", plain(seat.name),
                self._hex_of([shown[seat]]) if seat in shown else "", str(len(towns)),
                _people(towns),                "; ".join(map(plain, sorted(beside))),
            ))  # fmt: skip
        if rows:
            yield "## Realms"
            yield _table(("Realm", "Seat", "Hex", "Towns", "Population", "Borders"), rows)

    def towns(self) -> Iterator[str]:
        if not self._towns:
            return
        yield "## Towns"
        day_m = travel.HOURS_A_DAY * travel.WALK_M_PER_HOUR
        yield (
            f"Journeys follow the roads and ferries. A day is {travel.HOURS_A_DAY} hours, or "
            f"{self._length(day_m)} on a level road, and each {travel.CLIMB_M_PER_HOUR} m of "
            f"climbing adds an hour. A ferry makes {self._length(travel.SAIL_M_PER_HOUR)} an hour."
        )
        heads = ("Town", "Hex", "Rank", "Population", "Realm", "Harbour", "Journeys")
        yield _table(heads, [self._town(town) for town in self._towns])

    def landmarks(self) -> Iterator[str]:
        rows = [
            (
                plain(place.name),
                self._hex_of([place]),
                SYMBOL_NAMES[kind],
                self._nearest_town(place),
            )
            for kind in SECRETS
            for place in self._sheet.places[kind]
        ]
        if rows:
            yield "## Landmarks"
            yield _table(("Name", "Hex", "Kind", "As the crow flies"), rows)

    def land_and_water(self) -> Iterator[str]:
        rows = [
            (plain(pieces[0].name), self._hex_of(pieces), words, self._height(pieces[0]))
            for kind, words in NATURAL.items()
            for pieces in self._named(kind)
        ]
        if rows := [row for row in rows if row[1]]:
            yield "## Land and water"
            yield _table(("Name", "Hex", "Kind", "Height"), rows)

    def _town(self, town: Place) -> Row:
        harbours = [
            e for e in self._sheet.places["harbour"] if e.named_after == town.seed_name != ""
        ]
        journeys = self._journeys[self._sheet.wholes[town]].items()
        return (
            f"**{plain(town.name)}**",
            self._hex_of([town]),
            town.details["rank"].title(),
            _people([town]),
            plain(town.details.get("realm", "")),
            "; ".join(plain(harbour.name) for harbour in harbours),
            "; ".join(f"{plain(other.name)} ({self._journey(way)})" for other, way in journeys),
        )

    def _nearest_town(self, landmark: Place) -> str:
        if not self._towns:
            return ""
        offsets = np.array([(landmark.parts[0] - town.parts[0])[0, :2] for town in self._towns])
        nearest = int(np.hypot(*offsets.T).argmin())
        east, south = offsets[nearest].tolist()
        away = self._length(hypot(east, south) * self._sheet.metres / self._sheet.width)
        way = COMPASS[round(atan2(east, -south) / tau * len(COMPASS)) % len(COMPASS)]
        return f"{away} {way} of {plain(self._towns[nearest].name)}"

    def _journey(self, journey: Journey) -> str:
        ferry = ", by ferry" if journey.ferry_m else ""
        return f"{_duration(journey.hours)}, {self._length(journey.metres)}{ferry}"

    def _named(self, kind: str) -> list[list[Place]]:
        """The pieces of each place, which the sheet's edge may have cut."""
        found: dict[Place, list[Place]] = {}
        for piece in self._sheet.places[kind]:
            if piece.name:
                found.setdefault(self._sheet.wholes[piece], []).append(piece)
        return list(found.values())

    def _hex_of(self, pieces: list[Place]) -> str:
        """One in the midst of what the sheet shows of a place, or "" if it shows none."""
        points = np.concatenate([piece.parts[0][:, :2] for piece in pieces])
        if pieces[0].shape.endswith("Polygon") and (cells := self._sheet.filled(pieces)).any():
            points = (np.argwhere(cells)[:, ::-1] + 0.5) * CELL
        if not len(points := points[self._sheet.shows(points)]):
            return ""
        middle = points[np.hypot(*(points - points.mean(axis=0)).T).argmin()]
        return self._hexes.number(self._hexes.holding(middle))

    def _height(self, place: Place) -> str:
        if place.kind != "peak":
            return ""
        return f"{_figures(self._sheet.true_height_m(place.parts[0][0, 2]))} m"

    def _length(self, metres: float) -> str:
        number, unit = Distance.of(metres, self._sheet.is_imperial)
        return f"{_figures(number)} {unit}"


def _precedence(town: Place) -> tuple[int, int]:
    return RANKS.index(town.details["rank"]), -town.details.get("population", 0)


def _people(towns: list[Place]) -> str:
    """Edition 1 does not count them."""
    people = sum(town.details.get("population", 0) for town in towns)
    return f"{people:,}" if people else ""


def _figures(number: float) -> str:
    return f"{number:,.0f}" if number >= 10 else f"{number:.2g}"


def _duration(hours: float) -> str:
    """
    >>> _duration(0.25), _duration(4), _duration(8.1)
    ('15 min', '0.5 days', '1 day')
    """
    if hours < 1:
        return f"{max(round(60 * hours), 1)} min"
    days = round(hours / travel.HOURS_A_DAY, 1)
    return f"{days:g} day{'s' * (days != 1)}"


def _table(heads: Row, rows: Sequence[Row]) -> str:
    """Without the columns that are empty."""
    kept = [at for at in range(len(heads)) if any(row[at] for row in rows)]
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join(f"| {' | '.join(line[at] for at in kept)} |" for line in lines)
