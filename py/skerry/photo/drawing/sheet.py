"""Where the paper lies in a photo. A sheet has four straight sides, and so has a frame."""

import numpy as np

from skerry.photo.drawing.colours import could_be, paper_colour
from skerry.photo.drawing.shapes import Mask, blurred, largest, overlap, shrunk, thick_parts
from skerry.photo.pixels import Plane

ROUGH = 0.03  # edges of this strength, close together, are a desk's texture
SMALLEST_SHEET = 0.15  # of the picture
NARROWEST = 6  # cells in radius, so that the sheet does not leak into pale spots of a desk
INSET = 3  # cells, which leave out the sheet's own edge


def sheet_in(ground: Plane, edges: Plane, blue: Mask) -> Mask:
    """The smooth paper and `blue` sea if they are shaped like a sheet, or else everything."""
    is_paper = (blurred(edges > ROUGH, 4) < 0.7) & could_be(ground, paper_colour(ground))
    for paper in is_paper, is_paper | blue, blue:
        sheet = spanned(largest(thick_parts(paper, NARROWEST)))
        if SMALLEST_SHEET < sheet.mean() < 0.99 and has_four_sides(sheet):
            return shrunk(sheet, INSET)
    return np.ones_like(blue)


def spanned(mask: Mask) -> Mask:
    """With all that lies between two of its cells in a row or a column."""

    def between(rows: Mask) -> Mask:
        since = np.logical_or.accumulate
        return np.asarray(since(rows) & since(rows[::-1])[::-1])

    return between(mask) | between(mask.T).T


def has_four_sides(mask: Mask) -> bool:
    """Whether it nearly fills the figure between its four corners."""
    rows, columns = np.nonzero(mask)
    y, x = np.indices(mask.shape)
    for turn in np.pi / 4, np.pi / 8, 3 * np.pi / 8:
        angles = turn + np.arange(4) * np.pi / 2
        corners = [np.argmax(columns * np.cos(angle) + rows * np.sin(angle)) for angle in angles]
        inside = np.ones_like(mask)
        for start, end in zip(corners, np.roll(corners, -1), strict=True):
            down, across = rows[end] - rows[start], columns[end] - columns[start]
            inside &= across * (y - rows[start]) >= down * (x - columns[start])
        sides = np.hypot(*(np.diff(each[[*corners, corners[0]]]) for each in (rows, columns)))
        if overlap(inside, mask) > 0.9 and sides.min() > sides.max() / 3:
            return True
    return False
