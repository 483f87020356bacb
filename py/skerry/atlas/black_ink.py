"""A drawing in black on white, for cheap printing."""

from xml.etree.ElementTree import Element

from skerry.atlas.svg import SHADE

PALEST_INK = 140  # of 255. A paler colour is left as paper


def turn_to_black_ink(svg: Element) -> None:
    """Dark colours turn black and pale ones white. Shading goes, and leaves its hatching."""
    for element in svg.iter():
        for name in ("fill", "stroke", "color"):
            if (colour := element.get(name, "")).startswith("#"):
                is_dark = sum(bytes.fromhex(colour[1:])) / 3 < PALEST_INK
                element.set(name, "none" if colour == SHADE else "#000" if is_dark else "#fff")
