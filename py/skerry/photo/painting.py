"""A mask that is painted by hand, on a preview of the photo."""

import math
import struct
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from skerry.photo.fitting import Crop, resample
from skerry.photo.masking import blend
from skerry.photo.pixels import Pixels, Plane, Size, size_of
from skerry.pieces import Pieces, part

KEEP, BLUR = 0, 255
SOFT_EDGE = 0.4  # of a brush's radius
HEADER = struct.Struct("<HH?")  # of a packed mask: rows, columns, and whether it is inverted


class Point(NamedTuple):
    """x and the radius are shares of the picture's width, and y of its height."""

    x: float
    y: float
    radius: float


@dataclass(frozen=True, eq=False)
class Mask:
    """`small` is the mask at the preview's size. A file's own pixels stay where no paint lies."""

    small: Pixels
    file: Pixels | None = None  # at the photo's size
    painted: Pixels | None = None  # with a file: how much paint covers each pixel of `small`
    is_inverted: bool = False  # so `file` is the negative of what was opened

    @classmethod
    def flat(cls, size: Size, level: int) -> Self:
        return cls(np.full((size[1], size[0], 1), level, np.uint8))

    @classmethod
    def opened(cls, file: Pixels, small: Pixels) -> Self:
        return cls(small, file, np.zeros_like(small))

    def inverted(self) -> Self:
        file = None if self.file is None else ~self.file
        return replace(self, small=~self.small, file=file, is_inverted=not self.is_inverted)

    def packed(self) -> bytes:
        """All but the file's own pixels, which `over` puts back."""
        planes = [self.small] if self.painted is None else [self.small, self.painted]
        header = HEADER.pack(*self.small.shape[:2], self.is_inverted)
        return header + zlib.compress(np.stack(planes).tobytes(), level=1)

    @classmethod
    def unpacked(cls, data: bytes) -> Self:
        rows, columns, is_inverted = HEADER.unpack_from(data)
        pixels = np.frombuffer(zlib.decompress(data[HEADER.size :]), np.uint8)
        small, *painted = pixels.reshape(-1, rows, columns, 1)
        return cls(small, None, painted[0] if painted else None, is_inverted)

    def over(self, opened: "Mask | None") -> Self:
        """This paint, with the pixels of the mask that was opened under it."""
        file = opened.file if opened else None
        return replace(self, file=~file if file is not None and self.is_inverted else file)

    def within(self, box: Crop, photo: Size, size: Size) -> Pieces[Pixels]:
        """The mask over a part of a photo of that size, resampled to `size`."""
        across, down = np.divide(size_of(self.small), photo)
        small_box = Crop(box.left * across, box.top * down, box.right * across, box.bottom * down)
        if self.file is None or self.painted is None:
            return (yield from resample(self.small, small_box, size))
        file = yield from part(0, 4, resample(self.file, box, size))
        if not self.painted.any():
            return file
        paint = yield from part(1, 4, resample(self.small, small_box, size))
        cover = yield from part(2, 4, resample(self.painted, small_box, size))
        return (yield from part(3, 4, blend(file, paint, cover)))


class MaskStroke:
    """One press of a round, soft brush. Crossing itself adds no more paint."""

    def __init__(self, mask: Mask, level: int, strength: float) -> None:
        self.before = self.mask = mask
        self._level, self._strength = level, strength
        self._cover = np.zeros(mask.small.shape[:2], np.float32)
        self._last: Point | None = None

    def extend(self, points: Iterable[Point]) -> Mask:
        small = self.mask.small.copy()
        painted = None if self.mask.painted is None else self.mask.painted.copy()
        for point in points:
            area, cover = _segment(self._last or point, point, size_of(small))
            self._last = point
            self._cover[area] = np.maximum(self._cover[area], cover)
            cover = self._cover[area][..., None]
            small[area] = _towards(self.before.small[area], self._level, self._strength * cover)
            if painted is not None and self.before.painted is not None:
                painted[area] = _towards(self.before.painted[area], 255, cover)
        self.mask = replace(self.mask, small=small, painted=painted)
        return self.mask


def _towards(pixels: Pixels, level: int, share: Plane) -> Plane:
    return np.asarray(np.rint(pixels + (np.float32(level) - pixels) * share))


def _segment(start: Point, end: Point, size: Size) -> tuple[tuple[slice, slice], Plane]:
    """The rows and columns that a brush passes over, and how fully it covers each pixel."""
    width, height = size
    x0, y0, x1, y1 = start.x * width, start.y * height, end.x * width, end.y * height
    radius = max(end.radius * width, 1.5)  # so that it covers at least the pixel under it
    rows, columns = _span(y0, y1, radius, height), _span(x0, x1, radius, width)
    x = np.arange(columns.start, columns.stop, dtype=np.float32) + 0.5 - x0
    y = np.arange(rows.start, rows.stop, dtype=np.float32)[:, None] + 0.5 - y0
    dx, dy = x1 - x0, y1 - y0
    along = ((x * dx + y * dy) / (dx * dx + dy * dy or 1)).clip(0, 1)
    distance = np.sqrt((x - along * dx) ** 2 + (y - along * dy) ** 2)
    inside = ((1 - distance / radius) / SOFT_EDGE).clip(0, 1)
    return (rows, columns), inside * inside * (3 - 2 * inside)


def _span(one: float, other: float, radius: float, length: int) -> slice:
    ends = math.floor(min(one, other) - radius), math.ceil(max(one, other) + radius)
    return slice(*(min(max(end, 0), length) for end in ends))
