"""The ground along lines such as roads and rivers, with each vertex's place across and along."""

from collections.abc import Iterator, Sequence

import numpy as np

from skerry.places.outlines import along, lengths
from skerry.portable.arithmetic import Floats
from skerry.scene.ground import GroundMesh
from skerry.scene.sheets import Patch, patch_of

MARGIN_CELLS = 1.5  # more than a cell's diagonal, so that every square that is touched is whole
SHORTEST_STEP_CELLS, LONGEST_STEP_CELLS = 0.5, 12
BATCH = 1 << 16  # pairs of a segment and a sample, looked at together


def ribbons(ground: GroundMesh, lines: Sequence[Floats], names: Sequence[str]) -> Iterator[Patch]:
    """Uncut patches that cover the lines, each with a few of them.

    A line's rows are x, z, how far it reaches to either side and past its ends, and a value for
    each of `names`. A patch has those values, with "reach", "across" (positive to the right),
    "past_start" and "before_end".
    """
    batch, pairs = [], 0.0
    for line in lines:
        if (segments := _segments(ground, line)).size:
            batch.append(segments)
            pairs += len(segments) * (2 * segments[..., 2].max() / ground.cell_m + 5) ** 2
        if pairs > BATCH:
            yield _patch(ground, batch, names)
            batch, pairs = [], 0
    if batch:
        yield _patch(ground, batch, names)


def _segments(ground: GroundMesh, line: Floats) -> Floats:
    """Those in reach of the ground, as [segment, end, column].

    Two more columns give the distances from the line's ends. The whole line is divided, so that
    tiles agree.
    """
    run_m, cell_m = lengths(line), ground.cell_m
    is_first = np.diff(run_m // (SHORTEST_STEP_CELLS * cell_m), prepend=-1) > 0
    stops_m = np.append(run_m[is_first & (run_m < run_m[-1])], run_m[-1])
    counts = np.append(0, np.ceil(np.diff(stops_m) / (LONGEST_STEP_CELLS * cell_m)).cumsum())
    stops_m = np.interp(np.arange(counts[-1] + 1), counts, stops_m)
    points = np.column_stack([along(line, stops_m), stops_m, run_m[-1] - stops_m])
    segments = np.stack([points[:-1], points[1:]], axis=1)
    limit_m = ground.points[-1, -1, 0] + _search_m(segments, cell_m)[:, None]
    low, high = segments[..., :2].min(axis=1), segments[..., :2].max(axis=1)
    near: Floats = segments[((low < limit_m) & (high > -limit_m)).all(axis=1)]
    return near


def _search_m(segments: Floats, cell_m: float) -> Floats:
    """As far as the corners of a square end."""
    search_m: Floats = 1.42 * segments[..., 2].max(axis=1) + MARGIN_CELLS * cell_m
    return search_m


def _patch(ground: GroundMesh, lines: list[Floats], names: Sequence[str]) -> Patch:
    segments, side = np.concatenate(lines), len(ground.points)
    owners = np.repeat(np.arange(len(lines), dtype=np.int64), [len(each) for each in lines])
    starts, steps = segments[:, 0], segments[:, 1] - segments[:, 0]
    lengths_m = np.sqrt(steps[:, 0] ** 2 + steps[:, 1] ** 2).clip(1e-9)
    search_m = _search_m(segments, ground.cell_m)
    corners = (
        segments[..., :2].min(1) - search_m[:, None],
        segments[..., :2].max(1) + search_m[:, None],
    )
    at, samples = ground.samples_within(*corners)
    x, z = (ground.points.reshape(-1, 3)[samples, ::2] - starts[at, :2]).T
    east, south = (steps[:, :2] / lengths_m[:, None])[at].T
    ahead, aside = x * east + z * south, z * east - x * south
    past = ahead - ahead.clip(0, lengths_m[at])
    away = np.sqrt(aside * aside + past * past)

    near = np.flatnonzero(away < search_m[at])
    keys = owners[at[near]] * side**2 + samples[near]
    order = np.lexsort((away[near], keys))
    nearest = order[np.diff(keys[order], prepend=-1) > 0]
    at, ahead, aside, past, away = (each[near[nearest]] for each in (at, ahead, aside, past, away))
    _, _, reach, *values, past_start, before_end = (
        starts[at] + steps[at] * ((ahead - past) / lengths_m[at])[:, None]
    ).T
    # Past its ends a line runs straight on. Elsewhere it bends round the point between segments.
    is_beyond = np.minimum(past_start, before_end) < 1e-6
    return patch_of(
        ground,
        keys[nearest],
        reach=reach,
        across=np.where(is_beyond, aside, np.copysign(away, aside)),
        past_start=past_start + past * is_beyond,
        before_end=before_end - past * is_beyond,
        **dict(zip(names, values, strict=True)),
    )
