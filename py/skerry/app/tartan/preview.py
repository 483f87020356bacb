"""The tartan as cloth, with its read-out and its label."""

from collections.abc import Sequence

from panel.viewable import Viewable

from skerry.app.downloads import download_button
from skerry.app.jobs import pause
from skerry.app.kit import Group, Picture, Text, control
from skerry.app.state import State
from skerry.app.tartan import labels
from skerry.app.tartan.box_blur import classical_tartan
from skerry.app.tartan.neighbours import one_bit_neighbours
from skerry.generators.tartan.pattern import motif_of
from skerry.portable import gray_grid
from skerry.render.cloth import fabric, weave
from skerry.running.sources import describe_source
from skerry.world import World

# Every size shows the same cloth, so these need not be the recipe's.
QUICK_SIZE, SHARP_SIZE = 384, 1024
SECONDS_BEFORE_SHARP = 0.15


class TartanPreview:
    """`pictures` and `below` are its parts of the tab's workspace."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._cloth = Picture("The tartan", describe=self._describe)
        self._cloth.param.watch(lambda event: self.point_at(event.new), "pointer")
        self._blurred = Picture("The motif, box-blurred", caption="Box blur", visible=False)
        self.pictures = Group(self._cloth, self._blurred, kind="pair")
        self._label = Text(kind="caption")
        self._pointer: Sequence[int] = ()
        self._side = 0
        scale = control(state, "decode", hide_label=True)
        self.below: list[Viewable] = [
            Group(scale, download_button(state, "Download PNG"), kind="spread"),
            self._label,
        ]
        state.on_world("tartan", self._show_world)

    def compare(self, is_shown: bool) -> None:
        """Show or hide a classical blur of the same motif, beside the tartan."""
        self._blurred.visible = is_shown
        self._cloth.caption = "Quantum" if is_shown else ""
        if is_shown and self._side:
            self._show_world(self._world)

    def point_at(self, cell: Sequence[int]) -> None:
        """Outline a cell, given as row and column, and those that differ from it in one bit."""
        self._pointer = cell
        if cell and max(cell) < self._side:
            others = one_bit_neighbours(cell[0], cell[1], self._side)
            self._cloth.marks = [*([*other, "soft"] for other in others), [*cell, "strong"]]
        else:
            self._cloth.marks = []

    def _show_world(self, world: World) -> None:
        self._world = world
        self._draw(QUICK_SIZE)
        if self._side != len(world.heights):
            self._side = len(world.heights)
            self.point_at(self._pointer)
        self._label.text = self._caption()
        if not self._state.live:
            self._state.run(self._sharpen, name="sharp tartan")

    async def _sharpen(self) -> None:
        await pause(SECONDS_BEFORE_SHARP)
        if not self._state.live:
            self._draw(SHARP_SIZE)

    def _draw(self, size: int) -> None:
        heights, recipe = self._world.heights, self._world.recipe
        self._cloth.show(fabric(heights, recipe, size, self._state.cache), heights.shape)
        if self._blurred.visible:
            blurred = classical_tartan(motif_of(recipe), recipe.angle, recipe.decode == "log")
            self._blurred.show(weave(blurred, recipe.cloth, size, self._state.cache))

    def _caption(self) -> str:
        world = self._world
        if not world.heights.any():
            return labels.EMPTY
        qubits = gray_grid.qubits_for(world.heights.size)
        label = f"{describe_source(world.recipe)} · {qubits} qubits"
        return label if self._state.live else f"{label} · {self._state.fingerprint}"

    def _describe(self, row: int, column: int) -> str:
        heights = self._world.heights
        bits = gray_grid.bit_string(column, row, heights.shape)
        return f"Height {heights[row, column]:.3f} · {bits} · gold: one bit away"
