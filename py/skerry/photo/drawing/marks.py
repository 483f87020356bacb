"""The sharp changes of colour in a picture: pen lines, and the edges of what is coloured in.

Colours are logarithms here, so a line is as strong in shadow as it is in full light.
"""

from typing import NamedTuple

import numpy as np

from skerry.photo.drawing.colours import blue_patches
from skerry.photo.drawing.ruling import ruling_in
from skerry.photo.drawing.shapes import Mask, blurred, highest, lowest
from skerry.photo.drawing.sheet import sheet_in
from skerry.photo.pixels import Pixels, Plane, colours_in, has_alpha, white_of
from skerry.photo.shrinking import area_means, shrink

SIDE = 512  # pixels along the longer side, at which a pencil's line still shows
PEN_REACH = 3  # pixels; a stroke that is over twice as wide counts as coloured in
BLACK_LEVEL = 0.1  # added before the logarithm, so that noise in the dark stays small
FAINTEST = 0.02  # a mark changes the light by at least this share
RULING_ECHO = 0.25  # of its strength, which JPEG leaves as faint edges beside it
ABOVE_GRAIN = 2.5  # a mark is also this many times the paper's grain


class Marks(NamedTuple):
    """Each array has half the picture's rows and columns, and is indexed [y, x]."""

    lines: Plane  # how strongly a pen marks each cell
    edges: Plane  # how sharply the ground changes there
    colour: Plane  # [y, x, channel], as seen
    ground: Plane  # the same without the lines
    blue: Mask  # where it is coloured like water
    sheet: Mask  # where the paper lies
    is_ruled: bool

    @property
    def strength(self) -> Plane:
        return np.maximum(self.lines, self.edges)

    @property
    def faintest(self) -> float:
        """The least strength that is not the paper's grain."""
        return max(FAINTEST, ABOVE_GRAIN * float(np.percentile(self.strength[self.sheet], 30)))


def flattened(pixels: Pixels) -> Plane:
    """RGB from 0 to 1. What is transparent counts as paper of the shade that the ink is not."""
    values = pixels.astype(np.float32) / white_of(pixels)
    colours = values[..., : colours_in(pixels)]
    if has_alpha(pixels) and (alpha := values[..., -1]).any():
        paper = float(np.average(colours.mean(axis=2), weights=alpha) < 0.35)
        colours = paper + (colours - paper) * alpha[..., None]
    return np.broadcast_to(colours, (*pixels.shape[:2], 3))


def marks_in(pixels: Pixels) -> Marks:
    colour = np.log(flattened(_resized(pixels)) + BLACK_LEVEL)
    side = -1 if _is_chalk(colour) else 1
    # A pen's line is what vanishes when the paper closes over it.
    softened = side * (colour + 2 * blurred(colour, 1)) / 3
    ground = lowest(highest(softened, PEN_REACH), PEN_REACH)
    lines = _strongest_channel(ground - softened)
    # The edge of a shadow is a ramp, which the mean of its surroundings follows.
    detail = ground - blurred(ground, 2)
    edges = _halved(_strongest_channel(highest(detail, 1) - lowest(detail, 1)))

    ground = side * blurred(ground, 1)[::2, ::2]
    seen = blurred(colour, 1)[::2, ::2]
    blue = blue_patches(seen)
    sheet = sheet_in(ground, edges, blue)
    ruling = ruling_in(lines, sheet.repeat(2, axis=0).repeat(2, axis=1))
    if ruling is not None:
        lines = (lines - ruling).clip(0)
        edges = (edges - RULING_ECHO * highest(_halved(ruling), 2)).clip(0)
    return Marks(_halved(lines), edges, seen, ground, blue, sheet, ruling is not None)


def _resized(pixels: Pixels) -> Pixels:
    """To even sides, the longer of which is SIDE. Small pictures keep their sharp edges."""
    pixels = shrink(pixels, 4 * SIDE)
    longest = max(pixels.shape[:2])
    if (times := SIDE // longest) > 1:
        pixels = pixels.repeat(times, axis=0).repeat(times, axis=1)
    rows, columns = (
        np.linspace(0, side, 2 * max(1, round(side / max(pixels.shape[:2]) * SIDE / 2)) + 1)
        for side in pixels.shape[:2]
    )
    return area_means(pixels, rows, columns)


def _is_chalk(colour: Plane) -> bool:
    """Whether the lines are light, on a dark ground."""
    shade = np.exp(colour).mean(axis=2) - BLACK_LEVEL
    return bool(np.median(shade) < 0.5 and ((shade - blurred(shade, PEN_REACH)) ** 3).sum() > 0)


def _strongest_channel(values: Plane) -> Plane:
    return np.maximum(np.maximum(values[..., 0], values[..., 1]), values[..., 2])


def _halved(strength: Plane) -> Plane:
    rows = np.maximum(strength[::2], strength[1::2])
    return np.maximum(rows[:, ::2], rows[:, 1::2])
