"""The one-qubit circuit that gives each natural preset its overall shape.

Every preset runs the gates of the classic island, x rx(a) ry(b) rx(a), for which
P(1) = cos²(a)·cos²(b/2). Only the two distances that set the angles differ.
"""

from collections.abc import Callable
from math import pi, sqrt

import numpy as np

from skerry.cache import Cache
from skerry.circuits.circuit import QuantumCircuit
from skerry.generators.shared.walks import distance, encloses, walk
from skerry.portable.arithmetic import Floats, cos_sin
from skerry.portable.fields import coordinates
from skerry.portable.streams import Stream
from skerry.portable.strips import ALL_ROWS

LANDFORM_SIDE = 65

Layout = Callable[[Floats, Floats, Stream], tuple[Floats, Floats]]  # x and y to the two distances


def landform(
    layout: Layout, name: str, seed: str, side: int, rows: slice, _: Cache
) -> QuantumCircuit:
    """One circuit for these rows of a side × side map: its P(1) is high where land should be."""
    outward, aside = distances(layout, name, seed, side, rows)
    # Past a distance of 1 the qubit would turn back towards |1> and raise a second shore.
    tilt = np.clip(outward, 0, 1) * (pi / 2)
    circuit = QuantumCircuit(1)
    circuit.x(0)
    circuit.rx(tilt, 0)
    circuit.ry(np.clip(aside, 0, 1) * pi, 0)
    circuit.rx(tilt, 0)
    return circuit


def distances(
    layout: Layout, name: str, seed: str, side: int, rows: slice = ALL_ROWS
) -> tuple[Floats, Floats]:
    x, y = (axis.astype(np.float64) for axis in coordinates(side))
    return layout(x, y[rows], Stream(seed, f"{name} qubit"))


def highland(x: Floats, y: Floats, stream: Stream) -> tuple[Floats, Floats]:
    """Two walkers lay a spine, others branch off it as peninsulas, and one cuts a firth."""
    heading, bend, branches, approach, breadth = stream.uniform(5)
    curl = (bend - 0.5) * 0.2
    spine = [
        walk(np.zeros(2), heading, 0.17, curl, stream),
        walk(np.zeros(2), heading + 0.5, 0.17, -curl, stream),
    ]
    paths = list(spine)
    for branch in range(2 + int(branches * 3)):
        fork, turn, stride = stream.uniform(3)
        sideways = (0.12 if turn < 0.5 else 0.46) + turn * 0.42
        origin = spine[branch % 2][2 + int(fork * 3)]
        paths.append(walk(origin, heading + sideways, 0.05 + 0.08 * stride, 0, stream, 4))
    paths = fitted(paths, 0.68, stream.between(-0.6, 0.6, 2))
    widths = np.concatenate([stream.between(0.7, 1.0, 2), stream.between(0.5, 0.75, 4)])
    from_land = np.minimum.reduce(
        [
            from_path(x, y, path, width, width * 0.75)
            for path, width in zip(paths, widths, strict=False)
        ]
    )
    firth = walk(stream.between(-0.25, 0.25, 2), approach, 0.22, 0, stream)
    in_firth = np.maximum(1 - from_path(x, y, firth, 0.28 + 0.26 * breadth, 0.6), 0)
    return 0.66 * in_firth, from_land


def archipelago(x: Floats, y: Floats, stream: Stream) -> tuple[Floats, Floats]:
    """Walkers leave chains of islands, and a sound runs wherever two would meet."""
    heading, bend = stream.uniform(2)
    starts = stream.between(-0.3, 0.3, (3, 2))
    paths = [
        walk(start, heading + turn, 0.36, (bend - 0.5) * 0.3, stream)
        for start, turn in zip(starts, (0, 0.36, 0.64), strict=True)
    ]
    centres = np.stack(fitted(paths, 0.76), axis=1).reshape(-1, 2)
    centres = np.clip(centres + stream.between(-0.14, 0.14, centres.shape), -0.74, 0.74)
    sizes = stream.uniform(len(centres))
    radii = 0.05 + 0.26 * sizes * sizes * sizes
    radii[0] = 0.33
    shores = np.stack([distance(x, y, centre) for centre in centres]) - radii[:, None, None]
    nearest, second = np.sort(shores, axis=0)[:2]
    return 0.42 + nearest / 0.85, 0.72 * (1 - (second - nearest) / 0.2)


