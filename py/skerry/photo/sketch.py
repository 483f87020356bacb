"""A picture becomes paint: a grey heightmap, or a doodle of land on paper."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.errors import PictureError
from skerry.photo.pixels import Pixels
from skerry.photo.shrinking import shrink
from skerry.portable.arithmetic import Floats
from skerry.portable.resample import resample
from skerry.settings import DEFAULTS, paint
from skerry.settings.paint import PICTURE_SHORE, PICTURE_SIDE, PICTURE_TOP

Mask = NDArray[np.bool_]

LARGEST = 1024  # a pen's line still shows at this size
SIDE = 4 * (PICTURE_SIDE - 1) + 1  # of the grid on which shapes are worked out
GAP = 4  # cells; an outline may be open by twice this
MARGIN = 14  # cells at the border, where a landscape is always sea
FAINTEST = 0.08


class Sketch(NamedTuple):
    paint: str
    note: str  # how the picture was read, as words that follow its name
    preview: NDArray[np.uint8]  # RGB


def read_sketch(pixels: Pixels) -> Sketch:
    text = paint_from(pixels)
    land = paint.levels_of(paint.read(text).picture or b"") > PICTURE_SHORE
    colours = np.where(land[..., None], (150, 190, 120), (60, 110, 160)).astype(np.uint8)
    return Sketch(text, f"was read as land on {land.mean():.0%} of the map.", colours)


def paint_from(pixels: Pixels) -> str:
    """`pixels` are [y, x, channel]. The picture is fitted inside the square map."""
    grey = _grey(shrink(pixels, LARGEST))
    contrast = np.abs(grey - _paper(grey))
    if np.ptp(grey) < FAINTEST:
        raise PictureError("the picture is all one shade; draw dark land on light, or the reverse")
    darkest = max(float(np.percentile(contrast[contrast >= contrast.max() / 3], 90)), FAINTEST)
    ink = contrast > darkest / 2
    if _is_doodle(contrast / darkest, ink):
        elevation = _from_shape(_off_the_border(_land_of(_squared(_thickened(ink)) > 0.5)))
    else:
        elevation = _from_heights(_squared(grey))
    levels = np.interp(elevation[::4, ::4], [-1, 0, 1], [0, PICTURE_SHORE, PICTURE_TOP])
    return paint.with_picture(np.rint(levels).astype(np.uint8))


def _grey(pixels: Pixels) -> Floats:
    """From 0 to 1. What is transparent counts as paper of the shade that the ink is not."""
    values = pixels / np.iinfo(pixels.dtype).max
    grey: Floats = values[..., : 1 if pixels.shape[2] < 3 else 3].mean(axis=2)
    if pixels.shape[2] in (2, 4) and (alpha := values[..., -1]).any():
        paper = float(np.average(grey, weights=alpha) < 0.35)
        grey = paper + (grey - paper) * alpha
    return grey


def _paper(grey: Floats) -> Floats:
    """The plane that best fits the border, as a photographed sheet is lit unevenly."""
    terms = np.stack([np.ones(grey.shape), *np.indices(grey.shape)], axis=-1)
    rim = np.ones(grey.shape, bool)
    rim[1:-1, 1:-1] = False
    rim &= np.abs(grey - np.median(grey[rim])) <= max(np.ptp(grey) / 3, np.ptp(grey[rim]) / 2.1)
    plane: Floats = terms @ np.linalg.lstsq(terms[rim], grey[rim])[0]
    return plane


def _is_doodle(strength: Floats, ink: Mask) -> bool:
    """Ink is all of about one strength, and stops short. A heightmap fades."""
    beside = _grown(ink, 4) & ~_grown(ink, 2)
    within = ~_grown(~ink, 2)
    is_even = within.sum() < ink.sum() / 4 or strength[within].std() < 0.12
    return bool(is_even and beside.any() and np.median(strength[beside]) < 0.25)


def _thickened(ink: Mask) -> Floats:
    """So that a thin line survives on the smaller grid."""
    return _grown(ink, max(ink.shape) // (2 * SIDE) + (max(ink.shape) > SIDE)).astype(float)


def _squared(values: Floats) -> Floats:
    rows, columns = (max(2, round(side * SIDE / max(values.shape))) for side in values.shape)
    margins = [divmod(SIDE - side, 2) for side in (rows, columns)]
    return np.pad(resample(values, (rows, columns)), [(half, half + odd) for half, odd in margins])


def _land_of(ink: Mask) -> Mask:
    """Blots are land as they are. Lines are outlines, and what they enclose is land."""
    if (~_grown(~ink, GAP + 2)).sum() > ink.sum() / 4:
        return ink
    fence = np.pad(_grown(ink, GAP), 1)
    sea = np.pad(np.zeros_like(ink), 1, constant_values=True)
    while not np.array_equal(further := _grown(sea, 1) & ~fence, sea):
        sea = further
    land = ~_grown(sea, GAP)[1:-1, 1:-1]
    return land if land.sum() > 1.5 * ink.sum() else _grown(ink, 2 * GAP)  # nothing is enclosed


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
        mask = _grown(mask, 1, with_corners=step % 2 == 1)
    return distances


def _grown(mask: Mask, cells: int, with_corners: bool = False) -> Mask:
    for step in range(cells):
        wide = np.pad(mask, 1)
        across = wide[:, :-2] | wide[:, 1:-1] | wide[:, 2:]
        down = across if with_corners or step % 2 else wide[:, 1:-1]
        mask = across[1:-1] | down[:-2] | down[2:]
    return mask
