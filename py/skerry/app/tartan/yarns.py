"""Adding a colour to a cloth, or taking one away. The others stay as they were chosen.

Colours are as in CSS, such as #14213d. At a limit the list is left alone, as clicks may queue up.
"""

import numpy as np

from skerry.portable.arithmetic import Floats
from skerry.settings.cloths import MAX_YARNS, MIN_YARNS


def with_more(colours: list[str]) -> list[str]:
    """The new one lies halfway between the two neighbours that differ most."""
    if len(colours) >= MAX_YARNS:
        return colours
    values = _values(colours)
    after = 1 + int(np.linalg.norm(np.diff(values, axis=0), axis=1).argmax())
    halfway = np.rint((values[after - 1] + values[after]) / 2).astype(np.uint8)
    return [*colours[:after], f"#{halfway.tobytes().hex()}", *colours[after:]]


def with_fewer(colours: list[str]) -> list[str]:
    """The one that is most like the blend of its neighbours goes, so this undoes `with_more`."""
    if len(colours) <= MIN_YARNS:
        return colours
    bends = np.linalg.norm(np.diff(_values(colours), 2, axis=0), axis=1)
    least = 1 + int(bends.argmin())
    return colours[:least] + colours[least + 1 :]


def _values(colours: list[str]) -> Floats:
    return np.array([list(bytes.fromhex(colour[1:])) for colour in colours], float)