def volcano(x: Floats, y: Floats, stream: Stream) -> tuple[Floats, Floats]:
    """A cone with a crater, and lesser cones where two walkers stop along its rifts."""
    heading, crater, spread, stride, second, third, flank = stream.uniform(7)
    rift = walk(np.zeros(2), heading, 0.11 + 0.08 * stride, 0, stream)
    spur = walk(np.zeros(2), heading + 0.25 + 0.5 * spread, 0.16, 0, stream)
    middle = (rift[5] + spur[5]) * 0.27
    from_vent = distance(x, y, -middle)
    cones = [
        from_vent / 0.9,
        distance(x, y, rift[4] - middle) / 0.8 + 0.1 + 0.2 * second,
        distance(x, y, spur[5] - middle) / 0.7 + 0.25 + 0.25 * third,
        from_path(x, y, rift - middle, 0.9, 0.7) + 0.4,
    ]
    # The root sharpens the rounded top of cos² into a cone.
    outward = np.sqrt(np.minimum.reduce(cones))
    # Most craters are small, but one in five is a caldera, and some have lost a flank.
    collapse = max(crater - 0.8, 0) * 5
    rim = from_vent / (0.07 + 0.09 * crater + 0.2 * sqrt(collapse))
    bowl = (0.42 + 0.12 * crater + 0.7 * sqrt(collapse)) * (1 - rim * rim)
    slide = walk(-middle, heading - 0.15 - 0.2 * second, 0.2, 0, stream)
    breach = max(0.45 - flank, 0) * (1.2 + 3 * collapse) * (1 - from_path(x, y, slide, 0.09, 0.22))
    return outward * 0.85, np.maximum(bowl, breach)


def atoll(x: Floats, y: Floats, stream: Stream) -> tuple[Floats, Floats]:
    """A closed loop is the reef. Inside lie a lagoon and what is left of a volcano."""
    heading, squash, remnant = stream.uniform(3)
    cos, sin = cos_sin(np.arange(20) * (pi / 10))
    reach = np.repeat(stream.between(0.5, 1.1, 10), 2)
    loop = np.stack([cos * reach, sin * reach * (0.6 + 0.4 * squash)], axis=1)
    for _ in range(2):
        loop = (np.roll(loop, 1, 0) + 2 * loop + np.roll(loop, -1, 0)) / 4
    cos, sin = cos_sin(heading * 2 * pi)
    loop = np.stack([loop[:, 0] * cos - loop[:, 1] * sin, loop[:, 0] * sin + loop[:, 1] * cos], 1)
    (loop,) = fitted([loop], 0.7)
    reef = np.concatenate([loop, loop[:1]])
    from_reef = from_path(x, y, reef, 1, 1)
    inside = encloses(x, y, reef)
    lagoon = 0.5 + 0.17 * np.clip(from_reef / 0.15 - 0.3, 0, 1)
    crest = walk(stream.between(-0.1, 0.1, 2), heading, 0.07, 0.1, stream, 3)
    peak = from_path(x, y, crest, 0.26 + 0.26 * remnant, 0.22) + 0.1
    return np.where(inside, 0, from_reef / 0.2 - 0.12), np.minimum(
        np.where(inside, lagoon, 0.5), peak
    )


def fitted(paths: list[Floats], reach: float, lean: Floats | float = 0) -> list[Floats]:
    """Scale the paths to go as far out as `reach`. A `lean` of ±1 uses all the room left over."""
    points = np.concatenate(paths)
    low, high = points.min(axis=0), points.max(axis=0)
    scale = 2 * reach / (high - low).max()
    shift = lean * (reach - scale * (high - low) / 2)
    return [(path - (low + high) / 2) * scale + shift for path in paths]


def from_path(x: Floats, y: Floats, path: Floats, first_width: float, last_width: float) -> Floats:
    """The distance to a path, in units of a width that tapers along it."""
    (x0, y0), (dx, dy) = path[:-1].T[..., None, None], np.diff(path, axis=0).T[..., None, None]
    along = np.clip(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy), 0, 1)
    east, south = x - x0 - along * dx, y - y0 - along * dy
    progress = (np.arange(len(dx))[:, None, None] + along) / len(dx)
    width = first_width + (last_width - first_width) * progress
    result: Floats = (np.sqrt(east * east + south * south) / width).min(axis=0)
    return result
