"""What a colour means on paper. Colours are logarithms, so light adds to every channel alike."""

import numpy as np

from skerry.photo.drawing.shapes import Mask, blurred, grown, shrunk, thick_parts
from skerry.photo.pixels import Plane

DEEPEST_SHADOW = 0.9  # it leaves two fifths of the light
SAME_HUE = 0.16  # the most that a shadow tints the paper
BLUE = 0.17  # how far blue exceeds red in water
STRONGEST_TINT = 0.12  # that a lamp or the sky gives to white paper


def paper_colour(colours: Plane, percent: float = 10) -> Plane:
    """That of the whitest part of the picture."""
    whiteness = colours.min(axis=2)
    return np.asarray(
        np.median(colours[whiteness >= np.percentile(whiteness, 100 - percent)], axis=0)
    )


def could_be(colours: Plane, paper: Plane) -> Mask:
    """Where a colour could be the paper's in another light."""
    change = colours - paper
    is_same_hue = np.ptp(change, axis=-1) < SAME_HUE
    return np.asarray(is_same_hue & (np.abs(change.mean(axis=-1)) < DEEPEST_SHADOW))


def blue_patches(colours: Plane) -> Mask:
    """Without a blue pen's thin lines, and with the streaks that a crayon misses."""
    paper = paper_colour(colours, percent=1)
    tint = np.clip(paper[2] - paper[0], -STRONGEST_TINT, STRONGEST_TINT)
    red, green, blue = np.moveaxis(colours, -1, 0)
    is_blue = (blue - red > BLUE + tint) & (blue - green > -BLUE / 2)
    return shrunk(grown(thick_parts(blurred(is_blue, 3) > 0.5, 3), 3), 3)
