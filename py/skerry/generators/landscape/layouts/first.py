"""The layouts of edition 1. Later editions keep the skerries, the caldera and the reef."""

from math import pi

import numpy as np

from skerry.generators.landscape.layouts import ORIGIN, Outline, through_origin
from skerry.generators.shared.walks import direction, distance, encloses, inside, walk
from skerry.portable.arithmetic import Floats, cos_sin
from skerry.portable.streams import Stream

# A caldera's draw from 0 to 1 says how it fell in. Below the first of these it holds a lake.
HORSESHOE, NESTED_CONE, SEA_RING = 0.28, 0.5, 0.72


def isle(x: Floats, y: Floats, stream: Stream) -> Outline:
    """Two walkers lay a spine. Others add peninsulas, sea lochs, a range, and a glen."""
    heading, bend, branches, summit_at, hill_size, approach, strike, glen_side = stream.uniform(8)
    spine = through_origin(heading, 0.21, (bend - 0.5) * 0.11, stream, 4)
    peak = 2 + int(summit_at * 5)
    widths = stream.between(0.08, 0.26, len(spine))
    widths[peak - 1 : peak + 2] = np.array([0.34, 0.46, 0.34]) + stream.between(0, 0.08, 3)
    shore = inside(x, y, spine, widths)

    def branch(origin: Floats, stride: float) -> Floats:
        turn = float(stream.uniform())
        return walk(
            origin, heading + (0.14 if turn < 0.5 else 0.48) + turn * 0.38, stride, 0, stream, 4
        )

    for fork, stride in stream.uniform((2 + int(branches * 3), 2)):
        arm = branch(spine[int(fork * 9)], 0.1 + 0.09 * stride)
        shore = np.maximum(shore, inside(x, y, arm, stream.between(-0.04, 0.18, 5)))

    crest = spine[peak] + through_origin(heading + 0.26 * (strike - 0.5), 0.18, 0, stream, 2)
    crest_widths = np.array([0.6, 0.95, 0.95, 0.95, 0.6]) * stream.between(0.5, 0.6, 5)
    far_end = spine[7 if peak < 5 else 1] + stream.between(-0.1, 0.1, 2)
    hill = 0.24 + 0.24 * hill_size - distance(x, y, far_end)
    upland = 0.25 + 1.33 * np.maximum(inside(x, y, crest, crest_widths), hill).clip(0)

    outward = heading + (0.07 + 0.12 * approach) * (1 if glen_side < 0.5 else -1) + 0.5 * (peak > 4)
    glen = walk(spine[peak] + 0.1 * direction(outward), outward, 0.17, 0, stream, 7)
    floor = inside(x, y, glen[:5], np.array([-0.34, -0.14, 0, 0.04, 0.04]))
    inlets = inside(x, y, glen, np.array([-0.5, -0.35, -0.2, -0.06, 0.04, 0.07, 0.1, 0.16]))
    for fork in stream.uniform(2):
        loch = branch(spine[(peak + 3 + int(fork * 4)) % 9], 0.2)
        inlets = np.maximum(inlets, inside(x, y, loch, np.array([-0.08, 0.04, 0.07, 0.09, 0.14])))
    inlets -= 1.2 * (0.5 - distance(x, y, spine[peak])).clip(0)  # none cuts the range
    return Outline(
        shore / 0.3, np.minimum(upland, 0.22 - 2.4 * floor.clip(None, 0)), -inlets / 0.22
    )


