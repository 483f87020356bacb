"""The atlas's inks, and SVG elements. ElementTree escapes every name that goes into one."""

from base64 import b64encode
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from numpy.typing import NDArray

from skerry.files import png
from skerry.portable.arithmetic import Floats

PAPER, INK, WATER_INK, ROAD_INK, ROOF = "#f4ebd3", "#3b2d20", "#1f4c60", "#8a3b22", "#b5533a"
SEA, SHALLOWS = "#bcd0c9", "#dde6d6"
SHADE = "#7a6448"
NAMESPACES = {"xmlns": "http://www.w3.org/2000/svg", "xmlns_xlink": "http://www.w3.org/1999/xlink"}
# Inkscape 1.2 does not follow the bare `href` of SVG 2, and every reader follows `xlink:href`.
PREFIXED = {"href": "xlink:href", "xmlns_xlink": "xmlns:xlink"}


def add(parent: Element, tag: str, text: str | None = None, /, **attributes: object) -> Element:
    """`stroke_width` stands for `stroke-width`."""
    written = {
        PREFIXED.get(name, name.replace("_", "-")): (
            f"{round(value, 2):g}" if isinstance(value, float) else str(value)
        )
        for name, value in attributes.items()
    }
    element = SubElement(parent, tag, written)
    element.text = text
    return element


def embedded(pixels: NDArray[np.uint8]) -> str:
    """A picture, as the address of an image."""
    return f"data:image/png;base64,{b64encode(png.encode(pixels)).decode()}"


def path(lines: list[Floats], end: str = "") -> str:
    """Path data, in tenths. `end` is "z" for rings.

    >>> path([np.array([[1, 2], [1.5, 2], [1, 4]])], "z")
    'M1 2l0.5 0 -0.5 2z'
    """
    data = []
    for line in lines:
        tenths = np.rint(line[:, :2] * 10) + 0.0
        x, y, *steps = (np.diff(tenths, axis=0, prepend=0).ravel() / 10).tolist()
        data.append(f"M{x:g} {y:g}l{' '.join(map('{:g}'.format, steps))}{end}")
    return "".join(data)
