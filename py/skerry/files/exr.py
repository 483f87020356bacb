"""One channel of 32-bit floats as an OpenEXR file. OpenEXR's own library is not in the browser."""

import struct
import zlib
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

SIGNATURE = b"v/1\x01"

_FLOAT, _ZIP, _LINES_IN_BLOCK = 2, 3, 16
_COMMENTS = b"comments\0string\0"


def encode(bits: NDArray[np.uint32], comments: bytes) -> bytes:
    """The red channel, with exactly these bits in each pixel."""
    height, width = bits.shape
    box = struct.pack("<4i", 0, 0, width - 1, height - 1)
    attributes = {
        "comments string": comments,
        "channels chlist": b"R\0" + struct.pack("<4i", _FLOAT, 0, 1, 1) + b"\0",
        "compression compression": bytes([_ZIP]),
        "dataWindow box2i": box,
        "displayWindow box2i": box,
        "lineOrder lineOrder": b"\0",
        "pixelAspectRatio float": struct.pack("<f", 1),
        "screenWindowCenter v2f": struct.pack("<2f", 0, 0),
        "screenWindowWidth float": struct.pack("<f", 1),
    }
    header = SIGNATURE + struct.pack("<i", 2)
    for name_and_type, value in attributes.items():
        header += f"{name_and_type} ".replace(" ", "\0").encode() + _sized(value)
    header += b"\0"
    blocks = [
        struct.pack("<i", top) + _sized(_compressed(bits[top : top + _LINES_IN_BLOCK]))
        for top in range(0, height, _LINES_IN_BLOCK)
    ]
    offsets = accumulate(map(len, blocks[:-1]), initial=len(header) + 8 * len(blocks))
    return b"".join([header, struct.pack(f"<{len(blocks)}Q", *offsets), *blocks])


def comments_in(data: bytes) -> bytes:
    """Those that `encode` wrote, which come first."""
    if not data.startswith(_COMMENTS, 8):
        return b""
    start = 8 + len(_COMMENTS) + 4
    return data[start : start + int.from_bytes(data[start - 4 : start], "little")]


def _sized(value: bytes) -> bytes:
    return struct.pack("<i", len(value)) + value


def _compressed(lines: NDArray[np.uint32]) -> bytes:
    """The even bytes and then the odd ones, as differences. A block never grows."""
    raw = lines.astype("<u4").tobytes()
    values = np.frombuffer(raw[::2] + raw[1::2], np.uint8)
    differences = np.diff(values, prepend=np.uint8(128)) + np.uint8(128)
    return min(raw, zlib.compress(differences.tobytes(), 2), key=len)
