"""Summits that stand clear of every higher one."""

import numpy as np

from skerry.places.land import Land
from skerry.places.masks import grown
from skerry.places.place import Place
from skerry.portable.arithmetic import Floats

MOST_SUMMITS = 200  # that are judged
PROFILE_POINTS = 48  # on the way from one summit to another
EDGE_GAP_M = 0.01  # no tile lies beyond the map to hold a summit on its very edge


def peaks(land: Land) -> list[Place]:
    """The highest first. The highest of all is a peak however low it is."""
    tops = summits(land)
    found = list(tops[:1])
    for number, top in enumerate(tops[1:], 1):
        higher = tops[:number]
        if (
            len(found) < land.rules.peaks.most
            and is_isolated(top, higher, land.rules.peaks.isolation_m)
            and is_prominent(land, top, higher)
        ):
            found.append(top)
    return [Place("peak", [top[None]]) for top in found]


def summits(land: Land) -> Floats:
    """The points that are the highest ground around, from the highest down."""
    elevation_m = land.elevation_m
    highest_m = elevation_m.max()
    lowest_m = min(
        max(land.rules.peaks.lowest_m, land.rules.peaks.lowest_share * highest_m), highest_m
    )
    is_summit = (elevation_m == grown(elevation_m, land.rules.peaks.summit_cells)) & (
        elevation_m >= lowest_m
    )
    tops = land.points(*np.nonzero(is_summit & land.is_land))
    inside_m = (land.side - 1) * land.cell_m - EDGE_GAP_M
    tops[:, :2] = tops[:, :2].clip(-inside_m, inside_m)
    return tops[np.argsort(-tops[:, 2], kind="stable")][:MOST_SUMMITS]


def is_isolated(top: Floats, higher: Floats, isolation_m: float) -> bool:
    """Topographic isolation: the nearest higher summit is far enough away."""
    offsets = (higher - top)[:, :2]
    return bool((offsets * offsets).sum(axis=1).min() > isolation_m * isolation_m)


def is_prominent(land: Land, top: Floats, higher: Floats) -> bool:
    """Prominence, along straight lines: the way to every higher summit dips to a low enough col."""
    shares = np.linspace(0, 1, PROFILE_POINTS)[:, None, None]
    ways = (top + shares * (higher - top)).reshape(-1, 3)
    cols_m = land.elevation_at(ways).reshape(PROFILE_POINTS, -1).min(axis=0)
    return bool(cols_m.max() < (1 - land.rules.peaks.prominence) * top[2])
