"""The frames of an animated blur or mix."""

import numpy as np

from skerry.photo.blur import Effect

DEFAULT_FRAMES = 24
MAX_FRAMES = 120
ANIMATION_SIDE = 1024
_FRAME_MS, _PAUSE_MS = 80, 800


def sweep(first: Effect, last: Effect, frames: int) -> list[Effect]:
    """Even steps of the angle and the mix."""
    steps = np.linspace((first.angle, first.mix), (last.angle, last.mix), frames).tolist()
    return [last._replace(angle=angle, mix=mix) for angle, mix in steps]


def durations(frames: int) -> list[int]:
    """Milliseconds for each frame of a loop that pauses at both ends."""
    return [_PAUSE_MS, *[_FRAME_MS] * (frames - 2), _PAUSE_MS]
