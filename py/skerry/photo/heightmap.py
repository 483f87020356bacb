"""A user's own heightmap, from the files that the page can read too: PNG, .npy and raw."""

import io
import math
import re
from pathlib import PurePath
from tokenize import TokenError
from typing import Any, NamedTuple

import numpy as np
import png
from numpy.lib import format as npy
from numpy.typing import NDArray

from skerry.errors import PictureError
from skerry.files.png import DAMAGE, chunks, inflated_rows
from skerry.generators import reads_metres
from skerry.ground.elevations import Base, Elevations
from skerry.photo.pixels import Pixels
from skerry.photo.shore_notes import darkness_notes, elevation_notes, reading_notes
from skerry.photo.voids import fill_voids, find_voids, outside
from skerry.portable.arithmetic import Floats, cos_sin
from skerry.recipe import Recipe
from skerry.recipe.fitting import fitted

MAX_SIDE = 4097
EARTH_M = (-12_000, 9_000)  # values beyond these are no metres
EQUATOR_DEGREE_M, ECCENTRICITY_SQUARED = 111_319.49, 0.00669438
SRTM_LATITUDE = re.compile(r"([NS])(\d\d)[EW]\d{3}", re.IGNORECASE)  # a tile's name is its corner
# A raw file has no header: its ending gives the types to try, and its length the side.
RAW_TYPES = {".raw": ("<u2", "u1"), ".r16": ("<u2",), ".r32": ("<f4",), ".hgt": (">i2",)}


class Heightmap(NamedTuple):
    heights: Floats  # [y, x] in 0..1, with row 0 to the north
    notes: tuple[str, ...] = ()
    elevations: Elevations | None = None  # if the file is in metres

    def with_notes(self, *notes: str) -> "Heightmap":
        return self._replace(notes=(*notes, *self.notes))

    def base_for(self, recipe: Recipe) -> Base:
        return self.elevations if self.elevations and reads_metres(recipe) else self.heights

    def notes_for(self, recipe: Recipe, name: str) -> tuple[str, ...]:
        if not self.elevations:
            return self.notes
        if not reads_metres(recipe):
            return (
                *self.notes,
                f"A landscape of edition 2 keeps the shore and metres of {name}.",
            )
        return tuple(reading_notes(name, self.elevations, fitted(recipe, self.elevations)))


def read_heightmap(data: bytes, name: str) -> Heightmap | None:
    """The heights, or None for a format that needs `rasters.read_heightmap_file`."""
    try:
        if data.startswith(png.signature):
            _check_png(data, name)
            return from_pixels(_decode_png(data))
        if data.startswith(npy.MAGIC_PREFIX):
            return from_elevations(_load_npy(data, name), name)
    except (*DAMAGE, ValueError, IndexError, TokenError) as error:
        raise PictureError(f"{name} is damaged or cut short; save it again") from error
    return _from_raw(data, name) if PurePath(name).suffix.lower() in RAW_TYPES else None


def from_pixels(pixels: Pixels) -> Heightmap:
    """Black is 0 and white is 1. Colours count by their mean, and alpha is ignored."""
    colours = pixels[..., : 1 if pixels.shape[2] < 3 else 3]
    grey, white = colours.mean(axis=2), np.iinfo(pixels.dtype).max
    return Heightmap(grey / white, tuple(darkness_notes(grey.max(), white)))


def from_elevations(
    values: NDArray[Any],
    name: str,
    are_metres: bool = True,
    cell_m: tuple[float, float] | None = None,
) -> Heightmap:
    """Values within 0..1 are kept. Others, such as metres, are stretched to fill that range."""
    heights: Floats = values.astype(np.float64)
    voids, notes = find_voids(heights), []
    if voids.all():
        raise PictureError(f"{name} has no heights: every cell is a void")
    if voids.any():
        count = f"{voids.sum():,} of {voids.size:,} cells"
        notes.append(f"Filled the voids in {name}, {count}, from their edges.")
    heights = fill_voids(heights, voids)
    low, high = heights[~voids].min(), heights[~voids].max()
    elevations = None
    if low < 0 or high > 1:
        if are_metres and EARTH_M[0] <= low and high <= EARTH_M[1]:
            elevations = Elevations(heights.astype(np.float32), voids, outside(voids), cell_m)
        heights = (heights - low) / (high - low or 1)
        if are_metres:
            notes += elevation_notes(name, low, high, is_square=len(set(heights.shape)) == 1)
    return Heightmap(heights.clip(0, 1), tuple(notes), elevations)


