"""What a map has besides its land: a border, a title, a compass, a scale and perhaps hexes."""

from math import floor, log10, sqrt
from xml.etree.ElementTree import Element

import numpy as np

from skerry.atlas.lettering import Style, write
from skerry.atlas.sheet import Rect, Sheet
from skerry.atlas.svg import INK, PAPER, ROAD_INK, WATER_INK, add, path
from skerry.places.masks import Mask, grown
from skerry.places.outlines import area
from skerry.places.place import Place
from skerry.portable.arithmetic import Floats
from skerry.settings.distances import Distance

MARGIN = 30
CARTOUCHE, COMPASS = (250, 122), (124, 140)
INSET = 16
SUBTITLE = Style(12, ROAD_INK, is_italic=True, spacing=0.04)
LONGEST_SCALE = 180


def main_island(sheet: Sheet) -> Place | None:
    named = [coast for coast in sheet.places["coast"] if coast.name]
    return max(named, key=lambda coast: abs(area(coast.parts[0])), default=None)


def title_of(sheet: Sheet) -> str:
    island = main_island(sheet)
    return island.name if island else "Nameless Rocks" if sheet.is_dry.any() else "Open Sea"


def clearest(sheet: Sheet, size: tuple[int, int], is_taken: Mask) -> Rect:
    """The spot by the map's edge that hides least, and for choice a corner."""
    is_land, is_marked = (
        grown(sheet.ground > 0, 4),
        grown(sheet.traced("town", "peak", "building"), 6),
    )

    def hidden(room: Rect) -> int:
        weights = ((is_land, 1), (is_marked, 300), (is_taken, 10_000))
        return sum(weight * int(np.count_nonzero(mask[room.cells])) for mask, weight in weights)

    xs, ys = (
        np.linspace(INSET + at / 2, side - INSET - at / 2, 7).tolist()
        for at, side in zip(size, (sheet.width, sheet.height), strict=True)
    )
    spots = [
        (150 * (min(i, 6 - i) + min(j, 6 - j) > 0), Rect.around(x, y, *size))
        for j, y in enumerate(ys)
        for i, x in enumerate(xs)
        if {i, j} & {0, 6}
    ]
    return min(spots, key=lambda spot: spot[0] + hidden(spot[1]))[1]


def take_clearest(sheet: Sheet, size: tuple[int, int], is_taken: Mask) -> Rect:
    room = clearest(sheet, size, is_taken)
    is_taken[room.cells] = True
    return room


def draw_panel(parent: Element, room: Rect) -> None:
    """Paper in a double line, with notched corners."""
    width, height = round(room.right - room.left), round(room.bottom - room.top)
    for inset, line in ((0, 1.6), (4.5, 0.6)):
        across, down = width - 2 * inset - 18, height - 2 * inset - 18
        edges = f"h{across}a9 9 0 0 0 9 9v{down}a9 9 0 0 0-9 9h{-across}a9 9 0 0 0-9-9v{-down}"
        data = f"M{room.left + inset + 9:g} {room.top + inset:g}{edges}a9 9 0 0 0 9-9z"
        add(parent, "path", d=data, fill=PAPER, stroke=INK, stroke_width=line)


def draw_cartouche(sheet: Sheet, parent: Element, room: Rect) -> None:
    group, (x, _), (width, _) = add(parent, "g", id="cartouche"), room.centre, CARTOUCHE
    draw_panel(group, room)
    title, island = title_of(sheet), main_island(sheet)
    heading = add(group, "g", **sheet.tag(island)) if island else group
    write(heading, title, x, room.top + 35, Style(34, spacing=0.07).fitted(title, width - 40))
    subtitle = _subtitle(sheet)
    write(group, subtitle, x, room.top + 67, SUBTITLE.fitted(subtitle, width - 40))
    _draw_scale(sheet, add(group, "g", id="scale"), x, room.top + 86)


def _subtitle(sheet: Sheet) -> str:
    if sheet.recipe.hex_size:
        return f"{sheet.recipe.hex_size} from hex to hex"
    if sheet.recipe.hexes:
        return f"{_length(sheet.metres / sheet.recipe.hexes)} from hex to hex"
    if sheet.is_part and sheet.ground_scale.is_true and sheet.places["town"]:
        chief = max(sheet.places["town"], key=lambda town: town.details.get("population", 0))
        return f"the country about {chief.name}"
    named = {sheet.addresses[coast] for coast in sheet.places["coast"]} - {""}
    if not named:
        return "where no land is charted"
    return "and the isles about it" if len(named) > 1 else "with its coasts and waters"


