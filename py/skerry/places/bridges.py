"""Where a road crosses a river."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from skerry.places.land import Land
from skerry.places.masks import Mask, grown, stretches
from skerry.places.outlines import along, lengths
from skerry.places.place import Place
from skerry.portable.arithmetic import Floats


class Crossings:
    def __init__(self, land: Land, rivers: list[Place]) -> None:
        self._rules = land.rules.bridges
        self._land, self._is_near = land, grown(land.is_fresh, self._rules.near_water_cells)
        lines = [river.parts[0] for river in rivers] or [np.empty((0, 4))]
        self._starts = np.concatenate([line[:-1] for line in lines])
        self._steps = np.concatenate([np.diff(line[:, :2], axis=0) for line in lines])

    def cut_at_bridges(self, line: Floats) -> Iterator[tuple[Floats, bool]]:
        """A road's pieces, and whether each is a bridge. Those run straight from bank to bank."""
        along_m, margin_m = lengths(line), self._rules.shortest_step_m
        probes_m = np.linspace(0, along_m[-1], int(along_m[-1] / self._rules.probe_gap_m) + 2)
        spans_m = [
            probes_m[[max(start - 1, 0), min(stop, len(probes_m) - 1)]]
            for start, stop in stretches(self._is_over_water(along(line, probes_m)))
        ]
        for number, (start, stop) in enumerate(pairwise([0, *np.ravel(spans_m), along_m[-1]])):
            if stop > start:
                inner = along_m[(along_m > start + margin_m) & (along_m < stop - margin_m)]
                piece = along(line, distances := np.concatenate([[start], inner, [stop]]))
                piece[:, 2] = self._land.elevation_at(piece)
                if is_bridge := number % 2 == 1:
                    piece[:, 2] = np.interp(distances, (start, stop), piece[[0, -1], 2])
                yield piece, is_bridge

    def _is_over_water(self, points: Floats) -> Mask:
        is_over: Mask = self._is_near[self._land.cells(points)]
        x, y = self._starts[:, 0], self._starts[:, 1]
        for start, stop in stretches(is_over):
            some = points[start:stop, :2]
            low, high = (
                some.min(axis=0) - self._rules.search_m,
                some.max(axis=0) + self._rules.search_m,
            )
            close = np.flatnonzero((x > low[0]) & (x < high[0]) & (y > low[1]) & (y < high[1]))
            starts, steps = self._starts[close], self._steps[close]
            offsets = some[:, None] - starts[:, :2]
            share = (offsets * steps).sum(axis=2) / ((steps * steps).sum(axis=1) + 1e-9)
            offsets -= share.clip(0, 1)[..., None] * steps
            reach_m = self._rules.half_span * starts[:, 3] + self._rules.abutment_m
            is_over[start:stop] = ((offsets * offsets).sum(axis=2) < reach_m * reach_m).any(axis=1)
        return is_over
