"""The brushes: their controls, their strokes, and a picture that becomes paint."""

from collections.abc import Mapping
from typing import NamedTuple

from panel.viewable import Viewable, Viewer

from skerry.app.island import labels, strokes
from skerry.app.island.map_view import MapView
from skerry.app.island.obstacles import preset_with
from skerry.app.island.sketch_reading import SketchReading
from skerry.app.island.tiling import Tiling
from skerry.app.island.wet_paint import WetPaint
from skerry.app.kit import Button, Choice, FileButton, Group, Row, Text
from skerry.app.sharing import link_warning
from skerry.app.state import State
from skerry.app.undo import undo_buttons
from skerry.settings.paint import BRUSHES, Point, Stroke
from skerry.settings.tiles import WHOLE_MAP

SIZES = {0.5: "S", 1: "M", 1.6: "L", 2.6: "XL"}  # times a brush's usual radius
STARTS = {"seed": "The seed's island", "sea": "Open sea"}
ADDRESS = 100  # characters allowed for the page's own address, before the link


class BrushSet(NamedTuple):
    radii: Mapping[str, float]  # the usual one of each brush, in map widths
    first: str  # the brush that is in hand at first
    notes: Mapping[str, str]
    follows_zoom: bool  # so that a brush keeps its size on the screen


QUBIT_BRUSHES = BrushSet(
    dict.fromkeys(BRUSHES, 0.05), "mountain", dict.fromkeys(BRUSHES, labels.PAINT), False
)
CLASSICAL_BRUSHES = BrushSet(
    {"level": 0.025, "lake": 0.025, "river": 0.005, "cliff": 0.01, "erase": 0.025},
    "lake",
    {brush: f"{note} {labels.SCULPT}" for brush, note in labels.SCULPTING_BRUSHES.items()},
    True,
)
BRUSH_SETS = {"paint": QUBIT_BRUSHES, "sculpt": CLASSICAL_BRUSHES}


class Brushes(Viewer):
    """Its options show while a set of brushes is in `use`."""

    def __init__(self, state: State, view: MapView, wet_paint: WetPaint) -> None:
        super().__init__()
        self._state, self._view, self._wet_paint = state, view, wet_paint
        self._set: BrushSet | None = None
        self._brush, self._size, self._is_full = "", 1.0, False
        self._tools = Choice("Brush", {}, self._choose_brush, kind="tools", hide_label=True)
        self._sizes = Choice("Brush size", SIZES, self._choose_size, hide_label=True)
        self._note = Text(manual="paint")
        self._starts = Choice("Start from", STARTS, self._start_from, makes_step=True)
        self._clear = Button("Clear paint", lambda: state.change(paint=""), makes_step=True)
        self.trace = state.action(self._trace, "trace")
        picture = FileButton("From a picture", self.trace, accept="image/*")
        self._under_paint = Group(self._starts, Row(picture, self._clear))
        self._options = Group(
            self._tools,
            Row(self._sizes, *undo_buttons(state, "island")),
            self._note,
            self._under_paint,
            visible=False,
        )
        self._warning = Text(kind="status")
        self._reading = SketchReading(state)
        self._layout = Group(self._options, self._reading, self._warning, kind="contents")

        view.plot.handlers["stroke"] = state.action(self._finish_stroke)
        view.plot.param.watch(self._follow_trail, "trail")
        view.plot.param.watch(self._show_radius, "viewport")

    def __panel__(self) -> Viewable:
        return self._layout

    def use(self, brushes: BrushSet | None) -> None:
        """Call this at every change of recipe too."""
        if brushes and self._brush not in brushes.radii:
            self._brush = brushes.first
        self._set = brushes
        self._update()

    def _choose_brush(self, brush: str) -> None:
        self._brush = brush
        self._update()

    def _choose_size(self, size: float) -> None:
        self._size = size
        self._update()

    def _start_from(self, start: str) -> None:
        paint = self._state.recipe.paint
        self._state.change(paint=strokes.with_start(paint, start))
        if strokes.start_of(paint) == "picture":
            self._state.tell(
                f"{STARTS[start]} has taken your picture's place. Undo brings it back."
            )

    def _update(self) -> None:
        recipe, brushes = self._state.recipe, self._set
        self._options.visible = bool(brushes)
        if brushes:
            self._tools.offer({brush: brush.capitalize() for brush in brushes.radii})
            self._tools.show(self._brush)
            self._sizes.show(self._size)
            self._note.text = brushes.notes.get(self._brush, "")
            self._under_paint.visible = brushes is QUBIT_BRUSHES
            self._starts.show(strokes.start_of(recipe.paint))
            self._clear.disabled = not recipe.paint

        self._is_full = strokes.is_full(recipe.paint)
        is_painted = recipe.paint and preset_with(recipe, "paint") == recipe.preset
        warning = link_warning(ADDRESS + len(recipe.to_link())) if is_painted else ""
        self._warning.text = labels.PAINT_IS_FULL if is_painted and self._is_full else warning
        self._show_radius()

    def _show_radius(self, *_: object) -> None:
        side = Tiling.of(self._state.recipe).whole_map.side
        self._view.plot.brush = self._radius * side if self._set and not self._is_full else 0

    @property
    def _radius(self) -> float:
        """In map widths."""
        recipe, brushes, viewport = self._state.recipe, self._set, self._view.plot.viewport
        if not brushes:
            return 0
        radius = brushes.radii.get(self._brush, 0) * self._size
        if brushes.follows_zoom:
            radius *= (viewport[2] if viewport else 1) / Tiling.of(recipe).whole_map.side
        return strokes.storable_radius(self._brush, radius, recipe.paint)

    def _stroke(self, trail: list[Point]) -> Stroke:
        recipe = self._state.recipe
        left, top, side = Tiling.of(recipe).whole_map
        path = [((x - left) / side, (y - top) / side) for x, y in trail]
        return strokes.stroke_along(self._brush, self._radius, path, recipe.paint)

    def _follow_trail(self, *_: object) -> None:
        plot = self._view.plot
        self._wet_paint.follow(self._stroke(plot.trail) if plot.trail and plot.brush else None)

    def _finish_stroke(self, trail: list[Point]) -> None:
        if not self._view.plot.brush:
            return
        stroke, warning = self._stroke(trail), self._warning.text
        if self._state.change(paint=strokes.with_stroke(self._state.recipe.paint, stroke)):
            self._wet_paint.lift(stroke)
            # The note by the brushes may be off the screen, so each new kind is also a notice.
            if _without_figures(self._warning.text) not in ("", _without_figures(warning)):
                self._state.tell(self._warning.text)

    async def _trace(self, name: str, data: bytes) -> None:
        from skerry.app.picture.photo import OpenedPhoto
        from skerry.photo.sketch import read_sketch

        sketch = read_sketch((await OpenedPhoto.opened(name, data)).largest)
        state, files = self._state, self._state.files
        settings = {"paint": sketch.paint, "tile": WHOLE_MAP, "camera": ""}
        settings["preset"] = preset_with(state.recipe, "paint")
        if state.use_files(files._replace(heightmap=None), **settings):
            self._reading.show(name, sketch)
            if files.heightmap:
                state.tell("Your heightmap is no longer in use. Undo brings it back.")


def _without_figures(text: str) -> str:
    return "".join(filter(str.isalpha, text))
