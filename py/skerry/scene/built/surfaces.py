"""The one texture of all that is built. Each surface is a band of it, which repeats sideways.

A band holds its pattern twice over, so a face may start anywhere in it. Patterns are nearly grey,
and take their colour from the vertices.
"""

from collections.abc import Callable
from enum import IntEnum

import numpy as np

from skerry.climates.climate import Climate
from skerry.pieces import Pieces
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream
from skerry.render.views import Pixels
from skerry.scene.grain import grain

SIDE, PERIOD_M = 256, 3.2  # of a pattern, in texels and in metres
SHAPE = (SIDE, SIDE)
MEAN_LEVEL = 0.86  # of each pattern, in sRGB, which leaves room for its highlights
PANE = (0.1, 0.9)  # where the picture of a window lies in its pattern, both across and up


class Surface(IntEnum):
    PLASTER = 0
    BOARDS = 1
    STONE = 2
    SLATE = 3
    TILE = 4
    THATCH = 5
    LEAVES = 6
    WINDOW = 7  # a picture, which a face shows whole


def sheet_of(climate: Climate) -> Pieces[Pixels]:
    is_adobe = climate.houses.roof == "flat"
    patterns: list[Callable[[Stream], Floats]] = [
        _adobe if is_adobe else _plaster,
        _boards,
        _stone,
        _slate,
        _tile,
        _thatch,
        _leaves,
        _window,
    ]
    bands = []
    for surface, pattern in zip(Surface, patterns, strict=True):
        levels = np.broadcast_to(np.atleast_3d(pattern(Stream("", surface.name))), (*SHAPE, 3))
        if surface is not Surface.WINDOW:
            levels = levels * (MEAN_LEVEL / levels.mean())
        bands += [(255 * levels).clip(0, 255).astype(np.uint8)] * 2
        yield surface / len(Surface)
    return np.concatenate(bands)


def _speckle(stream: Stream) -> Floats:
    return grain(SHAPE, (64, 64), stream)


def _embossed(heights: Floats) -> Floats:
    """As lit from above."""
    light: Floats = heights - np.roll(heights, 1, axis=0)
    return light


def _plaster(stream: Stream) -> Floats:
    stains = 0.016 * grain(SHAPE, (3, 5), stream, 5) + 0.009 * grain(SHAPE, (2, 24), stream)
    levels: Floats = (
        1 + stains + 0.012 * _speckle(stream) + 0.08 * _embossed(grain(SHAPE, (18, 14), stream))
    )
    return levels


def _adobe(stream: Stream) -> Floats:
    is_worn = (5 * (grain(SHAPE, (4, 3), stream, 4) - 0.55)).clip(0, 1)
    down, across, luck = _courses(24, 9, 0.2, stream)
    bricks = 0.84 + 0.06 * luck + 0.09 * _inside(down, across, 24, 9, 2)
    daub = _plaster(stream) + 0.16 * _embossed(grain(SHAPE, (12, 7), stream))
    pattern: Floats = daub + is_worn * (bricks - daub)
    return pattern


def _boards(stream: Stream) -> Floats:
    board, across = np.divmod(np.arange(SIDE), 16)
    edges = np.interp(across, (0, 1, 2, 3, 14, 15), (0.5, 0.72, 1.07, 1, 1, 0.9))
    fibres = 0.05 * grain(SHAPE, (4, 90), stream) + 0.03 * grain(SHAPE, (3, 8), stream)
    return edges * (1 + stream.between(-0.06, 0.06, 16)[board] + fibres)


