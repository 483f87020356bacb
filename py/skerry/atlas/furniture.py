"""What a map has besides its land: a border, a title, a compass, a scale and perhaps hexes."""

from math import floor, log10, sqrt
from xml.etree.ElementTree import Element

import numpy as np

from skerry.atlas.lettering import Style, write
from skerry.atlas.sheet import SIDE, Rect, Sheet
from skerry.atlas.svg import INK, PAPER, ROAD_INK, WATER_INK, add, path
from skerry.places.masks import Mask, grown
from skerry.places.outlines import area
from skerry.places.place import Place
from skerry.portable.arithmetic import Floats

MARGIN = 30
CARTOUCHE, COMPASS = (250, 122), (124, 140)
INSET = 16


def main_island(sheet: Sheet) -> Place | None:
    named = [coast for coast in sheet.places["coast"] if coast.name]
    return max(named, key=lambda coast: abs(area(coast.parts[0])), default=None)


def clearest(sheet: Sheet, size: tuple[int, int], is_taken: Mask) -> Rect:
    """The spot by the map's edge that hides least, and for choice a corner. It is then taken."""
    cost = (
        grown(sheet.ground > 0, 4) + 300.0 * grown(sheet.traced("town", "peak"), 6) + 1e4 * is_taken
    )
    xs, ys = (np.linspace(INSET + at / 2, SIDE - INSET - at / 2, 7).tolist() for at in size)
    spots = [
        (150 * (min(i, 6 - i) + min(j, 6 - j) > 0), Rect.around(x, y, *size))
        for j, y in enumerate(ys)
        for i, x in enumerate(xs)
        if {i, j} & {0, 6}
    ]
    _, room = min(spots, key=lambda spot: spot[0] + cost[spot[1].cells].sum())
    is_taken[room.cells] = True
    return room


def draw_cartouche(sheet: Sheet, parent: Element, room: Rect, island: Place | None) -> str:
    """Gives the title."""
    group, (x, _), (width, height) = add(parent, "g", id="cartouche"), room.centre, CARTOUCHE
    for inset, line in ((0, 1.6), (4.5, 0.6)):
        across, down = width - 2 * inset - 18, height - 2 * inset - 18
        edges = f"h{across}a9 9 0 0 0 9 9v{down}a9 9 0 0 0-9 9h{-across}a9 9 0 0 0-9-9v{-down}"
        data = f"M{room.left + inset + 9:g} {room.top + inset:g}{edges}a9 9 0 0 0 9-9z"
        add(group, "path", d=data, fill=PAPER, stroke=INK, stroke_width=line)
    title = island.name if island else "Nameless Rocks" if sheet.is_dry.any() else "Open Sea"
    heading = add(group, "g", **sheet.tag(island)) if island else group
    write(heading, title, x, room.top + 35, Style(34, spacing=0.07).fitted(title, width - 40))
    write(
        group, _subtitle(sheet), x, room.top + 67, Style(12, ROAD_INK, is_italic=True, spacing=0.04)
    )
    _draw_scale(sheet, add(group, "g", id="scale"), x, room.top + 86)
    return title


def _subtitle(sheet: Sheet) -> str:
    if sheet.recipe.hexes:
        return f"{_length(sheet.metres / sheet.recipe.hexes)} from hex to hex"
    named = {sheet.addresses[coast] for coast in sheet.places["coast"]} - {""}
    if not named:
        return "where no land is charted"
    return "and the isles about it" if len(named) > 1 else "with its coasts and waters"


def _draw_scale(sheet: Sheet, group: Element, x: float, y: float) -> None:
    most = 0.18 * sheet.metres
    power = 10.0 ** floor(log10(most))
    metres = max(step * power for step in (1, 2, 4, 6, 8) if step * power <= most)
    length = metres / sheet.metres * SIDE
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
    for at, text in ((-0.5, "0"), (0.5, _length(metres))):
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


def draw_rhumbs(parent: Element, compass: Rect) -> None:
    centre = np.add(compass.centre, (0, 8))
    lines = [centre + np.outer((52, 1.5 * SIDE), way) for way in _star(32)]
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


def draw_hexes(parent: Element, across: int) -> None:
    """Points upward. Each hex draws three of its sides, and its neighbours the rest."""
    half = SIDE / across / 2
    rise = half / sqrt(3)
    sides = f"v{-2 * rise:.2f}l{half:.2f} {-rise:.2f} {half:.2f} {rise:.2f}"
    data = "".join(
        f"M{(2 * column - row % 2) * half:.2f} {(3 * row + 1) * rise:.2f}{sides}"
        for row in range(int(SIDE / (3 * rise)) + 2)
        for column in range(across + 1)
    )
    add(parent, "path", id="hexes", d=data, fill="none", stroke=INK, stroke_width=0.6, opacity=0.4)


def draw_border(parent: Element) -> None:
    group = add(parent, "g", id="border", fill="none", stroke=INK, stroke_linejoin="miter")

    def frame(out: float, line: float, **more: object) -> None:
        side = SIDE + 2 * out
        add(group, "rect", x=-out, y=-out, width=side, height=side, stroke_width=line, **more)

    frame(0, 1.2)
    frame(6, 0.8)
    frame(11, 2.4)
    bars = f"M0-3H{SIDE}M{SIDE + 3} 0V{SIDE}M{SIDE} {SIDE + 3}H0M-3 {SIDE}V0"
    add(group, "path", d=bars, stroke_width=2.6, stroke_dasharray=40, stroke_linecap="butt")
