"""The atlas's files in the page. The browser draws the PNG and PDF.

Its other half is site/ui/atlas-files.js.
"""

from functools import partial
from typing import Any

from skerry.app import browser
from skerry.app.atlas_work import atlas_work
from skerry.app.boot.bridge import BrowserError
from skerry.errors import ExportError
from skerry.export import FORMATS
from skerry.export.engines import place_notes
from skerry.files import png
from skerry.pieces import Pieces
from skerry.portable.fingerprint import fingerprint
from skerry.window import Window

ATLAS_FORMATS = ("atlas", "atlas-png", "atlas-pdf", "hexes", "gazetteer")
ROLES = {"atlas-png": "-atlas", "hexes": "-hexes", "gazetteer": "-gazetteer"}
HOW_TO_PRINT = "In the browser's print dialog, choose Save as PDF or your printer."


async def save_atlas(window: Window, format: str, stem: str, stamp: str) -> tuple[str, list[str]]:
    """The name of the file that was saved, or "" if the browser prints it, and the notes.

    `stamp` is the fingerprint of the world that the window's link opens.
    """
    name = f"{stem}{ROLES.get(format, '')}{FORMATS[format].ending}"
    data, notes, layout = await atlas_work(partial(_made, format), window)
    if format == "atlas-pdf":
        await browser.use("atlas-files.js", "printPages", stem, data.decode(), layout)
        return "", [HOW_TO_PRINT, *notes]
    if format == "atlas-png":
        data = png.stamped(await _drawn_by_browser(data, *layout), window.recipe.to_link(), stamp)
    if format in ("atlas", "gazetteer"):
        data = data.replace(fingerprint(window.heights).encode(), stamp.encode(), 1)
    await browser.download(name, data)
    return name, notes


def _made(format: str, window: Window) -> Pieces[tuple[bytes, list[str], Any]]:
    """A file and its notes. For the browser to draw, it is an SVG, with its size or its pages."""
    # Here, as the page downloads them on first use.
    from skerry.atlas import draw, gazetteer, hex_table, pages, tabletop

    layout: Any = None
    if format in ("hexes", "gazetteer"):
        write = hex_table.hex_table if format == "hexes" else gazetteer.gazetteer
        data, notes = yield from write(window)
    else:
        atlas = yield from draw(window)
        data, notes = atlas.text.encode(), []
        if format == "atlas-pdf":
            laid_out, note = pages.pages_of(atlas)
            layout, notes = laid_out.as_json(), [note]
        elif format == "atlas-png":
            layout, notes = tabletop.picture_size(atlas), tabletop.picture_notes(atlas)
    return data, [*notes, *place_notes(window)], layout


async def _drawn_by_browser(svg: bytes, width: int, height: int) -> bytes:
    try:
        return bytes(await browser.use("atlas-files.js", "pngOf", svg, width, height))
    except BrowserError:
        raise ExportError(
            f"this browser cannot draw {width} × {height} pixels; choose a narrower picture"
        ) from None