def _courses(
    rows: int, each: int, raggedness: float, stream: Stream, waver: float = 0
) -> tuple[Floats, Floats, Floats]:
    """How far down and across its own block each texel lies, and that block's luck, all 0 to 1."""
    y, x = np.indices(SHAPE) + 0.5 + waver * np.array([grain(SHAPE, (9, 9), stream) for _ in "yx"])
    y += raggedness * 4 * np.sin(y * (6 * np.pi / SIDE))
    row, down = np.divmod(y * rows / SIDE % rows, 1)
    shifts = (np.arange(rows) / 2 + raggedness * stream.uniform(rows))[row.astype(np.intp)]
    x = x * each / SIDE + shifts
    x += 0.22 * raggedness * np.sin(x * (2 * np.pi * (each // 2) / each) + 37 * shifts)
    column, across = np.divmod(x % each, 1)
    return down, across, stream.uniform((rows, each))[row.astype(np.intp), column.astype(np.intp)]


def _inside(down: Floats, across: Floats, rows: int, each: int, bevel: float) -> Floats:
    """From 0 in a joint to 1 at `bevel` texels from it, with rounded corners."""
    y, x = (
        (1 - (0.5 - np.abs(at - 0.5)) * SIDE / count / bevel).clip(0)
        for at, count in ((down, rows), (across, each))
    )
    share: Floats = (1 - np.hypot(y, x)).clip(0)
    return share


def _hues(luck: Floats, strength: float) -> Floats:
    tints: Floats = 1 + (luck[..., None] * 17 % 1 - 0.5) * strength * np.array([1, 0, -1.2])
    return tints


def _stone(stream: Stream) -> Floats:
    down, across, luck = _courses(14, 8, 1, stream, 1.3)
    inside = _inside(down, across, 14, 8, 4)
    faces = 0.9 + 0.2 * luck + 0.045 * _speckle(stream) + 0.04 * grain(SHAPE, (16, 16), stream)
    levels = 0.68 + (faces - 0.68) * (2.2 * inside - 0.2).clip(0, 1) + 0.4 * _embossed(inside)
    pattern: Floats = levels[..., None] * _hues(luck, 0.07)
    return pattern


def _slate(stream: Stream) -> Floats:
    down, across, luck = _courses(16, 12, 0.2, stream, 0.4)
    lap = np.interp(down, (0, 0.1, 0.3, 0.88, 1), (0.55, 0.78, 0.98, 1.03, 1.14))
    gap = np.interp(across, (0, 0.07, 0.97, 1), (0.62, 1, 1, 0.8))
    levels = (
        lap
        * gap
        * (0.9 + 0.2 * luck + 0.03 * _speckle(stream) + 0.04 * grain(SHAPE, (4, 4), stream))
    )
    pattern: Floats = levels[..., None] * _hues(luck, 0.05)
    return pattern


def _tile(stream: Stream) -> Floats:
    column, across = np.divmod(np.arange(SIDE) / 16, 1)
    roll = np.sin(np.pi * across)
    row, down = np.divmod((np.arange(SIDE)[:, None] * 10 / SIDE - 0.18 * roll) % 10, 1)
    luck = stream.uniform((10, 16))[row.astype(np.intp), column.astype(np.intp)]
    lap = np.interp(down, (0, 0.08, 0.25, 1), (0.58, 0.8, 0.98, 1.06))
    levels = lap * (0.7 + 0.34 * roll) * (0.9 + 0.2 * luck + 0.03 * _speckle(stream))
    pattern: Floats = levels[..., None] * _hues(luck, 0.09)
    return pattern


def _thatch(stream: Stream) -> Floats:
    straws = grain(SHAPE, (10, 128), stream, 2)
    down = (np.arange(SIDE)[:, None] * 6 / SIDE + 0.13 * grain(SHAPE, (6, 70), stream)) % 1
    levels: Floats = np.interp(down, (0, 0.25, 1), (0.8, 0.97, 1.06)) * (
        1 + 0.13 * straws + 0.05 * grain(SHAPE, (4, 6), stream)
    )
    return levels


def _leaves(stream: Stream) -> Floats:
    clumps, leaves = grain(SHAPE, (9, 9), stream), grain(SHAPE, (56, 56), stream, 2)
    levels = 1 + 0.11 * clumps + 0.2 * np.tanh(3 * leaves) + 0.7 * _embossed(clumps)
    pattern: Floats = levels[..., None] * (1 + 0.06 * leaves[..., None] * np.array([1, 0, -1]))
    return pattern


def _window(stream: Stream) -> Floats:
    """Six panes, in which the sky shows, between curtains and under the shadow of the lintel."""
    down, across = (np.indices(SHAPE) / SIDE - PANE[0]) / (PANE[1] - PANE[0])
    aside = np.abs(across - 0.5)
    sky = (
        0.75 - down + 0.25 * np.sin(9 * across + 7 * down) + 0.1 * grain(SHAPE, (3, 3), stream)
    ).clip(0, 1)
    glass = np.array([0.13, 0.16, 0.19]) + sky[..., None] * (0.2, 0.27, 0.34)
    is_curtain = aside > 0.2 + 0.22 * np.sqrt(down.clip(0, 0.7))
    glass += (is_curtain * (0.2 + 0.05 * np.sin(120 * across)))[..., None] * (1, 0.92, 0.75)
    is_bar = (aside < 0.03) | (aside > 0.44) | (np.abs(down - 0.5) > 0.455)
    is_bar |= np.abs(np.abs(down - 0.5) - 0.155) < 0.011
    pattern: Floats = (
        np.where(is_bar[..., None], 0.93, glass) * np.interp(down, (0, 0.14), (0.6, 1))[..., None]
    )
    return pattern
