"""The map that the game is played on."""

from collections.abc import Callable
from typing import Any

import param
from panel.custom import JSComponent

from skerry.app.boot.component import script
from skerry.app.explore import rules
from skerry.app.kit.pictures import Pixels, packed
from skerry.settings import walk_text


class Board(JSComponent):
    """Land in the mist, with the player and their trail. Places are in steps from the centre.

    `on_move(move)` follows an arrow key. `on_point(x, y)` follows a tap, and repeats while held.
    """

    _esm = script("board.js")

    reach = param.Integer(walk_text.REACH)
    frame = param.List()
    clearing = param.Integer(0, doc="The mist lies beyond this many steps.")
    trail = param.String("0 0", doc="x y x y …, as text because Bokeh sends a long list slowly.")
    rings = param.Integer(0)
    hint = param.String()

    def __init__(
        self, on_move: Callable[[str], object], on_point: Callable[[float, float], object]
    ) -> None:
        super().__init__()
        self._on_move, self._on_point = on_move, on_point

    def show_path(self, path: str, hint: str) -> None:
        trail = " ".join(f"{x} {y}" for x, y in walk_text.positions(path))
        self.param.update(trail=trail, rings=rules.rings(path), hint=hint)

    def show_land(self, pixels: Pixels, rings: int) -> None:
        self.param.update(frame=packed(pixels), clearing=rings + 1)

    def _handle_msg(self, data: Any) -> None:
        if isinstance(data, str):
            self._on_move(data)
        else:
            self._on_point(*data)
