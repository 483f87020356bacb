"""The values of site/ui/theme.css that Python draws with. A canvas cannot read CSS variables."""

import numpy as np
from numpy.typing import NDArray

SURFACE = "#132632"
EDGE = "#527082"
TEXT = "#f1ebdd"
ACCENT = "#e9b872"
SECOND_ACCENT = "#7cc7d6"
SANS = '-apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif'


def rgb(colour: str) -> NDArray[np.int64]:
    """The three channels of a colour written as #rrggbb."""
    return np.array(list(bytes.fromhex(colour[1:])), np.int64)
