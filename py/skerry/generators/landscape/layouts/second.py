"""The layouts of edition 2. Their uplands are broad, as the bedrock picks the ridges out."""

import numpy as np

from skerry.generators.landscape.layouts import Outline, first, through_origin
from skerry.generators.shared.walks import direction, distance, inside, walk
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream

LOWLAND = 0.28  # the upland of a plain
SHOULDERS = 0.68  # of an isle's ranges, beside their summits
# An isle's draw from 0 to 1 says what its mountains are. Below the first of these, one range.
TWIN_RANGES, BASIN = 0.36, 0.7


def isle(x: Floats, y: Floats, stream: Stream) -> Outline:
    """A bent spine with peninsulas. On it lie one range, two, or a ring round a basin."""
    heading, bend, form, summit_at, side, gap = stream.uniform(6)
    spine = through_origin(heading, 0.22, (bend - 0.5) * 0.13, stream, 4)
    peak = (1, 2, 2, 3, 5, 6, 6, 7)[int(summit_at * 8)]  # off the middle, so that seeds differ more
    widths = stream.between(0.1, 0.28, len(spine))
    widths[peak - 1 : peak + 2] = np.array([0.36, 0.5, 0.36]) + stream.between(0, 0.08, 3)
    shore = with_peninsulas(inside(x, y, spine, widths), x, y, spine, heading, 3, stream)
    centre, aside = spine[peak], direction(heading + (0.25 if side < 0.5 else 0.75))
    if form < TWIN_RANGES:
        summits = [centre]
        mountains = mountain_range(x, y, centre, heading, 0.2, 0.69, stream)
    elif form < BASIN:
        apart = 0.36 + 0.06 * gap
        one, other = centre + apart * aside, centre - apart * aside
        mountains = np.maximum(
            mountain_range(x, y, one, heading, 0.2, 0.41, stream),
            0.85 * mountain_range(x, y, other, heading, 0.17, 0.39, stream),
        )
        summits = [one + 0.2 * direction(heading), other - 0.2 * direction(heading)]
        for middle in one, other:
            shore = np.maximum(shore, 0.4 - distance(x, y, middle))
    else:
        from_floor = distance(x, y, centre)
        ring = (1.15 - np.abs(from_floor - 0.42) / 0.3).clip(0, 1)
        mountains = ring * (distance(x, y, centre + 0.45 * aside) / 0.7).clip(0, 1)
        shore = np.maximum(shore, 0.7 - from_floor)
        summits = [centre - 0.42 * aside]
    mountains = SHOULDERS * mountains
    for summit in summits:
        away = distance(x, y, summit)
        mountains = np.maximum(mountains, (1.33 - away / (0.6 - 0.08 * len(summits))).clip(0, 1))
        shore = np.maximum(shore, 0.56 - 0.06 * len(summits) - away)
    far_end = spine[7 if peak < 5 else 1]
    hills = (0.25 + 0.3 * gap) * (1 - distance(x, y, far_end) / 0.5)
    return Outline(shore / 0.28, LOWLAND + (1 - LOWLAND) * np.maximum(mountains, hills).clip(0))


def fjords(x: Floats, y: Floats, stream: Stream) -> Outline:
    """A high block. Glaciers of every size leave its crest, and swell and pinch as they go."""
    heading, bend, count = stream.uniform(3)
    spine = through_origin(heading, 0.27, (bend - 0.5) * 0.14, stream, 3)
    block = inside(x, y, spine, stream.between(0.3, 0.58, 7))
    trough, troughs = np.full_like(block, -1), 4 + int(count * 3)
    for number in range(troughs):
        turn, size, fork, reach = stream.uniform(4)
        along, side = (number + 0.5) * 6 / troughs, 1 if number % 2 else -1
        outward = heading + side * (0.25 + 0.05 * (3 - along)) + 0.1 * (turn - 0.5)
        start = spine[int(along)] - direction(outward) * 0.22 * reach
        course = walk(start, outward, 0.11, 0, stream, 9)
        widths = np.arange(10) * (0.003 + 0.012 * size) + stream.between(-0.025, 0.04, 10)
        widths[0] = -0.07
        trough = np.maximum(trough, inside(x, y, course, widths))
        for junction, hand in ((3, fork - 0.5), (5, 0.5 - fork)):
            arm = walk(
                course[junction], outward + 0.5 + np.copysign(0.16, hand), 0.08, 0, stream, 3
            )
            trough = np.maximum(trough, inside(x, y, arm, np.array([0.02, 0.02, 0, -0.06])))
    upland = 0.3 + 0.7 * np.clip((block - 0.03) / 0.22, 0, 1)
    return Outline(block / 0.2, upland, -trough / np.where(trough > 0, 0.09, 0.13))


