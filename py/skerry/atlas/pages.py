"""An atlas laid out on paper, as one SVG for each page. Their units are millimetres."""

from math import ceil
from string import ascii_uppercase
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from skerry.atlas import Atlas
from skerry.atlas.lettering import FONTS
from skerry.atlas.sheet import Rect
from skerry.atlas.svg import NAMESPACES, add
from skerry.settings.atlas_choices import PAPERS_MM

MM_PER_UNIT = 0.28  # on a sheet of its own, which sets a village's name in 11 points
MARGIN_MM, FOOT_MM = 10, 4  # which printers leave blank, and more below for the caption
OVERLAP_MM = 12
CAPTION_MM = 2.8


class Spread(NamedTuple):
    """Pages in columns and rows, and the millimetres that one of the atlas's units takes."""

    width: float
    height: float
    columns: int
    rows: int
    scale: float

    @property
    def printed(self) -> tuple[float, float]:
        return self.width - 2 * MARGIN_MM, self.height - 2 * MARGIN_MM - FOOT_MM


class Pages(NamedTuple):
    width: float
    height: float
    svgs: list[str]
    note: str


def pages_of(atlas: Atlas) -> Pages:
    choices, (across, down) = atlas.sheet.choices, atlas.size
    if not choices.paper:
        width, height = across * MM_PER_UNIT, down * MM_PER_UNIT
        note = f"It is one sheet of {width:.0f} × {height:.0f} mm, which prints at any size."
        return Pages(width, height, [atlas.text], note)
    spread = largest_spread(atlas.size, PAPERS_MM[choices.paper], choices.pages)
    spots = [(column, row) for row in range(spread.rows) for column in range(spread.columns)]
    paper, size = choices.paper.title(), f"{across * spread.scale:.0f} × {down * spread.scale:.0f}"
    note = f"The map is {size} mm, on one {paper} page."
    if len(spots) > 1:
        note = (
            f"The map is {size} mm, on {spread.columns} × {spread.rows} {paper} pages that overlap "
            f"by {OVERLAP_MM} mm. Cut each at the marks on its left and top, and lay it on the "
            "marks of its neighbours."
        )
    drawing = "".join(tostring(child, encoding="unicode") for child in atlas.drawn)
    return Pages(*spread[:2], [_page(atlas, drawing, spread, *spot) for spot in spots], note)


def largest_spread(size: tuple[float, float], paper: tuple[float, float], most: int) -> Spread:
    """Upright or on its side, whichever makes the map larger. No page is left empty."""
    spreads = []
    for width, height in (paper, paper[::-1]):
        steps = [side - OVERLAP_MM for side in Spread(width, height, 1, 1, 1).printed]
        for columns in range(1, most + 1):
            scale = min(
                (count * step + OVERLAP_MM) / side
                for count, step, side in zip((columns, most // columns), steps, size, strict=True)
            )
            used = (
                ceil((side * scale - OVERLAP_MM) / step - 1e-9)
                for step, side in zip(steps, size, strict=True)
            )
            spreads.append(Spread(width, height, next(used), next(used), scale))
    return max(spreads, key=lambda spread: spread.scale)


def _page(atlas: Atlas, drawing: str, spread: Spread, column: int, row: int) -> str:
    (width, height), view, scale = spread.printed, atlas.view, spread.scale
    steps, counts = (width - OVERLAP_MM, height - OVERLAP_MM), (spread.columns, spread.rows)
    # The map lies in the middle of all the pages.
    left, top = (
        MARGIN_MM + (count * step + OVERLAP_MM - side * scale) / 2 - at * step
        for count, step, side, at in zip(counts, steps, atlas.size, (column, row), strict=True)
    )
    page = add(Element("file"), "svg", **NAMESPACES, font_family=FONTS,
               viewBox=f"0 0 {spread.width:g} {spread.height:g}")  # fmt: skip
    clip = add(page, "clipPath", id="printed")
    add(clip, "rect", x=MARGIN_MM, y=MARGIN_MM, width=width, height=height)
    place = f"translate({left:.3f} {top:.3f})scale({scale:.6f})translate({-view.left} {-view.top})"
    add(add(page, "g", clip_path="url(#printed)"), "g", "MAP", transform=place, **atlas.STYLE)
    if spread.columns * spread.rows > 1:
        printed = Rect(MARGIN_MM, MARGIN_MM, MARGIN_MM + width, MARGIN_MM + height)
        _draw_marks(page, printed, spread, column, row)
        last = _page_name(spread.columns - 1, spread.rows - 1)
        caption = f"{atlas.title} · page {_page_name(column, row)} of A1 to {last}"
        add(page, "text", caption, x=MARGIN_MM + OVERLAP_MM, y=printed.bottom + FOOT_MM,
            font_size=CAPTION_MM)  # fmt: skip
    # The drawing is written out once for all the pages. It comes before any name of the user's.
    return tostring(page, encoding="unicode").replace(">MAP<", f">{drawing}<", 1)


def _draw_marks(page: Element, printed: Rect, spread: Spread, column: int, row: int) -> None:
    """In the margins, at the middle of each overlap."""
    left, top, right, bottom = printed
    inset = OVERLAP_MM / 2
    xs = [left + inset] * (column > 0) + [right - inset] * (column < spread.columns - 1)
    ys = [top + inset] * (row > 0) + [bottom - inset] * (row < spread.rows - 1)
    marks = [f"M{x:g} {top - 1:g}v-4M{x:g} {bottom + 1:g}v4" for x in xs]
    marks += [f"M{left - 1:g} {y:g}h-4M{right + 1:g} {y:g}h4" for y in ys]
    add(page, "path", d="".join(marks), stroke="#000", stroke_width=0.2)


def _page_name(column: int, row: int) -> str:
    return f"{ascii_uppercase[column]}{row + 1}"
