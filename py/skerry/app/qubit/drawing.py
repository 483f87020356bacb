"""A component that shows the Qubit tab's HTML and SVG, and a weave's diagram."""

from collections.abc import Callable
from typing import Any

import param
from panel.custom import JSComponent

from skerry.app.boot.component import script


class Drawing(JSComponent):
    """Markup that skerry wrote, styled by site/ui/qubit.css. Users' text never goes in it.

    Pressing a button in it calls `on_press` with the button's value. A drawing of the kind
    "sphere-view" can be dragged, which changes `turned`. Screen readers announce a "lesson".
    """

    _esm = script("drawing.js")

    markup = param.String()
    kind = param.String()
    makes_step = param.Boolean(False, doc="A press changes a setting, which Back can undo.")
    turned = param.Number(0, doc="Degrees to the right.")

    def __init__(
        self, kind: str, on_press: Callable[[str], object] | None = None, **params: Any
    ) -> None:
        super().__init__(kind=kind, **params)
        self._on_press = on_press

    def _handle_msg(self, data: Any) -> None:
        if self._on_press:
            self._on_press(data)