def check_sides(name: str, width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise PictureError(f"{name} is {width}×{height}; a heightmap has sides of 1 to {MAX_SIDE}")


def _check_png(data: bytes, name: str) -> None:
    if next(chunks(data))[0] != b"IHDR":
        raise png.FormatError("the header is missing")
    width, height, _, info = png.Reader(bytes=data).read()
    check_sides(name, width, height)
    # pypng inflates whatever it is given, so a small header must not hide a huge body.
    most = height * (width * info["planes"] * 2 + 8)
    if len(inflated_rows(data, most + 1)) > most:
        raise png.FormatError("more pixels than the header states")


def _decode_png(data: bytes) -> Pixels:
    width, height, rows, info = png.Reader(bytes=data).read()
    samples = np.array([np.asarray(row) for row in rows]).reshape(height, width, info["planes"])
    if info["planes"] == 1 and not info["greyscale"]:
        samples = np.array(info.get("palette", []), np.uint8)[samples[..., 0]]
    elif info["bitdepth"] < 8:
        samples *= 255 // (2 ** info["bitdepth"] - 1)
    return samples


def _load_npy(data: bytes, name: str) -> NDArray[Any]:
    file = io.BytesIO(data)
    first_version = npy.read_magic(file) == (1, 0)
    read_header = npy.read_array_header_1_0 if first_version else npy.read_array_header_2_0
    shape, _, dtype = read_header(file)
    if dtype.kind not in "biuf":
        raise PictureError(f"{name} holds values of type {dtype}; a heightmap holds real numbers")
    if len(shape) == 3 and 1 in (shape[0], shape[2]):  # one band, as GIS libraries give it
        shape = shape[1:] if shape[0] == 1 else shape[:2]
    if len(shape) != 2:
        raise PictureError(f"{name} has shape {shape}; a heightmap has two dimensions")
    check_sides(name, shape[1], shape[0])
    return np.asarray(np.load(io.BytesIO(data), allow_pickle=False)).reshape(shape)


def _from_raw(data: bytes, name: str) -> Heightmap:
    ending = PurePath(name).suffix.lower()
    for dtype in map(np.dtype, RAW_TYPES[ending]):
        side = math.isqrt(len(data) // dtype.itemsize)
        if side * side * dtype.itemsize == len(data):
            break
    else:
        raise PictureError(
            f"{name} has {len(data):,} bytes, which make no square map; "
            "a raw file does not state its sides, so save it as a TIFF or a 16-bit PNG"
        )
    check_sides(name, side, side)
    values = np.frombuffer(data, dtype).reshape(side, side)
    if dtype.kind != "u":
        return from_elevations(values, name, cell_m=_srtm_cell_m(name, side))

    layout = [f"{side}×{side}", f"{8 * dtype.itemsize}-bit"]
    if 2 * _roughness(values.byteswap()) < _roughness(values):  # the wrong order gives noise
        values = values.byteswap()
        layout.append("big-endian")
    if ending == ".raw":
        values = values[::-1]
    layout.append("south row first, as Unity has it" if ending == ".raw" else "north row first")
    return from_pixels(values[..., None]).with_notes(f"Read {name} as {', '.join(layout)}.")


def _srtm_cell_m(name: str, side: int) -> tuple[float, float] | None:
    if side < 2 or not (corner := SRTM_LATITUDE.match(PurePath(name).name)):
        return None
    latitude = int(corner[2]) * (1 if corner[1] in "Nn" else -1) + 0.5
    return degrees_in_metres(1 / (side - 1), 1 / (side - 1), latitude)


def degrees_in_metres(east: float, south: float, latitude: float) -> tuple[float, float]:
    """The sides of a cell on the WGS 84 ellipsoid."""
    cos, sin = map(float, cos_sin(latitude * (math.pi / 180)))
    squash = 1 - ECCENTRICITY_SQUARED * sin * sin
    degree_m = EQUATOR_DEGREE_M / math.sqrt(squash)
    return east * degree_m * cos, south * degree_m * (1 - ECCENTRICITY_SQUARED) / squash


def _roughness(values: NDArray[Any]) -> float:
    """The mean step between neighbours, as a share of the spread of all values."""
    rows = values[:: 1 + len(values) // 64].astype(np.float64)
    return float(np.abs(np.diff(rows, prepend=rows[:, :1])).mean() / (rows.std() or 1))
