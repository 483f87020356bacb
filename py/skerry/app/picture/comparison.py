"""A picture before and after, with a divider to slide between them. It zooms, and takes paint."""

from collections.abc import Callable
from typing import Any

import param
from panel.custom import JSComponent

from skerry.app.boot.component import script


class Comparison(JSComponent):
    """Set `before` and `after` to `packed` pixels. They need not be of one resolution.

    Each detail is a window, and its true pixels, to lay over those. With a `brush`, a drag calls
    `on_stroke` with "start" and points, "move" and more points, and then "end" or "cancel".
    """

    _esm = script("comparison.js")

    before = param.List()
    after = param.List()
    before_detail = param.List()
    after_detail = param.List()
    caption = param.String()
    pixel_size = param.List([1, 1], doc="The width and height in true pixels.")
    window = param.List(doc="Left, top, right and bottom of those in view, once they can be seen.")
    brush = param.Number(0, doc="Its width, as a share of the view's longer side; 0 is none.")

    def __init__(self) -> None:
        super().__init__()
        self.on_stroke: Callable[..., object] = lambda *_: None

    def zoom_out(self) -> None:
        self._send_msg("fit")

    def _handle_msg(self, data: Any) -> None:
        self.on_stroke(*data)
