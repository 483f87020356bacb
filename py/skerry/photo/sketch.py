"""A picture becomes paint: a drawing of land, or a grey heightmap."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.errors import PictureError
from skerry.photo.drawing.marks import flattened
from skerry.photo.drawing.reading import ReadDrawing, read_drawing
from skerry.photo.drawing.shapes import Mask, grown, regions, rim_of, touching
from skerry.photo.pixels import Pixels
from skerry.photo.shrinking import shrink
from skerry.portable.arithmetic import Floats
from skerry.portable.resample import resample
from skerry.recipe.ignored import listed
from skerry.settings import DEFAULTS, paint
from skerry.settings.paint import PICTURE_SHORE, PICTURE_SIDE, PICTURE_TOP

SIDE = 4 * (PICTURE_SIDE - 1) + 1  # of the grid on which shapes are worked out
MARGIN = 14  # cells at the border, where a landscape is always sea
STRIP_RADIUS = 7  # cells of land beside a line that encloses nothing
SMALLEST_COUNTED = 16  # cells, which is one of the paint's
FAINTEST = 0.08  # of white
FULL = 0.7  # of the picture; with more land than this, the reading is probably wrong
SEA_COLOUR, LAND_COLOUR = (52, 104, 160), (190, 220, 150)


class Sketch(NamedTuple):
    paint: str
    note: str  # how the picture was read, as words that follow its name
    preview: NDArray[np.uint8]  # the picture, tinted as land and sea


def read_sketch(pixels: Pixels) -> Sketch:
    """`pixels` are [y, x, channel]. The picture is fitted inside the square map."""
    grey = flattened(shrink(pixels, 4 * SIDE)).mean(axis=2, dtype=float)
    if drawing := read_drawing(pixels):
        land, note = _land_of(drawing)
        elevation = _from_shape(_off_the_border(land))
    elif np.ptp(grey) < FAINTEST:
        raise PictureError("the picture is all one shade; draw dark land on light, or the reverse")
    else:
        elevation = _from_heights(_squared(grey))
        land, note = elevation > 0, "was read as a heightmap, in which lighter is higher."
    if land.sum() > FULL * _squared(np.ones_like(grey)).sum():
        note += (
            " Land fills nearly all of it. For an island, draw a closed coast with sea all round."
        )
    levels = np.interp(elevation[::4, ::4], [-1, 0, 1], [0, PICTURE_SHORE, PICTURE_TOP])
    return Sketch(paint.with_picture(np.rint(levels).astype(np.uint8)), note, _preview(grey, land))


def _land_of(drawing: ReadDrawing) -> tuple[Mask, str]:
    """Its land on the square map, and the note."""
    left_out = f", leaving out {listed(drawing.left_out, 'and')}" if drawing.left_out else ""
    if not drawing.land.any():
        return grown(_squared(drawing.ink.astype(float)) > 0, STRIP_RADIUS), (
            f"was read as lines that enclose nothing{left_out}, so they became strips of land. "
            "For an island, close the gaps in its coast."
        )
    land = _squared(drawing.land.astype(float)) > 0.5
    inland_water = ~land & ~touching(~land, rim_of(np.ones_like(land)))
    found = [
        f"{count} {word}{'s' * (count > 1)}"
        for word, mask in (("island", land), ("lake", inland_water))
        if (count := len(regions(mask, SMALLEST_COUNTED)))
    ]
    return land, f"was read as a drawing of {' with '.join(found) or 'a speck'}{left_out}."


def _preview(grey: Floats, land: Mask) -> NDArray[np.uint8]:
    shade = 1 - 0.6 * _squared(1 - grey / grey.max())
    return np.asarray(
        shade[..., None] * np.where(land[..., None], LAND_COLOUR, SEA_COLOUR), np.uint8
    )


def _squared(values: Floats) -> Floats:
    rows, columns = (max(2, round(side * SIDE / max(values.shape))) for side in values.shape)
    margins = [divmod(SIDE - side, 2) for side in (rows, columns)]
    return np.pad(resample(values, (rows, columns)), [(half, half + odd) for half, odd in margins])


def _off_the_border(land: Mask) -> Mask:
    if land.sum() == land[MARGIN:-MARGIN, MARGIN:-MARGIN].sum():
        return land
    return np.pad(resample(land.astype(float), (SIDE - 2 * MARGIN,) * 2) > 0.5, MARGIN)


def _from_shape(land: Mask) -> Floats:
    """Plains along the coast, and mountains wherever there is room for them."""
    inland = _distances(~land) / SIDE
    heights = np.interp(inland, [0, 0.025, 0.06, 0.2], [0, 0.2, 0.3, 1])
    return np.where(land, heights, _depths(land))


def _from_heights(heights: Floats) -> Floats:
    """The sea is the lowest quarter, as in skerry's exports, unless it is drawn in one shade."""
    is_flat = heights < heights.min() + 0.004
    shore = heights.min() + 0.03 if is_flat.mean() > 0.2 else DEFAULTS["sea_level"]
    land = heights > shore
    share = (heights - shore) / max(heights.max() - shore, 0.3)
    return np.where(
        land, np.interp(share, [0, 0.03, 0.14, 1], [0.04, 0.12, 0.28, 1]), _depths(land)
    )


def _depths(land: Mask) -> Floats:
    return np.interp(_distances(land) / SIDE, [0, 0.02, 0.1], [0, -0.25, -1])


def _distances(mask: Mask) -> Floats:
    """How many cells each lies from the mask, up to a fifth of the side."""
    distances = np.zeros(mask.shape)
    for step in range(SIDE // 5):
        distances += ~mask
        mask = grown(mask, 1, with_corners=step % 2 == 1)
    return distances
