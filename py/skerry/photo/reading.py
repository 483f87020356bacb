"""Pictures in any format that Pillow opens, as upright pixels at their own depth."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import png
from numpy.typing import NDArray
from PIL import (
    ExifTags,
    Image,
    ImageCms,
    ImageFile,
    ImageOps,
    PngImagePlugin,
    UnidentifiedImageError,
)

from skerry.errors import PictureError
from skerry.files.disk import read_file
from skerry.files.png import Chunk, header_chunks
from skerry.photo.headers import is_common_picture, is_svg
from skerry.photo.heightmap import from_elevations
from skerry.photo.pixels import Pixels, check_size

# Pillow keeps only the high byte of 16-bit colour. Unpacking the same file a second time, as if
# it were laid out in this other way, yields the low bytes: (raw mode, channels high, channels low).
_LOW_BYTES = {
    "RGB;16B": ("RGB;16L", [0, 1, 2], [0, 1, 2]),
    "RGBA;16B": ("RGBA;16L", [0, 1, 2, 3], [0, 1, 2, 3]),
    "LA;16B": ("RGBA", [0, 3], [1, 3]),
}
# Pillow recognises these but has no decoder for them. For EPS it would run the file as a program.
_NOT_DECODED = ("BUFR", "EPS", "GRIB", "HDF5", "MPEG", "WMF")
_COLOUR_CHUNKS = (b"gAMA", b"cHRM", b"sRGB", b"cICP")
_PROFILE_SPACE = slice(16, 20)  # in an ICC header
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, RuntimeError, struct.error)
_MAX_METADATA = 256_000_000  # bytes. Photoshop's history alone can pass Pillow's limit of 1 MB


class UnknownFormatError(PictureError):
    """A file that may be sound, but that Pillow does not read."""


@dataclass(frozen=True)
class Photo:
    """Pixels [y, x, channel], what says how their colours look, and what was lost in reading."""

    pixels: Pixels
    profile: bytes | None = None  # ICC
    colour_chunks: tuple[Chunk, ...] = ()  # a PNG's gamma and primaries
    notes: tuple[str, ...] = ()

    @property
    def colour_space(self) -> bytes | None:
        """The profile, or None for sRGB, which has many. Newer ones give their name in UTF-16."""
        return self.profile if b"sRGB" not in (self.profile or b"").replace(b"\0", b"") else None


def read_photo(path: Path) -> Photo:
    """Read a photo, or refuse it by name. Its size is checked before any pixel is decoded."""
    data, name = read_file(path), str(path)
    with opened(data, name) as image:
        check_size(name, *image.size)
        return decoded(image, data, name)


@contextmanager
def opened(data: bytes, name: str) -> Iterator[Image.Image]:
    """The picture with only its header read. Damage that shows within becomes a PictureError."""
    Image.init()
    formats = [format for format in Image.ID if format not in _NOT_DECODED]
    try:
        with _own_limits(), Image.open(io.BytesIO(data), formats=formats) as image:
            yield image
    except UnidentifiedImageError as error:
        if is_svg(data):
            raise PictureError(
                f"{name} is an SVG, which only the page reads; save it as a PNG"
            ) from error
        if is_common_picture(data):
            raise PictureError(f"{name} is damaged or cut short; save it again") from error
        raise UnknownFormatError(
            f"{name} is not a picture that skerry can read; save it as a JPEG or PNG"
        ) from error
    except (*_DAMAGE, png.Error, ImageCms.PyCMSError) as error:
        raise PictureError(f"{name} is damaged or cut short ({error}); save it again") from error


def decoded(image: Image.Image, data: bytes, name: str) -> Photo:
    notes = list(_losses(image, name))
    profile = image.info.get("icc_profile")
    if profile and not _profile_fits(profile, image):
        notes.append(
            f"The colour profile in {name} is not for its kind of colours, so it is ignored."
        )
        profile = image.info["icc_profile"] = None
    profile = None if image.mode in ("CMYK", "LAB") else profile
    chunks = header_chunks(data) if image.format == "PNG" else {}
    if isinstance(image, PngImagePlugin.PngImageFile):
        pixels = _png_pixels(image, data, chunks)
    elif holds_measurements(image):
        levels = from_elevations(upright(image)[..., 0], name, are_metres=False)
        pixels = np.rint(levels.heights[..., None] * 65535).astype(np.uint16)
        notes += [*levels.notes, f"Fitted the values in {name} between black and white."]
    elif image.mode.startswith("I"):
        pixels = upright(image).astype(np.uint16)
    else:
        pixels = _eight_bit(_inks_to_srgb(image) if image.mode == "CMYK" else image)
    colour = tuple((kind, chunks[kind]) for kind in _COLOUR_CHUNKS if kind in chunks)
    return Photo(pixels, profile, colour, tuple(notes))


def holds_measurements(image: Image.Image) -> bool:
    """Floats and signed numbers have no white of their own. A 16-bit PGM only loads as such."""
    return image.mode in ("F", "I") and (image.mode, image.format) != ("I", "PPM")


def upright(image: Image.Image) -> NDArray[Any]:
    ImageOps.exif_transpose(image, in_place=True)
    return np.atleast_3d(np.asarray(image))


@contextmanager
def _own_limits() -> Iterator[None]:
    """Our limit on pixels is tighter than Pillow's, and its refusal names the size."""
    usual = Image.MAX_IMAGE_PIXELS, PngImagePlugin.MAX_TEXT_CHUNK, PngImagePlugin.MAX_TEXT_MEMORY
    Image.MAX_IMAGE_PIXELS = None
    PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY = _MAX_METADATA
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd EXIF data
            yield
    finally:
        Image.MAX_IMAGE_PIXELS = usual[0]
        PngImagePlugin.MAX_TEXT_CHUNK, PngImagePlugin.MAX_TEXT_MEMORY = usual[1:]


