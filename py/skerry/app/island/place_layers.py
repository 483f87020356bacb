"""The glyphs that show places on the map, and which names have room at each zoom."""

from typing import Any, NamedTuple

import numpy as np
from bokeh.models import ColumnDataSource, MultiLine, Patches, Scatter, Text

from skerry.app.island.map_plot import MapPlot
from skerry.app.island.tiling import Tiling
from skerry.app.island.ways import Ways
from skerry.app.kit import theme
from skerry.app.kit.plots import TEXT_STYLE
from skerry.places.editing import Handle
from skerry.recipe import Recipe
from skerry.settings.pins import RANKS


class Symbol(NamedTuple):
    label: str
    marker: str  # Bokeh's name for it
    size: int  # in pixels


# By the kind of pin, from the first to get its name on the map to the last.
SYMBOLS = {
    "capital": Symbol("Capital", "star", 15),
    "town": Symbol("Town", "circle", 9),
    "village": Symbol("Village", "circle", 6),
    "harbour": Symbol("Harbour", "inverted_triangle", 9),
    "spawn": Symbol("Spawn point", "plus", 11),
    "road": Symbol("Road waypoint", "circle_dot", 8),
    "lighthouse": Symbol("Lighthouse", "triangle_dot", 11),
    "tower": Symbol("Tower", "square", 8),
    "ruin": Symbol("Ruin", "square_pin", 10),
    "stones": Symbol("Standing stones", "hex_dot", 10),
    "marker": Symbol("Marker", "diamond", 11),
}
INK, FAULT = "#1c1a17", "#ff7a66"
FAILING = "(does not hold)"
PAVING = "#ead9b0"
GLYPHS: dict[str, tuple[Any, dict[str, Any]]] = {  # by the kind of place, from the bottom up
    "field": (Patches, {"fill_color": "#d9c56a55", "line_color": "#4a5a2c88"}),
    "square": (Patches, {"fill_color": PAVING, "line_color": None}),
    "ferry": (MultiLine, {"line_color": theme.TEXT, "line_dash": [2, 5], "line_alpha": 0.5}),
    "road": (MultiLine, {"line_color": PAVING, "line_cap": "round", "line_join": "round"}),
    "street": (MultiLine, {"line_color": PAVING, "line_cap": "round", "line_join": "round"}),
    "pier": (MultiLine, {"line_color": "#b98d55"}),
    "building": (Patches, {"fill_color": "#b5533c", "line_color": "#3a2018", "line_width": 0.6}),
}
OF_TOWNS = ("field", "square", "street", "pier", "building")
THINNEST_PX = 1.1  # a way is drawn at its true width, where that is more
CLOSE_SPAN = 0.4  # of the map: in a narrower view the seed's lesser places show too
MOST_VILLAGES = 20  # more than this count as lesser places
LETTER_PX, LINE_PX, GAP_PX = 6.6, 18, 9  # a name's size, and how far above its place it stands
PIXELS_FOR_A_NAME = 30_000  # of the view, so that a country's names do not cover its land


