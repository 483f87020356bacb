"""Which way the ground faces."""

import numpy as np
from numpy.typing import NDArray


def normals(heights: NDArray[np.floating], width: float, relief: float) -> NDArray[np.float32]:
    """Unit normals as [y, x, (east, north, up)].

    The map is `width` metres across, and heights 0 and 1 are `relief` metres apart.
    """
    scale = relief * (heights.shape[1] - 1) / width
    ground = heights.astype(np.float32, copy=False)
    result = np.ones((*heights.shape, 3), np.float32)
    result[..., 0] = np.gradient(ground, axis=1) * -scale
    result[..., 1] = np.gradient(ground, axis=0) * scale  # rows run south
    result /= np.sqrt(np.einsum("yxc,yxc->yx", result, result))[..., None]
    return result
