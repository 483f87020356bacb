"""The map's Bokeh plot: layers of pictures, an outline, a grid and a scale bar."""

from collections.abc import Callable
from typing import Any

import numpy as np
import param
from bokeh.models import ColumnDataSource, ImageRGBA, Patch, Plot, Quad, Range1d
from bokeh.models.annotations.legends import ScaleBar
from panel.custom import JSComponent
from panel.pane import Bokeh
from panel.viewable import Children

from skerry.app.boot.component import script
from skerry.app.island.tiling import DEEPEST, HOME, MOST_TILES, Box
from skerry.app.kit import Group, theme
from skerry.app.kit.pictures import Pixels
from skerry.app.kit.plots import bare_plot
from skerry.pieces import Pieces, finish
from skerry.portable.strips import strips

COLUMNS = ("image", "x", "y", "side")
SIDES = ("left", "right", "top", "bottom")
GRID_LINE, CHOSEN_LINE = ("#ffffff66", 1), (theme.ACCENT, 3)  # a colour, and a width in pixels


class Layer:
    """Square pictures on a plot, whose y runs north where a `Box`'s runs south."""

    def __init__(self, plot: Plot, name: str, level: str) -> None:
        self._source = ColumnDataSource({column: [] for column in COLUMNS}, name=name)
        glyph = ImageRGBA(image="image", x="x", y="y", dw="side", dh="side")
        glyph.update(origin="top_left", anchor="top_left")
        self.renderer = plot.add_glyph(self._source, glyph, level=level)

    def show(self, pixels: Pixels, box: Box) -> None:
        self._source.data = _row(pixels, box)

    def add(self, pixels: Pixels, box: Box) -> None:
        """Send only this picture. Past `MOST_TILES`, the oldest goes."""
        self._source.stream(_row(pixels, box), rollover=MOST_TILES)

    def clear(self) -> None:
        if len(self._source.data["x"]):
            self._source.data = {column: [] for column in COLUMNS}


