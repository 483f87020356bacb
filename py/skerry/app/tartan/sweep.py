"""How the angle moves when it is played."""

from collections.abc import Iterator
from itertools import cycle, islice
from math import cos, pi

SECONDS_PER_RIGHT_ANGLE = 4


def stops(angle: float) -> Iterator[float]:
    """The angles at which playing pauses: each right angle, up to π and back to 0, for ever."""
    return islice(cycle([pi / 2, pi, pi / 2, 0]), (angle >= pi / 2) + (angle >= pi), None)


def glide(start: float, end: float, seconds: float) -> float:
    """The angle after some time. It slows towards `end`, where cells cancel one after another."""
    duration = SECONDS_PER_RIGHT_ANGLE * abs(end - start) / (pi / 2)
    if seconds >= duration:
        return end
    return start + (end - start) * (1 - cos(pi * seconds / duration)) / 2
