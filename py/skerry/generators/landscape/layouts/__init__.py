"""The plan of each kind of island: where its shore runs, and how high its land should stand.

A layout is a drawing, and no law. Its numbers are the drawing's lengths, in units in which x and y
run to about ±1, and its headings, in whole turns. The seed's stream chooses among them.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from skerry.generators.shared.walks import walk
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream


class Outline(NamedTuple):
    inland: Floats  # -1 in the deep sea, 0 on the shore, and 1 where the sea no longer matters
    upland: Floats  # from 0 for land at sea level to 1 for the summit
    inlets: Floats | float = 1  # the most that `inland` may be, however the shore is moved out


Layout: TypeAlias = Callable[[Floats, Floats, Stream], Outline]
ORIGIN = np.zeros(2)


def through_origin(
    heading: float, stride: float, curl: float, stream: Stream, steps: int
) -> Floats:
    """The path of two walkers who set out back to back."""
    ahead = walk(ORIGIN, heading, stride, curl, stream, steps)
    behind = walk(ORIGIN, heading + 0.5, stride, -curl, stream, steps)
    return np.concatenate([behind[:0:-1], ahead])
