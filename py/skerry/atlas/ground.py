"""The sea, the land's wash of colour, and the lines of water and roads."""

from xml.etree.ElementTree import Element

import numpy as np

from skerry.atlas.realms import draw_realms
from skerry.atlas.sheet import CELL, Sheet
from skerry.atlas.svg import INK, PAPER, ROAD_INK, SEA, SHALLOWS, WATER_INK, add, embedded, path
from skerry.places.masks import regions
from skerry.places.outlines import along, lengths, outlines
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import slopes, soften

RIPPLES = ((22, 0.13), (14.5, 0.22), (8.6, 0.34), (3.9, 0.55))  # how far out, and how dark
LAKE_RIPPLES = (9, 5.4, 2.5)
SHOAL = 3  # standard metres of water
COVERS = {
    "sand": (247, 230, 184),
    "forest": (178, 194, 136),
    "heath": (226, 206, 166),
    "rock": (220, 206, 182),
    "snow": (251, 250, 244),
}
WAYS: dict[str, dict[str, object]] = {
    "road": {"stroke": ROAD_INK, "stroke_width": 1.8, "stroke_dasharray": "4.5 3"},
    "ferry": {"stroke": WATER_INK, "stroke_width": 2.2, "stroke_dasharray": "0.1 5"},
}
SHADOW = np.array([0.34, 0.38, 0.4])  # of each channel, which makes it warm


def draw_sea(sheet: Sheet, parent: Element, defs: Element) -> None:
    """A wide stroke of ink under a slightly narrower one of sea leaves a line that far out."""
    add(defs, "path", id="coast", d=path(sheet.lines("coast"), "z"), fill_rule="evenodd")
    add(parent, "rect", width=sheet.width, height=sheet.height, fill=SEA)
    group = add(parent, "g", id="ripples", fill="none")
    for number, (away, darkness) in enumerate(RIPPLES, 1):
        water = _mixed(SEA, SHALLOWS, number / len(RIPPLES))
        ink, lines = _mixed(water, WATER_INK, darkness), 1.2
        if sheet.choices.is_ink:  # which has no paler lines, but only thinner ones
            ink, lines = INK, 0.3 + 1.2 * darkness
        add(group, "use", href="#coast", stroke=ink, stroke_width=2 * away + lines)
        add(group, "use", href="#coast", stroke=water, stroke_width=2 * away)


def draw_shoals(sheet: Sheet, parent: Element) -> None:
    """Paler water inside a dotted line, which is all that shows of a reef."""
    above = soften(sheet.ground.clip(-12, 2), 2) + SHOAL
    above = np.pad(above, [(0, max(above.shape) - side) for side in above.shape], "edge")  # square
    rings = [ring for each in outlines(above, regions(above > 0)).values() for ring in each]
    rings = [(ring * (1, -1) + 0.5) * CELL for ring in rings if len(ring) > 8]
    dots = {"stroke": WATER_INK, "stroke_opacity": 0.55, "stroke_dasharray": "0.1 3.5"}
    wash = {"fill": "#f1f3dc", "fill_opacity": 0.42, "fill_rule": "evenodd"}
    add(parent, "path", id="shoals", d=path(rings, "z"), **dots, **wash)


