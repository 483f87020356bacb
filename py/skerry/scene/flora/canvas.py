"""A cut-out picture, painted with many small strokes at a time."""

import numpy as np

from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream
from skerry.render.views import Pixels

# A stroke's width along its length, as shares of the widest.
LEAF = (0.15, 0.75, 1.0, 0.9, 0.55, 0.05)
BLADE = (1.0, 0.95, 0.8, 0.5, 0.1)
STEM = (1.0, 0.5)
DOT = (0.3, 0.85, 1.0, 0.85, 0.3)

SAMPLES_PER_TEXEL = 1.7  # along each axis, so that a slanting stroke has no holes
MARGIN = 3  # texels that stay clear, so that no cell bleeds into the next


class Canvas:
    """A point is a complex number of texels, to the right of and up from the middle of the foot."""

    def __init__(self, height: int, width: int) -> None:
        self.height, self.width = height, width
        self._colours = np.zeros((height, width, 3), np.float32)
        self._is_painted = np.zeros((height, width), bool)

    def stroke(
        self,
        starts: np.ndarray,
        steps: np.ndarray,
        width: float,
        colours: Floats,
        outline: tuple[float, ...] = LEAF,
        bends: Floats | float = 0,
    ) -> None:
        """Later strokes cover earlier ones. Each is lighter at its tip, and on one side."""
        starts, steps = (each.ravel() for each in np.broadcast_arrays(starts, steps))
        along = np.linspace(0, 1, int(np.abs(steps).max() * SAMPLES_PER_TEXEL) + 2)[:, None]
        aside = np.linspace(-0.5, 0.5, int(width * SAMPLES_PER_TEXEL) + 2)
        widths = width * np.interp(along, np.linspace(0, 1, len(outline)), outline)
        step = steps[:, None, None]
        points = starts[:, None, None] + curve(step, np.reshape(bends, (-1, 1, 1)), along)
        points = points - 1j * step / np.abs(step).clip(1e-9) * (widths * aside)
        rows = (self.height - points.imag).astype(np.intp).clip(0, self.height - 1)
        columns = (self.width / 2 + points.real).astype(np.intp).clip(0, self.width - 1)
        light = (0.84 + 0.2 * along + 0.06 * np.sign(aside)).astype(np.float32)
        self._colours[rows, columns] = np.reshape(colours, (-1, 1, 1, 3)) * light[..., None]
        self._is_painted[rows, columns] = True

    def pixels(self) -> Pixels:
        return cut_out(self._colours, self._is_painted)


def curve(steps: np.ndarray, bends: Floats | float, shares: Floats) -> np.ndarray:
    """The points so far along strokes, which bend to the right by a share of their length."""
    points: np.ndarray = steps * shares * (1 - 1j * bends * shares)
    return points


def cut_out(colours: Floats, is_painted: np.ndarray) -> Pixels:
    """RGBA with soft edges. Clear texels take the mean colour, so that mipmaps have no fringe."""
    alpha = np.pad(is_painted[MARGIN:-MARGIN, MARGIN:-MARGIN], MARGIN).astype(np.float32)
    around = sum(np.roll(alpha, step, axis) for step in (-1, 1) for axis in (0, 1))
    colours = np.where(is_painted[..., None], colours, colours[is_painted].mean(axis=0))
    return np.dstack([colours, 255 * (0.7 * alpha + 0.12 * around)]).clip(0, 255).astype(np.uint8)


def mixed(colours: str, count: int, stream: Stream) -> Floats:
    """So many random blends of neighbours in a list of hexadecimal colours."""
    table = np.array([list(bytes.fromhex(each)) for each in colours.split()])
    places = stream.uniform(count) * (len(table) - 1)
    return np.column_stack([np.interp(places, np.arange(len(table)), each) for each in table.T])


def heading(turns: Floats | float) -> np.ndarray:
    """A unit step, clockwise from straight up."""
    return np.asarray(1j * np.exp(-2j * np.pi * turns))
