"""The atlas's files in the page. They are made in pieces, and the browser draws the PNG and PDF.

Its other half is site/ui/atlas-files.js.
"""

from skerry.app import browser
from skerry.app.boot.bridge import BrowserError
from skerry.app.jobs import work_through
from skerry.errors import ExportError
from skerry.export import FORMATS
from skerry.export.engines import place_notes
from skerry.files import png
from skerry.portable.fingerprint import fingerprint
from skerry.window import Window

ATLAS_FORMATS = ("atlas", "atlas-png", "atlas-pdf", "hexes", "gazetteer")
ROLES = {"atlas-png": "-atlas", "hexes": "-hexes", "gazetteer": "-gazetteer"}
HOW_TO_PRINT = "In the browser's print dialog, choose Save as PDF or your printer."


async def save_atlas(window: Window, format: str, stem: str, stamp: str) -> tuple[str, list[str]]:
    """The name of the file that was saved, or "" if the browser prints it, and the notes.

    `stamp` is the fingerprint of the world that the window's link opens.
    """
    # Here, as the page downloads them on first use.
    from skerry.atlas import draw, gazetteer, hex_table, pages, tabletop

    name, notes = f"{stem}{ROLES.get(format, '')}{FORMATS[format].ending}", list[str]()
    if format in ("hexes", "gazetteer"):
        write = hex_table.hex_table if format == "hexes" else gazetteer.gazetteer
        data, notes = await work_through(write(window))
    else:
        atlas = await work_through(draw(window))
        if format == "atlas-pdf":
            laid_out, note = pages.pages_of(atlas)
            await browser.use("atlas-files.js", "printPages", stem, atlas.text, laid_out.as_json())
            return "", [HOW_TO_PRINT, note, *place_notes(window)]
        data = atlas.text.encode()
        if format == "atlas-png":
            data = await _drawn_by_browser(data, *tabletop.picture_size(atlas))
            data = png.stamped(data, window.recipe.to_link(), stamp)
            notes = tabletop.picture_notes(atlas)
    if format in ("atlas", "gazetteer"):
        data = data.replace(fingerprint(window.heights).encode(), stamp.encode(), 1)
    browser.download(name, data)
    return name, [*notes, *place_notes(window)]


async def _drawn_by_browser(svg: bytes, width: int, height: int) -> bytes:
    try:
        return bytes(await browser.use("atlas-files.js", "pngOf", svg, width, height))
    except BrowserError:
        raise ExportError(
            f"this browser cannot draw {width} × {height} pixels; choose a narrower picture"
        ) from None
