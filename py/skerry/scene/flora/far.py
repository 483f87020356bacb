"""A plant from afar: crossed cards, with pictures of its near form from the side and above."""

import numpy as np

from skerry.pieces import Pieces
from skerry.portable.arithmetic import Floats
from skerry.render.views import Pixels
from skerry.scene.flora.canvas import cut_out
from skerry.scene.flora.patches import ATLAS_SIDE, UP, Cell, Patches, cards, outward

SAMPLES_PER_TEXEL = 1.25
ROOM = 1.06  # round the plant in its pictures
WIDER = 1.13  # a card is than its picture, as it is mostly seen at a slant
APART = 0.002  # are a card's two faces, or a ray tracer would shade each with the other
UNDER_CROWN = 0.5  # the light on a trunk, since no shadow falls on these cards
FOOT = -0.05
GAMMA = 2.2


def far_form(near: list[Patches], atlas: Pixels, side: Cell, top: Cell) -> Pieces[list[Patches]]:
    """It paints the two cells of the atlas."""
    shade = UNDER_CROWN if any(part.is_thin for part in near) else 1
    quads = _quads(
        [part if part.is_thin else part._replace(shades=shade * part.shades) for part in near]
    )
    x, y, z = np.moveaxis(quads[..., :3], -1, 0)
    radius, height = ROOM * np.abs([x, z]).max(), ROOM * (y.max() - FOOT)
    across = 0.5 + x / (2 * radius)
    atlas[side.texels] = _picture(quads, 1 - (y - FOOT) / height, across, z, atlas, side)
    yield 0.5
    atlas[top.texels] = _picture(quads, 0.5 + z / (2 * radius), across, y, atlas, top)

    rights = outward(np.array([0, 0.25, 0.5, 0.75]))
    walls = cards(
        np.tile(UP * FOOT, (4, 1)), np.tile(UP * height, (4, 1)), 2 * WIDER * radius * rights
    )
    facing = np.cross(rights, UP)[:, None, None]
    rounded = walls * (0.6, 0, 0.6) / radius + UP * np.array([0.3, 1.3])[:, None, None]
    widths = np.hypot(x, z) ** 2
    waist = float((y * widths).sum() / widths.sum())  # the height at which the crown is widest
    north, east = np.array([[0, 0, -2 * radius]]), np.array([[2 * radius, 0, 0]])
    lid = cards(UP * waist - north / 2, north, east)
    return [
        Patches(
            walls + APART * facing,
            rounded + 0.35 * facing,
            np.array([0.75, 1])[:, None, None],
            side,
        ),
        Patches(lid, UP + lid * (0.8, 0, 0.8) / radius, np.array(1.0), top),
    ]


def _quads(parts: list[Patches]) -> Floats:
    """As [quad, corner, value]: a point, atlas coordinates in texels, and a shade in sRGB."""
    found = []
    for points, _, shades, uvs in (part.spread() for part in parts):
        grid = np.concatenate([points, uvs * ATLAS_SIDE, shades.clip(0, 1) ** (1 / GAMMA)], axis=-1)
        corners = [grid[:, :-1, :-1], grid[:, :-1, 1:], grid[:, 1:, :-1], grid[:, 1:, 1:]]
        found.append(np.stack(corners, axis=-2).reshape(-1, 4, grid.shape[-1]))
    return np.concatenate(found, dtype=np.float32)


def _picture(
    quads: Floats, down: Floats, across: Floats, nearness: Floats, atlas: Pixels, cell: Cell
) -> Pixels:
    """Each quad is dabbed on as a grid of points, the furthest first."""
    order = np.argsort(nearness.mean(axis=1), kind="stable")
    flat = np.dstack([down * cell.height, across * cell.width, quads[..., 3:5]])[order]
    wide, tall = (
        (
            np.hypot(*(flat[:, ends, :2] - flat[:, starts, :2]).T).max(axis=0) * SAMPLES_PER_TEXEL
        ).astype(np.intp)
        + 2
        for starts, ends in (([0, 2], [1, 3]), ([0, 1], [2, 3]))
    )
    counts = wide * tall
    owners = np.arange(len(flat)).repeat(counts)
    step_up, step_right = np.divmod(
        np.arange(len(owners)) - (counts.cumsum() - counts)[owners], wide[owners]
    )
    s, t = (
        ((steps + 0.5) / most[owners]).astype(np.float32)
        for steps, most in ((step_right, wide), (step_up, tall))
    )
    rows, columns, u, v = (
        _blended(flat[..., axis], owners, s, t).astype(np.intp) for axis in range(4)
    )
    shown = np.flatnonzero((atlas[v, u, 3] > 127) & (rows < cell.height))
    uppermost = np.full((cell.height, cell.width), -1)
    uppermost[rows[shown], columns[shown]] = shown
    at = uppermost.ravel()
    shades = [_blended(quads[order, :, axis], owners[at], s[at], t[at]) for axis in (5, 6, 7)]
    colours = atlas[v[at], u[at], :3].astype(float) * np.column_stack(shades)
    return cut_out(colours.reshape(*uppermost.shape, 3), uppermost >= 0)


def _blended(corners: Floats, owners: np.ndarray, s: Floats, t: Floats) -> Floats:
    a, b, c, d = corners.T
    blend: Floats = (
        a[owners] + s * (b - a)[owners] + t * ((c - a)[owners] + s * (a - b - c + d)[owners])
    )
    return blend
