"""What the page must learn from a picture's file itself, since it has no Pillow."""

import io
import re
import struct
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress

import png

from skerry.photo.pixels import Pixels

_ORIENTATION_TAG = 0x0112
_LONGEST_PROLOGUE = 8192  # bytes
_COMMENT = re.compile(rb"<!--.*?-->", re.DOTALL)
_FIRST_ELEMENT = re.compile(rb"<([\w:]+)")


def is_common_picture(data: bytes) -> bool:
    """Whether a file starts as a JPEG, PNG, GIF, WebP or SVG, which every browser reads."""
    starts = b"\xff\xd8\xff", png.signature, b"GIF8"
    return data.startswith(starts) or _is_webp(data) or is_svg(data)


def is_svg(data: bytes) -> bool:
    """Whether its first element is <svg>, after any declarations and comments."""
    first = _FIRST_ELEMENT.search(_COMMENT.sub(b"", data[:_LONGEST_PROLOGUE]))
    starts_as_xml = data[:_LONGEST_PROLOGUE].removeprefix(BOM_UTF8).lstrip().startswith(b"<")
    return bool(starts_as_xml and first and first[1].split(b":")[-1] == b"svg")


def is_animated(data: bytes) -> bool:
    if data.startswith(b"GIF8"):
        return data.count(b"\0\x21\xf9\x04") > 1 or b"NETSCAPE2.0" in data[:1024]
    return data[4:12] == b"ftypavis" or any(
        kind in (b"ANIM", b"acTL") for kind, *_ in _chunks(data)
    )


def take_orientation(data: bytes) -> tuple[bytes, int]:
    """A WebP or PNG file with its EXIF data hidden, and the orientation that it gave.

    Some browsers obey it in these formats and some do not. All obey a JPEG's, which is left alone.
    """
    for kind, start, end in _chunks(data):
        if kind in (b"EXIF", b"eXIf"):
            exif = data[start:end].removeprefix(b"Exif\0\0")
            # An unknown chunk of the same length, which decoders skip.
            if _is_webp(data):
                return data[: start - 8] + b"skip" + data[start - 4 :], _orientation(exif)
            chunk = io.BytesIO()
            png.write_chunk(chunk, b"skIp", data[start:end])
            return data[: start - 8] + chunk.getvalue() + data[end + 4 :], _orientation(exif)
    return data, 1


def oriented(pixels: Pixels, orientation: int) -> Pixels:
    """Pixels [y, x, channel] turned upright. From 5 on, an orientation swaps the sides."""
    if orientation >= 5:
        pixels = pixels.swapaxes(0, 1)
    down = -1 if orientation in (3, 4, 7, 8) else 1
    across = -1 if orientation in (2, 3, 6, 7) else 1
    return pixels[::down, ::across]


def _is_webp(data: bytes) -> bool:
    return data.startswith(b"RIFF") and data[8:12] == b"WEBP"


def _chunks(data: bytes) -> Iterator[tuple[bytes, int, int]]:
    """The type, start and end of each chunk's content in a WebP or PNG file."""
    is_webp = _is_webp(data)
    place = 12 if is_webp else 8 if data.startswith(png.signature) else len(data)
    while place + 8 <= len(data):
        if is_webp:
            kind, length = struct.unpack_from("<4sI", data, place)
        else:
            length, kind = struct.unpack_from(">I4s", data, place)
        yield kind, place + 8, place + 8 + length
        place += 8 + length + (length % 2 if is_webp else 4)


def _orientation(exif: bytes) -> int:
    order = "<" if exif.startswith(b"II") else ">"
    with suppress(struct.error):
        (table,) = struct.unpack_from(f"{order}I", exif, 4)
        (count,) = struct.unpack_from(f"{order}H", exif, table)
        for entry in range(count):
            tag, value = struct.unpack_from(f"{order}H6xH", exif, table + 2 + 12 * entry)
            if tag == _ORIENTATION_TAG and 1 <= value <= 8:
                return int(value)
    return 1
