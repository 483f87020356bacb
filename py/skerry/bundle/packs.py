"""Packs: files for Pyodide's file system, in a form that the worker mounts without copying.

A pack is a line of JSON that gives each file's size, then the files end to end. A zip would be
unpacked by Python, which takes seconds; `mount` in site/boot/runtime.js takes milliseconds.
"""

import json

import zstandard

from skerry.bundle.folders import Files

QUICKEST, SMALLEST = 3, 19  # levels of compression
WINDOW_BITS = 26  # so that a repeat is found anywhere in Python's memory


def pack(files: Files) -> bytes:
    sizes = json.dumps({name: len(content) for name, content in files.items()})
    return b"".join([sizes.encode(), b"\n", *files.values()])


def squeeze(content: bytes, level: int) -> bytes:
    """Zstandard is a fifth smaller than gzip, which is all that a static host can be relied on for.

    site/boot/downloads.js undoes it.
    """
    parameters = zstandard.ZstdCompressionParameters.from_level(
        level, source_size=len(content), window_log=WINDOW_BITS, write_checksum=True
    )
    return zstandard.ZstdCompressor(compression_params=parameters).compress(content)


def inflated_size(squeezed: bytes) -> int:
    return zstandard.frame_content_size(squeezed)
