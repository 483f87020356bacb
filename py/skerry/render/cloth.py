"""A tartan's heights as woven cloth: a 2/2 twill whose yarns are dyed by height.

The cloth is a periodic picture with a fixed number of threads, and a size only says how finely
it is sampled. So every size shows the same cloth, and tiles without a seam.

A plaid's cells are squares. Squares would break a diagonal into steps, so a weave that joins
qubits is drawn on the bias: its cells are diamonds, and yarn runs on from corner to corner.
"""

from math import tau
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skerry.cache import Cache
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream
from skerry.portable.strips import strips
from skerry.settings import Settings, cloths, weaves

THREADS = 128  # each way: a whole number of twill repeats to a cell, even with 32 cells
REPEAT = 4  # a thread passes over two and under two
SAMPLES = 128  # across one repeat: a pixel each at the largest size
STRIPES = 0.75  # how far yarns keep their colour along their length, as a real tartan's do
RIBS = 0.06  # on the bias, how much higher the warp is dyed than the cell, and the weft lower
LIGHT_BITS = 7  # light is in fixed point, since 16-bit integers are quickest in WebAssembly


def fabric(
    heights: Floats, settings: Settings, size: int, cache: Cache | None = None
) -> NDArray[np.uint8]:
    """`weave`, in the settings' colours and as their gates call for."""
    return weave(heights, settings.cloth, size, cache, weaves.joins_qubits(settings.weave))


def weave(
    heights: Floats, cloth: str, size: int, cache: Cache | None = None, on_bias: bool = False
) -> NDArray[np.uint8]:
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
    dyes = _bias_dyes(heights, cloth) if on_bias else _plaid_dyes(heights, cloth)
    warp, weft = (
        (dye * tones[..., None]).astype(np.uint16).take(thread, axis=1)
        for dye, tones in zip(dyes, slubs, strict=True)
    )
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


def swatch(heights: Floats, cloth: str, on_bias: bool) -> NDArray[np.uint8]:
    """The cloth's pattern without its threads, for a thumbnail."""
    if not on_bias or cloth == "grey":
        return flat(heights, cloth, THREADS)
    return _at_crossings(flat(_with_corners(heights), cloth, 2 * len(heights)))


def _under_pixels(count: int, size: int) -> NDArray[np.intp]:
    """Which of `count` equal parts lies under the centre of each pixel."""
    return (2 * np.arange(size) + 1) * count // (2 * size)


def _dyed(heights: Floats, cloth: str) -> Floats:
    yarns = np.array([list(bytes.fromhex(yarn)) for yarn in cloths.yarns(cloth)])
    stops = np.linspace(0, 1, len(yarns))
    return np.stack([np.interp(heights, stops, channel) for channel in yarns.T], axis=-1)


def _plaid_dyes(heights: Floats, cloth: str) -> list[Floats]:
    """The warp's colour and the weft's at each crossing.

    The warp leans towards its column's mean height and the weft towards its row's, by equal and
    opposite amounts, so that the two always average to the cell's own height.
    """
    room = np.minimum(heights, 1 - heights)
    lean = STRIPES * (heights.mean(axis=0) - heights.mean(axis=1, keepdims=True))
    lean = lean.clip(-room, room)
    cell = _under_pixels(len(heights), THREADS)
    return [_dyed(level, cloth)[cell][:, cell] for level in (heights + lean, heights - lean)]


def _bias_dyes(heights: Floats, cloth: str) -> list[Floats]:
    """Likewise. There are no stripes to lean towards, so an even lean shows the twill's ribs."""
    levels = _with_corners(heights)
    lean = np.minimum(np.minimum(levels, 1 - levels), RIBS)
    return [_at_crossings(_dyed(level, cloth)) for level in (levels + lean, levels - lean)]


def _with_corners(heights: Floats) -> Floats:
    """A grid twice as fine: cells at even places, and the corner south-east of each at odd ones.

    Two diagonals cross at a corner. Each is as high as its lower end, and the higher lies on top.
    """
    east, south = np.roll(heights, -1, axis=1), np.roll(heights, -1, axis=0)
    falling, rising = np.minimum(heights, np.roll(south, -1, axis=1)), np.minimum(east, south)
    levels = np.zeros((2 * len(heights), 2 * len(heights)))
    levels[::2, ::2], levels[1::2, 1::2] = heights, np.maximum(falling, rising)
    return levels


def _at_crossings(colours: NDArray[Any]) -> NDArray[Any]:
    """At each crossing of threads, the colour of the nearest cell or corner of `_with_corners`."""
    span = 2 * THREADS // len(colours)  # threads to a cell
    thread = np.arange(THREADS)
    cell, corner = 2 * (thread // span), (2 * ((thread - span // 2) // span) + 1) % len(colours)
    from_centre = abs(thread % span + 0.5 - span / 2)
    nearest = np.where(
        from_centre[:, None] + from_centre <= span / 2,
        cell[:, None] * len(colours) + cell,
        corner[:, None] * len(colours) + corner,
    )
    return colours.reshape(-1, 3).take(nearest, axis=0)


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
