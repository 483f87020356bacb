"""Names that spread along a region, on the arc of a circle that keeps best to it.

Each letter is a text of its own, since librsvg draws no text on a path.
"""

import unicodedata
from itertools import product
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from skerry.atlas.lettering import HALO_OPACITY, Style, write
from skerry.atlas.sheet import CELL, Rect, Sheet
from skerry.atlas.svg import add
from skerry.places.masks import Mask, grown
from skerry.places.place import Place
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field, soften

ANGLES = np.radians(np.arange(-78, 79, 13))
BENDS = np.array([-0.85, -0.45, 0, 0.45, 0.85])  # radians from one end to the other
# The letters' size, as a share of the style's, and the ems between them. The first is best.
SETTINGS = ((1, 0.5), (1, 0.26), (0.84, 0.12), (0.64, 0.08))
SMALLEST = 11.5
CRAMPED_COST = 0.09  # for each step down that list
CENTRES, PROBES = 220, 21  # that are tried, and the points at which each arc is judged
STEEP_COST, BEND_COST, CLUTTER_COST = 0.05, 0.02, 0.07
LEAST_WITHIN = 0.6  # the share of a name that must lie on its region
RIM = 5  # cells along the sheet's edge that are kept clear
COARSE = 4  # cells of the sheet, in one of the grid on which a region is blurred
APART = 0.25  # draws the names of the western and eastern seas to their own sides
OFFSHORE = 0.07  # how near to land a sea's name likes to be, as the land's share of the blur
SEPARATE_SCRIPTS = ("LATIN", "GREEK", "CYRILLIC", "CJK", "HIRAGANA", "KATAKANA", "HANGUL")


class Arc(NamedTuple):
    text: str
    style: Style
    x: float
    y: float
    angle: float  # at its middle, in radians
    bend: float

    def boxes(self) -> list[Rect]:
        length, side = self.style.width(self.text), 1.1 * self.style.size
        x, y = self._at(np.linspace(-0.5, 0.5, int(2 * length / side) + 2))
        return [Rect.around(a, b, side, side) for a, b in zip(x, y, strict=True)]

    def write(self, group: Element, halo: str) -> None:
        """First comes the whole name, which is what a search finds, and then its letters."""
        text, style = self.text, self.style
        turn = f"rotate({np.degrees(self.angle):.1f} {self.x:.1f} {self.y:.1f})"
        if not _has_separate_letters(text):
            group.set("transform", turn)
            write(group, text, self.x, self.y, style, halo)
            return
        add(group, "text", text, x=self.x, y=self.y, font_size=SMALLEST, fill_opacity=0)
        widths = np.array([style.width(letter) for letter in text])
        shares = (widths.cumsum() - widths / 2) / widths.sum() - 0.5
        spots = np.column_stack([*self._at(shares), np.degrees(self.angle + self.bend * shares)])
        letters = add(group, "g", font_size=float(style.size), aria_hidden="true",
                      font_style="italic" if style.is_italic else "normal",
                      font_weight="bold" if style.is_bold else "normal")  # fmt: skip
        rim = {"stroke": halo, "stroke_width": style.halo, "stroke_opacity": HALO_OPACITY}
        for layer in (add(letters, "g", fill="none", **rim), add(letters, "g", fill=style.colour)):
            for letter, (x, y, angle) in zip(text, spots.tolist(), strict=True):
                if not letter.isspace():
                    where = f"translate({x:.1f} {y:.1f})rotate({angle:.1f})"
                    add(layer, "text", letter, y=0.3 * style.size, transform=where)

    def _at(self, shares: Floats) -> tuple[Floats, Floats]:
        east, south = _offsets(self.angle, self.bend, shares) * self.style.width(self.text)
        return self.x + east, self.y + south


