"""Banks: how the land around gives way to ground that has been set to a new height.

A cut spreads outward for as long as it would leave too steep a slope, and so does a fill. What
spreads is the change, not a height, so the hills keep their own spurs and gullies.
"""

from collections.abc import Callable
from math import sqrt
from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.grids import Mask, Span
from skerry.generators.landscape.sculpting.site import Site
from skerry.portable.arithmetic import Floats
from skerry.portable.drainage import NEIGHBOURS
from skerry.portable.fields import Field, Indices, ramp, soften

TOE_CELLS = 1.6  # beyond a floor, in which a bank is laid by its true distance and not by cells


class BankTuning(NamedTuple):
    """Slopes are those of an island."""

    cut_slope: float = 0.6
    fill_slope: float = 0.48
    least_fade: float = 0.2  # the metres of change that are lost in each metre, on any slope
    shore_slope: float = 0.09  # of a fill, near sea level
    shore_m: Span = (8, 2)  # from sea level
    sea_slope: float = 0.6
    variety: float = 0.7  # the share by which the slopes vary
    valley_ease: float = 0.7  # the share of its slope that a cut loses, up a stream's valley
    toe_curve_cells: float = 0.7


BANKS = BankTuning()


class Targets:
    """The heights that the brushes ask of a grid."""

    def __init__(self, side: int) -> None:
        self.height_m = np.zeros((side, side), np.float32)
        self.beyond_m = np.full_like(self.height_m, np.inf)  # from a floor, and 0 on it

    def ask(self, cells: Indices, height_m: Floats | float, beyond_m: Floats | float = 0) -> None:
        """The nearest floor decides a cell, and then the latest."""
        heights_m, beyonds_m, _ = np.broadcast_arrays(height_m, np.maximum(beyond_m, 0), cells)
        wins = beyonds_m <= self.beyond_m.take(cells)
        self.height_m.put(cells[wins], heights_m[wins])
        self.beyond_m.put(cells[wins], beyonds_m[wins])

    def drop(self, where: Mask) -> None:
        self.beyond_m[where] = np.inf


def with_banks(ground_m: Field, targets: Targets, site: Site, tuning: BankTuning = BANKS) -> Field:
    is_asked, spacing_m = targets.beyond_m < np.inf, site.grid.spacing_m
    if not is_asked.any():
        return ground_m
    ease = site.steepness * (1 + tuning.variety * site.slope_noise)
    cut_ease = ease * (1 - tuning.valley_ease * ramp(site.flow, 0.05, 0.45))
    beyond_m = np.where(is_asked, targets.beyond_m, np.float32(0))
    toe_m = beyond_m * beyond_m / (beyond_m + tuning.toe_curve_cells * spacing_m)
    lowest_m = targets.height_m - toe_m * ease * fill_slope(targets.height_m, tuning)
    highest_m = targets.height_m + toe_m * cut_ease * tuning.cut_slope
    change_m = (ground_m.clip(lowest_m, highest_m) - ground_m) * is_asked
    is_floor = targets.beyond_m == 0
    cut_m = _spread(
        -change_m, ground_m, is_floor, cut_ease * spacing_m, lambda _: tuning.cut_slope, tuning
    )
    fill_m = _spread(
        change_m, -ground_m, is_floor, ease * spacing_m, lambda m: fill_slope(-m, tuning), tuning
    )
    banks_m = fill_m - cut_m
    banks_m = np.where(is_asked, banks_m, 0.5 * (banks_m + soften(banks_m)))
    return np.where(is_floor, targets.height_m, ground_m + banks_m)


def fill_slope(height_m: Field, tuning: BankTuning) -> Field:
    """Waves spread a fill into a beach and a shelf, and beyond that it drops to the sea floor."""
    away = np.where(height_m > 0, np.float32(tuning.fill_slope), np.float32(tuning.sea_slope))
    slope: Field = away + (tuning.shore_slope - away) * ramp(np.abs(height_m), *tuning.shore_m)
    return slope


def _spread(
    depth_m: Field,
    ground_m: Field,
    is_floor: Mask,
    run_m: Field,
    slope_at: Callable[[Field], Field | float],
    tuning: BankTuning,
) -> Field:
    """The depth of a cut everywhere. A fill is a cut in the ground turned upside down."""
    side, is_free = len(depth_m) + 2, np.pad(~is_floor, 1).ravel()
    depth_m, ground_m, run_m = (np.pad(f, 1).ravel() for f in (depth_m.clip(0), ground_m, run_m))
    front = np.flatnonzero(depth_m)
    while len(front):
        is_deepened = np.zeros_like(is_free)
        here_m, level_m, step_m = depth_m[front], ground_m[front], run_m[front]
        rise_m = step_m * slope_at(level_m - here_m)
        for south, east in NEIGHBOURS:
            there, length = front + (south * side + east), sqrt(south * south + east * east)
            fade_m = rise_m * length - (ground_m[there] - level_m)
            left_m = here_m - np.maximum(fade_m, step_m * (tuning.least_fade * length))
            is_deeper = (left_m > depth_m[there]) & is_free[there]
            depth_m[there[is_deeper]] = left_m[is_deeper]
            is_deepened[there[is_deeper]] = True
        front = np.flatnonzero(is_deepened)
    return depth_m.reshape(side, side)[1:-1, 1:-1]
