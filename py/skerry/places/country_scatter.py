"""A country's trees and boulders. Its grid is too coarse, so they follow a window's cover."""

import numpy as np

from skerry.pieces import Pieces, between
from skerry.places.biomes import survey
from skerry.places.features import features
from skerry.places.masks import Indices, Mask, grown
from skerry.places.outlines import along, lengths
from skerry.places.scatter_lattice import CELL_M, Spots, halvings, spots
from skerry.places.scatter_rules import (
    CLEARANCE,
    Scatter,
    Sowing,
    boulder_width_m,
    chance,
    tree_height_m,
)
from skerry.places.strip import BIOMES
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field
from skerry.portable.resample import bilinear
from skerry.window import Window

LIFELIKE_M = 8000  # a window of a country has all its trees up to this width,
THINNED_ACROSS = 512  # and beyond it has so many spots across at most
ROWS_AT_A_TIME = 128
CLEARED = ("road", "street", "pier", "building", "square", "field")  # and every point but a peak


def thinning(window: Window) -> int:
    """How often the share of its trees that a window has is quartered."""
    width_m = window.width * window.ground.scale.width_m / window.recipe.width
    if not window.ground.scale.is_true or width_m <= LIFELIKE_M:
        return 0
    return halvings(width_m, THINNED_ACROSS)


def in_country(window: Window, sowings: list[Sowing]) -> Pieces[list[Scatter]]:
    level, last = thinning(window), window.side - 1
    cell_m, block_m = window.ground.scale.width_m / (window.map_side - 1), CELL_M * 2**level
    rows, columns = (
        np.arange(int(first * cell_m / block_m), int((first + last) * cell_m / block_m) + 1)
        for first in (window.top, window.left)
    )
    is_cleared = _cleared_blocks(window, rows, columns, block_m)
    yield 0.2
    chances = yield from between(0.2, 0.5, _chances_in(window, sowings))
    found: list[list[Scatter]] = [[] for _ in sowings]
    for start in range(0, len(rows), ROWS_AT_A_TIME):
        some = slice(start, start + ROWS_AT_A_TIME)
        for sowing, its_chances, parts in zip(sowings, chances, found, strict=True):
            lattice = spots(window.recipe.seed, rows[some], columns, level, sowing.name)
            parts.append(_grown_at(lattice, ~is_cleared[some].ravel(), its_chances, window))
            yield 0.5 + 0.5 * start / len(rows)
    return [Scatter(*map(np.concatenate, zip(*parts, strict=True))) for parts in found]


def _grown_at(lattice: Spots, is_free: Mask, chances: Field, window: Window) -> Scatter:
    scale, recipe, last = window.ground.scale, window.recipe, window.side - 1
    cell_m, stretch = scale.width_m / (window.map_side - 1), recipe.width / scale.width_m
    east_m, south_m, kind_draw, size_draw = lattice
    down, across = south_m / cell_m - window.top, east_m / cell_m - window.left
    z = (bilinear(window.heights, down, across) - window.sea_level) * recipe.relief
    is_free = is_free & (z > CLEARANCE.lowest_m)
    is_free &= (np.minimum(down, across) >= 0) & (np.maximum(down, across) < last)
    row, column = (np.rint(at).astype(np.intp).clip(0, last) for at in (down, across))
    x, y = east_m * stretch - recipe.width / 2, recipe.width / 2 - south_m * stretch
    tallest_m = window.ground.climate.trees.tallest_m
    trees = np.column_stack([x, y, z, tree_height_m(size_draw, tallest_m)])
    boulders = np.column_stack([x, y, z, boulder_width_m(size_draw)])
    is_tree, is_boulder = (
        kind_draw < chances[0, row, column],
        1 - kind_draw < chances[1, row, column],
    )
    return Scatter(trees[is_free & is_tree], boulders[is_free & is_boulder])


def _chances_in(window: Window, sowings: list[Sowing]) -> Pieces[Field]:
    """For each sowing, of a tree and of a boulder, at each of the window's cells."""
    scale = window.ground.scale
    chances = np.empty((len(sowings), 2, window.side, window.side), np.float32)
    for strip in survey(window):
        cover = dict(zip(BIOMES, strip.weights, strict=True))
        slope, is_dry = (
            strip.gradient * (scale.relief_m / scale.width_m),
            ~window.ground.is_wet(strip.rows),
        )
        chances[:, :, strip.rows] = [
            [chance(rules, cover, slope) * is_dry for rules in (each.trees, each.boulders)]
            for each in sowings
        ]
        yield strip.rows.start / window.side
    return chances


def _cleared_blocks(window: Window, rows: Indices, columns: Indices, block_m: float) -> Mask:
    """Those that a river, a road or anything built has taken."""
    width = window.recipe.width
    is_close = block_m <= CELL_M
    block_m *= width / window.ground.scale.width_m
    probes: list[Floats] = [np.empty((0, 2))]
    for feature in features(window, has_realms=False)["features"]:
        kind, (shape, points) = (
            feature["properties"]["kind"],
            (feature["geometry"][key] for key in ("type", "coordinates")),
        )
        if shape == "Point" and kind != "peak":
            probes.append(np.array([points[:2]]))
        elif kind in CLEARED or (kind == "river" and is_close):
            probes += _probes(
                np.array(points[0] if shape == "Polygon" else points)[:, :2], shape, block_m / 2
            )
    x, y = np.concatenate(probes).T
    is_taken = np.zeros((len(rows), len(columns)), bool)
    row, column = (
        (np.floor((at + width / 2) / block_m).astype(np.intp) - blocks[0]).clip(0, len(blocks) - 1)
        for at, blocks in ((-y, rows), (x, columns))
    )
    is_taken[row, column] = True
    return grown(is_taken) if is_close else is_taken


def _probes(line: Floats, shape: str, step_m: float) -> list[Floats]:
    """Points along a line. A ring is drawn ever smaller, to fill it."""
    probes = along(line, np.arange(0, lengths(line)[-1] + step_m, step_m))
    if shape != "Polygon":
        return [probes]
    middle = line.mean(axis=0)
    count = int(np.abs(line - middle).max() / step_m) + 1
    return [middle + (probes - middle) * (ring / count) for ring in range(1, count + 1)]
