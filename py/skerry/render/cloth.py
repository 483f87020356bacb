"""A tartan's heights as woven cloth: a 2/2 twill whose yarns are dyed by height.

The cloth is a periodic picture with a fixed number of threads, and a size only says how finely
it is sampled. So every size shows the same cloth, and tiles without a seam.
"""

from functools import cache, lru_cache
from math import tau

import numpy as np
from numpy.typing import NDArray

from skerry.quantum.portable import Floats
from skerry.terrain.streams import Stream
from skerry.terrain.strips import strips

# Each cloth's yarns, from the lowest height to the highest. Each is lighter than the one before,
# so that height can be read from brightness alone. Most are dark, since the logarithmic scale
# puts most cells above half height.
CLOTHS = {
    "heather": ("100f22", "1e1e4e", "263272", "1d5249", "70448a", "c283ab", "fbf1d8"),
    "moss": ("09120f", "122142", "193460", "1b5236", "4a7838", "cba63c", "f8f2d8"),
    "ember": ("120c0e", "171f38", "14352c", "921f22", "c0302a", "e08f36", "fdf0cf"),
    "sea": ("07101b", "0e2044", "143a68", "175c78", "35908e", "d6a866", "f8f6ea"),
    "peat": ("130e0b", "2c2018", "3a3a26", "7a3420", "84683f", "c4a36c", "f7eedb"),
    "grey": ("000000", "ffffff"),
}

THREADS = 128  # each way: a whole number of twill repeats to a cell, even with 32 cells
REPEAT = 4  # a thread passes over two and under two
SAMPLES = 128  # across one repeat: a pixel each at the largest size
STRIPES = 0.75  # how far yarns keep their colour along their length, as a real tartan's do
LIGHT_BITS = 7  # light is in fixed point, since 16-bit integers are quickest in WebAssembly


def weave(heights: Floats, cloth: str, size: int) -> NDArray[np.uint8]:
    """A picture of size×size pixels that tiles without a seam. Grey is the plain heights."""
    if cloth == "grey":
        return flat(heights, cloth, size)
    thread = _under_pixels(THREADS, size)
    sample = _under_pixels(THREADS // REPEAT * SAMPLES, size) % SAMPLES
    warp, weft = (yarn.take(thread, axis=1) for yarn in _yarns(heights, cloth))
    on_warp, on_weft = (light.take(sample, axis=1) for light in _light(size))
    pixels = np.empty((size, size, 3), np.uint8)
    for rows in strips(size):
        lit = warp[thread[rows]] * on_warp[sample[rows]]
        lit += weft[thread[rows]] * on_weft[sample[rows]]
        pixels[rows] = np.minimum(lit >> LIGHT_BITS, 255)
    return pixels


def flat(heights: Floats, cloth: str, size: int) -> NDArray[np.uint8]:
    """Each cell as a plain square of its yarn's colour."""
    cell = _under_pixels(len(heights), size)
    return np.rint(_dyed(heights, cloth)).astype(np.uint8).take(cell, axis=1).take(cell, axis=0)


def _under_pixels(count: int, size: int) -> NDArray[np.intp]:
    """Which of `count` equal parts lies under the centre of each pixel."""
    return (2 * np.arange(size) + 1) * count // (2 * size)


def _dyed(heights: Floats, cloth: str) -> Floats:
    yarns = np.array([list(bytes.fromhex(yarn)) for yarn in CLOTHS[cloth]])
    stops = np.linspace(0, 1, len(yarns))
    return np.stack([np.interp(heights, stops, channel) for channel in yarns.T], axis=-1)


def _yarns(heights: Floats, cloth: str) -> list[NDArray[np.uint16]]:
    """The warp's colour and the weft's at each crossing.

    The warp leans towards its column's mean height and the weft towards its row's, by equal and
    opposite amounts, so that the two always average to the cell's own height.
    """
    room = np.minimum(heights, 1 - heights)
    lean = STRIPES * (heights.mean(axis=0) - heights.mean(axis=1, keepdims=True))
    lean = lean.clip(-room, room)
    cell = _under_pixels(len(heights), THREADS)
    return [
        (_dyed(level, cloth)[cell][:, cell] * slubs[..., None]).astype(np.uint16)
        for level, slubs in zip((heights + lean, heights - lean), _slubs(), strict=True)
    ]


@cache
def _slubs() -> tuple[Floats, Floats]:
    """Wool takes dye unevenly: each thread has its own tone, and so has each stitch of it."""
    stream = Stream("wool", "slubs")
    along, across = np.indices((THREADS, THREADS))
    stitch = (along + across) % THREADS // REPEAT
    warp, weft = (
        stream.between(0.95, 1.05, THREADS)
        * stream.between(0.93, 1.07, (THREADS // REPEAT, THREADS))[stitch, across]
        for _ in range(2)
    )
    return warp, weft.T


@lru_cache(maxsize=8)
def _light(size: int) -> list[NDArray[np.uint16]]:
    """The light from the warp and from the weft over one repeat, as pixels of a size see it."""
    places = (np.arange(SAMPLES) + 0.5) * REPEAT / SAMPLES
    y, x = np.meshgrid(places, places, indexing="ij")
    warp = _stitches(along=(y + np.floor(x)) % REPEAT, across=x % 1)
    weft = _stitches(along=(x + np.floor(y) - 2) % REPEAT, across=y % 1)
    # Detail finer than a pixel would come back as moiré, so it is blurred away first.
    apart = (places[:, None] - places + REPEAT / 2) % REPEAT - REPEAT / 2
    blur = np.exp(-0.5 * (apart / (0.42 * THREADS / size)) ** 2)
    scale = 2**LIGHT_BITS / (warp + weft).mean() / blur[0].sum() ** 2
    return [
        np.rint(blur @ light @ blur * scale).astype(np.uint16)[..., None].repeat(3, axis=2)
        for light in (warp, weft)
    ]


def _stitches(along: Floats, across: Floats) -> Floats:
    """The light on a thread, which is on top while `along` runs from 0 to 2."""
    roundness = np.sqrt(4 * across * (1 - across))
    arch = np.sqrt(np.maximum(along * (2 - along), 0))
    twist = tau * (1.5 * along + 1.2 * across)
    fibres = 1 + 0.09 * np.sin(twist) + 0.06 * np.sin(3.3 * twist + 5 * across)
    return np.where(along < 2, (0.3 + 0.7 * roundness) * (0.5 + 0.5 * arch) * fibres, 0)
