"""The page."""

import numpy as np
import panel as pn
import param
from panel.custom import JSComponent
from panel.viewable import Viewable

from skerry.app import browser
from skerry.app.boot import bridge
from skerry.app.boot.component import script


class Swatch(JSComponent):
    _esm = script("swatch.js")

    pixels = param.Bytes(b"")
    side = param.Integer(256)

    def _handle_msg(self, data: dict[str, float]) -> None:
        browser.set_state("ready")
        print("clicked", data)


def build(fragment: str) -> Viewable:
    slider = pn.widgets.IntSlider(name="Blue", start=0, end=255)
    swatch, link = Swatch(), pn.pane.Str(fragment)

    def paint(blue: int) -> None:
        y, x = np.indices((256, 256), dtype=np.uint8)
        swatch.pixels = np.dstack([x, y, np.full_like(x, blue), np.full_like(x, 255)]).tobytes()

    paint(0)
    pn.bind(paint, slider, watch=True)
    bridge.on("link", lambda text: link.param.update(object=text))
    browser.set_state("ready")
    return pn.Column(slider, swatch, link)
