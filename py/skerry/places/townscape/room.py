"""The room that a town has left: dry, on its own side of its neighbours, and not yet taken."""

import numpy as np

from skerry.places.masks import Mask
from skerry.places.townscape import boxes
from skerry.places.townscape.site import Site
from skerry.portable.arithmetic import Floats

PROBES = np.array([(x, y) for x in (-1, -0.5, 0, 0.5, 1) for y in (-1, -0.33, 0.33, 1)])
BORDER_M = 2  # from the line half way to a neighbour


class Room:
    """Towns share no ground, so each can be laid out without laying out any other."""

    def __init__(self, site: Site, neighbours: Floats, taken: Floats) -> None:
        self.site, self.taken, self._neighbours = site, taken, neighbours

    def take(self, some: Floats) -> None:
        self.taken = np.concatenate([self.taken, some])

    def holds(self, points: Floats) -> Mask:
        """Whether each is dry, and the town's own."""
        x, y = points[..., 0], points[..., 1]
        is_own = self.site.is_dry(points) & (x * x + y * y < self.site.reach_m * self.site.reach_m)
        for (east, north), away_m in zip(
            self._neighbours, boxes.norms(self._neighbours), strict=True
        ):
            is_own &= x * east + y * north < away_m * (away_m / 2 - BORDER_M)
        return is_own

    def fits(self, some: Floats, margin_m: float, most_fall_m: float = np.inf) -> Mask:
        """Whether each box is free, on ground that falls by no more than so much."""
        wider = boxes.widened(some, margin_m)
        is_fit = ~boxes.hit(wider, self.taken)
        probes = boxes.points_of(wider[is_fit], PROBES)
        is_level = np.ptp(self.site.elevation_m(probes), axis=1) <= most_fall_m
        is_fit[is_fit] = self.holds(probes).all(axis=1) & is_level
        return is_fit
