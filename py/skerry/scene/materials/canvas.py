"""A square of ground that wraps, with the noise and the stamps that paint it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from skerry.portable.arithmetic import Floats, cos_sin
from skerry.portable.fields import Field, Indices
from skerry.portable.streams import Stream

Steps = Iterator[None]  # painting, which pauses every few milliseconds

SIDE = 256
LINE = (np.arange(SIDE, dtype=np.float32) + 0.5) / SIDE
U, V = np.meshgrid(LINE, LINE)  # each texel's place, from 0 to 1


class Cells(NamedTuple):
    """Irregular blocks. Each grid has a value for every texel."""

    edge_m: Field  # to the nearest joint
    across_m: Field  # from the block's middle
    down_m: Field
    luck: Field  # three numbers from 0 to 1 for the block, as [number, row, column]


def rgb(text: str) -> Field:
    """Hexadecimal colours, as rows."""
    return np.frombuffer(bytes.fromhex(text), np.uint8).reshape(-1, 3).astype(np.float32)


def wave(turns: Field) -> Field:
    """From 0 to 1 and back in each turn, much like a cosine."""
    saw = np.abs(2 * (turns - np.floor(turns)) - 1)
    eased: Field = saw * saw * (3 - 2 * saw)
    return eased


def blurred(field: Field, *reaches: int) -> Field:
    for reach in reaches:
        for axis in 0, 1:
            field = (np.roll(field, reach, axis) + np.roll(field, -reach, axis) + field) * (1 / 3)
    return field


class Canvas:
    """Lengths are metres, and colours are sRGB from 0 to 255."""

    def __init__(self, name: str, width_m: float) -> None:
        self.stream, self.width_m, self.texel_m = Stream("", name), width_m, width_m / SIDE
        self.colour = np.zeros((SIDE, SIDE, 3), np.float32)
        self.height = np.zeros((SIDE, SIDE), np.float32)

    def draw(self, *shape: int) -> Field:
        """From 0 to 1."""
        return self.stream.uniform(shape).astype(np.float32)

    def noise(self, size_m: float, octaves: int = 1, tall: float = 1) -> Field:
        """Blobs of a size, or `tall` times as long down the rows. Its variance is 1."""
        total = np.zeros((SIDE, SIDE), np.float32)
        for octave in range(octaves):
            across = self.width_m / size_m * 2**octave
            counts = [min(max(round(each), 1), SIDE) for each in (across / tall, across)]
            field = self.draw(*counts) - 0.5
            for count in counts:
                places = LINE * count + self.draw(1)
                first = places.astype(np.intp)
                share = (places - first).astype(np.float32)[:, None]
                low, high = (field.take(first + step, 0, mode="wrap") for step in (0, 1))
                field = (low + (high - low) * (share * share * (3 - 2 * share))).T
            total += field * 0.6**octave
        total -= total.mean()
        total /= total.std()
        return total

    def cells(self, columns: int, rows: int, jitter: float, warp_m: float = 0) -> Cells:
        """Blocks round points that stray from a grid, on which every other row is set over."""
        size_m = self.width_m / columns
        x, y = (
            (place + self.noise(0.8 * size_m, 3) * (warp_m / self.width_m)) * count
            for place, count in ((U, columns), (V, rows))
        )
        offsets = 0.5 + jitter * (self.draw(2, rows, columns) - 0.5)
        offsets[0] += np.arange(rows, dtype=np.float32)[:, None] % 2 * 0.5 - 0.25
        left, top = np.floor(x), np.floor(y)
        x, y, own = x - left, y - top, (top % rows * columns + left % columns).astype(np.intp)
        numbers, steps = np.arange(rows * columns).reshape(rows, columns), (-1, 0, 1)
        first, second, block = np.full_like(x, 9), np.full_like(x, 9), own
        for down, across in ((down, across) for down in steps for across in steps):
            near = np.roll(numbers, (-down, -across), (0, 1)).take(own)
            away = (offsets[0].take(near) + across - x) ** 2 + (
                offsets[1].take(near) + down - y
            ) ** 2
            block = np.where(away < first, near, block)
            first, second = np.minimum(first, away), np.minimum(second, np.maximum(first, away))
        across_m, down_m = (
            ((place - middle.take(block) + count / 2) % count - count / 2) * (self.width_m / count)
            for place, middle, count in (
                (left + x, offsets[0] + numbers % columns, columns),
                (top + y, offsets[1] + numbers // columns, rows),
            )
        )
        edge_m = (np.sqrt(second) - np.sqrt(first)) * (self.width_m / max(rows, columns) / 2)
        luck = self.draw(3, rows * columns).take(block, axis=1)
        return Cells(edge_m, across_m.astype(np.float32), down_m.astype(np.float32), luck)

    def spots(self, per_m2: float, density: Field | None = None) -> Floats:
        """Rows of a column and a row. `density` thins them, from 0 to 1."""
        spots = self.stream.uniform((round(per_m2 * self.width_m**2), 2)) * SIDE
        if density is not None:
            spots = spots[self.draw(len(spots)) < density.take(_texels(spots))]
        return spots

    def clumps(self, middles: Floats, count: int, radius_m: float) -> tuple[Floats, Floats]:
        """So many spots round each middle, and the turn from it to each."""
        turns, away = self.stream.uniform((2, len(middles) * count))
        offsets = np.column_stack(cos_sin(2 * np.pi * turns)) * away[:, None]
        return middles.repeat(count, axis=0) + offsets * (radius_m / self.texel_m), turns

    def stamp(
        self,
        spots: Floats,
        size_m: tuple[float, float],
        colours: Field,
        *,
        lift_m: float = 0,
        dome: float = 0,
        lean: float = 0,
        turns: Floats | None = None,
        shade: float = 0.12,
    ) -> None:
        """Ellipses up to this long and wide, each in one of the colours. The highest shows.

        One lies up to `lift_m` over the ground, bulges by `dome` of its half width, and rises and
        pales towards its tip by `lean`. `shade` is how much they differ in brightness.
        """
        size, lift, tone, pick, turn = self.draw(5, len(spots))
        long, wide = (
            ((0.45 + 0.55 * size**2) * each / self.texel_m / 2).clip(0.55) for each in size_m
        )
        cos, sin = (
            each.astype(np.float32)
            for each in cos_sin(2 * np.pi * (turn if turns is None else turns))
        )
        reach = int(size_m[0] / self.texel_m / 2 + 1)
        box = np.arange(-reach, reach + 1, dtype=np.float32)
        x, y = box - (spots % 1 - 0.5).astype(np.float32).T[..., None]
        ahead, aside = (
            (x * (east / half)[:, None])[:, None] + (y * (south / half)[:, None])[..., None]
            for east, south, half in ((cos, sin, long), (-sin, cos, wide))
        )
        inside = 1 - ahead * ahead - aside * aside
        covered = np.flatnonzero(inside > 0)
        which, place = np.divmod(covered, len(box) ** 2)
        steps = np.column_stack(np.divmod(place, len(box))[::-1]) - reach
        texels, ahead, inside = (
            _texels(spots[which] + steps),
            ahead.take(covered),
            inside.take(covered),
        )
        foot = self.height.take(_texels(spots)) + lift_m * lift
        height = foot[which] + self.texel_m * (
            dome * wide[which] * np.sqrt(inside) + lean * long[which] * (1 + ahead) / 2
        )
        np.maximum.at(self.height.ravel(), texels, height)
        shows = np.flatnonzero(self.height.take(texels) == height)
        which, texels = which[shows], texels[shows]
        paints = (
            colours[(pick * len(colours)).astype(np.intp)] * (1 + shade * (2 * tone - 1))[:, None]
        )
        self.colour.reshape(-1, 3)[texels] = (
            paints[which] * (1 + 0.2 * lean * ahead[shows])[:, None]
        )

    def fill(self, colour: Field, grain: float = 0.03) -> None:
        self.colour[:] = colour
        self.shade(grain * (self.noise(self.texel_m) + self.noise(6 * self.texel_m, 2)))

    def mix(self, colour: Field, share: Field) -> None:
        self.colour += (colour - self.colour) * share[..., None]

    def shade(self, gain: Field) -> None:
        self.colour *= 1 + gain[..., None]

    def even_out(self) -> None:
        """Broad patches of colour would show where it repeats. The shader adds its own."""
        step = SIDE // 32
        blocks = self.colour.reshape(32, step, 32, step, 3).mean(axis=(1, 3))
        gain = blocks.mean(axis=(0, 1)) / blurred(blocks, 1, 2)
        self.colour *= blurred(gain.repeat(step, 0).repeat(step, 1), step // 3)

    def darken_hollows(self, depth_m: float, most: float) -> None:
        """Less of the sky reaches what lies below its surroundings."""
        rise = (self.height - blurred(self.height, 1, 3)) * (1 / depth_m)
        self.shade(most * rise.clip(-1, 0.45))


def _texels(spots: Floats) -> Indices:
    columns, rows = np.floor(spots).astype(np.intp).T % SIDE
    texels: Indices = rows * SIDE + columns
    return texels
