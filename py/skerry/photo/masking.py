"""A mask: black keeps the photo, white takes the blur, and grey blends. This step is classical.

A mask is grey pixels, [y, x, 1].
"""

import numpy as np

from skerry.photo.pixels import (
    Pixels,
    colours_in,
    fill_rows,
    has_alpha,
    sum_rows,
    white_of,
    widened,
)
from skerry.pieces import Pieces, part

NEAR_BLACK = 0.1  # of white
LEAST_SHARE = 0.02  # of what is painted; less is a stray pixel or a rounded corner


def as_mask(name: str, picture: Pixels) -> Pieces[tuple[Pixels, list[str]]]:
    """Any picture as a mask, with notes. A colour counts as the mean of its channels."""
    white, colours = white_of(picture), colours_in(picture)

    def grey_and_alpha(rows: slice) -> tuple[Pixels, Pixels]:
        planes = np.moveaxis(picture[rows], -1, 0).astype(np.float32)
        alpha = planes[-1] / white if has_alpha(picture) else np.ones_like(planes[0])
        return planes[:colours].mean(axis=0), alpha

    def tally(rows: slice) -> list[float]:
        grey, alpha = grey_and_alpha(rows)
        is_dark, is_light = grey < white * NEAR_BLACK, grey > white * (1 - NEAR_BLACK)
        sums = grey * alpha, alpha, 1 - alpha, alpha * is_dark, alpha * is_light
        return [each.sum() for each in sums]

    def flattened(rows: slice) -> Pixels:
        grey, alpha = grey_and_alpha(rows)
        strokes = white - paper if is_one_side else grey
        return np.asarray(np.rint(strokes * alpha + paper * (1 - alpha))[..., None])

    light, painted, clear, *extremes = yield from part(0, 2, sum_rows(picture.shape, tally))
    # Strokes on a clear layer mean something only against their opposite. Their colour says
    # nothing more, unless the layer holds both black and white.
    paper = white if light < painted * white / 2 else 0
    is_one_side = clear > painted * LEAST_SHARE and min(extremes) <= painted * LEAST_SHARE
    mask = np.empty((*picture.shape[:2], 1), picture.dtype)
    yield from part(1, 2, fill_rows(mask, flattened))
    notes = [f"The transparent parts of {name} count as {'white' if paper else 'black'}."]
    if not (clear or light):
        return mask, [f"{name} is all black, so it keeps the whole photo as it is."]
    return mask, notes if clear else []


def blend(photo: Pixels, blurred: Pixels, mask: Pixels) -> Pieces[Pixels]:
    """The masked blur, with the depth and channels of `blurred`."""
    out = np.empty(blurred.shape, blurred.dtype)
    return fill_rows(out, lambda rows: _blend(widened(photo[rows], out), blurred[rows], mask[rows]))


def _blend(photo: Pixels, blurred: Pixels, mask: Pixels) -> Pixels:
    if not mask.any():
        return photo
    if mask.min() == white_of(mask):
        return blurred
    share = mask[..., 0] / np.float32(white_of(mask))
    shares = [share] * photo.shape[2]
    if has_alpha(photo):  # the more opaque of the two has more say in the colour
        faint = np.float32(1e-3)
        kept, taken = (1 - share) * (photo[..., -1] + faint), share * (blurred[..., -1] + faint)
        shares[:-1] = [taken / (kept + taken)] * colours_in(photo)
    change = np.subtract(blurred, photo, dtype=np.float32)
    change *= np.dstack(shares)
    change += photo
    return np.asarray(np.rint(change, out=change), photo.dtype)
