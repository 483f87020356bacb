"""Which way the ground faces."""

import numpy as np
from numpy.typing import NDArray

from skerry.window import Window


def normals(window: Window, rows: slice | None = None) -> NDArray[np.float32]:
    """Unit normals as [y, x, (east, north, up)], at the recipe's width and relief."""
    scale = window.recipe.relief * (window.map_side - 1) / window.recipe.width
    block, inner = window.with_border(rows or slice(0, window.side))
    ground = block.astype(np.float32, copy=False)
    result = np.ones((*ground[inner].shape, 3), np.float32)
    result[..., 0] = np.gradient(ground, axis=1)[inner] * -scale
    result[..., 1] = np.gradient(ground, axis=0)[inner] * scale  # rows run south
    result /= np.sqrt(np.einsum("yxc,yxc->yx", result, result))[..., None]
    return result
