"""Level beds of hard rock stand out as ledges, each above a slope of its own scree."""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import Grid, Span, slope_of
from skerry.generators.landscape.noise import Noise, Spectrum
from skerry.portable.fields import Field, ramp, soften


class CragTuning(NamedTuple):
    patches: Spectrum = Spectrum(16, 4, 0.7)
    steep_slopes: Span = (0.6, 1)
    steep_weight: float = 1.5
    unit_height_m: float = 130  # that counts for as much as one unit of the noise
    outcrop_span: Span = (2.0, 3.2)
    least_slopes: Span = (-1, 0)  # over which they begin to show
    stoniest: float = 1.3
    bed_m: float = 26  # from one hard bed to the next
    fold_m: float = 30  # by which the beds are bent, broadly and finely
    wrinkle_m: float = 6
    above_shore_m: Span = (2, 14)
    # These are shares of a bed, from its foot.
    face: Span = (0.88, 1)
    mean_step: float = 0.44
    scree: tuple[Span, Span] = ((0.45, 0.8), (0.9, 0.87))
    face_height: float = 0.36
    scree_depth_m: float = 2


CRAGS = CragTuning()
PATCHY_CRAGS = CragTuning(steep_weight=0.9, unit_height_m=500, least_slopes=(0.35, 0.6))


def outcrops(
    rock_m: Field, grid: Grid, noise: Noise, conditions: Conditions, tuning: CragTuning = CRAGS
) -> Field:
    """How far ledges crop out: in patches, and the more so the higher and steeper the land."""
    stoniness = conditions.kind.crags * conditions.weather.crags * 2 * conditions.ruggedness
    slope = soften(slope_of(rock_m, grid.spacing_m))
    steep = ramp(slope, *tuning.steep_slopes)
    patches = noise.fractal("crags", grid, tuning.patches) + rock_m * (1 / tuning.unit_height_m)
    patches += tuning.steep_weight * steep
    shown = ramp(patches + stoniness, *tuning.outcrop_span) * ramp(slope, *tuning.least_slopes)
    return shown * min(stoniness, tuning.stoniest)


def with_ledges(
    rock_m: Field, crags: Field, fine_noise: Field, flow: Field, tuning: CragTuning = CRAGS
) -> tuple[Field, Field]:
    """The rock with a step at each bed, and the depth of the scree below. Gullies break through."""
    in_bed = (rock_m + tuning.fold_m * crags + tuning.wrinkle_m * fine_noise) * (1 / tuning.bed_m)
    in_bed -= np.floor(in_bed)
    strength = crags * ramp(rock_m, *tuning.above_shore_m) * (1 - 2 * flow).clip(0)
    step = ramp(in_bed, *tuning.face) - in_bed + tuning.mean_step
    foot, top = (ramp(in_bed, *span) for span in tuning.scree)
    stepped_m = rock_m + step * strength * (tuning.face_height * tuning.bed_m)
    return stepped_m, tuning.scree_depth_m * (strength * foot * top)
