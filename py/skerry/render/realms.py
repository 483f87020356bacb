"""The realms as a political map: a wash of colour on each, and its tartan at its edge."""

import numpy as np

from skerry.cache import Cache
from skerry.pieces import Pieces, between
from skerry.places.masks import Indices, Mask, grown
from skerry.places.realms.politics import Politics, politics_of
from skerry.places.realms.shapes import Patchwork
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field, soften
from skerry.portable.resample import bilinear
from skerry.portable.strips import strips
from skerry.recipe import Recipe
from skerry.render.realm_cloth import realm_cloth
from skerry.render.views import Pixels
from skerry.window import Window

WASH_ALPHA, BAND_ALPHA = 100, 240
BAND_CELLS, BAND_PIXELS = 6, 14  # the band of tartan is no wider than either
PARISH_INK, REALM_INK = (30, 26, 22, 150), (30, 26, 22, 255)
REPEAT_PIXELS = 48  # of the tartan
STRIP_PIXELS = 2**15


def with_borders(window: Window, pixels: Pixels, cache: Cache) -> Pieces[Pixels]:
    """The picture of a window with its realms drawn over it, if it has any."""
    if not (politics := (yield from between(0, 0.7, politics_of(window)))):
        return pixels
    (top, left, _), per_map = window.plots[0].samples
    steps, scale = np.arange(window.side), per_map / (window.map_side - 1)
    rows, columns = (window.top + steps) * scale - top, (window.left + steps) * scale - left
    work = overlay(politics, window.recipe, rows, columns, cache, has_lines=True)
    over = yield from between(0.7, 1, work)
    result = np.empty_like(pixels)
    for some in window.strips():
        alpha = over[some, :, 3:] / np.float32(255)
        result[some] = np.rint(pixels[some] * (1 - alpha) + over[some, :, :3] * alpha)
    return result


def overlay(
    politics: Politics,
    recipe: Recipe,
    rows: Floats,
    columns: Floats,
    cache: Cache,
    has_lines: bool = False,
) -> Pieces[Pixels]:
    """RGBA at these rows and columns of the island's own grid. The sea is clear."""
    patchwork = politics.survey.parishes.patchwork
    realm_of = np.append(politics.realm_of_parish, -1)  # the last of each table is the sea's
    depths = yield from _depths(realm_of[patchwork.owners])
    band_cells = min(BAND_CELLS, BAND_PIXELS * float(rows[1] - rows[0]))
    washes = np.zeros((len(politics.realms) + 1, 4), np.uint8)
    cloths = []
    for number, realm in enumerate(politics.realms):
        washes[number] = *bytes.fromhex(realm.details["colour"][1:]), WASH_ALPHA
        cloths.append(realm_cloth(recipe, realm.details, REPEAT_PIXELS, cache))
        yield 0.2
    wardrobe = np.array(cloths)
    result = np.empty((len(rows), len(columns), 4), np.uint8)
    for some in strips(len(rows), len(columns), STRIP_PIXELS):
        above = max(some.start - 1, 0)
        parishes = _owners_at(patchwork, rows[above : some.stop], columns)
        realms = realm_of[parishes]
        rgba = washes[realms]
        down, across = np.nonzero(realms >= 0)
        in_band = bilinear(depths, rows[above + down], columns[across]) < band_cells
        down, across = down[in_band], across[in_band]
        rgba[down, across, :3] = wardrobe[
            realms[down, across], (above + down) % REPEAT_PIXELS, across % REPEAT_PIXELS
        ]
        rgba[down, across, 3] = BAND_ALPHA
        if has_lines:
            rgba[_edges(parishes) & (rgba[..., 3] == WASH_ALPHA)] = PARISH_INK
            rgba[_edges(realms)] = REALM_INK
        result[some] = rgba[some.start - above :]
        yield 0.2 + 0.8 * some.stop / len(rows)
    return result


def _edges(labels: Indices) -> Mask:
    """Where a label differs from the one above or to the left."""
    down, across = (
        np.diff(labels, axis=0, prepend=labels[:1]),
        np.diff(labels, prepend=labels[:, :1]),
    )
    is_edge: Mask = (down != 0) | (across != 0)
    return is_edge


def _depths(realms: Indices) -> Pieces[Field]:
    """About how many cells each lies from an inland border, up to a little past the band.

    The coast counts as a border a few cells away, so its band is narrower.
    """
    is_near = _edges(realms) & ~grown(realms < 0)
    depths = np.zeros(realms.shape, np.float32)
    for step in range(BAND_CELLS + 2):
        if step == BAND_CELLS // 2:
            is_near |= realms < 0
        depths += ~is_near
        is_near = grown(is_near)
        yield 0.1
    return soften(depths, 2)


def _owners_at(patchwork: Patchwork, rows: Floats, columns: Floats) -> Indices:
    """Between cells, the owner is that of the corners with most hold, as in the outlines."""
    last = len(patchwork.owners) - 1
    rows, columns = rows.clip(0, last), columns.clip(0, last)
    top, left = (np.minimum(at.astype(np.intp), last - 1) for at in (rows, columns))
    corners = [(0, 0), (0, 1), (1, 0), (1, 1)]
    owners = np.array([patchwork.owners[top + down][:, left + across] for down, across in corners])
    y, x = np.nonzero((owners[1:] != owners[0]).any(axis=0))
    holds = np.array(
        [
            patchwork.holds[top[y] + down, left[x] + across]
            * (1 - abs(rows[y] - top[y] - down))
            * (1 - abs(columns[x] - left[x] - across))
            for down, across in corners
        ]
    )
    rivals = owners[:, y, x]
    winners = ((rivals[:, None] == rivals) * holds).sum(axis=1).argmax(axis=0)
    result: Indices = owners[0]
    result[y, x] = rivals[winners, np.arange(len(y))]
    return result
