"""PDFs by Typst, and pixels by PDFium. The page has neither, and asks its browser."""

import json
import re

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
# All that varies comes in as data, so no name can be read as code.
DOCUMENT = b"""
#let given = json(bytes(sys.inputs.given))
#set document(title: given.title, description: given.stamp, date: none)
#set page(width: given.width * 1mm, height: given.height * 1mm, margin: 0mm)
#for svg in given.svgs {
  page(image(bytes(svg), format: "svg", width: 100%, height: 100%, fit: "stretch"))
}
"""
# Typst adds the letters' spacing to a fitted length, which makes a name too wide for its spot.
_FITTED = re.compile(r' textLength="[\d.]+" lengthAdjust="spacingAndGlyphs"(?=[^<>]*>)')


def pdf_of(atlas: Atlas, pages: Pages) -> bytes:
    svgs = [_FITTED.sub("", svg.replace(FONTS, FONT, 1)) for svg in pages.svgs]
    given = pages._asdict() | {"svgs": svgs, "title": atlas.title, "stamp": atlas.stamp}
    return typst.compile(DOCUMENT, format="pdf", sys_inputs={"given": json.dumps(given)})


def pixels_of(atlas: Atlas, width: int, height: int) -> NDArray[np.uint8]:
    """Typst's own pictures take 5 GB at the largest size, and PDFium's a tenth of that."""
    # A point for each pixel, less a trifle, since PDFium rounds a size upward.
    millimetres = [(side - 0.01) * 25.4 / 72 for side in (width, height)]
    pdf = pdf_of(atlas, Pages(millimetres[0], millimetres[1], [atlas.text], ""))
    with pypdfium2.PdfDocument(pdf) as document:
        pixels: NDArray[np.uint8] = document[0].render(rev_byteorder=True).to_numpy()
    return pixels
