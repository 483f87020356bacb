"""Components that show arrays of pixels."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import param
from numpy.typing import NDArray
from panel.custom import JSComponent

from skerry.app.boot.component import script

Pixels = NDArray[np.uint8]


def packed(pixels: Pixels) -> list[Any]:
    """Grey, RGB or RGBA pixels as `draw` in site/ui/kit.js takes them."""
    return [pixels.shape[1], pixels.shape[0], pixels.tobytes()]


class Picture(JSComponent):
    """A canvas that reports pointer, touch and keys by the cell, as (row, column).

    - `describe(row, column)` gives the read-out for the cell under the pointer. Watch `pointer`,
      which is [row, column] or [], to do more.
    - `on_stroke(phase, row, column)` follows a drag: "start", "move" for each new cell, and
      "end", or "cancel" if it turns out to be a pinch. Enter is a stroke of one cell.

    `marks` outlines cells, each as [row, column, "strong" or "soft"].
    """

    _esm = script("picture.js")

    alt = param.String()
    caption = param.String()
    pixelated = param.Boolean(False)
    frame = param.List()
    grid = param.List([1, 1])
    marks = param.List()
    pointer = param.List()
    readout = param.String()
    handled = param.List(doc="The events that have a handler.")

    def __init__(
        self,
        alt: str,
        *,
        describe: Callable[[int, int], str] | None = None,
        on_stroke: Callable[[str, int, int], object] | None = None,
        **params: Any,
    ) -> None:
        handlers = {"hover": describe, "stroke": on_stroke}
        given: dict[str, Any] = {event: each for event, each in handlers.items() if each}
        super().__init__(alt=alt, handled=list(given), **params)
        self._handlers = given
        self.param.watch(self._update_readout, "pointer")

    def show(self, pixels: Pixels, grid: Sequence[int] | None = None) -> None:  # type: ignore[override]
        """Draw pixels. `grid` is the rows and columns of cells, if a cell is not one pixel."""
        self.param.update(frame=packed(pixels), grid=list(grid or pixels.shape[:2]))
        self._update_readout()

    def _update_readout(self, *_: object) -> None:
        if describe := self._handlers.get("hover"):
            self.readout = describe(*self.pointer) if self._contains(self.pointer) else ""

    def _contains(self, cell: Sequence[int]) -> bool:
        """A cell may have been sent just before the picture shrank."""
        return bool(self.frame and cell) and cell[0] < self.grid[0] and cell[1] < self.grid[1]

    def _handle_msg(self, data: Any) -> None:
        event, *arguments = data
        if self._contains(arguments[-2:]):
            self._handlers[event](*arguments)


class Thumbnail(NamedTuple):
    value: Any
    label: str
    pixels: Pixels | None = None  # None while it is being made


class Gallery(JSComponent):
    """Small pictures to choose from. `on_pick` gets the chosen thumbnail's value."""

    _esm = script("gallery.js")

    label = param.String()
    columns = param.Integer(4)
    pixelated = param.Boolean(False)
    captions = param.Boolean(True)
    items = param.List()
    index = param.Integer(-1)

    def __init__(self, label: str, on_pick: Callable[[Any], object], **params: Any) -> None:
        super().__init__(label=label, **params)
        self._on_pick = on_pick
        self._values: list[Any] = []

    def offer(self, thumbnails: Sequence[Thumbnail]) -> None:
        """Replace the thumbnails."""
        self._values = [each.value for each in thumbnails]
        self.items = [
            [label, [] if pixels is None else packed(pixels)] for _, label, pixels in thumbnails
        ]

    def show(self, value: object) -> None:  # type: ignore[override]
        """Mark the thumbnail that has this value, if any has."""
        self.index = self._values.index(value) if value in self._values else -1

    def _handle_msg(self, data: Any) -> None:
        if data < len(self._values):
            self._on_pick(self._values[data])