def fjords(x: Floats, y: Floats, stream: Stream) -> Outline:
    """A high block of land. Walkers leave its crest as glaciers, and the sea follows them in."""
    heading, bend, count = stream.uniform(3)
    spine = through_origin(heading, 0.26, (bend - 0.5) * 0.14, stream, 3)
    block = inside(x, y, spine, stream.between(0.3, 0.56, 7))
    trough = np.full_like(block, -1)
    troughs = 5 + int(count * 3)
    for number in range(troughs):
        turn, breadth, fork, reach = stream.uniform(4)
        along, side = (number + 0.5) * 6 / troughs, 1 if number % 2 else -1
        here, ahead = spine[int(along)], spine[int(along) + 1] - spine[int(along)]
        across = side * np.array([-ahead[1], ahead[0]]) / 0.26
        # Its walker heads straight out from the spine, or more along it near the ends.
        course = walk(ORIGIN, side * (0.05 * (3 - along) + 0.1 * (turn - 0.5)), 0.15, 0, stream, 6)
        course = course[:, :1] * across + course[:, 1:] * np.array([-across[1], across[0]])
        course += here + ahead * (along % 1) - across * (0.1 + 0.16 * reach)
        widths = np.array([-0.07, 0.01, 0.035, 0.04, 0.045, 0.06, 0.09]) + 0.02 * breadth
        arm = course[3] + (course[2::-1] - course[3])[:2] * 0.5
        arm += np.array([[0.35], [0.8]]) * ahead * (1 if fork < 0.5 else -1)
        arm = np.concatenate([course[3:4], arm])
        trough = np.maximum(trough, inside(x, y, course, widths))
        trough = np.maximum(trough, inside(x, y, arm, np.array([0.04, 0.02, -0.03])))
    upland = 0.3 + 0.7 * np.clip((block - 0.03) / 0.22, 0, 1)
    return Outline(block / 0.2, upland, -trough / np.where(trough > 0, 0.09, 0.15))


def skerries(x: Floats, y: Floats, stream: Stream) -> Outline:
    """Chains of shallow banks, with a few larger islands. The tartan raises the rocks."""
    heading, bend = stream.uniform(2)
    banks, islands = np.full((2, *np.broadcast_shapes(x.shape, y.shape)), -1.0)
    for chain, size in enumerate((0.12, 0.2, 0.09)):
        path = through_origin(heading, 0.25, (bend - 0.5) * 0.1, stream, 3)
        path += direction(heading + 0.25) * 0.36 * (chain - 1) + stream.between(-0.2, 0.2, 2)
        banks = np.maximum(banks, inside(x, y, path, stream.between(0.08, 0.32, 7)))
        first = int(stream.integers(6))
        body = inside(x, y, path[first : first + 2], size * stream.between(0.4, 1, 2))
        islands = np.maximum(islands, body)
    inland = np.maximum(np.minimum(banks / 0.25 - 0.25, -0.075), islands / 0.36)
    return Outline(inland, np.full_like(inland, 0.95))


