"""The ways in which a ground's rivers and lakes can lie on it.

Each takes the ground's heights, its cover of fresh water from 0 to 1, and its layers.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.portable.arithmetic import Floats

Mask = NDArray[np.bool_]
Layers = Mapping[str, Floats]

FILM = 1 / 1500  # the depth, in heights, at which water that has no bed is shown
WET_COVER, FILM_COVER = 0.3, 0.5  # the cover from which such water fills a block, and a vertex


class Pools(NamedTuple):
    depth: Floats  # in heights
    is_still: Mask  # it is no river


class WaterKind(NamedTuple):
    is_wet: Callable[[Floats, Layers, slice], Mask]  # for some rows
    pools: Callable[[Floats, Floats, Layers], Pools]
    has_true_widths: bool  # so a large cell may miss a river that its features show


def _wet_in_beds(cover: Floats, layers: Layers, rows: slice) -> Mask:
    return layers["depth"][rows] > 0


def _pools_in_beds(heights: Floats, cover: Floats, layers: Layers) -> Pools:
    return Pools(layers["depth"], layers["flow"] < 1)


def _wet_on_ground(cover: Floats, layers: Layers, rows: slice) -> Mask:
    return cover[rows] > WET_COVER


def _pools_on_ground(heights: Floats, cover: Floats, layers: Layers) -> Pools:
    is_flat = (np.diff(heights, axis=0)[:, 1:] == 0) & (np.diff(heights)[1:] == 0)
    return Pools(FILM * (cover > FILM_COVER), np.pad(is_flat, (1, 0)))


# The heights are those of the bed, and the layers give the depth over it.
IN_BEDS = WaterKind(_wet_in_beds, _pools_in_beds, has_true_widths=True)
# The heights are those of the water's surface.
ON_GROUND = WaterKind(_wet_on_ground, _pools_on_ground, has_true_widths=False)