class MapPlot(JSComponent):
    """Places are x and y in the units of `Camera`. `handlers` are by the name of a message:

    - "rest" (x, y, span) once the view has stopped moving
    - "pick" (x, y) after a single click, a later second tap or Enter
    - "walk" (x, y) once a place has been chosen for Walk here
    - "stroke" (points) when the brush is lifted
    - "touch" (x, y, reach) after a click or Enter, while it `is_pinning`
    - "drop" (start, end, reach) after a drag that began within reach of one of the `grips`
    """

    _esm = script("map.js")
    _render_policy = "manual"

    plot = Children()
    cards = Children()
    card_at = param.List(doc="The place that the card is about. With none, it is hidden.")
    is_pinning = param.Boolean(False)
    grips = param.List(doc="The places that can be dragged.")
    camera = param.List([0.5, 0.5, 1, 0], doc="Where to go, and a count that makes each order new.")
    spans = param.List([1, 1], doc="The least and the greatest.")
    bounds = param.List(doc="The box in which the view's middle stays, if there is one.")
    metres = param.Number(1, doc="In one unit.")
    cell = param.Number(1, doc="The side of one of the world's cells.")
    is_landscape = param.Boolean(False)
    pixelated = param.Boolean(False)
    brush = param.Number(0, doc="Its radius. With none, a drag moves the map.")
    readout = param.String()
    picks = param.String("its circuit", doc="What a click is for.")

    # The page sets these. They are properties, not messages, so that only the newest is handled.
    viewport = param.List(doc="x, y and span, then the width and height in pixels.")
    pointer = param.List()
    trail = param.List(doc="The points of the stroke that is being drawn.")

    def __init__(self) -> None:
        self.figure = plot = bare_plot(x_range=Range1d(), y_range=Range1d())
        card = Group(kind="card")
        super().__init__(plot=[Bokeh(plot, margin=0)], cards=[card])
        self.card = card
        self.handlers: dict[str, Callable[..., object]] = {}
        self.land = Layer(plot, "land", "image")
        self.tiles = [Layer(plot, f"zoom {zoom}", "image") for zoom in range(DEEPEST + 1)]
        self.wet_paint = Layer(plot, "wet paint", "glyph")
        self._outline = Quad(fill_color=None, line_color=theme.TEXT, line_dash="dashed")
        self.outline(None)
        plot.add_glyph(ColumnDataSource({"one": [0]}), self._outline)
        self._grid = ColumnDataSource(_quads([], []), name="grid")
        sides: dict[str, Any] = {side: side for side in SIDES}
        lines = Quad(**sides, fill_color=None, line_color="colour", line_width="width")
        plot.add_glyph(self._grid, lines)
        plot.add_layout(_scale_bar())
        self._mark = ColumnDataSource({"x": [], "y": []}, name="mark")
        plot.add_glyph(self._mark, Patch(fill_color=None, line_color=theme.TEXT, line_width=2))

    def go_to(self, x: float, y: float, span: float) -> None:
        self.camera = [x, y, span, self.camera[-1] + 1]

    def raise_land(self, is_on_top: bool) -> None:
        """Put the world's own picture over the tiles, or under them."""
        self.land.renderer.level = "underlay" if is_on_top else "image"

    def surround(self, colour: str) -> None:
        self.figure.background_fill_color = colour

    def outline(self, box: Box | None) -> None:
        self._outline.update(**dict(zip(SIDES, _edges(box or HOME), strict=True)))
        self._outline.line_alpha = 0.6 if box else 0

    def mark(self, corners: list[tuple[float, float]]) -> None:
        """Outline a shape, or with no corners, none."""
        self._mark.data = {"x": [x for x, _ in corners], "y": [-y for _, y in corners]}

    def show_grid(self, boxes: list[Box], chosen: Box | None) -> None:
        quads = _quads(boxes, [chosen] if chosen else [])
        if quads != self._grid.data:
            self._grid.data = quads

    def _handle_msg(self, data: Any) -> None:
        name, *arguments = data
        (self._click if name == "click" else self.handlers[name])(*arguments)

    def _click(self, x: float, y: float, reach: float, picks: bool) -> None:
        """The page knew of no tool, but one may have been chosen just before."""
        if self.is_pinning:
            self.handlers["touch"](x, y, reach)
        elif self.brush:
            self.handlers["stroke"]([[x, y]])
        elif picks:
            self.handlers["pick"](x, y)


def opaque(pixels: Pixels) -> Pieces[Pixels]:
    """With the fourth channel that Bokeh needs."""
    rgba = np.empty((*pixels.shape[:2], 4), np.uint8)
    for rows in strips(len(pixels)):
        rgba[rows] = 255
        for channel in range(3):
            rgba[rows, :, channel] = pixels[rows, :, channel]
        yield rows.stop / len(pixels)
    return rgba


def _row(pixels: Pixels, box: Box) -> dict[str, Any]:
    rgba = pixels if pixels.shape[2] == 4 else finish(opaque(pixels))
    values = rgba.view(np.uint32)[..., 0], box.left, -box.top, box.side
    return {column: [value] for column, value in zip(COLUMNS, values, strict=True)}


def _edges(box: Box) -> tuple[float, float, float, float]:
    """In the order of `SIDES`, on the plot's axes."""
    return box.left, box.left + box.side, -box.top, -box.top - box.side


def _quads(boxes: list[Box], chosen: list[Box]) -> dict[str, Any]:
    rows = [(*_edges(box), *GRID_LINE) for box in boxes]
    rows += [(*_edges(box), *CHOSEN_LINE) for box in chosen]
    return {name: [row[at] for row in rows] for at, name in enumerate((*SIDES, "colour", "width"))}


def _scale_bar() -> ScaleBar:
    """It has a range of its own, in metres, which site/ui/map.js keeps as wide as the view."""
    return ScaleBar(
        range=Range1d(),
        location="top_left",
        bar_length=0.14,
        bar_line_color=theme.TEXT,
        label_text_color=theme.TEXT,
        label_text_font=theme.SANS,
        label_text_font_size="12px",
        label_standoff=3,
        padding=6,
        background_fill_color=theme.SURFACE,
        background_fill_alpha=0.6,
        border_line_color=None,
    )