def caldera(x: Floats, y: Floats, stream: Stream) -> Outline:
    """A volcano that has fallen in: to a crater lake, a horseshoe, a nested cone or a sea ring."""
    heading, collapse, breadth, squash, tilt, gap = stream.uniform(6)
    along, aside = direction(heading), direction(heading + 0.25)
    u, v = x * along[0] + y * along[1], (x * aside[0] + y * aside[1]) * (1 + 0.3 * squash)
    u, v = u + (tilt - 0.5) * 0.5 * v * v, v + (squash - 0.5) * 0.6 * u * v  # egg-shaped
    from_vent = np.sqrt(u * u + v * v)
    is_drowned = collapse >= SEA_RING
    radius = (0.34 if is_drowned else 0.2) + 0.14 * breadth
    centre = np.array([0.02 + 0.1 * tilt, 0])  # off the vent, so that one rim is the higher
    from_floor = distance(u, v, centre)
    foot = 0.72
    cone = (1 - from_vent / foot) * (0.8 / (1 - radius / foot)) * (0.9 if is_drowned else 1)
    floor = 0.24 + 0.14 * gap if collapse < HORSESHOE else 0.28
    upland = np.minimum(cone, floor + np.maximum(from_floor - radius + 0.09, 0) * 5.5)
    shore = (foot - from_vent) / 0.22
    if HORSESHOE <= collapse < NESTED_CONE:  # a flank has slid into the sea
        slide = walk(centre, 0.1 * (gap - 0.5), 0.2, 0, stream, 4)
        scar = inside(u, v, slide, np.array([0.6, 0.5, 0.5, 0.7, 0.9]) * radius)
        upland = np.minimum(upland, 0.36 - 0.3 * u + np.maximum(-scar, 0) * 5)
        shore = np.minimum(shore, (distance(u, v, slide[-1]) - 0.22 - 0.3 * gap) / 0.2)
    elif NESTED_CONE <= collapse < SEA_RING:  # a young cone has grown inside
        young = distance(u, v, centre + np.array([0.3 * radius, 0]))
        upland = np.maximum(upland, np.minimum(0.98 - 2.9 * young, 0.66 + 2.5 * young))
    elif is_drowned:
        strait = walk(centre, 0.3 * (gap - 0.5), 0.22, 0, stream, 4)
        flood = np.maximum(
            radius - 0.06 - from_floor, inside(u, v, strait, stream.between(0.03, 0.16, 5))
        )
        islet = 0.26 * gap - 0.07 - distance(u, v, centre + stream.between(-0.08, 0.08, 2))
        shore = np.maximum(np.minimum(shore, -flood / 0.11), islet / 0.2)
        upland = np.where(flood > 0, 0.5, np.maximum(np.minimum(cone, 0.85), 0))
    for _ in range(1 + int(stream.integers(3))):  # lesser cones on the flanks
        bearing, reach, size = stream.uniform(3)
        away = distance(u, v, direction(0.2 + 0.6 * bearing) * (0.55 + 0.45 * reach))
        size = 0.13 + 0.17 * size
        shore = np.maximum(shore, (size + 0.05 - away) / 0.2)
        upland = np.maximum(upland, np.minimum(size - away, size - 0.08 + away) * 1.9 + 0.16)
    return Outline(shore, np.maximum(upland, 0.22))


def reef(x: Floats, y: Floats, stream: Stream) -> Outline:
    """A closed loop of coral with passes through it. Some lagoons still hold their volcano."""
    heading, squash, remnant, exposure = stream.uniform(4)
    turns = np.arange(20) / 20
    reach = np.repeat(stream.between(0.45, 1.15, 10), 2)
    loop = direction(turns).T * reach[:, None] * np.array([1, 0.55 + 0.45 * squash])
    for _ in range(2):
        loop = (np.roll(loop, 1, 0) + 2 * loop + np.roll(loop, -1, 0)) / 4
    loop = loop[:, :1] * direction(heading) + loop[:, 1:] * direction(heading + 0.25)
    ring = np.concatenate([loop, loop[:1]])
    # Storms pile islets on one side, and leave the other awash.
    windward = cos_sin((np.arange(21) / 20 + exposure) * (2 * pi))[0]
    crest = 0.021 + 0.014 * windward + np.resize(stream.between(-0.03, 0.03, 20), 21)
    rim = inside(x, y, ring, crest)
    lagoon = np.maximum(rim * 2.6, -0.42)
    inland = np.where(encloses(x, y, ring), lagoon, np.minimum(rim * 2.6, rim * 7 + 0.26))
    for gap in stream.integers(20, 1 + int(stream.integers(3))):
        channel = inside(x, y, loop[gap] * np.array([[0.7], [1.3]]), np.array([0.03, 0.04]))
        inland = np.minimum(inland, np.maximum(-0.25 - 6 * channel, -0.4))
    inland = np.minimum(inland, 0.12)
    if remnant > 0.45:
        ridge = walk(
            stream.between(-0.1, 0.1, 2) - 0.1 * direction(heading + 0.25),
            heading - 0.1,
            0.13,
            0.16,
            stream,
            3,
        )
        size = (0.12 + 0.3 * (remnant - 0.45)) * stream.between(0.25, 1, 4)
        peak = inside(x, y, ridge, size)
        inland = np.maximum(inland, peak * np.where(peak > 0, 5.6, 2.8))
    return Outline(inland, np.ones_like(inland))
