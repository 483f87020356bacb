"""A user's own heightmap, from a PNG or a .npy file."""

import io
import zlib
from collections.abc import Callable
from tokenize import TokenError

import numpy as np
import png
from numpy.lib import format as npy
from numpy.typing import NDArray

from skerry.errors import PictureError
from skerry.photo.blur import Pixels

MAX_SIDE = 4097


def read_heightmap(
    data: bytes, name: str, decode: Callable[[bytes, str], Pixels] | None = None
) -> NDArray[np.float64]:
    """Heights [y, x] in 0..1. The content decides the format; `name` is for messages.

    The browser has only pypng, which takes seconds over a large PNG. Elsewhere, pass
    `reading.png_pixels` as `decode`.
    """
    try:
        if data.startswith(png.signature):
            _check_png(data, name)
            return _from_pixels(decode(data, name) if decode else _decode_slowly(data))
        if data.startswith(npy.MAGIC_PREFIX):
            return _from_npy(data, name)
    except (png.Error, zlib.error, EOFError, ValueError, IndexError, TokenError) as error:
        raise PictureError(f"{name} is damaged or cut short; save it again") from error
    raise PictureError(f"{name} is neither a PNG nor a .npy file; save the heightmap as one")


def _check_png(data: bytes, name: str) -> None:
    chunks = png.Reader(bytes=data).chunks()
    if next(chunks)[0] != b"IHDR":
        raise png.FormatError("the header is missing")
    width, height, _, info = png.Reader(bytes=data).read()
    _check_sides(name, width, height)
    # pypng inflates whatever it is given, so a small header must not hide a huge body.
    most = height * (width * info["planes"] * 2 + 8)
    body = b"".join(content for kind, content in chunks if kind == b"IDAT")
    if len(zlib.decompressobj().decompress(body, most + 1)) > most:
        raise png.FormatError("more pixels than the header states")


def _decode_slowly(data: bytes) -> Pixels:
    width, height, rows, info = png.Reader(bytes=data).read()
    samples = np.array([np.asarray(row) for row in rows]).reshape(height, width, info["planes"])
    if info["planes"] == 1 and not info["greyscale"]:
        samples = np.array(info.get("palette", []), np.uint8)[samples[..., 0]]
    elif info["bitdepth"] < 8:
        samples *= 255 // (2 ** info["bitdepth"] - 1)
    return samples


def _from_pixels(pixels: Pixels) -> NDArray[np.float64]:
    """Black is 0 and white is 1. Colours count by their mean, and alpha is ignored."""
    colours = pixels[..., : 1 if pixels.shape[2] < 3 else 3]
    return np.asarray(colours.mean(axis=2) / np.iinfo(pixels.dtype).max)


def _from_npy(data: bytes, name: str) -> NDArray[np.float64]:
    """Values within 0..1 are kept. Others, such as metres, are stretched to fill that range."""
    file = io.BytesIO(data)
    first_version = npy.read_magic(file) == (1, 0)
    read_header = npy.read_array_header_1_0 if first_version else npy.read_array_header_2_0
    shape, _, dtype = read_header(file)
    if dtype.kind not in "biuf":
        raise PictureError(f"{name} holds values of type {dtype}; a heightmap holds real numbers")
    if len(shape) != 2:
        raise PictureError(f"{name} has shape {shape}; a heightmap has two dimensions")
    _check_sides(name, shape[1], shape[0])

    heights: NDArray[np.float64] = np.load(io.BytesIO(data), allow_pickle=False).astype(np.float64)
    low, high = float(heights.min()), float(heights.max())
    if not np.isfinite(high - low):
        raise PictureError(f"{name} holds NaN or infinity; give every cell a finite height")
    if low >= 0 and high <= 1:
        return heights
    return (heights - low) / (high - low or 1)


def _check_sides(name: str, width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise PictureError(f"{name} is {width}×{height}; a heightmap has sides of 1 to {MAX_SIDE}")
