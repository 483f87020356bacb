"""PDFs by Typst, and pixels by PDFium. The page has neither, and asks its browser."""

import json
import re
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pypdfium2
import typst
from numpy.typing import NDArray

from skerry.atlas import Atlas
from skerry.atlas.lettering import FONTS
from skerry.atlas.pages import Pages

# Typst brings this font, so names look the same on every machine. The machine's own fonts supply
# the scripts that it lacks.
FONT = "Libertinus Serif"
# PDFium draws no line thinner than a pixel, so a small picture is reduced from a larger one.
LEAST_PIXELS_PER_UNIT = 1.8
MM_PER_POINT = 25.4 / 72
# All that varies comes in as data, so no name can be read as code.
DOCUMENT = b"""
#let given = json("given.json")
#let mm(lengths) = lengths.map(length => length * 1mm)
#let (width, height) = mm(given.paper)
#let (left, top, right, bottom) = mm(given.printed)
#let (across, down) = mm(given.atlas)
#let atlas = image(given.file, width: across, height: down, fit: "stretch")
#set document(title: given.title, description: given.stamp, date: none)
#set page(width: width, height: height, margin: 0mm)
#for each in given.pages { page({
  let shown = place(dx: each.left * 1mm - left, dy: each.top * 1mm - top, atlas)
  place(dx: left, dy: top, box(width: right - left, height: bottom - top, clip: true, shown))
  if each.marks != "" { place(image(bytes(each.marks), format: "svg", width: 100%)) }
}) }
"""
# Typst adds the letters' spacing to a fitted length, which makes a name too wide for its spot.
_FITTED = re.compile(r' textLength="[\d.]+" lengthAdjust="spacingAndGlyphs"(?=[^<>]*>)')


def pdf_of(atlas: Atlas, pages: Pages) -> bytes:
    """Pages share one PDF of the atlas, as each would hold a copy of an SVG."""
    if len(pages.pages) > 1:
        name, drawing = "atlas.pdf", pdf_of(atlas, Pages.one(pages.atlas))
    else:
        name, drawing = "atlas.svg", _FITTED.sub("", atlas.text.replace(FONTS, FONT, 1)).encode()
    given = pages.as_json() | {"file": name, "title": atlas.title, "stamp": atlas.stamp}
    files = {"main.typ": DOCUMENT, "given.json": json.dumps(given).encode(), name: drawing}
    with TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
        return typst.compile(Path(folder, "main.typ"), format="pdf")


def pixels_of(atlas: Atlas, width: int, height: int) -> NDArray[np.uint8]:
    """Typst's own pictures take 5 GB at the largest size, and PDFium's a tenth of that."""
    finer = ceil(LEAST_PIXELS_PER_UNIT * atlas.size[0] / width)
    # A point for each pixel, less a trifle, since PDFium rounds a size upward.
    across, down = ((side * finer - 0.01) * MM_PER_POINT for side in (width, height))
    with pypdfium2.PdfDocument(pdf_of(atlas, Pages.one((across, down)))) as document:
        bitmap = document[0].render(rev_byteorder=True)
        return np.asarray(bitmap.to_pil().reduce(finer) if finer > 1 else bitmap.to_numpy())
