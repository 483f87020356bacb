"""Banks: how the land around gives way to ground that has been set to a new height.

A cut spreads outward for as long as it would leave too steep a slope, and so does a fill. What
spreads is the change, not a height, so the hills keep their own spurs and gullies.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.grids import Mask, Span
from skerry.generators.landscape.sculpting.site import Site
from skerry.portable.drainage import NEIGHBOURS
from skerry.portable.fields import Field, ramp, soften


class BankTuning(NamedTuple):
    """Slopes are those of an island."""

    cut_slope: float = 0.58
    fill_slope: float = 0.36
    least_fade: float = 0.14  # the metres of change that are lost in each metre, on any slope
    shore_slope: float = 0.1  # of a fill, near sea level
    shore_m: Span = (7, 2)  # from sea level
    variety: float = 0.62  # the share by which the slopes vary
    variety_cells: float = 7
    valley_ease: float = 0.7  # the share of its slope that a cut loses, up a stream's valley


BANKS = BankTuning()


def with_banks(
    ground_m: Field, target_m: Field, flow: Field, site: Site, tuning: BankTuning = BANKS
) -> Field:
    """The ground, at `target_m` wherever that is a number."""
    is_set = ~np.isnan(target_m)
    if not is_set.any():
        return ground_m
    change_m = np.where(is_set, target_m - ground_m, np.float32(0))
    axis_m, size_m = site.axis_m, tuning.variety_cells * site.grid.cell_m
    variety = site.fraying.at(axis_m[None, :], axis_m[:, None], size_m, 3, 0.75)
    run_m = (site.grid.spacing_m * site.steepness * (1 + tuning.variety * variety)).astype("f4")
    cut_run_m = run_m * (1 - tuning.valley_ease * ramp(flow, 0.05, 0.45))
    cut_slopes, fill_slopes = (tuning.cut_slope,) * 2, (tuning.fill_slope, tuning.shore_slope)
    cut_m = _spread(-change_m, ground_m, is_set, cut_run_m, cut_slopes, tuning)
    fill_m = _spread(change_m, -ground_m, is_set, run_m, fill_slopes, tuning)
    banks_m = np.where(is_set, change_m, fill_m - cut_m)
    return np.where(is_set, target_m, ground_m + 0.5 * (banks_m + soften(banks_m)))


def _spread(
    depth_m: Field,
    ground_m: Field,
    is_set: Mask,
    run_m: Field,
    slopes: tuple[float, float],
    tuning: BankTuning,
) -> Field:
    """The depth of a cut everywhere. A fill is a cut in the ground turned upside down.

    `slopes` are those of its bank, inland and at the shore.
    """
    side, is_free = len(depth_m) + 2, np.pad(~is_set, 1).ravel()
    depth_m, ground_m, run_m = (np.pad(f, 1).ravel() for f in (depth_m.clip(0), ground_m, run_m))
    front = np.flatnonzero(depth_m)
    while len(front):
        is_deepened = np.zeros_like(is_free)
        here_m, level_m, step_m = depth_m[front], ground_m[front], run_m[front]
        shore = ramp(np.abs(level_m - here_m), *tuning.shore_m)
        rise_m = step_m * (slopes[0] + shore * (slopes[1] - slopes[0]))
        for south, east in NEIGHBOURS:
            there, length = front + (south * side + east), sqrt(south * south + east * east)
            fade_m = rise_m * length - (ground_m[there] - level_m)
            left_m = here_m - np.maximum(fade_m, step_m * (tuning.least_fade * length))
            is_deeper = (left_m > depth_m[there]) & is_free[there]
            depth_m[there[is_deeper]] = left_m[is_deeper]
            is_deepened[there[is_deeper]] = True
        front = np.flatnonzero(is_deepened)
    return depth_m.reshape(side, side)[1:-1, 1:-1]
