"""A normal map: red is east, green is north and blue is up, for the recipe's width and relief."""

import numpy as np

from skerry.export import png
from skerry.export.result import Export
from skerry.render.normals import normals
from skerry.window import Window


def pack(window: Window, name: str) -> Export:
    values = normals(window)
    values *= 127.5
    values += 128  # the half above 127.5 turns the conversion's floor into rounding
    data = png.encoder_for(window)(values.astype(np.uint8))
    note = "Green is +Y, as Unity, Godot and Blender expect. In Unreal, tick Flip Green Channel."
    return Export({name: data}, [note])
