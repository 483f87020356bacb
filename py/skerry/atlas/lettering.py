"""Text whose width is known. Each line is fitted to it, whichever serif font the reader has."""

import unicodedata
from typing import NamedTuple
from xml.etree.ElementTree import Element

from skerry.atlas.svg import INK, add

FONTS = "'Iowan Old Style', 'Palatino Linotype', Palatino, 'Liberation Serif', serif"
LINE = 1.4  # the height of a line in the tallest of them, in ems
WIDTHS = {" .,:;'!|ijl": 0.28, "ftrI()-": 0.35, "sJ": 0.41, "acez": 0.46, "mw": 0.78, "MW@%": 0.95}
HALO_OPACITY = 0.88


class Style(NamedTuple):
    size: float
    colour: str = INK
    is_italic: bool = False
    is_bold: bool = False
    spacing: float = 0.02  # between letters, in ems
    halo: float = 3.6  # the width of its stroke

    def width(self, text: str) -> float:
        ems = sum(map(_ems, text)) * (1.07 if self.is_bold else 1) + self.spacing * len(text)
        return max(ems, 0.3) * self.size

    def fitted(self, text: str, width: float) -> "Style":
        return self._replace(size=self.size * min(width / self.width(text), 1))


def write(parent: Element, text: str, x: float, y: float, style: Style, halo: str = "") -> None:
    """One line, at a point. `halo` is the colour of a rim that sets it off from the map."""
    attributes: dict[str, object] = {
        "x": float(x),
        "y": float(y + 0.32 * style.size),
        "font_size": float(style.size),
    }
    attributes |= {"font_weight": "bold"} if style.is_bold else {}
    # Inkscape smears a right-to-left line that is fitted or slanted, and spacing unjoins Arabic.
    if not is_right_to_left(text):
        attributes |= {"font_style": "italic"} if style.is_italic else {}
        attributes |= {
            "letter_spacing": float(style.spacing * style.size),
            "textLength": float(style.width(text)),
            "lengthAdjust": "spacingAndGlyphs",
        }
    if halo:  # a text of its own, since a reader without `paint-order` strokes over the letters
        rim = {"stroke": halo, "stroke_width": style.halo, "stroke_opacity": HALO_OPACITY}
        add(parent, "text", text, **attributes, **rim, fill="none", aria_hidden="true")
    add(parent, "text", text, **attributes, fill=style.colour)


def is_right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in text)


def _ems(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.05
    usual = 0.7 if letter.isupper() else 0.52
    return next((width for letters, width in WIDTHS.items() if letter in letters), usual)
