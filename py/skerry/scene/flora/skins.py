"""The solid pictures of the atlas: bark and rock."""

from typing import Literal, NamedTuple

import numpy as np

from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream
from skerry.render.views import Pixels
from skerry.scene.grain import grain


class Skin(NamedTuple):
    """Colours are hexadecimal sRGB."""

    pattern: Literal["furrows", "flecks", "rings", "ribs", "lichen"]
    colour: str
    marks: str

    def pixels(self, shape: tuple[int, int], stream: Stream) -> Pixels:
        colour, marks = (np.array(list(bytes.fromhex(each))) for each in (self.colour, self.marks))
        marked = _marked(self.pattern, shape, stream).clip(0, 1)[..., None]
        relief = grain(shape, (6, 6), stream, 6)
        light = (
            1
            + 0.08 * relief
            + 0.5 * (relief - np.roll(relief, 1, axis=0))
            + 0.07 * grain(shape, shape, stream, 1)
        )
        if self.pattern == "lichen":
            light *= 1 - 0.22 * (1 - 22 * np.abs(grain(shape, (5, 2), stream, 4))).clip(0)  # cracks
        colours = (colour + (marks - colour) * marked) * light[..., None]
        return np.dstack([colours, np.full(shape, 255)]).clip(0, 255).astype(np.uint8)


def _marked(pattern: str, shape: tuple[int, int], stream: Stream) -> Floats:
    rows, columns = np.indices(shape)
    match pattern:
        case "furrows":
            marks = 1 - 2.6 * np.abs(grain(shape, (22, 18), stream))
        case "flecks":
            marks = 5 * (grain(shape, (70, 4), stream) - 0.5) + 3 * (rows / shape[0] - 0.8).clip(0)
        case "rings":
            marks = ((rows / 7 + 0.3 * grain(shape, (20, 3), stream)) % 1) ** 2
        case "ribs":
            marks = np.abs(columns * 14 / shape[1] % 1 - 0.5) * 2
        case _:
            marks = 2 * (grain(shape, (7, 7), stream, 6) - 0.35).clip(0, 0.4)
    return np.asarray(marks)
