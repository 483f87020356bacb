"""JPEG, PNG and WebP files as upright pixels, at their own depth."""

import io
import struct
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageCms, ImageFile, ImageOps, UnidentifiedImageError

from skerry.errors import PictureError
from skerry.photo.blur import Pixels, check_size

# Pillow keeps only the high byte of 16-bit colour. Unpacking the same file a second time, as if
# it were laid out in this other way, yields the low bytes: (raw mode, channels high, channels low).
_LOW_BYTES = {
    "RGB;16B": ("RGB;16L", [0, 1, 2], [0, 1, 2]),
    "RGBA;16B": ("RGBA;16L", [0, 1, 2, 3], [0, 1, 2, 3]),
    "LA;16B": ("RGBA", [0, 3], [1, 3]),
}


@dataclass(frozen=True)
class Photo:
    """Pixels [y, x, channel], and the ICC profile that says what their colours mean."""

    pixels: Pixels
    profile: bytes | None = None


def read_photo(path: Path) -> Photo:
    """Read a photo, or refuse it by name. Its size is checked before any pixel is decoded."""
    return _read(path, str(path))


def png_pixels(data: bytes, name: str) -> Pixels:
    """The quick decoder for `read_heightmap`."""
    return _read(io.BytesIO(data), name).pixels


def _read(file: Path | io.BytesIO, name: str) -> Photo:
    try:
        with warnings.catch_warnings(action="ignore"), _open(file) as image:  # of odd EXIF data
            check_size(name, *image.size)
            if image.mode == "CMYK":
                return Photo(_upright(_inks_to_srgb(image)))
            profile = image.info.get("icc_profile")
            if image.format == "PNG" and image.tile and ";16" in str(image.tile[0].args):
                return Photo(_sixteen_bit(image, file), profile)
            return Photo(_eight_bit(image), profile)
    except UnidentifiedImageError as error:
        raise PictureError(
            f"{name} is damaged, or is not a JPEG, PNG or WebP picture; save it as one of those"
        ) from error
    except (OSError, SyntaxError, ValueError, struct.error, ImageCms.PyCMSError) as error:
        if isinstance(error, OSError) and error.strerror:
            raise PictureError(f"cannot read {name}: {error.strerror}") from error
        raise PictureError(f"{name} is damaged or cut short ({error}); save it again") from error


def _open(file: Path | io.BytesIO) -> ImageFile.ImageFile:
    """Read the header only. Our limit is tighter than Pillow's, and its refusal names the size."""
    pillow_limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
    try:
        return Image.open(file, formats=["JPEG", "PNG", "WEBP"])
    finally:
        Image.MAX_IMAGE_PIXELS = pillow_limit


def _upright(image: Image.Image) -> Pixels:
    ImageOps.exif_transpose(image, in_place=True)
    return np.atleast_3d(np.asarray(image))


def _eight_bit(image: Image.Image) -> Pixels:
    colours = "L" if image.mode in ("1", "L", "LA") else "RGB"
    return _upright(image.convert(colours + "A" * image.has_transparency_data))


def _sixteen_bit(image: ImageFile.ImageFile, file: Path | io.BytesIO) -> Pixels:
    layout = str(image.tile[0].args)
    pixels = _upright(image).astype(np.uint16)
    if layout in _LOW_BYTES:
        other_layout, high, low = _LOW_BYTES[layout]
        with _open(file) as again:
            again.tile = [tile._replace(args=other_layout) for tile in again.tile]
            pixels = (pixels[..., high] * 256 + _upright(again)[..., low]).astype(np.uint16)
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