def _losses(image: Image.Image, name: str) -> Iterator[str]:
    frames = getattr(image, "n_frames", 1)
    if frames > 1 and image.format not in ("MPO", "PSD"):  # their first frame is the whole picture
        yield f"{name} has {frames} frames or pages; only the first is used."
    if image.format == "TIFF" and image.mode in ("RGB", "RGBA", "CMYK"):
        bits = np.max(image.getexif().get(ExifTags.Base.BitsPerSample, 8))
        if bits > 8:
            yield f"{name} is read at 8 bits a channel; a PNG would keep all {bits}."


def _profile_fits(profile: bytes, image: Image.Image) -> bool:
    """Programs that convert to or from CMYK sometimes leave the old profile in the file."""
    return (profile[_PROFILE_SPACE] == b"CMYK") == (image.mode == "CMYK")


def _png_pixels(image: ImageFile.ImageFile, data: bytes, chunks: dict[bytes, bytes]) -> Pixels:
    depth = chunks[b"IHDR"][8]
    if depth == 16:
        return _sixteen_bit(image, data)
    if image.mode == "L" and b"tRNS" in chunks:
        # Pillow widens 2-bit and 4-bit greys to 8 bits, but not the one that is transparent.
        image.info["transparency"] = int.from_bytes(chunks[b"tRNS"]) * 255 // (2**depth - 1)
    return _eight_bit(image)


def _eight_bit(image: Image.Image) -> Pixels:
    image.load()  # a TIFF turns itself upright here
    colours = "L" if image.mode in ("1", "L", "LA") else "RGB"
    return upright(image.convert(colours + "A" * image.has_transparency_data))


def _sixteen_bit(image: ImageFile.ImageFile, data: bytes) -> Pixels:
    layout = str(image.tile[0].args)
    pixels = upright(image).astype(np.uint16)
    if layout in _LOW_BYTES:
        other_layout, high, low = _LOW_BYTES[layout]
        with Image.open(io.BytesIO(data)) as again:
            again.tile = [tile._replace(args=other_layout) for tile in again.tile]
            pixels = (pixels[..., high] * 256 + upright(again)[..., low]).astype(np.uint16)
    if "transparency" in image.info:  # one colour stands for "see through"
        opaque = (pixels != image.info["transparency"]).any(axis=2)
        pixels = np.dstack([pixels, opaque * np.uint16(65535)])
    return pixels


def _inks_to_srgb(image: Image.Image) -> Image.Image:
    converted = image.convert("RGB")  # which keeps the EXIF orientation
    if profile := image.info.get("icc_profile"):
        srgb = ImageCms.createProfile("sRGB")
        transform = ImageCms.buildTransform(io.BytesIO(profile), srgb, "CMYK", "RGB")
        converted.paste(transform.apply(image))
    return converted
