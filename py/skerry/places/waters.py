"""Coasts, lakes and rivers as polygons and lines, the largest of each first."""

import numpy as np

from skerry.ground.record import PaintedLake, Reaches
from skerry.places.land import Land
from skerry.places.masks import Indices, regions
from skerry.places.outlines import area, lengths, outlines
from skerry.places.place import Place
from skerry.portable.arithmetic import Floats

NARROWEST_RIVER_M = 0.65  # a narrower stream wets no cell of a map at the usual size
SMALLEST_LAKE_CELLS = 12  # less is a pool at the edge of a larger one
SMALLEST_LAKE_SHARE = 0.1  # likewise, of the largest piece of a painted lake


def coasts(land: Land) -> list[Place]:
    return [Place("coast", rings) for _, rings in _polygons(land, land.elevation_m, land.landmass)]


def lakes(land: Land) -> list[Place]:
    is_natural, found = land.is_lake, []
    if land.painted:
        is_natural = is_natural & ~land.painted.is_lake
        found = [place for lake in land.painted.lakes for place in _painted_lake(lake)]
    numbers = regions(is_natural)
    surface_m = land.elevation_m + land.ground.depth * land.scale.relief_m
    numbers *= (np.bincount(numbers.ravel()) >= SMALLEST_LAKE_CELLS)[numbers]
    for number, rings in _polygons(land, land.lake_shore, numbers):
        level = float(np.median(surface_m[numbers == number]))
        found.append(Place("lake", rings, details={"level": level}))
    return found


def _painted_lake(lake: PaintedLake) -> list[Place]:
    """Level ground may have cut it into several."""
    corner, details = (lake.west_m, -lake.north_m), {"level": lake.level_m, "painted": True}
    pieces = outlines(lake.inside_m, regions(lake.inside_m > 0)).values()
    largest_first = sorted(pieces, key=lambda rings: -area(rings[0]))
    return [
        Place("lake", [ring * lake.cell_m + corner for ring in rings], details)
        for rings in largest_first
        if area(rings[0]) >= SMALLEST_LAKE_SHARE * area(largest_first[0][0])
    ]


def waterfalls(land: Land) -> list[Place]:
    """Each stands at its lip. The highest comes first."""
    rows = land.painted.waterfalls.tolist() if land.painted else []
    return [
        Place("waterfall", [np.array([[east, -south, lip_m]])], {"height": height_m})
        for east, south, lip_m, height_m in sorted(rows, key=lambda row: -row[3])
    ]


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
    found = []
    for course in _courses(reaches, is_wet):
        line = np.concatenate([*points[course, :-1], points[course[-1], -1:]])
        line[:, 2] = np.minimum.accumulate(line[:, 2])  # water never climbs
        is_painted = bool(reaches.is_painted[course[0]])
        is_wide = (line[:, 3] >= NARROWEST_RIVER_M) | is_painted
        ashore = np.flatnonzero(land.is_land[land.cells(line)] & is_wide)
        if len(ashore) > 2:
            details = {"painted": True} if is_painted else {}
            found.append(Place("river", [line[ashore[0] : ashore[-1] + 2]], details))
    return sorted(found, key=lambda river: -lengths(river.parts[0])[-1])


def _courses(reaches: Reaches, is_wet: bool) -> list[list[int]]:
    """Chains of reaches. Where two meet, the painted or the wider one carries on."""
    down, chosen = reaches.down.tolist(), reaches.is_wet == is_wet
    order = np.lexsort((reaches.curves[3, :, 0], reaches.is_painted))
    order = order[chosen[order]]
    widest = {down[reach]: reach for reach in order.tolist() if down[reach] != reach}
    courses = [[reach] for reach in order.tolist() if reach not in widest]
    for course in courses:
        while chosen[below := down[course[-1]]] and widest.get(below) == course[-1]:
            course.append(below)
    return courses
