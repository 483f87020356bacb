"""Which way the ground faces."""

import numpy as np
from numpy.typing import NDArray

from skerry.window import Window


def normals(window: Window) -> NDArray[np.float32]:
    """Unit normals as [y, x, (east, north, up)], at the recipe's width and relief."""
    scale = window.recipe.relief * (window.map_side - 1) / window.recipe.width
    ground = window.surroundings.astype(np.float32, copy=False)
    result = np.ones((window.side, window.side, 3), np.float32)
    result[..., 0] = np.gradient(ground, axis=1)[window.inner] * -scale
    result[..., 1] = np.gradient(ground, axis=0)[window.inner] * scale  # rows run south
    result /= np.sqrt(np.einsum("yxc,yxc->yx", result, result))[..., None]
    return result
