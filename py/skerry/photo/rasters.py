"""A heightmap in any format: through Pillow for pictures, GDAL for elevations, or OpenEXR."""

import math
import warnings
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.format import MAGIC_PREFIX
from PIL import ExifTags, Image

from skerry.errors import PictureError
from skerry.files.disk import read_file
from skerry.photo import reading
from skerry.photo.heightmap import (
    RAW_TYPES,
    Heightmap,
    check_sides,
    degrees_in_metres,
    from_elevations,
    from_pixels,
    read_heightmap,
)
from skerry.photo.shore_notes import cell_notes
from skerry.photo.sketch import Sketch, read_sketch
from skerry.photo.voids import find_voids
from skerry.portable.fingerprint import sixteen_bit

# Only formats that hold their own cells. Others, such as VRT, can name an address to fetch.
GDAL_DRIVERS = [
    *("GTiff", "AAIGrid", "GRASSASCIIGrid", "EHdr", "ENVI", "HFA", "USGSDEM", "DTED", "netCDF"),
    *("GSAG", "GSBG", "GS7BG", "SAGA", "BT", "Terragen"),
]
FEET, FOOT_M = ("ft", "foot", "feet", "us survey foot", "ftus"), 0.3048
LARGEST_DEGREES = 0.05  # in a file with no CRS, a smaller cell is taken to be in degrees
EARTH_RADIUS_M = 6_378_137
_TIFF_SIGNATURES = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_EXR_SIGNATURE = b"v/1\1"
_GREY_OR_RGB = (1, 2)  # TIFF's photometric interpretations


def read_heightmap_file(path: Path) -> Heightmap:
    data, name = read_file(path), str(path)
    is_raw = path.suffix.lower() in RAW_TYPES
    is_tiff = data.startswith(_TIFF_SIGNATURES)
    if (is_raw or data.startswith(MAGIC_PREFIX)) and (heightmap := read_heightmap(data, name)):
        return heightmap
    if data.startswith(_EXR_SIGNATURE):
        return _read_exr(path)
    try:
        with reading.opened(data, name) as image:
            check_sides(name, *image.size)
            if not (is_tiff and _is_plain(image)):
                return _from_picture(image, data, name)
    except reading.UnknownFormatError:
        pass
    return _read_with_gdal(path, is_tiff)


def read_sketch_file(path: Path) -> Sketch:
    """A picture may be a doodle. Any other file must be a heightmap."""
    try:
        pixels = reading.read_photo(path).pixels
    except reading.UnknownFormatError:
        pixels = sixteen_bit(read_heightmap_file(path).heights[..., None])
    return read_sketch(pixels)


def _is_plain(tiff: Image.Image) -> bool:
    """GDAL knows a TIFF's voids and depths, and Pillow its palettes, inks and orientation."""
    tags = tiff.getexif()
    is_upright = tags.get(ExifTags.Base.Orientation, 1) == 1
    colours = tags.get(ExifTags.Base.PhotometricInterpretation)
    return is_upright and colours in _GREY_OR_RGB and tiff.mode != "1"


def _from_picture(image: Image.Image, data: bytes, name: str) -> Heightmap:
    if reading.holds_measurements(image):
        return from_elevations(reading.upright(image)[..., 0], name)
    photo = reading.decoded(image, data, name)
    return from_pixels(photo.pixels).with_notes(*photo.notes)


def _read_with_gdal(path: Path, is_tiff: bool) -> Heightmap:
    import rasterio  # type: ignore[import-untyped]  # here, since it is slow to load

    name, is_known = str(path), is_tiff
    try:
        with (
            warnings.catch_warnings(action="ignore"),  # that it is not placed on the Earth
            rasterio.Env(),
            rasterio.DatasetReader(path.absolute(), driver=GDAL_DRIVERS) as raster,
        ):
            is_known = True
            check_sides(name, raster.width, raster.height)
            is_colour = [kind.name for kind in raster.colorinterp[:3]] == ["red", "green", "blue"]
            count = sum(kind.name != "alpha" for kind in raster.colorinterp)
            if not (is_colour or count == 1) or raster.dtypes[0].startswith("complex"):
                raise PictureError(f"{name} is not one band of heights; save that band by itself")
            bands = raster.read([1, 2, 3] if is_colour else [1], masked=True)
            placing, has_voids = raster.transform, raster.nodata is not None
            scale, offset = raster.scales[0], raster.offsets[0]
            width, height = raster.res
            cell_m, unit = _cell_m(raster), (raster.units[0] or "").lower()
            if raster.crs and raster.crs.is_geographic:  # degrees of longitude narrow to the poles
                width *= math.cos(math.radians((raster.bounds.top + raster.bounds.bottom) / 2))
    except rasterio.errors.RasterioError as error:
        if is_known:
            raise PictureError(f"{name} is damaged or cut short; save it again") from error
        raise PictureError(
            f"{name} is in no format that skerry reads; save it as a TIFF or a 16-bit PNG"
        ) from error

    values = bands.astype(np.float64).filled(np.nan).mean(axis=0)
    is_picture = placing.is_identity and bands.dtype.name in ("uint8", "uint16")
    if is_picture and not (has_voids or find_voids(values).any()):
        return from_pixels(np.moveaxis(bands.data, 0, -1))
    if not placing.is_identity:  # rows may run northwards, and columns westwards
        values = values[:: -1 if placing.e > 0 else 1, :: -1 if placing.a < 0 else 1]
    heightmap = from_elevations(values * scale + offset, name, cell_m=cell_m)
    if unit in FEET:  # edition 1 stretches the numbers as they are, so its heights stay
        in_metres = from_elevations((values * scale + offset) * FOOT_M, name, cell_m=cell_m)
        heightmap = heightmap._replace(elevations=in_metres.elevations)
    return heightmap.with_notes(*cell_notes(name, width, height))


def _cell_m(raster: Any) -> tuple[float, float] | None:
    """A cell's sides on the ground, if the file says them."""
    crs, (east, south), bounds = raster.crs, raster.res, raster.bounds
    middle = (bounds.top + bounds.bottom) / 2
    if not (0 < east < math.inf and 0 < south < math.inf and math.isfinite(middle)):
        return None
    if crs.is_geographic if crs else east < LARGEST_DEGREES:
        return degrees_in_metres(east, south, middle) if abs(middle) < 90 else None
    if not (crs and crs.is_projected):
        return None if east == 1 else (east, south)  # 1 is what a program writes for no size
    unit_m = crs.linear_units_factor[1]
    if crs.to_dict().get("proj") == "merc":  # whose metres shrink towards the poles
        unit_m = round(unit_m / math.cosh(min(abs(middle) * unit_m / EARTH_RADIUS_M, 4)), 5)
    return east * unit_m, south * unit_m


def _read_exr(path: Path) -> Heightmap:
    import OpenEXR  # type: ignore[import-not-found]

    name = str(path)
    try:
        first, last = OpenEXR.File(name, header_only=True).header()["dataWindow"]
        check_sides(
            name, *(int(end) - int(start) + 1 for start, end in zip(first, last, strict=True))
        )
        channels = OpenEXR.File(name, separate_channels=True).channels()
    except (RuntimeError, ValueError) as error:
        raise PictureError(f"{name} is damaged or cut short; save it again") from error
    planes = [channels[key].pixels for key in "RGBY" if key in channels]
    if not planes and len(channels) != 1:
        raise PictureError(f"{name} is not one band of heights; save that band by itself")
    planes = planes or [channel.pixels for channel in channels.values()]
    return from_elevations(np.array(planes, np.float64).mean(axis=0), name)
