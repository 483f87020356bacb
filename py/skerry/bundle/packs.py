"""Packs: the files of Pyodide's file system, in a form that the worker mounts without copying.

A pack is one gzip stream: a line of JSON that gives each file's size, then the files end to end.
A zip would be unpacked by Python, which takes seconds; site/boot/packs.js takes milliseconds.
"""

import gzip
import json
from collections.abc import Mapping


def pack(files: Mapping[str, bytes]) -> bytes:
    sizes = json.dumps({name: len(content) for name, content in files.items()})
    return gzip.compress(b"".join([sizes.encode(), b"\n", *files.values()]), mtime=0)
