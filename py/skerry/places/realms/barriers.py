"""What it costs a town to stretch its claim over a cell. A step on open, level ground costs 1."""

from typing import NamedTuple

import numpy as np

from skerry.places.land import Land
from skerry.places.outlines import along, lengths
from skerry.places.place import Place
from skerry.portable.fields import Field, soften

HEIGHT_BLURS = 2  # so that a hummock is no ridge
CREST_BLURS = 8  # a crest stands above the ground within about four cells
DESCENT_COST = 5.0  # of a step down a slope as steep as the land's mean
CREST_COST = 2.5  # of a step along a crest as sharp as the land's mean
LAKE_COST = 4.0
RIVER_COST = 0.9  # of crossing a great river, in gaps between towns
GREAT_RIVER = 0.4  # of the widest one's width


class Barriers(NamedTuple):
    """Climbing is free and descending is dear, so a claim fills its valley and stops at the rim."""

    ground: Field  # for each cell, the cost of a step into it
    height: Field  # a step also costs what it loses of this


def barriers_of(land: Land, rivers: list[Place], town_gap_cells: float) -> Barriers:
    elevation_m = soften(land.elevation_m.clip(0), HEIGHT_BLURS)
    crest_m = elevation_m - soften(elevation_m, CREST_BLURS)
    step_m = np.abs(np.diff(elevation_m, axis=0, prepend=elevation_m[:1]))
    ground = 1 + CREST_COST * (crest_m / _mean_size(crest_m, land) - 0.5).clip(0)
    ground += LAKE_COST * land.is_lake + RIVER_COST * town_gap_cells * _river_sizes(land, rivers)
    return Barriers(ground, elevation_m * (DESCENT_COST / _mean_size(step_m, land)))


def _mean_size(field_m: Field, land: Land) -> float:
    """Over the land. It is added up in whole millimetres, whose order does not matter."""
    sizes_mm = (np.abs(field_m[land.is_land]) * 1000).astype(np.int64)
    return max(int(sizes_mm.sum()) / len(sizes_mm), 1) / 1000


def _river_sizes(land: Land, rivers: list[Place]) -> Field:
    """From 0 to 1 along the rivers, in lines of cells that no diagonal step slips through."""
    sizes = np.zeros_like(land.elevation_m)
    courses = [river.parts[0] for river in rivers]
    great_m = GREAT_RIVER * max((float(course[:, 3].max()) for course in courses), default=0)
    for course in courses:
        half_cells = int(2 * lengths(course)[-1] / land.cell_m) + 1
        points = along(course, np.arange(half_cells) * (land.cell_m / 2))
        rows, columns = land.cells(points)
        size = (points[:, 3] / great_m).clip(0, 1).astype(np.float32)
        np.maximum.at(sizes, (rows, columns), size)
        np.maximum.at(sizes, (rows[1:], columns[:-1]), size[1:])
    return sizes
