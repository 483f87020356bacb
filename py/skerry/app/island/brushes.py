"""The brushes: their controls, their strokes, and a picture that becomes paint."""

from typing import Any

from panel.viewable import Viewable, Viewer

from skerry.app.island import labels, strokes
from skerry.app.island.map_view import MapView
from skerry.app.island.sketch_reading import SketchReading
from skerry.app.island.tiling import Tiling
from skerry.app.island.wet_paint import WetPaint
from skerry.app.kit import Button, Choice, FileButton, Group, Row, Text
from skerry.app.sharing import link_warning
from skerry.app.state import State
from skerry.app.undo import undo_buttons
from skerry.generators import PRESETS, settings_read
from skerry.recipe import Recipe
from skerry.settings.paint import BRUSHES, Point, Stroke
from skerry.settings.tiles import WHOLE_MAP

TOOLS = {"": "Move", **{brush: brush.capitalize() for brush in BRUSHES}}
SIZES = {0.025: "S", 0.05: "M", 0.08: "L", 0.13: "XL"}  # by radius, in map widths
STARTS = {"seed": "The seed's island", "sea": "Open sea"}
ADDRESS = 100  # characters allowed for the page's own address, before the link
VIEWS_WITHOUT_MAP = ("atlas", "3d")


class Brushes(Viewer):
    """Only the row of tools shows until a brush is chosen."""

    def __init__(self, state: State, view: MapView, wet_paint: WetPaint) -> None:
        super().__init__()
        self._state, self._view, self._wet_paint = state, view, wet_paint
        self._brush, self._radius = "", 0.05
        self._tools = Choice("Paint", TOOLS, self._choose_brush, kind="tools")
        self._sizes = Choice("Brush size", SIZES, self._choose_size, hide_label=True)
        self._starts = Choice("Start from", STARTS, self._start_from, makes_step=True)
        self._clear = Button("Clear paint", lambda: state.change(paint=""), makes_step=True)
        self.trace = state.action(self._trace, "trace")
        picture = FileButton("From a picture", self.trace, accept="image/*")
        self._options = Group(
            Row(self._sizes, *undo_buttons(state, "island")),
            self._starts,
            Row(picture, self._clear),
        )
        self._offer_text = Text(kind="status")
        self._accept = Button("", self._make_paintable, makes_step=True)
        self._offer = Group(self._offer_text, self._accept, kind="callout")
        self._warning = Text(kind="status")
        self._reading = SketchReading(state)
        self._layout = Group(self._tools, self._offer, self._options, self._reading, self._warning)

        view.plot.handlers["stroke"] = state.action(self._finish_stroke)
        view.plot.param.watch(self._follow_trail, "trail")
        state.on_recipe("island", lambda _: self._update())

    def __panel__(self) -> Viewable:
        return self._layout

    def _choose_brush(self, brush: str) -> None:
        self._brush = brush
        self._update()

    def _choose_size(self, radius: float) -> None:
        self._radius = radius
        self._update()

    def _start_from(self, start: str) -> None:
        paint = self._state.recipe.paint
        self._state.change(paint=strokes.with_start(paint, start))
        if strokes.start_of(paint) == "picture":
            self._state.tell(
                f"{STARTS[start]} has taken your picture's place. Undo brings it back."
            )

    def _update(self) -> None:
        state, recipe = self._state, self._state.recipe
        if state.live:
            return
        obstacle, remedy = self._obstacle()
        self._tools.show(self._brush)
        self._sizes.show(self._radius)
        self._starts.show(strokes.start_of(recipe.paint))
        self._offer.visible = bool(self._brush and obstacle)
        self._offer_text.text, self._accept.label = obstacle, remedy
        self._options.visible = bool(self._brush and not obstacle)
        self._clear.disabled = not recipe.paint

        is_full = strokes.is_full(recipe.paint)
        warning = link_warning(ADDRESS + len(recipe.to_link())) if recipe.paint else ""
        self._warning.text = "" if obstacle else labels.PAINT_IS_FULL if is_full else warning
        can_paint = self._options.visible and not is_full
        self._view.plot.brush = self._radius * Tiling.of(recipe).whole_map.side * can_paint
        self._view.show_outline()

    def _obstacle(self) -> tuple[str, str]:
        """Why this land cannot be painted, and the label of the button that mends that."""
        recipe = self._state.recipe
        if "paint" not in settings_read(recipe):
            here, there = (_label(preset) for preset in (recipe.preset, _paintable(recipe)))
            return labels.NOT_PAINTABLE.format(here=here, there=there), f"Paint on {there}"
        if self._state.files.heightmap:
            return labels.NO_PAINT_ON_HEIGHTMAP, "Remove it"
        if recipe.view in VIEWS_WITHOUT_MAP:
            return "The brushes paint on the map, and not in this view.", "Go to the map"
        return "", ""

    def _make_paintable(self, **settings: Any) -> bool:
        recipe, files = self._state.recipe, self._state.files._replace(heightmap=None)
        if self._brush and recipe.view in VIEWS_WITHOUT_MAP:
            settings["view"] = "colour"
        return self._state.use_files(files, preset=_paintable(recipe), **settings)

    def _stroke(self, trail: list[Point]) -> Stroke:
        left, top, side = Tiling.of(self._state.recipe).whole_map
        path = [((x - left) / side, (y - top) / side) for x, y in trail]
        return strokes.stroke_along(self._brush, self._radius, path)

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
        had_heightmap = bool(self._state.files.heightmap)
        if self._make_paintable(paint=sketch.paint, tile=WHOLE_MAP, camera=""):
            self._reading.show(name, sketch)
            if had_heightmap:
                self._state.tell("Your heightmap is no longer in use. Undo brings it back.")


def _paintable(recipe: Recipe) -> str:
    """The recipe's preset if it takes paint, and otherwise the nearest that does."""
    if "paint" in settings_read(recipe):
        return recipe.preset
    return strokes.NEAREST_LANDSCAPE.get(recipe.preset, "isle")


def _label(preset: str) -> str:
    return PRESETS[preset].presets[preset].label


def _without_figures(text: str) -> str:
    return "".join(filter(str.isalpha, text))
