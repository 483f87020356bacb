"""An atlas laid out on paper, in millimetres."""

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

Size = tuple[float, float]


class Spread(NamedTuple):
    """Pages in columns and rows, and the millimetres that one of the atlas's units takes."""

    width: float
    height: float
    columns: int
    rows: int
    scale: float

    @property
    def printed(self) -> Rect:
        return Rect(MARGIN_MM, MARGIN_MM, self.width - MARGIN_MM, self.height - MARGIN_MM - FOOT_MM)

    @property
    def steps(self) -> Size:
        """From one page to the next."""
        left, top, right, bottom = self.printed
        return right - left - OVERLAP_MM, bottom - top - OVERLAP_MM


class Page(NamedTuple):
    left: float  # where the whole atlas would start
    top: float
    marks: str  # an SVG of the page's size


class Pages(NamedTuple):
    """Each shows the part of the atlas that falls within `printed`."""

    paper: Size
    printed: Rect
    atlas: Size
    pages: list[Page]

    @classmethod
    def one(cls, size: Size) -> "Pages":
        return cls(size, Rect(0, 0, *size), size, [Page(0, 0, "")])

    def as_json(self) -> dict[str, object]:
        return self._asdict() | {"pages": [page._asdict() for page in self.pages]}


def pages_of(atlas: Atlas) -> tuple[Pages, str]:
    """With a note on them."""
    choices, (across, down) = atlas.sheet.choices, atlas.size
    if not choices.paper:
        width, height = across * MM_PER_UNIT, down * MM_PER_UNIT
        note = f"It is one sheet of {width:.0f} × {height:.0f} mm, which prints at any size."
        return Pages.one((width, height)), note
    spread = largest_spread(atlas.size, PAPERS_MM[choices.paper], choices.pages)
    size, paper = (across * spread.scale, down * spread.scale), choices.paper.title()
    pages = [
        _page(atlas.title, size, spread, column, row)
        for row in range(spread.rows)
        for column in range(spread.columns)
    ]
    note = f"The map is {size[0]:.0f} × {size[1]:.0f} mm, on " + (
        f"{spread.columns} × {spread.rows} {paper} pages that overlap by {OVERLAP_MM} mm. Cut each "
        "between the marks on its left and top, and lay those edges on its neighbours' marks."
        if pages[1:]
        else f"one {paper} page."
    )
    return Pages(spread[:2], spread.printed, size, pages), note


def largest_spread(size: Size, paper: Size, most: int) -> Spread:
    """Upright or on its side, whichever makes the map larger. No page is left empty."""
    spreads = []
    for width, height in (paper, paper[::-1]):
        steps = Spread(width, height, 1, 1, 1).steps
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


def _page(title: str, size: Size, spread: Spread, column: int, row: int) -> Page:
    """The atlas lies in the middle of all the pages."""
    counts = spread.columns, spread.rows
    left, top = (
        MARGIN_MM + (count * step + OVERLAP_MM - side) / 2 - at * step
        for count, step, side, at in zip(counts, spread.steps, size, (column, row), strict=True)
    )
    if counts == (1, 1):
        return Page(left, top, "")
    box, last = f"0 0 {spread.width:g} {spread.height:g}", _page_name(counts[0] - 1, counts[1] - 1)
    svg = add(Element("file"), "svg", **NAMESPACES, viewBox=box, font_family=FONTS)
    _draw_marks(svg, spread, column, row)
    caption = f"{title} · page {_page_name(column, row)} of A1 to {last}"
    x, y = MARGIN_MM + OVERLAP_MM, spread.printed.bottom + FOOT_MM
    add(svg, "text", caption, x=x, y=y, font_size=CAPTION_MM)
    return Page(left, top, tostring(svg, encoding="unicode"))


def _draw_marks(page: Element, spread: Spread, column: int, row: int) -> None:
    """In the margins, at the middle of each overlap."""
    left, top, right, bottom = spread.printed
    inset = OVERLAP_MM / 2
    xs = [left + inset] * (column > 0) + [right - inset] * (column < spread.columns - 1)
    ys = [top + inset] * (row > 0) + [bottom - inset] * (row < spread.rows - 1)
    marks = [f"M{x:g} {top - 1:g}v-4M{x:g} {bottom + 1:g}v4" for x in xs]
    marks += [f"M{left - 1:g} {y:g}h-4M{right + 1:g} {y:g}h4" for y in ys]
    add(page, "path", d="".join(marks), stroke="#000", stroke_width=0.2)


def _page_name(column: int, row: int) -> str:
    return f"{ascii_uppercase[column]}{row + 1}"
