"""Summits that stand clear of every higher one."""

from typing import NamedTuple

import numpy as np

from skerry.places.land import Land
from skerry.places.masks import grown
from skerry.places.place import Place
from skerry.portable.arithmetic import Floats


class PeakRules(NamedTuple):
    lowest_m: float = 20
    lowest_share: float = 0.2  # of the island's highest point
    summit_cells: int = 6  # a summit is the highest ground within so many
    isolation_m: float = 380  # from every higher summit
    prominence: float = 0.12  # the share of its elevation that is lost on the way to one
    most: int = 12


PEAKS = PeakRules()
MOST_SUMMITS = 200  # that are judged
PROFILE_POINTS = 48  # on the way from one summit to another
EDGE_GAP_M = 0.01  # no tile lies beyond the map to hold a summit on its very edge


def peaks(land: Land) -> list[Place]:
    """The highest first. The highest of all is a peak however low it is."""
    tops = summits(land)
    found = list(tops[:1])
    for number, top in enumerate(tops[1:], 1):
        higher = tops[:number]
        if len(found) < PEAKS.most and is_isolated(top, higher) and is_prominent(land, top, higher):
            found.append(top)
    return [Place("peak", [top[None]]) for top in found]


def summits(land: Land) -> Floats:
    """The points that are the highest ground around, from the highest down."""
    elevation_m = land.elevation_m
    highest_m = elevation_m.max()
    lowest_m = min(max(PEAKS.lowest_m, PEAKS.lowest_share * highest_m), highest_m)
    is_summit = (elevation_m == grown(elevation_m, PEAKS.summit_cells)) & (elevation_m >= lowest_m)
    tops = land.points(*np.nonzero(is_summit & land.is_land))
    inside_m = (land.side - 1) * land.cell_m - EDGE_GAP_M
    tops[:, :2] = tops[:, :2].clip(-inside_m, inside_m)
    return tops[np.argsort(-tops[:, 2], kind="stable")][:MOST_SUMMITS]


def is_isolated(top: Floats, higher: Floats) -> bool:
    """Topographic isolation: the nearest higher summit is far enough away."""
    offsets = (higher - top)[:, :2]
    return bool((offsets * offsets).sum(axis=1).min() > PEAKS.isolation_m * PEAKS.isolation_m)


def is_prominent(land: Land, top: Floats, higher: Floats) -> bool:
    """Prominence, along straight lines: the way to every higher summit dips to a low enough col."""
    shares = np.linspace(0, 1, PROFILE_POINTS)[:, None, None]
    ways = (top + shares * (higher - top)).reshape(-1, 3)
    cols_m = land.elevation_at(ways).reshape(PROFILE_POINTS, -1).min(axis=0)
    return bool(cols_m.max() < (1 - PEAKS.prominence) * top[2])
