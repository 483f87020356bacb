"""Packs: files for Pyodide's file system, in a form that the worker mounts without copying.

A pack is a line of JSON that gives each file's size, then the files end to end. A zip would be
unpacked by Python, which takes seconds; `mount` in site/boot/runtime.js takes milliseconds.
"""

import gzip
import json

from skerry.bundle.folders import Files


def pack(files: Files) -> bytes:
    sizes = json.dumps({name: len(content) for name, content in files.items()})
    return b"".join([sizes.encode(), b"\n", *files.values()])


def squeeze(content: bytes) -> bytes:
    """Large files are compressed here and inflated by the worker, since not every host does it."""
    return gzip.compress(content, mtime=0)
