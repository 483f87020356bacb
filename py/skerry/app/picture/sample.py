"""The picture that the tab opens with: one of skerry's archipelagos, seen from the sea at dusk.

Its bright disc and hard skylines show the blur's echoes far better than a map does.
"""

import numpy as np

from skerry.generation import generate
from skerry.photo.pixels import Pixels, Plane
from skerry.recipe import Recipe

WIDTH, HEIGHT, HORIZON = 1024, 768, 500

_ISLANDS = Recipe(preset="archipelago", seed="skerry", size=192)
_SKY = {0: (24, 32, 78), 0.35: (84, 66, 122), 0.65: (206, 104, 116), 1: (255, 190, 112)}
_SUN_X, _SUN_Y, _SUN_RADIUS, _SUNLIGHT = 400, 350, 74, (255, 240, 196)
_RANGES = [(168, 92, 116), (104, 60, 102), (44, 34, 70)]  # from far to near
_SEA = (18, 32, 70)


def sample() -> Pixels:
    view = _sky()
    _draw_islands(view)
    return np.concatenate([view, _reflection(view)]).round().astype(np.uint8)


def _sky() -> Plane:
    y, x = np.ogrid[:HORIZON, :WIDTH]
    channels = zip(*_SKY.values(), strict=True)
    sky = np.dstack([np.interp(y / HORIZON, list(_SKY), channel) for channel in channels])
    beyond_sun = np.hypot(x - _SUN_X, y - _SUN_Y) - _SUN_RADIUS
    glow = 0.4 / (1 + np.maximum(beyond_sun, 0) / 70) ** 2
    return _mix(sky, _SUNLIGHT, np.maximum(glow, np.clip(-beyond_sun, 0, 1)))


def _draw_islands(view: Plane) -> None:
    """Looking north, each band of the map shows as the skyline of its highest points."""
    world = generate(_ISLANDS)
    bands = np.array_split(world.heights - world.sea_level, len(_RANGES))
    above_horizon = np.arange(HORIZON)[::-1, None]
    for band, colour in zip(bands, _RANGES, strict=True):
        across = np.linspace(0, band.shape[1] - 1, WIDTH)
        skyline = 230 * np.interp(across, np.arange(band.shape[1]), band.max(axis=0))
        view[:] = _mix(view, colour, np.clip(skyline - above_horizon, 0, 1))


def _reflection(view: Plane) -> Plane:
    near, x = np.ogrid[: HEIGHT - HORIZON, :WIDTH]
    swell = np.sin(3.1 * near**0.72 + 1.4 * np.sin(x / 61 + near / 9)) * (1 + near / 14)
    rows = np.clip(HORIZON - 1 - 1.3 * near + swell, 0, HORIZON - 1).astype(int)
    columns = np.clip(x + swell, 0, WIDTH - 1).astype(int)
    return _mix(view[rows, columns], _SEA, 0.22 + 0.4 * near / len(near))


def _mix(under: Plane, colour: tuple[int, int, int], share: Plane) -> Plane:
    return np.asarray(under + (np.array(colour) - under) * share[..., None])
