"""A mask or a second picture at the photo's size: scaled to cover it, then cropped evenly."""

from typing import NamedTuple

import numpy as np

from skerry.photo.pixels import Pixels, Size, size_of, size_text
from skerry.photo.shrinking import area_means
from skerry.pieces import Pieces

STRIP_PIXELS = 2**17


class Crop(NamedTuple):
    """A part of a picture, in pixels that need not be whole."""

    left: float
    top: float
    right: float
    bottom: float


def fit(pixels: Pixels, size: Size) -> Pieces[Pixels]:
    if size_of(pixels) == size:
        return pixels
    return (yield from resample(pixels, _centre(size_of(pixels), size), size))


def fitting_notes(name: str, found: Size, size: Size) -> list[str]:
    """What `fit` does to a picture of the size that was `found`."""
    if found == size:
        return []
    note = f"Fitted {name} from {size_text(found)} to the photo's {size_text(size)}"
    left, top, *_ = _centre(found, size)
    if max(left, top) < 0.5:
        return [f"{note}."]
    lost = max(2 * left / found[0], 2 * top / found[1])
    edges = "left and right" if left > top else "top and bottom"
    return [f"{note}, cropping {min(max(lost, 0.01), 0.99):.0%} of it at the {edges}."]


def resample(pixels: Pixels, box: Crop, size: Size) -> Pieces[Pixels]:
    """A part of a picture at any size."""
    width, height = size
    across = np.linspace(box.left, box.right, width + 1)
    down = np.linspace(box.top, box.bottom, height + 1)
    area = max(width * height, (box.right - box.left) * (box.bottom - box.top))
    step = max(1, int(height * STRIP_PIXELS / area))
    result = np.empty((height, width, pixels.shape[2]), pixels.dtype)
    for top in range(0, height, step):
        result[top : top + step] = area_means(pixels, down[top : top + step + 1], across)
        yield min(1, (top + step) / height)
    return result


def _centre(found: Size, size: Size) -> Crop:
    """The largest part of a picture that has the shape of `size`."""
    scale = min(found[0] / size[0], found[1] / size[1])
    left, top = (found[0] - size[0] * scale) / 2, (found[1] - size[1] * scale) / 2
    return Crop(left, top, found[0] - left, found[1] - top)
