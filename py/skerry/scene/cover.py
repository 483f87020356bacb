"""What covers each vertex of the ground: the weights of its materials, and its colour from afar."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from skerry.cache import Cache
from skerry.pieces import Pieces
from skerry.places.biomes import survey
from skerry.places.strip import BIOMES, Strip
from skerry.portable.fields import Field, ramp
from skerry.render.climates import ClimatePalette
from skerry.render.views import Pixels, paint
from skerry.scene.ground import GroundMesh
from skerry.scene.materials import BLENDED, map_colours
from skerry.scene.nearby import Shape
from skerry.window import Window

SAND, ROCK = BIOMES.index("sand"), BIOMES.index("rock")
GRAVEL, YARD = BLENDED.index("gravel"), BLENDED.index("yard")
ROCKY_BED_SLOPE = (0.2, 0.5)
YARD_M, YARD_SHARE = 4, 0.6  # how far from its walls the ground is trodden, and how bare


class Cover(NamedTuple):
    colours: Pixels  # sRGB, as if there were no water
    weights: Pixels  # [image, row, column, channel]: those of `BLENDED`, which sum to 255


def cover(
    window: Window, ground: GroundMesh, buildings: list[Shape], life: float, cache: Cache
) -> Pieces[Cover]:
    side = len(ground.points)
    made = Cover(np.empty((side, side, 3), np.uint8), np.empty((2, side, side, 4), np.uint8))
    picks = np.linspace(0, window.side - 1, side).round().astype(np.intp)
    drained = replace(window, ground=replace(window.ground, water=None))
    colours = map_colours(window.ground.climate)
    palette = ClimatePalette(drained, cache) if "sediment" in window.ground.layers else None
    yards = _yards(ground, buildings, life)
    yield 0
    for strip in survey(drained, cache):
        rows = slice(*np.searchsorted(picks, [strip.rows.start, strip.rows.stop]))
        picked = (..., picks[rows, None] - strip.rows.start, picks)
        _add_sea_bed(strip, window)
        weights = np.zeros((len(BLENDED), rows.stop - rows.start, side), np.float32)
        weights[:GRAVEL] = strip.weights[1:][picked]
        pixels = (
            palette.dry(strip)[0][picked] if palette else np.einsum("bc,byx->cyx", colours, weights)
        )
        fresh = window.ground.fresh[strip.rows][picked]
        for layer, share in (YARD, yards[rows]), (GRAVEL, fresh * fresh):
            weights *= 1 - share
            weights[layer] += share
            pixels += (colours[layer, :, None, None] - pixels) * share
        paint(made.colours[rows], pixels)
        # Rounding their running sum keeps the total.
        counts = np.diff(np.rint(255 * weights.cumsum(axis=0)), axis=0, prepend=0).clip(0)
        made.weights[:, rows] = np.moveaxis(counts.reshape(2, 4, -1, side), 1, -1)
        yield strip.rows.stop / window.side
    return made


def _add_sea_bed(strip: Strip, window: Window) -> None:
    """Sand and rock take the water's share, in place."""
    scale, weights = window.ground.scale, strip.weights
    rocky = ramp(strip.gradient * (scale.relief_m / scale.width_m), *ROCKY_BED_SLOPE)
    weights[ROCK] += weights[0] * rocky
    weights[SAND] += weights[0] * (1 - rocky)
    weights[0] = 0


def _yards(ground: GroundMesh, buildings: list[Shape], life: float) -> Field:
    """The share of each sample that is trodden earth."""
    shares, reach_m = np.zeros(ground.points.shape[:2], np.float32), YARD_M * life
    rings = np.array([each.points[:4] for each in buildings]).reshape(-1, 4, 2)
    at, samples = ground.samples_within(rings.min(axis=1) - reach_m, rings.max(axis=1) + reach_m)
    offsets = ground.points.reshape(-1, 3)[samples, ::2] - rings.mean(axis=1)[at]
    squared_m = np.zeros(len(at))
    for corner in 1, 3:
        wall = (rings[:, corner] - rings[:, 0])[at]
        length_m = np.sqrt((wall * wall).sum(axis=1))
        squared_m += (np.abs((offsets * wall).sum(axis=1)) / length_m - length_m / 2).clip(0) ** 2
    trodden = YARD_SHARE * ramp(np.sqrt(squared_m).astype(np.float32), reach_m, 0)
    np.maximum.at(shares.ravel(), samples, trodden)
    return shares
