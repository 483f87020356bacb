"""The size of an atlas as a picture, and its grid as a virtual tabletop's dialog asks for it."""

from math import ceil, floor, sqrt

from skerry.atlas import Atlas
from skerry.atlas.hexes import ROW_GAP, Hexes
from skerry.settings.atlas_choices import MOST_PIXELS

LEGIBLE_PIXELS = 1  # for each of the sheet's units
LEAST_GRID_PIXELS = 50  # that is worth suggesting


def picture_size(atlas: Atlas) -> tuple[int, int]:
    width = atlas.sheet.choices.pixels or atlas.sheet.recipe.size
    return width, round(width * atlas.size[1] / atlas.size[0])


def picture_notes(atlas: Atlas) -> list[str]:
    width, height = picture_size(atlas)
    notes = [f"It is {width} × {height} pixels."]
    if width < LEGIBLE_PIXELS * atlas.size[0]:
        notes[0] += ' Its names need a greater width, such as atlas="4096 px".'
    if atlas.sheet.recipe.hex_size or atlas.sheet.recipe.hexes:
        notes += _grid_notes(atlas, Hexes(atlas.sheet), width)
    return notes


def _grid_notes(atlas: Atlas, hexes: Hexes, width: int) -> list[str]:
    pixels, first = width / atlas.size[0], hexes.first_whole()
    x, y = (
        (float(at) - edge) * pixels
        for at, edge in zip(hexes.centre(*first), atlas.view[:2], strict=True)
    )
    size = hexes.size * pixels
    notes = [
        f"Grid: hexes in rows, points upward, each {hexes.distance.number:.6g} "
        f"{hexes.distance.unit} across.",
        f"Grid size: {size:.2f} px from side to side, {2 * size / sqrt(3):.2f} px from point to "
        f"point, and {ROW_GAP * size:.2f} px from row to row.",
        f"Grid offset: x {x - size / 2:.2f} px, y {y - size / sqrt(3):.2f} px, to the top left of "
        f"the box round hex {hexes.number(first)}, whose centre is at {x:.2f}, {y:.2f}.",
    ]
    whole = min(max(ceil(size), LEAST_GRID_PIXELS), floor(size * MOST_PIXELS / width))
    if abs(size - round(size)) / size * width > 1:  # a rounded grid would drift by over a pixel
        notes.append(
            f"If your tabletop takes only whole pixels, use a width of atlas="
            f'"{round(width * whole / size)} px" for a grid of {whole}.'
        )
    return notes
