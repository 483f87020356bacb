"""Photos and animations as files, in the format that the file's ending names."""

import io
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, PngImagePlugin

from skerry.errors import PictureError
from skerry.files import png
from skerry.photo.animation import durations
from skerry.photo.pixels import Pixels
from skerry.photo.reading import Photo

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".gif": "GIF"}
_STILL: dict[str, dict[str, Any]] = {
    "JPEG": {"quality": 95, "subsampling": 0},
    "WEBP": {"lossless": True, "exact": True, "quality": 25, "method": 1},  # here quality is effort
}
_ANIMATED: dict[str, dict[str, Any]] = {
    "GIF": {"disposal": 2},
    "PNG": {"compress_level": 3},
    "WEBP": {"quality": 90},
}
# How a PNG states sRGB: in hundred-thousandths, or by the codes of ITU-T H.273.
_SRGB = {b"gAMA": [45455], b"cHRM": [31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000]}
_SRGB_CODES = bytes([1, 13, 0, 1])


def check_output(path: Path, photo: Photo, animated: bool) -> list[str]:
    """Refuse a file that cannot hold the result, and return notes on what it will lose."""
    kind = _format(path, animated)
    if kind == "JPEG" and _has_transparency(photo.pixels):
        raise PictureError(f"{path} cannot hold the photo's transparency; choose .png or .webp")
    is_deep, is_grey = photo.pixels.dtype == np.uint16, photo.pixels.shape[2] < 3
    losses = {
        "8 bits a channel; a still .png keeps all 16": is_deep and (animated or kind != "PNG"),
        "no gamma or primaries, so it may look different; a .png keeps them": (
            kind != "PNG" and _has_own_gamma(photo)
        ),
        "no colour profile, so it may look different; a .png keeps it": (
            photo.profile and (kind == "GIF" or (kind == "WEBP" and is_grey))
        ),
        "no partial transparency; a .png or .webp keeps it": (
            kind == "GIF" and _has_partial_transparency(photo.pixels)
        ),
    }
    return [f"{path} holds {loss}" for loss, applies in losses.items() if applies]


def encode_photo(photo: Photo, path: Path, link: str | None = None) -> bytes:
    kind = _format(path, animated=False)
    if kind == "PNG":
        return png.encode(photo.pixels, link, photo.profile, photo.colour_chunks)
    image = _image(photo.pixels)
    if kind == "JPEG":
        image = image.convert(image.mode.removesuffix("A"))
    return _saved(image, kind, photo.profile, **_STILL[kind])


def encode_animation(frames: Iterable[Pixels], path: Path, source: Photo) -> bytes:
    """A loop that pauses on its first and last frames, in the colours of `source`."""
    kind = _format(path, animated=True)
    first, *others = map(_image, frames)
    times = durations(1 + len(others))
    options = {"append_images": others, "duration": times, "loop": 0, **_ANIMATED[kind]}
    chunks = PngImagePlugin.PngInfo()
    for chunk in source.colour_chunks:
        chunks.add(*chunk)
    return _saved(first, kind, source.profile, save_all=True, pnginfo=chunks, **options)


def _format(path: Path, animated: bool) -> str:
    able = _ANIMATED if animated else {"PNG", *_STILL}
    endings = [ending for ending, kind in _FORMATS.items() if kind in able]
    if path.suffix.lower() not in endings:
        what = "an animation" if animated else "a photo"
        raise PictureError(f"cannot write {what} to {path}; end the name in {', '.join(endings)}")
    return _FORMATS[path.suffix.lower()]


def _has_transparency(pixels: Pixels) -> bool:
    return pixels.shape[2] in (2, 4) and bool(pixels[..., -1].min() < np.iinfo(pixels.dtype).max)


def _has_partial_transparency(pixels: Pixels) -> bool:
    extremes = [0, np.iinfo(pixels.dtype).max]
    return _has_transparency(pixels) and not np.isin(pixels[..., -1], extremes).all()


def _has_own_gamma(photo: Photo) -> bool:
    """Whether a PNG's chunks give colours other than sRGB's, which other formats assume."""
    chunks = dict(photo.colour_chunks)
    if b"cICP" in chunks:
        return chunks[b"cICP"] != _SRGB_CODES
    if photo.profile or b"sRGB" in chunks:  # either overrules the rest
        return False
    stated = {
        kind: np.frombuffer(content, ">u4", len(content) // 4) for kind, content in chunks.items()
    }
    return any(
        len(values) != len(_SRGB[kind]) or not np.allclose(values, _SRGB[kind], rtol=0.01)
        for kind, values in stated.items()
    )


def _image(pixels: Pixels) -> Image.Image:
    if pixels.dtype == np.uint16:
        pixels = np.rint(pixels / np.float32(257)).astype(np.uint8)
    return Image.fromarray(pixels[..., 0] if pixels.shape[2] == 1 else pixels)


def _saved(image: Image.Image, kind: str, profile: bytes | None, **options: Any) -> bytes:
    if kind == "WEBP" and image.mode in ("L", "LA"):
        profile = None  # WebP stores grey as colour, which a grey profile cannot describe
    file = io.BytesIO()
    image.save(file, kind, icc_profile=profile, **options)
    return file.getvalue()
