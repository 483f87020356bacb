"""What a photo's pixels are: [y, x, channel], as grey or RGB, with or without alpha."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skerry.errors import PictureError
from skerry.pieces import Pieces
from skerry.portable.strips import strips

MAX_SIDE = 8192

Pixels = NDArray[np.unsignedinteger[Any]]
Plane = NDArray[np.floating[Any]]
Size = tuple[int, int]  # width and height


def check_size(name: str, width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise PictureError(f"{name} is {width}×{height}; a photo has sides of 1 to {MAX_SIDE}")


def check_pixels(pixels: Pixels) -> None:
    if pixels.dtype.name not in ("uint8", "uint16"):
        raise PictureError(f"the pixels are {pixels.dtype}; use uint8 or uint16")
    if pixels.ndim < 2 or pixels.shape[2:] not in [(), (1,), (2,), (3,), (4,)]:
        raise PictureError(
            f"the pixels have shape {pixels.shape}; use [y, x] or [y, x, 1 to 4 channels]"
        )
    check_size("the photo", *size_of(pixels))


def size_of(pixels: NDArray[Any]) -> Size:
    return pixels.shape[1], pixels.shape[0]


def size_text(size: Size) -> str:
    return f"{size[0]}×{size[1]}"


def white_of(pixels: Pixels) -> int:
    return int(np.iinfo(pixels.dtype).max)


def colours_in(pixels: Pixels) -> int:
    return 1 if pixels.shape[2] < 3 else 3


def has_alpha(pixels: Pixels) -> bool:
    return pixels.shape[2] in (2, 4)


def room_for(*photos: Pixels) -> Pixels:
    """Unset pixels, with the depth and the channels to hold any of these photos of one size."""
    channels = max(map(colours_in, photos)) + any(map(has_alpha, photos))
    return np.empty((*photos[0].shape[:2], channels), np.result_type(*photos))


def widened(pixels: Pixels, like: Pixels) -> Pixels:
    """The same picture, with the depth and channels of one that has as many or more."""
    if (pixels.dtype, pixels.shape[2]) == (like.dtype, like.shape[2]):
        return pixels
    wide = np.full((*pixels.shape[:2], like.shape[2]), white_of(pixels), like.dtype)
    wide[..., : colours_in(like)] = pixels[..., : colours_in(pixels)]
    if has_alpha(pixels):
        wide[..., -1] = pixels[..., -1]
    wide *= white_of(like) // white_of(pixels)
    return wide


def fill_rows(target: NDArray[Any], rows_of: Callable[[slice], Any]) -> Pieces[NDArray[Any]]:
    """Fill an array one strip of rows at a time."""
    for rows in strips(*target.shape[:2]):
        target[rows] = rows_of(rows)
        yield rows.stop / len(target)
    return target


def sum_rows(shape: tuple[int, ...], part_in: Callable[[slice], Any]) -> Pieces[Any]:
    """Add up a number, or an array of them, from each strip of rows."""
    total = 0.0
    for rows in strips(*shape[:2]):
        total = total + np.asarray(part_in(rows), float)
        yield rows.stop / shape[0]
    return total
