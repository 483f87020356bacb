"""Coasts, lakes and rivers as polygons and lines, the largest of each first."""

import numpy as np

from skerry.ground.record import Reaches
from skerry.places.land import Land
from skerry.places.masks import Indices, regions
from skerry.places.outlines import area, lengths, outlines
from skerry.places.place import Place
from skerry.portable.arithmetic import Floats

NARROWEST_RIVER_M = 0.65  # a narrower stream wets no cell of a map at the usual size
SMALLEST_LAKE_CELLS = 12  # less is a pool at the edge of a larger one


def coasts(land: Land) -> list[Place]:
    return [Place("coast", rings) for _, rings in _polygons(land, land.elevation_m, land.landmass)]


def lakes(land: Land) -> list[Place]:
    numbers, found = regions(land.is_lake), []
    surface_m = land.elevation_m + land.ground.depth * land.scale.relief_m
    numbers *= (np.bincount(numbers.ravel()) >= SMALLEST_LAKE_CELLS)[numbers]
    for number, rings in _polygons(land, land.lake_shore, numbers):
        level = float(np.median(surface_m[numbers == number]))
        found.append(Place("lake", rings, details={"level": level}))
    return found


def _polygons(land: Land, field: Floats, numbers: Indices) -> list[tuple[int, list[Floats]]]:
    found = sorted(outlines(field, numbers).items(), key=lambda each: -area(each[1][0]))
    return [(number, [ring * land.cell_m for ring in rings]) for number, rings in found]


def rivers(land: Land, is_wet: bool = True) -> list[Place]:
    """Each runs from a source to the sea, or to where it joins a larger one."""
    if not (reaches := land.reaches):
        return []
    x, y, height, half_width = reaches.curves.astype(float)
    elevation_m = (height - land.sea_level) * land.scale.relief_m
    points = np.dstack(
        [
            x * land.scale.width_m,
            y * -land.scale.width_m,
            elevation_m.clip(0),
            half_width * (2 * land.scale.width_m),
        ]
    )
    lines = []
    for course in _courses(reaches, is_wet):
        line = np.concatenate([*points[course, :-1], points[course[-1], -1:]])
        line[:, 2] = np.minimum.accumulate(line[:, 2])  # water never climbs
        ashore = np.flatnonzero(land.is_land[land.cells(line)] & (line[:, 3] >= NARROWEST_RIVER_M))
        if len(ashore) > 2:
            lines.append(line[ashore[0] : ashore[-1] + 2])
    lines.sort(key=lambda line: -lengths(line)[-1])
    return [Place("river", [line]) for line in lines]


def _courses(reaches: Reaches, is_wet: bool) -> list[list[int]]:
    """Chains of reaches. Where two meet, the wider one carries on."""
    down, chosen = reaches.down.tolist(), reaches.is_wet == is_wet
    order = np.argsort(reaches.curves[3, :, 0], kind="stable")
    order = order[chosen[order]]
    widest = {down[reach]: reach for reach in order.tolist() if down[reach] != reach}
    courses = [[reach] for reach in order.tolist() if reach not in widest]
    for course in courses:
        while chosen[below := down[course[-1]]] and widest.get(below) == course[-1]:
            course.append(below)
    return courses