def _draw_scale(sheet: Sheet, group: Element, x: float, y: float) -> None:
    most, unit = LONGEST_SCALE / sheet.width * sheet.metres, "m"
    if sheet.is_imperial:
        most, unit = Distance.of(most, is_imperial=True)
    power = 10.0 ** floor(log10(most))
    bar = Distance(max(step * power for step in (1, 2, 4, 6, 8) if step * power <= most), unit)
    length = bar.metres / sheet.metres * sheet.width
    for part in range(4):
        left, fill = x + length * (part / 4 - 0.5), (INK, PAPER)[part % 2]
        add(
            group,
            "rect",
            x=left,
            y=y,
            width=length / 4,
            height=4,
            fill=fill,
            stroke=INK,
            stroke_width=0.7,
        )
    for at, text in ((-0.5, "0"), (0.5, str(bar) if sheet.is_imperial else _length(bar.metres))):
        write(group, text, x + at * length, y + 15, Style(10.5))


def _length(metres: float) -> str:
    """
    >>> _length(2500), _length(333.333), _length(0.25)
    ('2.5 km', '333 m', '0.25 m')
    """
    return f"{metres / 1000:.4g} km" if metres >= 999.5 else f"{metres:.3g} m"


def _star(points: int) -> Floats:
    turns = np.arange(points) * (2 * np.pi / points)
    return np.column_stack([np.sin(turns), -np.cos(turns)])


def draw_rhumbs(sheet: Sheet, parent: Element, compass: Rect) -> None:
    centre = np.add(compass.centre, (0, 8))
    lines = [
        centre + np.outer((52, 1.5 * max(sheet.width, sheet.height)), way) for way in _star(32)
    ]
    add(parent, "path", d=path(lines), stroke=WATER_INK, stroke_width=0.5, opacity=0.22)


def draw_compass(parent: Element, room: Rect) -> None:
    x, y = room.centre
    group = add(parent, "g", id="compass", transform=f"translate({x:g} {y + 8:g})")
    rose = add(group, "g", stroke=INK, stroke_width=0.7)
    add(rose, "circle", r=41, fill=PAPER, fill_opacity=0.55)
    add(rose, "circle", r=36, fill="none")
    add(rose, "path", d=path([np.outer((36, 41), way) for way in _star(32)]))
    for ways, reach, waist in (
        (_star(16)[1::2], 26, 4),
        (_star(8)[1::2], 36, 6),
        (_star(4), 56, 8),
    ):
        for way in ways:
            dark = ROAD_INK if way[1] == -1 else INK
            for side, fill in ((1, dark), (-1, PAPER)):
                shoulder = (way + side * way[::-1] * (-1, 1)) * waist
                add(
                    rose,
                    "path",
                    d=path([np.array([(0, 0), way * reach, shoulder])], "z"),
                    fill=fill,
                )
    write(group, "N", 0, -67, Style(17, is_bold=True))


def draw_hexes(sheet: Sheet, parent: Element, across: int) -> None:
    """Those of `hexes`. Each draws three of its sides, and its neighbours the rest."""
    half = sheet.width / across / 2
    rise = half / sqrt(3)
    sides = f"v{-2 * rise:.2f}l{half:.2f} {-rise:.2f} {half:.2f} {rise:.2f}"
    data = "".join(
        f"M{(2 * column - row % 2) * half:.2f} {(3 * row + 1) * rise:.2f}{sides}"
        for row in range(int(sheet.height / (3 * rise)) + 2)
        for column in range(across + 1)
    )
    add(parent, "path", id="hexes", d=data, fill="none", stroke=INK, stroke_width=0.6, opacity=0.4)


def draw_border(sheet: Sheet, parent: Element) -> None:
    group = add(parent, "g", id="border", fill="none", stroke=INK, stroke_linejoin="miter")
    width, height = sheet.width, sheet.height
    for out, line in ((0, 1.2), (6, 0.8), (11, 2.4)):
        size = {"width": width + 2 * out, "height": height + 2 * out}
        add(group, "rect", x=-out, y=-out, **size, stroke_width=line)
    bars = f"M0-3H{width}M{width + 3} 0V{height}M{width} {height + 3}H0M-3 {height}V0"
    add(group, "path", d=bars, stroke_width=2.6, stroke_dasharray=40, stroke_linecap="butt")