def best_arc(
    sheet: Sheet, place: Place, style: Style, is_taken: Mask, clutter: Field
) -> Arc | None:
    """None if the name fits nowhere on what the sheet shows of its region."""
    is_within = sheet.filled([place])
    is_open = {"sea": sheet.ground <= 0, "lake": is_within}.get(place.kind, sheet.is_dry)
    is_closed = is_taken | ~is_open
    is_closed[:RIM] = is_closed[-RIM:] = is_closed[:, :RIM] = is_closed[:, -RIM:] = True
    if not len(centres := np.flatnonzero(is_within & ~grown(is_closed, 2))):
        return None
    centres = np.unique(centres[np.linspace(0, len(centres) - 1, CENTRES).astype(np.intp)])
    merit = _merit(sheet, place, is_within) - CLUTTER_COST * clutter
    can_bend = _has_separate_letters(place.name)
    angles, bends = np.array(list(product(ANGLES, BENDS if can_bend else [0]))).T
    shape = _offsets(angles[:, None], bends[:, None], np.linspace(-0.5, 0.5, PROBES))
    awkward, columns = STEEP_COST * angles * angles + BEND_COST * np.abs(bends), sheet.shape[1]

    found = []
    for step, (share, spacing) in enumerate(SETTINGS):
        size = max(style.size * share, SMALLEST)
        tried = style._replace(size=size, spacing=spacing if can_bend else 0.02)
        east, south = np.rint(shape * tried.width(place.name) / CELL).astype(np.intp)
        # Cells go by number. One above or below the sheet is clipped to its closed rim.
        offsets = south * columns + east
        is_near = grown(is_closed, round(0.55 * size / CELL))
        has_free_ends = ~is_near.take(
            centres[:, None, None] + offsets[:, [0, -1]], mode="clip"
        ).any(2)
        x = centres[:, None] % columns
        has_free_ends &= (x + east.min(axis=1) >= 0) & (x + east.max(axis=1) < columns)
        at, way = np.nonzero(has_free_ends)
        cells = centres[at, None] + offsets[way]
        is_fit = ~is_near.take(cells, mode="clip").any(axis=1)
        is_fit &= is_within.take(cells, mode="clip").mean(axis=1) >= LEAST_WITHIN
        if is_fit.any():
            at, way = at[is_fit], way[is_fit]
            scores = merit.take(cells[is_fit]).mean(axis=1) - awkward[way]
            best, (row, column) = (
                way[scores.argmax()],
                divmod(int(centres[at[scores.argmax()]]), columns),
            )
            middle = (column + 0.5) * CELL, (row + 0.5) * CELL
            arc = Arc(place.name, tried, *middle, float(angles[best]), float(bends[best]))
            found.append((scores.max() - CRAMPED_COST * step, arc))
    return max(found, key=lambda each: each[0])[1] if found else None


def _merit(sheet: Sheet, place: Place, is_within: Mask) -> Field:
    """Greatest along a region's spine, or for a sea along its coast and a little way out."""
    merit = _blurred(is_within, 10)
    merit /= merit.max() + 1e-6
    if place.kind == "sea":
        land = _blurred(sheet.ground > 0, 110)
        merit += 0.5 * np.sqrt(np.minimum(land / OFFSHORE, OFFSHORE / (land + 1e-6)))
        merit += APART * np.abs(np.linspace(-1, 1, sheet.shape[1]))
    return merit


def _blurred(mask: Mask, passes: int) -> Field:
    coarse = soften(mask[::COARSE, ::COARSE].astype(np.float32), passes)
    fine: Field = coarse.repeat(COARSE, axis=0).repeat(COARSE, axis=1)
    return fine[: mask.shape[0], : mask.shape[1]]


def _offsets(angle: Floats | float, bend: Floats | float, shares: Floats) -> Floats:
    """East and south from the middle of an arc of length 1, to points so far along it."""
    chord, way = shares * np.sinc(bend * shares / (2 * np.pi)), angle + bend * shares / 2
    return np.array([chord * np.cos(way), chord * np.sin(way)])


def _has_separate_letters(text: str) -> bool:
    """Other scripts join or reorder their letters, and so are written in one straight line."""
    return all(
        letter.isascii() or unicodedata.name(letter, "").startswith(SEPARATE_SCRIPTS)
        for letter in text.replace("’", "")
    )
