"""PNG files that carry the link of the world they show.

pypng frames the chunks. The rows are filtered here with numpy, because pypng leaves them
unfiltered and packs 16-bit values one at a time, and Pillow does not run in the browser.
"""

import io
import struct
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count, takewhile
from typing import Any

import numpy as np
import png
from numpy.typing import NDArray

from skerry.errors import LinkError
from skerry.pieces import Pieces, between, finish, part
from skerry.portable.fingerprint import fingerprint
from skerry.portable.strips import strips
from skerry.window import Window

Chunk = tuple[bytes, bytes]  # its type and its content

SIGNATURE: bytes = png.signature
DAMAGE = (png.Error, EOFError, zlib.error)
# A photo's grain leaves no long matches to find, so looking only for runs is quicker and smaller.
FOR_PHOTOS = zlib.Z_RLE

# An iTXt chunk: its keyword, then "not compressed", no language and no translated keyword.
_LINK_HEADER = b"skerry\0\0\0\0\0"
_FINGERPRINT_HEADER = b"skerry fingerprint\0\0\0\0\0"
_COLOUR_TYPES = {1: 0, 2: 4, 3: 2, 4: 6}  # by channels: grey, grey and alpha, RGB, RGBA
_FILTER_UP = 2


def encode(
    pixels: NDArray[Any],
    link: str | None = None,
    profile: bytes | None = None,
    extra: Iterable[Chunk] = (),
) -> bytes:
    """Encode uint8 or uint16 pixels, [y, x] or [y, x, channel], with an optional ICC profile."""
    return finish(encode_in_pieces(pixels, link, profile, extra))


def encode_in_pieces(
    pixels: NDArray[Any],
    link: str | None = None,
    profile: bytes | None = None,
    extra: Iterable[Chunk] = (),
    strategy: int = zlib.Z_DEFAULT_STRATEGY,
) -> Pieces[bytes]:
    file = _begin(pixels, link, profile, extra)
    yield from _write_rows(pixels, strategy, partial(png.write_chunk, file, b"IDAT"))
    png.write_chunk(file, b"IEND")
    return file.getvalue()


def encode_animation(
    frames: Sequence[Pieces[NDArray[Any]]], milliseconds: Sequence[int], link: str
) -> Pieces[bytes]:
    """An animated PNG that loops, from frames that are made in turn and then let go."""
    numbers = (struct.pack(">I", number) for number in count())

    def write_later_frame(data: bytes) -> None:
        png.write_chunk(file, b"fdAT", next(numbers) + data)

    for index, (frame, duration) in enumerate(zip(frames, milliseconds, strict=True)):
        pixels = yield from part(index, len(frames), between(0, 0.8, frame))
        if not index:
            file = _begin(pixels, link, None, [(b"acTL", struct.pack(">II", len(frames), 0))])
        height, width = pixels.shape[:2]
        control = struct.pack(">IIIIHHBB", width, height, 0, 0, duration, 1000, 0, 0)
        png.write_chunk(file, b"fcTL", next(numbers) + control)
        write = write_later_frame if index else partial(png.write_chunk, file, b"IDAT")
        yield from part(index, len(frames), between(0.8, 1, _write_rows(pixels, FOR_PHOTOS, write)))
    png.write_chunk(file, b"IEND")
    return file.getvalue()


def encoder_for(window: Window) -> Callable[[NDArray[Any]], bytes]:
    """`encode`, stamping each file with the world's link and fingerprint."""
    link, extra = window.recipe.to_link(), [fingerprint_chunk(fingerprint(window.heights))]
    return partial(encode, link=link, extra=extra)


def fingerprint_chunk(fingerprint: str) -> Chunk:
    return b"iTXt", _FINGERPRINT_HEADER + fingerprint.encode()


def stamped(data: bytes, link: str, fingerprint: str) -> bytes:
    """A PNG that something else encoded, with a world's link and fingerprint."""
    header, *rest = chunks(data)
    stamp = [fingerprint_chunk(fingerprint), (b"iTXt", _LINK_HEADER + link.encode())]
    png.write_chunks(file := io.BytesIO(), [header, *stamp, *rest])
    return file.getvalue()


