"""Chooses the model and the size of each thing, from its own luck and place."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from skerry.places.cover import limits_of
from skerry.places.land import land_of
from skerry.places.masks import Indices
from skerry.places.plots import in_metres, plots_in
from skerry.places.units import life_size
from skerry.portable.arithmetic import Floats
from skerry.portable.resample import bilinear
from skerry.scene.flora.drifts import drifts
from skerry.scene.flora.species import Vegetation
from skerry.scene.props import luck
from skerry.window import Window

GROVE_M = 110
STRAYS = 0.03  # the odds of a species outside its groves, against 1 at their heart
OUTCROP_FROM_M = 2.0  # across, give or take luck. Smaller rocks are boulders
SPECIES, UPLAND, STATURE = 1009, 2003, 2503  # a prime for each use of a thing's luck


class Grower:
    """To rows of x, y, z and size it adds the number of a model, and its size at life size."""

    def __init__(self, vegetation: Vegetation, window: Window) -> None:
        self._vegetation, self._window = vegetation, window
        self._species = list(vegetation.species.values())

    def trees(self, things: Floats) -> Floats:
        chosen = self._chosen(things, self._odds_as_trees(things))
        statures = np.array([each.stature for each in self._species])
        return np.column_stack([things, chosen, things[:, 3] * statures[chosen]])

    def young(self, things: Floats, place: Literal["under", "in_open"]) -> Floats:
        """Shrubs, and saplings of the trees that grow at that elevation."""
        odds = [
            getattr(each, place) * (as_tree / max(each.low, each.high) if each.is_tree else 1)
            for each, as_tree in zip(self._species, self._odds_as_trees(things), strict=True)
        ]
        chosen = self._chosen(things, odds)
        least_m, most_m = np.array([each.young_m for each in self._species])[chosen].T
        return np.column_stack(
            [things, chosen, least_m + (most_m - least_m) * luck(things, STATURE)]
        )

    def shrubs(self, things: Floats) -> Floats:
        odds = [each.in_open * (not each.shape.trunk) for each in self._species]
        return np.column_stack([things, self._chosen(things, odds), things[:, 3]])

    def rocks(self, things: Floats) -> Floats:
        is_outcrop = things[:, 3] * (0.3 + luck(things, SPECIES)) > OUTCROP_FROM_M
        return np.column_stack([things, len(self._species) + is_outcrop, things[:, 3]])

    def _chosen(self, things: Floats, odds: Sequence[Floats | float]) -> Indices:
        """A species for each, by its odds there, which are better in its own groves."""
        window, names = self._window, self._vegetation.species
        east, north = things[:, :2].T / (GROVE_M * life_size(window.ground.scale, window.recipe))
        groves = (STRAYS + drifts(east, north, name) ** 3 for name in names)
        totals = np.cumsum([a * b for a, b in zip(groves, odds, strict=True)], axis=0)
        chosen: Indices = (totals <= luck(things, SPECIES) * totals[-1]).sum(axis=0)
        return chosen

    def _odds_as_trees(self, things: Floats) -> list[Floats]:
        _, squeeze = limits_of(self._window.ground)
        line_m = self._vegetation.upland_m * squeeze * (0.3 + 1.4 * luck(things, UPLAND))
        is_upland = self._elevations_m(things) > line_m
        return [np.where(is_upland, each.high, each.low) for each in self._species]

    def _elevations_m(self, things: Floats) -> Floats:
        """On the islands' own grids, which no zoom changes."""
        window, found = self._window, np.zeros(len(things))
        for plot, _ in plots_in(window):
            land = land_of(plot, window.sea_level)
            first, second = in_metres(land.points(np.arange(2), np.arange(2)), plot, window.recipe)
            columns, rows = ((things[:, :2] - first[:2]) / (second - first)[:2]).T
            found = np.maximum(found, bilinear(land.elevation_m, rows, columns))
        return found