class PlaceLayers:
    def __init__(self, plot: MapPlot) -> None:
        self._plot, self._shown = plot, list[object]()
        self._lines, self._renderers, self._widths = {}, dict[str, Any](), dict[str, float]()
        for kind, (glyph, style) in GLYPHS.items():
            source = self._lines[kind] = ColumnDataSource({"xs": [], "ys": []}, name=kind)
            self._renderers[kind] = plot.figure.add_glyph(source, glyph(xs="xs", ys="ys", **style))
        self._points = ColumnDataSource(_columns([], [], []), name="places")
        symbol = Scatter(x="x", y="y", marker="marker", size="size", fill_color="colour")
        symbol.update(line_color=INK, line_width=1.2)
        name = Text(x="x", y="y", text="name", anchor="bottom_center", **TEXT_STYLE)
        name.update(y_offset=-GAP_PX, padding=(5, 1), border_radius=4)
        name.update(background_fill_color=theme.SURFACE, background_fill_alpha="backing")
        for each in (symbol, name):
            plot.figure.add_glyph(self._points, each, level="annotation")  # over the realms

    def set_visible(self, is_visible: bool) -> None:
        """Of the roads, streets and buildings."""
        for renderer in self._renderers.values():
            renderer.visible = is_visible

    def show_ways(self, ways: Ways) -> None:
        """The towns' own streets must then be shown again."""
        for kind in GLYPHS:
            self._show_lines(kind, ways)

    def show_towns(self, ways: Ways) -> None:
        for kind in OF_TOWNS:
            self._show_lines(kind, ways)

    def fit_widths(self) -> None:
        """Bokeh takes a line's width in pixels, so it must follow the zoom."""
        _, _, span, *pixels = self._viewport
        for kind, width in self._widths.items():
            width_px = round(width * min(pixels) / span, 1)
            self._renderers[kind].glyph.line_width = max(width_px, THINNEST_PX)

    def _show_lines(self, kind: str, ways: Ways) -> None:
        lines, source = ways.get(kind, []), self._lines[kind]
        xs, ys = ([line.points[:, axis].round(6).tolist() for line in lines] for axis in (0, 1))
        if (data := {"xs": xs, "ys": ys}) != source.data:
            source.data = data
        if lines and GLYPHS[kind][0] is MultiLine:
            self._widths[kind] = min(line.width for line in lines)
            self.fit_widths()

    @property
    def _viewport(self) -> list[float]:
        return self._plot.viewport or [0.5, 0.5, 1, 1, 1]

    def show_handles(self, handles: list[Handle], recipe: Recipe, shows_all: bool) -> None:
        left, top, side = Tiling.of(recipe).whole_map
        viewport = self._viewport
        if not (shows_all or viewport[2] < CLOSE_SPAN * side):
            is_crowded = sum(each.kind == "village" for each in handles) > MOST_VILLAGES
            kinds = ("capital", "town") if is_crowded else RANKS
            handles = [each for each in handles if each.kind in kinds or each.pin is not None]
        points = [(left + each.x * side, top + each.y * side) for each in handles]
        names = names_with_room(handles, points, viewport)
        self._plot.grips = list(map(list, points)) if shows_all else []
        if self._shown != (wanted := [handles, points, names]):
            self._shown, self._points.data = wanted, _columns(handles, points, names)


def names_with_room(
    handles: list[Handle], points: list[tuple[float, float]], viewport: list[float]
) -> list[str]:
    """Each one's name, or "" where it is out of view or would cover a greater place's."""
    x, y, span, width, height = viewport
    pixels = (np.reshape(points, (-1, 2)) - (x, y)) * (min(width, height) / span)
    ranks, names = list(SYMBOLS), [""] * len(handles)
    taken: list[tuple[float, float, float]] = []  # the middle of each name, and half its width

    def precedence(at: int) -> tuple[bool, int]:
        return handles[at].pin is None, ranks.index(handles[at].kind)

    for at in sorted(range(len(handles)), key=precedence):
        handle, (across, down) = handles[at], pixels[at].tolist()
        name = (
            f"{handle.name or SYMBOLS[handle.kind].label} {FAILING}" if handle.note else handle.name
        )
        half = LETTER_PX * len(name) / 2 + GAP_PX / 2
        is_in_view = abs(across) < width / 2 and abs(down) < height / 2
        is_wanted = handle.pin is not None or len(taken) < width * height / PIXELS_FOR_A_NAME
        is_clear = all(abs(across - a) > half + h or abs(down - d) > LINE_PX for a, d, h in taken)
        if name and is_in_view and is_wanted and is_clear:
            names[at] = name
            taken.append((across, down, half))
    return names


def _columns(
    handles: list[Handle], points: list[tuple[float, float]], names: list[str]
) -> dict[str, Any]:
    def colour(handle: Handle) -> str:
        return FAULT if handle.note else theme.TEXT if handle.pin is None else theme.ACCENT

    return {
        "x": [x for x, _ in points],
        "y": [-y for _, y in points],
        "marker": [SYMBOLS[each.kind].marker for each in handles],
        "size": [SYMBOLS[each.kind].size for each in handles],
        "colour": list(map(colour, handles)),
        "name": names,
        "backing": [0.66 * bool(name) for name in names],
    }
