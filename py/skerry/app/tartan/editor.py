"""The motif editor: a grid to paint on, the brush, undo, and the motifs to start from."""

from collections.abc import Callable, Sequence

import numpy as np
import param
from panel.custom import JSComponent
from panel.viewable import Children, Viewable, Viewer

from skerry.app.boot.component import script
from skerry.app.kit import Button, Choice, FileButton, Group, Picture, Row, Slider, theme
from skerry.app.reopening import carries_link, reopen
from skerry.app.seeds import random_seed
from skerry.app.state import State
from skerry.app.tartan import labels, painting
from skerry.app.undo import undo_buttons
from skerry.generators.tartan.pattern import motif_of
from skerry.portable import gray_grid
from skerry.portable.arithmetic import Floats
from skerry.recipe import SETTINGS, Recipe
from skerry.settings import motifs
from skerry.settings.setting import Setting

BRUSH = Setting("Brush height", "How high the brush paints a cell.", "number", bounds=(0, 1))
EMPTY_COLOUR, PAINT_COLOUR = theme.rgb(theme.SURFACE), theme.rgb(theme.TEXT)
MIN_OPACITY = 0.2  # so that the lowest cell can be told from an empty one


class MotifGrid(JSComponent):
    """A picture with grid lines, tools and a note."""

    _esm = script("motif-grid.js")
    _render_policy = "manual"

    picture = Children()
    tools = Children()
    side = param.Integer(1)
    note = param.String()


class MotifEditor(Viewer):
    """It is on the tab `mode`. `on_point` is called with the cell under the pointer."""

    def __init__(
        self, state: State, mode: str, on_point: Callable[[Sequence[int]], object]
    ) -> None:
        super().__init__()
        self._state = state
        self._before_stroke = state.recipe.motif
        self._height, self._is_erasing = 1.0, False
        self._drawn: tuple[object, ...] = ()

        self._canvas = Picture("The motif. Enter paints.", on_stroke=self._stroke, pixelated=True)
        self._canvas.param.watch(lambda event: on_point(event.new), "pointer")
        self._canvas.param.watch(self._update_readout, "pointer")
        tools = [
            Button("New random motif", self._randomise, icon="dice", kind="icon", makes_step=True),
            *undo_buttons(state, mode),
            Button(
                "Clear",
                lambda: self._paint(0 * self._cells),
                icon="close",
                kind="icon",
                makes_step=True,
            ),
        ]
        self._grid = MotifGrid(picture=[self._canvas], tools=tools)
        self._tool = Choice(
            "Tool", {False: "Paint", True: "Erase"}, self._pick_tool, hide_label=True
        )
        self._brush = Slider(BRUSH.label, state.action(self._set_brush), help=BRUSH.help)
        self._motif_menu = Choice(
            "Start from", labels.MOTIF_NAMES, self._start_from, kind="menu", makes_step=True
        )
        sides = {side: f"{side}×{side} cells" for side in motifs.SIDES}
        self._side_menu = Choice(
            SETTINGS["cells"].label,
            sides,
            self._resize,
            kind="menu",
            hide_label=True,
            makes_step=True,
        )
        upload = FileButton("Picture", state.action(self._trace, "motif"), accept="image/*")
        self._layout = Group(
            self._grid,
            Row(self._tool, self._side_menu),
            self._brush,
            Row(self._motif_menu, upload),
            title="Motif",
        )
        self._set_brush(1.0)
        state.on_recipe(mode, self._update)

    def __panel__(self) -> Viewable:
        return self._layout

    def _update(self, recipe: Recipe) -> None:
        if self._drawn != (wanted := (recipe.motif, recipe.cells, recipe.seed)):
            self._drawn, self._cells = wanted, motif_of(recipe)
            opacity = np.where(self._cells, np.interp(self._cells, (0, 1), (MIN_OPACITY, 1)), 0)
            self._canvas.show(
                (EMPTY_COLOUR + opacity[..., None] * (PAINT_COLOUR - EMPTY_COLOUR)).astype(np.uint8)
            )
            self._grid.side = len(self._cells)
            self._side_menu.show(len(self._cells))
            self._motif_menu.show(recipe.motif if recipe.motif in motifs.NAMES else "painted")
            self._update_readout()

    def _update_readout(self, *_: object) -> None:
        cells, pointer = self._cells, self._canvas.pointer
        if pointer and max(pointer) < len(cells):
            y, x = pointer
            bits = gray_grid.bit_string(x, y, cells.shape)
            self._grid.note = f"Cell ({x}, {y}) · height {cells[y, x]:.2f} · {bits}"
        else:
            self._grid.note = labels.PAINT_HERE.format(qubits=gray_grid.qubits_for(cells.size))

    def _paint(self, cells: Floats, live: bool = False) -> None:
        self._state.change(motif=motifs.painted(cells), live=live)

    def _stroke(self, phase: str, row: int, column: int) -> None:
        if phase == "start":
            self._before_stroke = self._state.recipe.motif
        if phase == "cancel":
            self._state.change(motif=self._before_stroke)
            return
        height = 0 if self._is_erasing else self._height
        self._paint(painting.with_cell(self._cells, row, column, height), live=phase != "end")

    def _randomise(self) -> None:
        """Paint the random cells of another seed, since a new seed would be a new island."""
        self._paint(motifs.heights("random", len(self._cells), random_seed()))

    def _start_from(self, name: str) -> None:
        self._state.change(motif=name if name in motifs.NAMES else motifs.painted(self._cells))

    def _resize(self, side: int) -> None:
        if self._state.recipe.motif == "random":
            self._state.change(cells=side)
        else:
            self._paint(painting.resized(self._cells, side))

    def _pick_tool(self, is_erasing: bool) -> None:
        self._is_erasing = is_erasing
        self._tool.show(is_erasing)

    def _set_brush(self, height: float | str, _live: bool = False) -> None:
        self._height = round(float(BRUSH.checked(BRUSH.label, height)), 2)
        self._brush.show(self._height, BRUSH.written(self._height))
        self._pick_tool(False)

    def open_dropped_file(self, name: str, file: bytes) -> None:
        if carries_link(file):
            reopen(self._state, name, file)
        else:
            self._state.run(self._trace, name, file, name="motif")

    async def _trace(self, name: str, file: bytes) -> None:
        from skerry.app.picture.photo import OpenedPhoto

        photo = await OpenedPhoto.opened(name, file)
        is_pixel_art = photo.size in [(side, side) for side in motifs.SIDES]
        side = photo.size[0] if is_pixel_art else max(len(self._cells), 16)
        self._paint(painting.traced(photo.largest, side))
