"""Heights as a NumPy array, with nothing rounded."""

import io

import numpy as np

from skerry.export.result import Export
from skerry.window import Window


def pack(window: Window, name: str) -> Export:
    file = io.BytesIO()
    np.save(file, window.heights, allow_pickle=False)
    return Export({name: file.getvalue()})