def link_in(data: bytes, name: str = "this picture") -> str:
    """The link that `encode` put in a PNG file."""
    return link_and_fingerprint(data, name)[0]


def link_and_fingerprint(data: bytes, name: str) -> tuple[str, str]:
    """Reading stops at the link, which comes second, so damage further on does no harm."""
    fingerprint = ""
    try:
        for kind, content in chunks(data):
            if kind == b"iTXt" and content.startswith(_FINGERPRINT_HEADER):
                fingerprint = str(content.removeprefix(_FINGERPRINT_HEADER), "utf-8")
            if kind == b"iTXt" and content.startswith(_LINK_HEADER):
                return str(content.removeprefix(_LINK_HEADER), "utf-8"), fingerprint
    except (*DAMAGE, UnicodeDecodeError) as error:
        raise LinkError(f"{name} is damaged or is no PNG; use one that skerry exported") from error
    raise LinkError(
        f"{name} carries no skerry link; use the PNG as it was exported, "
        "since editors and chat programs remove the link"
    )


def chunks(data: bytes) -> Iterator[Chunk]:
    """Each is checked as it is reached. A damaged one raises one of `DAMAGE`."""
    found: Iterator[Chunk] = png.Reader(bytes=data).chunks()
    return found


def header_chunks(data: bytes) -> dict[bytes, bytes]:
    """Those before the pixels, in their order."""
    return dict(takewhile(lambda chunk: chunk[0] != b"IDAT", chunks(data)))


def inflated_rows(data: bytes, limit: int = 0) -> bytes:
    """The pixels, still filtered, up to a `limit` of bytes."""
    body = b"".join(content for kind, content in chunks(data) if kind == b"IDAT")
    return zlib.decompressobj().decompress(body, limit)


def scanlines(data: bytes, limit: int = 0) -> NDArray[np.int8]:
    """`inflated_rows` as numbers. A damaged file has none."""
    with suppress(*DAMAGE):
        return np.frombuffer(inflated_rows(data, limit), np.int8)
    return np.empty(0, np.int8)


def _begin(
    pixels: NDArray[Any], link: str | None, profile: bytes | None, extra: Iterable[Chunk]
) -> io.BytesIO:
    """A file with all that comes before the pixels."""
    height, width, channels = np.atleast_3d(pixels).shape
    depth = {"uint8": 8, "uint16": 16}[pixels.dtype.name]
    header = struct.pack(">IIBBBBB", width, height, depth, _COLOUR_TYPES[channels], 0, 0, 0)
    first = [(b"IHDR", header), *extra]
    if profile:
        first.append((b"iCCP", b"profile\0\0" + zlib.compress(profile)))
    if link:
        first.append((b"iTXt", _LINK_HEADER + link.encode()))
    file = io.BytesIO()
    png.write_chunks(file, first)
    return file


def _write_rows(
    pixels: NDArray[Any], strategy: int, write: Callable[[bytes], object]
) -> Pieces[None]:
    """Deflate each row's difference from the row above, in strips that stay in the cache."""
    # Level 6 takes several times as long on terrain, to save about a twentieth of the file.
    deflate = zlib.compressobj(level=2, strategy=strategy)
    above = np.zeros(pixels[0].nbytes, np.uint8)
    for span in strips(*pixels.shape[:2]):
        strip = pixels[span].astype(pixels.dtype.newbyteorder(">"), order="C")
        rows = strip.reshape(len(strip), -1).view(np.uint8)
        lines = np.full((len(rows), 1 + len(above)), _FILTER_UP, np.uint8)
        lines[:, 1:] = np.diff(rows, axis=0, prepend=above[None])
        above = rows[-1]
        if data := deflate.compress(lines.data):
            write(data)
        yield span.stop / len(pixels)
    write(deflate.flush())