def draw_land(sheet: Sheet, parent: Element, defs: Element) -> None:
    add(add(defs, "clipPath", id="land"), "use", href="#coast", clip_rule="evenodd")
    add(parent, "use", href="#coast", fill=PAPER)
    land = add(parent, "g", clip_path="url(#land)")
    if sheet.places["coast"] and not sheet.choices.is_ink:
        add(land, "image", width=sheet.width, height=sheet.height, href=_wash(sheet))
    if not sheet.choices.is_ink:
        add(land, "use", href="#coast", fill="none", stroke="#8a6a3a", stroke_width=7, opacity=0.13)
    draw_realms(sheet, land, defs)
    beds = path(sheet.lines("bed"))
    add(land, "path", d=beds, fill="none", stroke="#8d7550", stroke_dasharray="4 2 0.2 2")
    rivers = [_ribbon(line) for line in sheet.lines("river")]
    add(land, "path", id="rivers", d=path(rivers, "z"), fill="#3f7488")
    lakes = path(sheet.lines("lake"), "z")
    add(parent, "path", id="lakes", d=lakes, fill=SEA, fill_rule="evenodd", stroke=WATER_INK)
    if sheet.choices.is_ink:
        _ripple_lakes(parent, defs, lakes)
    # A second line to the south-east thickens the coast there, as a pen does.
    add(parent, "use", href="#coast", fill="none", stroke=INK, stroke_width=0.9, x=0.5, y=0.6)
    add(parent, "use", href="#coast", fill="none", stroke=INK, stroke_width=1.15)


def draw_roads(sheet: Sheet, parent: Element) -> None:
    group, data = add(parent, "g", id="roads", fill="none"), path(sheet.lines("road"))
    add(group, "path", d=data, stroke=PAPER, stroke_width=3.6, opacity=0.6)
    add(group, "path", d=data, **WAYS["road"])
    if sheet.places["ferry"]:
        add(group, "path", id="ferries", d=path(sheet.lines("ferry")), **WAYS["ferry"])
    for road in sheet.places["road"]:
        if road.details["bridge"]:
            (x, y), (east, south) = (
                road.parts[0][:, :2].mean(0),
                np.diff(road.parts[0][[0, -1], :2], axis=0)[0],
            )
            turn = f"translate({x:.1f} {y:.1f})rotate({np.degrees(np.arctan2(south, east)):.0f})"
            add(group, "use", href="#bridge", transform=turn)


def _ripple_lakes(parent: Element, defs: Element, lakes: str) -> None:
    """Like the sea's, the ripples tell water from land where there is no colour."""
    add(add(defs, "clipPath", id="water"), "path", d=lakes, clip_rule="evenodd")
    group = add(parent, "g", clip_path="url(#water)", fill="none")
    for away in LAKE_RIPPLES:
        add(group, "path", d=lakes, stroke=INK, stroke_width=2 * away + 0.9)
        add(group, "path", d=lakes, stroke=SEA, stroke_width=2 * away)
    add(parent, "path", d=lakes, fill="none", stroke=INK, stroke_width=1.3)


def _wash(sheet: Sheet) -> str:
    """Biomes under a north-west light, as a picture that the coast is cut out of."""
    plain = np.array(sheet.style.open_ground, np.float32)
    colours = plain + sum(
        soften(sheet.cover[name])[..., None] * (np.array(colour, np.float32) - plain)
        for name, colour in COVERS.items()
    )
    east, south = slopes(soften(sheet.ground.clip(0)), 1 + sheet.scale / CELL)
    light = ((east + south) * 0.8)[..., None]
    light /= np.sqrt(1 + light * light)
    light *= sheet.design.shading
    colours += np.where(light > 0, (255 - colours) * 0.55, colours * SHADOW * 0.8) * light
    pixels = (np.rint(colours / 3) * 3).clip(0, 255).astype(np.uint8)  # fewer shades pack smaller
    return embedded(pixels)


def _ribbon(line: Floats) -> Floats:
    """A river's outline. It starts at a point, and is a little wider than life."""
    length = lengths(line)[-1]
    distances = np.linspace(0, length, int(length / 2) + 3)
    line = along(line, distances)
    x, y = np.gradient(line[:, :2], axis=0).T
    half = (0.45 + 0.55 * line[:, 3]) * (0.25 + distances / 25).clip(0, 1)
    aside = np.column_stack([-y, x]) * (half / (np.hypot(x, y) + 1e-9))[:, None]
    return np.concatenate([line[:, :2] + aside, (line[:, :2] - aside)[::-1]])


def _mixed(one: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
