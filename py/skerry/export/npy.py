"""Heights as a NumPy array, with nothing rounded."""

import io

import numpy as np

from skerry.export.result import Export
from skerry.world import World


def pack(world: World, name: str) -> Export:
    file = io.BytesIO()
    np.save(file, world.heights, allow_pickle=False)
    return Export({name: file.getvalue()})
