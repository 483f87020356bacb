"""A normal map: red is east, green is north and blue is up, for the recipe's width and relief."""

import numpy as np

from skerry.export.result import Export
from skerry.files import png
from skerry.render.normals import normals
from skerry.window import Window


def pack(window: Window, name: str) -> Export:
    pixels = np.empty((window.side, window.side, 3), np.uint8)
    for rows in window.strips():
        # The half above 127.5 turns the conversion's floor into rounding.
        pixels[rows] = normals(window, rows) * 127.5 + 128
    data = png.encoder_for(window)(pixels)
    note = "Green is +Y, as Unity, Godot and Blender expect. In Unreal, tick Flip Green Channel."
    return Export({name: data}, [note])
