"""Summits that stand clear of every higher one."""

import numpy as np

from skerry.places.land import Land, Place
from skerry.places.masks import grown

APART = 380  # metres
LOWEST = 20
DIP = 0.12  # the share of its height that the ground falls on the way to a higher summit
MOST = 12


def peaks(land: Land) -> list[Place]:
    """The highest first. The highest of all is a peak however low it is."""
    ground = land.ground
    least = min(max(LOWEST, 0.2 * ground.max()), ground.max())
    tops = land.points(*np.nonzero((ground == grown(ground, 6)) & (ground >= least) & land.is_land))
    # No tile lies beyond the map to hold a summit on its very edge.
    inside = (land.side - 1) * land.spacing - 0.01
    tops[:, :2] = tops[:, :2].clip(-inside, inside)
    tops = tops[np.argsort(-tops[:, 2], kind="stable")][:200]
    steps, found = np.linspace(0, 1, 48)[:, None, None], tops[:1]
    for number, top in enumerate(tops[1:], 1):
        offsets = tops[:number] - top
        gaps = (offsets[:, :2] * offsets[:, :2]).sum(axis=1)
        if len(found) < MOST and gaps.min() > APART * APART:
            ways = land.heights_at((top + steps * offsets).reshape(-1, 3)).reshape(len(steps), -1)
            if ways.min(axis=0).max() < (1 - DIP) * top[2]:
                found = np.vstack([found, top])
    return [Place("peak", [top[None]]) for top in found]
