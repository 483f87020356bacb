"""The realms on the map: their colours, borders, capitals and names, and the chain of qubits."""

from typing import Any

import numpy as np
from bokeh.models import ColumnDataSource, MultiLine, Plot, Scatter, Text

from skerry.app.island.map_plot import Layer, MapPlot
from skerry.app.island.place_layers import INK, LETTER_PX, LINE_PX
from skerry.app.island.tiling import Box
from skerry.app.kit import theme
from skerry.app.kit.plots import TEXT_STYLE
from skerry.places.masks import Mask
from skerry.places.realms.borders import Border
from skerry.places.realms.parishes import Parishes
from skerry.places.realms.politics import Politics
from skerry.portable.arithmetic import Floats

WEAK_LINK = 0.7
LEAST_NAMED_PX = 45  # the side of a square with the area of the smallest realm that is named
LINES: dict[str, dict[str, Any]] = {
    "rivers": {"line_color": "#2f6fb0", "line_width": 1, "line_alpha": 0.6},
    "parish borders": {"line_color": INK, "line_width": 0.7, "line_alpha": 0.45},
    "realm borders": {"line_color": INK, "line_width": 1.8},
    "chosen border": {"line_color": "#ffe14d", "line_width": 4},
    "link edges": {"line_color": INK, "line_width": 4.5, "line_alpha": 0.7},
    "links": {"line_color": "#ffffff", "line_width": 2.2},
    "weak links": {"line_color": "#ff6a55", "line_width": 2.2},
}
CAPITAL, TOWN, QUBIT = ("star", 12), ("circle", 3.5), ("circle", 9)  # Bokeh's marker, and pixels


