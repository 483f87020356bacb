"""Many pictures as one contact sheet."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

PAPER = (244, 240, 230)


def sheet(pictures: Sequence[NDArray[np.uint8]], columns: int) -> NDArray[np.uint8]:
    """Tile pictures of one size in reading order, with thin lines of paper between them."""
    height, width, _ = pictures[0].shape
    gap = max(1, width // 96)
    columns = min(columns, len(pictures))
    rows = -(-len(pictures) // columns)
    page = np.empty((rows * (height + gap) - gap, columns * (width + gap) - gap, 3), np.uint8)
    page[:] = PAPER
    for index, picture in enumerate(pictures):
        top, left = index // columns * (height + gap), index % columns * (width + gap)
        page[top : top + height, left : left + width] = picture
    return page
