"""What Unity, Unreal and Terrain3D make of an export, given the numbers in its notes.

None of them can run here. Each decoder follows its importer's documentation or source, and gives
the place of every sample in the engine as [row, column, (X, Y, Z)].
"""

import io
import re

import numpy as np
import OpenEXR
from PIL import Image


def typed(result, field, default=None):
    """The numbers that the notes give for one field of the import dialog."""
    lines = [note for note in result.notes if note.startswith(f"  {field}:")]
    if default and not lines:
        return default
    (line,) = lines
    value = line.partition(":")[2].partition("(")[0]
    return [float(number) for number in re.findall(r"-?[\d.]+", value)]


def unity(result, name):
    """The first sample is at the terrain's position, and rows run along +Z. Y is up."""
    side = int(*typed(result, "Resolution"))
    samples = np.frombuffer(result.files[name], "<u2").reshape(side, side) / 65535
    z, x = np.indices(samples.shape) / (side - 1)
    position = [typed(result, f"Position {axis}", [0])[0] for axis in "XYZ"]
    return np.dstack([x, samples, z]) * typed(result, "Terrain Size") + position


def unreal(result, name):
    """In centimetres, centred on its location. Rows run along +Y, Z is up, and 128 steps make 1."""
    samples = np.asarray(Image.open(io.BytesIO(result.files[name])), float)
    y, x = np.indices(samples.shape) - (len(samples) - 1) / 2
    location = [typed(result, f"Location {axis}", [0])[0] for axis in "XYZ"]
    return np.dstack([x, y, (samples - 32768) / 128]) * typed(result, "Scale") + location


def godot(result, name):
    """Terrain3DUtil::load_image, then import_images. Rows run along +Z, and Y is up."""
    (low, high), (spacing,) = typed(result, "R16 Range"), typed(result, "Vertex Spacing")
    columns, rows = map(int, typed(result, "R16 Size"))
    samples = np.frombuffer(result.files[name], "<u2").reshape(rows, columns) / 65535
    (z, x), (left, top) = np.indices(samples.shape), typed(result, "Import Position", [0, 0])
    return np.dstack([(x + left) * spacing, low + samples * (high - low), (z + top) * spacing])


def godot_control(path):
    """Each pixel's base, overlay, blend, and all the lower bits.

    Godot loads a lone float channel named R as FORMAT_RF, whose bits Terrain3D reads unchanged.
    """
    with OpenEXR.File(str(path), separate_channels=True) as file:
        ((name, channel),) = file.channels().items()
        assert (name, channel.pixels.dtype) == ("R", np.float32)
        bits = channel.pixels.view(np.uint32).copy()
    return bits >> 27 & 31, bits >> 22 & 31, bits >> 14 & 255, bits & 0x3FFF


def placed(result, point):
    """Where the notes say that a feature's x, y, z lies in the engine."""
    line = next(note for note in result.notes if "Their x, y, z is at" in note)
    terms = re.findall(r"[XYZ] = (-?)(\d*) ?([xyz])(?: \+ (\d+))?", line)
    return np.array(
        [
            float(sign + (factor or "1")) * point["xyz".index(axis)] + float(shift or 0)
            for sign, factor, axis, shift in terms
        ]
    )