class RealmLayers:
    """`whole` is where the island's own grid lies on the map."""

    def __init__(self, plot: MapPlot) -> None:
        figure = Plot()  # a stand-in: Bokeh goes through the whole page at each addition to it
        self.colours = Layer(figure, "realms", "glyph")
        self._lines = {name: ColumnDataSource({"xs": [], "ys": []}, name=name) for name in LINES}
        for name, style in LINES.items():
            glyph = MultiLine(xs="xs", ys="ys", line_join="round", line_cap="round", **style)
            figure.add_glyph(self._lines[name], glyph)
        self._towns = _source("towns", "x", "y", "marker", "size", "colour")
        town = Scatter(x="x", y="y", marker="marker", size="size", fill_color="colour")
        town.update(line_color=INK)
        figure.add_glyph(self._towns, town)
        self._names = _source("realm names", "x", "y", "name")
        label = Text(x="x", y="y", text="name", anchor="center", text_align="center", **TEXT_STYLE)
        label.update(padding=(5, 2), border_radius=4, text_line_height=1.1)
        label.update(background_fill_color=theme.SURFACE, background_fill_alpha=0.72)
        figure.add_glyph(self._names, label)
        self._renderers = list(figure.renderers)
        plot.figure.renderers += self._renderers
        self._politics: Politics | None = None
        self._whole = Box(0, 0, 1)

    def set_visible(self, is_visible: bool) -> None:
        for renderer in self._renderers:
            renderer.visible = is_visible

    def show(self, politics: Politics, whole: Box) -> None:
        last, borders = self._politics, politics.survey.borders
        is_moved, self._politics, self._whole = whole != self._whole, politics, whole
        if is_moved or not last or last.survey is not politics.survey:
            self._show_lines("parish borders", [each.line for each in borders], politics)
            rivers = [river.parts[0][:, :2] for river in politics.survey.rivers]
            self._show_lines("rivers", rivers, politics)
        if is_moved or last is not politics:
            realms = [parish.details["realm"] for parish in politics.parishes]
            lines = [line for line, left, right in borders if realms[left] != realms[right]]
            self._show_lines("realm borders", lines, politics)

    def mark(self, borders: list[Border]) -> None:
        if self._politics:
            self._show_lines("chosen border", [each.line for each in borders], self._politics)

    def show_towns(self, politics: Politics, has_chain: bool) -> None:
        """With the chain, each town is a qubit: white if it read 1, and dark if 0."""
        order, links = politics.survey.chain
        points = self._in_metres(politics.survey.parishes.towns[list(order)], politics)
        pairs = [(points[at : at + 2], each) for at, each in enumerate(links) if each and has_chain]
        self._show_lines("link edges", [line for line, _ in pairs], politics)
        self._show_lines("links", [line for line, each in pairs if each >= WEAK_LINK], politics)
        self._show_lines("weak links", [line for line, each in pairs if each < WEAK_LINK], politics)
        is_capital = np.isin(order, politics.capitals)
        symbols = [QUBIT if has_chain else CAPITAL if each else TOWN for each in is_capital]
        x, y = self.on_map(points, politics).T
        self._towns.data = {
            "x": x,
            "y": y,
            "marker": [marker for marker, _ in symbols],
            "size": [size for _, size in symbols],
            "colour": np.where(politics.bits if has_chain else is_capital, "#ffffff", INK).tolist(),
        }

    def show_names(self, politics: Politics, has_chain: bool, pixels_in_unit: float) -> None:
        """A realm has none if it is too small on the screen, or its name would hide a larger's."""
        parishes, shown = politics.survey.parishes, list[tuple[float, float, str]]()
        cell_px = pixels_in_unit * self._whole.side / len(parishes.patchwork.owners)
        for number, realm in enumerate([] if has_chain else politics.realms):
            is_member = politics.realm_of_parish == number
            if parishes.areas[is_member].sum() * cell_px**2 < LEAST_NAMED_PX**2:
                continue
            middle = _middle(parishes, is_member)
            x, y = self.on_map(self._in_metres(middle[None], politics), politics)[0].tolist()
            name = realm.name.replace(" of ", " of\n", 1)
            if all(
                abs(x - at) * pixels_in_unit > (_width_px(name) + _width_px(other)) / 2
                or abs(y - up) * pixels_in_unit > 2 * LINE_PX
                for at, up, other in shown
            ):
                shown.append((x, y, name))
        self._names.data = {
            key: [row[at] for row in shown] for at, key in enumerate(("x", "y", "name"))
        }

    def on_map(self, points: Floats, politics: Politics) -> Floats:
        """From the island's metres to the plot's axes, whose y runs north."""
        patchwork, (left, top, side) = politics.survey.parishes.patchwork, self._whole
        width_m = patchwork.cell_m * (len(patchwork.owners) - 1)
        placed: Floats = points * (side / width_m) + np.array([left, -top])
        return placed

    @staticmethod
    def _in_metres(cells: Floats, politics: Politics) -> Floats:
        points: Floats = cells[:, ::-1] * [1, -1] * politics.survey.parishes.patchwork.cell_m
        return points

    def _show_lines(self, name: str, lines: list[Floats], politics: Politics) -> None:
        """As one line with gaps, which is one array to send."""
        gap = np.full((1, 2), np.nan)
        joined = np.concatenate([gap, *(part for line in lines for part in (line, gap))])
        x, y = self.on_map(joined, politics).T.copy()
        self._lines[name].data = {"xs": [x], "ys": [y]} if lines else {"xs": [], "ys": []}


def _source(name: str, *columns: str) -> ColumnDataSource:
    return ColumnDataSource({column: [] for column in columns}, name=name)


def _width_px(name: str) -> float:
    return LETTER_PX * (2 + max(map(len, name.splitlines())))


def _middle(parishes: Parishes, is_member: Mask) -> Floats:
    """The centre of a realm's land, or if that is not its own, of the parish nearest to it."""
    centres = parishes.centres[is_member]
    middle: Floats = np.average(centres, axis=0, weights=parishes.areas[is_member])
    owner = parishes.patchwork.owners[tuple(middle.round().astype(int))]
    if owner < 0 or not is_member[owner]:
        middle = centres[np.square(centres - middle).sum(axis=1).argmin()]
    return middle
