"""The realms on an atlas: each wears a band of its tartan along its borders."""

from xml.etree.ElementTree import Element

from skerry.atlas.sheet import Sheet
from skerry.atlas.svg import INK, PAPER, add, embedded, path
from skerry.cache import Cache
from skerry.pieces import Pieces
from skerry.render.realm_cloth import realm_cloth

BAND = 7  # on each side of a border
REPEAT, REPEAT_PIXELS = 16, 48  # of a cloth
BAND_OPACITY, SHORE_OPACITY = 0.78, 0.3
INK_BAND_OPACITY = 0.16  # black ink has a plain band, as cloth would print as specks
BORDER: dict[str, object] = {
    "stroke": INK,
    "stroke_width": 1.1,
    "stroke_dasharray": "7 2.6 0.1 2.6",
}


def define_cloths(sheet: Sheet, defs: Element) -> Pieces[None]:
    """A pattern for each realm, numbered in the sheet's order."""
    cache, realms = Cache(), [] if sheet.choices.is_ink else sheet.places["realm"]
    for number, realm in enumerate(realms):
        pixels = realm_cloth(sheet.recipe, realm.details, REPEAT_PIXELS, cache)
        size = {"width": REPEAT, "height": REPEAT}
        pattern = add(defs, "pattern", id=f"cloth{number}", patternUnits="userSpaceOnUse", **size)
        add(pattern, "image", **size, href=embedded(pixels))
        yield number / len(realms)


def draw_realms(sheet: Sheet, parent: Element, defs: Element) -> None:
    if not sheet.places["realm"]:
        return
    group = add(parent, "g", id="realms", fill="none", stroke_width=2 * BAND)
    data = path(sheet.lines("border"))
    if sheet.choices.is_ink:
        add(
            group,
            "path",
            d=data,
            stroke=INK,
            stroke_width=1.4 * BAND,
            stroke_opacity=INK_BAND_OPACITY,
        )
    else:
        for number in range(len(sheet.places["realm"])):
            _draw_band(sheet, number, group, defs)
    add(group, "path", d=data, stroke=PAPER, stroke_width=2.4)
    add(group, "path", id="borders", d=data, **BORDER)


def draw_swatch(sheet: Sheet, number: int, parent: Element) -> None:
    if sheet.choices.is_ink:
        add(parent, "circle", r=2, fill=INK)
    else:
        add(parent, "rect", x=-15, y=-9, width=30, height=18, fill=f"url(#cloth{number})",
            stroke=INK, stroke_width=0.6)  # fmt: skip


def _draw_band(sheet: Sheet, number: int, parent: Element, defs: Element) -> None:
    """A line of the realm's colour follows its shore, where cloth would hide the coast."""
    realm, outline = sheet.places["realm"][number], f"#realm{number}"
    add(defs, "path", id=outline[1:], d=path(realm.parts, "z"))
    add(add(defs, "clipPath", id=f"within{number}"), "use", href=outline, clip_rule="evenodd")
    group = add(parent, "g", clip_path=f"url(#within{number})")
    add(group, "use", href=outline, stroke=realm.details["colour"], stroke_width=1.3 * BAND,
        stroke_opacity=SHORE_OPACITY)  # fmt: skip
    own = [each.parts[0] for each in sheet.places["border"] if realm.name in each.details["realms"]]
    add(group, "path", d=path(own), stroke=f"url(#cloth{number})", stroke_opacity=BAND_OPACITY)