def skerries(x: Floats, y: Floats, stream: Stream) -> Outline:
    """The banks lie deeper than in edition 1, so that only hard rock breaks the surface."""
    banks = first.skerries(x, y, stream)
    return banks._replace(inland=banks.inland - 0.06)


def mainland(x: Floats, y: Floats, stream: Stream) -> Outline:
    """A broad land with peninsulas, gulfs and islands, and three ranges with plains between."""
    heading, bend = stream.uniform(2)
    spine = through_origin(heading, 0.2, (bend - 0.5) * 0.16, stream, 3)
    shore = inside(x, y, spine, stream.between(0.4, 0.66, 7))
    shore = with_peninsulas(shore, x, y, spine, heading, 5, stream)
    for bearing, reach, size in stream.uniform((5, 3)):  # banks, on which hard rock makes islands
        bank = direction(bearing) * (0.75 + 0.2 * reach)
        shore = np.maximum(shore, 0.6 * (0.03 + 0.1 * size - distance(x, y, bank)))
    mountains = np.zeros_like(shore)
    for number, height in enumerate(np.array([1, 0.8, 0.6])[stream.permutation(3)]):
        turn, out = stream.uniform(2)
        aside = direction(heading + 0.25 + 0.5 * number) * (0.18 + 0.25 * out)
        trend = heading + 0.4 * (turn - 0.5)
        crest = mountain_range(x, y, spine[1 + 2 * number] + aside, trend, 0.19, 0.4, stream)
        mountains = np.maximum(mountains, height * crest)
    gulfs = np.full_like(shore, -1)
    for fork, turn in stream.uniform((2, 2)):
        outward = heading + (0.15 if turn < 0.5 else 0.45) + 0.4 * turn
        gulf = walk(spine[int(fork * 7)], outward, 0.2, 0, stream, 5)
        gulfs = np.maximum(gulfs, inside(x, y, gulf, np.array([-0.4, -0.16, 0, 0.06, 0.1, 0.18])))
    return Outline(shore / 0.24, LOWLAND + (1 - LOWLAND) * mountains, -gulfs / 0.24)


def with_peninsulas(
    shore: Floats, x: Floats, y: Floats, spine: Floats, heading: float, count: int, stream: Stream
) -> Floats:
    for fork, turn, stride in stream.uniform((count, 3)):
        outward = heading + (0.14 if turn < 0.5 else 0.48) + 0.38 * turn
        arm = walk(spine[int(fork * len(spine))], outward, 0.11 + 0.09 * stride, 0, stream, 4)
        shore = np.maximum(shore, inside(x, y, arm, stream.between(0, 0.2, 5)))
    return shore


def mountain_range(
    x: Floats, y: Floats, centre: Floats, trend: float, stride: float, width: float, stream: Stream
) -> Floats:
    """From 0 at its foot to 1 along the middle of its crest."""
    crest = centre + through_origin(trend, stride, 0, stream, 2)
    widths = np.array([0.65, 0.95, 1, 0.95, 0.65]) * stream.between(0.85, 1.1, 5) * width
    return (inside(x, y, crest, widths) / (0.8 * width)).clip(0, 1)
