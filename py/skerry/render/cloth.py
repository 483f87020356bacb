"""A tartan's heights as woven cloth: a 2/2 twill whose yarns are dyed by height.

The cloth is a periodic picture with a fixed number of threads, and a size only says how finely
it is sampled. So every size shows the same cloth, and tiles without a seam.
"""

from math import tau

import numpy as np
from numpy.typing import NDArray

from skerry.cache import Cache
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream
from skerry.portable.strips import strips
from skerry.settings.cloths import CLOTHS

THREADS = 128  # each way: a whole number of twill repeats to a cell, even with 32 cells
REPEAT = 4  # a thread passes over two and under two
SAMPLES = 128  # across one repeat: a pixel each at the largest size
STRIPES = 0.75  # how far yarns keep their colour along their length, as a real tartan's do
LIGHT_BITS = 7  # light is in fixed point, since 16-bit integers are quickest in WebAssembly


def weave(heights: Floats, cloth: str, size: int, cache: Cache | None = None) -> NDArray[np.uint8]:
    """A picture of size×size pixels that tiles without a seam. Grey is the plain heights."""
    if cloth == "grey":
        return flat(heights, cloth, size)
    cache = cache or Cache()
    slubs, lights = (
        cache.get("slubs", (), _slubs),
        cache.get(("yarn light", size), (), lambda: _light(size)),
    )
    thread = _under_pixels(THREADS, size)
    sample = _under_pixels(THREADS // REPEAT * SAMPLES, size) % SAMPLES
    warp, weft = (yarn.take(thread, axis=1) for yarn in _yarns(heights, cloth, slubs))
    on_warp, on_weft = (light.take(sample, axis=1) for light in lights)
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


def _yarns(heights: Floats, cloth: str, slubs: tuple[Floats, Floats]) -> list[NDArray[np.uint16]]:
    """The warp's colour and the weft's at each crossing.

    The warp leans towards its column's mean height and the weft towards its row's, by equal and
    opposite amounts, so that the two always average to the cell's own height.
    """
    room = np.minimum(heights, 1 - heights)
    lean = STRIPES * (heights.mean(axis=0) - heights.mean(axis=1, keepdims=True))
    lean = lean.clip(-room, room)
    cell = _under_pixels(len(heights), THREADS)
    return [
        (_dyed(level, cloth)[cell][:, cell] * tones[..., None]).astype(np.uint16)
        for level, tones in zip((heights + lean, heights - lean), slubs, strict=True)
    ]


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
