"""Edition 2: rivers cut the land to a steady state, in which they carry off all that is raised.

Every slope follows from the water that runs over it, so valleys are as sharp as ridges. The rock's
steepness is then fitted, region by region, until the land stands as high as it was raised.
"""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import Grid, Mask, Span, double_linear, slope_of
from skerry.generators.landscape.island.caprock import capped
from skerry.generators.landscape.island.hillslopes import settled
from skerry.generators.landscape.island.relief import Relief
from skerry.generators.landscape.island.runoff import drainage_to
from skerry.generators.landscape.island.uplift import eased_under
from skerry.generators.landscape.island.valleys import graded_m, run_per_rise, threshold_slope
from skerry.generators.landscape.noise import Noise, Spectrum
from skerry.portable.drainage import Drainage
from skerry.portable.fields import Field, coordinates, double, look_up, ramp, soften

LAVA_M = (10, 130)  # the heights between which it begins, and is thickest
NO_CEILING_M = 1e5
HIGHEST_SHARE = 0.73  # of the relief, of which a quarter lies under the sea


class IncisionTuning(NamedTuple):
    """The defaults are an island's. A share of height is a share of the scale's relief."""

    rounds: tuple[int, ...] = (4, 4, 3, 3)  # on each grid, from the coarsest
    relaxation: float = 0.85  # the share of the way to the steady state that one round goes
    even_rain: float = 0.5  # erosion counts this share of rain as falling evenly
    steepness: float = 0.38  # a stream's fall over its own length, as a share of the uplift
    scatter: float = 0.1  # of the rock's hardness, from cell to cell
    mountain_shares: Span = (0.15, 0.45)
    lowland_sides: float = 1  # the slope of low hills, as a share of that of mountains
    gentle_sides: float = 0.15  # the share that all slopes lose at no ruggedness
    summit_shares: Span = (0.3, 0.45)
    summit_steepness: float = 3  # what a summit adds to its streams' steepness
    gorge_m: float = inf  # these two are explained in `stream_length_m`
    alluvial_m: float = 118
    sill_share: float = 0.004  # how far a gap may lie above the basin that it drains
    fit_regions: int = 16  # across a map
    fit_range: Span = (0.15, 1.6)  # of what the fit may multiply the steepness by
    fit_pace: float = 0.7  # the share of its error that one round mends
    fitted_share: float = 0.88  # of the raised land, that the fit aims for
    erosion_wear: float = 0.82  # the share of the uplands' slope lost over the Erosion setting
    side_wear: float = 0.45  # the share of that which their hillsides feel
    young_erosion: float = 0.4  # below this setting, the uncut land still shows
    first_routing_noise: float = 0.3  # as shares of a cell's drop
    later_routing_noise: float = 0.1
    bends: Spectrum = Spectrum(8, 2, 0.48)  # in steps of each grid
    bend_cells: float = 0.9
    hillslopes: Callable[[Field, Grid, Noise, Conditions], Field] = settled


class Resistance(NamedTuple):
    """What the rivers of one grid work against. Heights count from the sea of that time."""

    outlets: Mask
    uncut_m: Field
    ceiling_m: Field
    raised_m: Field
    rain: Field
    steepness_m: Field  # a stream's slope times its length
    hillside_run_squared: Field
    wear: Field  # what the Erosion setting multiplies the steepness by


INCISION = IncisionTuning()


def incise(
    reliefs: list[Relief], noise: Noise, conditions: Conditions, tuning: IncisionTuning = INCISION
) -> Field:
    """The rock in metres, with its valleys. `reliefs` are the same land on ever finer grids."""
    rock_m, fit = reliefs[0].uncut_m, np.ones((), np.float32)
    for relief, rounds in zip(reliefs, tuning.rounds, strict=False):
        if len(rock_m) < relief.grid.side:
            rock_m = bent(double(rock_m), relief.grid, noise, tuning)
        rock_m, fit = _steady_state(rock_m, fit, relief, rounds, noise, conditions, tuning)
    rock_m = bent(rock_m, relief.grid, noise, tuning)
    rock_m = tuning.hillslopes(rock_m, relief.grid, noise, conditions)
    rock_m = still_young(rock_m, relief.grid, conditions.erosion / tuning.young_erosion)
    if conditions.kind.fresh_lava:
        rock_m = under_lava(rock_m, relief, conditions)
    rock_m = capped(rock_m, relief, noise, conditions)
    return eased_under(rock_m, HIGHEST_SHARE * conditions.scale.relief_m, kept_share=0.82)


def still_young(mature_m: Field, grid: Grid, age: float) -> Field:
    """Before the age of 1, rivers have cut only part of the way down from the ridges' level."""
    if age >= 1:
        return mature_m
    smooth_m = soften(mature_m, grid.passes(24) + 1)
    summits_m = smooth_m + soften(np.abs(mature_m - smooth_m), grid.passes(24) + 1)
    is_inland = ramp(mature_m, 0, 12)  # the shore is the same at any age
    uncut_m: Field = (summits_m - mature_m).clip(0)
    return mature_m + uncut_m * (0.9 * (1 - age) * is_inland)


def under_lava(cut_m: Field, relief: Relief, conditions: Conditions) -> Field:
    """A volcano's lava refills its valleys, most near the top, so it keeps its cone and its rim."""
    share = conditions.kind.fresh_lava * (1.25 - 0.5 * conditions.erosion)
    cone_m: Field = (relief.uncut_m - cut_m).clip(0) * ramp(relief.uncut_m, *LAVA_M)
    return cut_m + share * cone_m


def planed_m(height_m: Field, plains_m: float) -> Field:
    """What is lost by land that is well under `plains_m`. It wears down to a plain."""
    above_m = height_m.clip(0)
    lost_m: Field = 0.75 * above_m / (1 + np.square(np.square(above_m * (1 / plains_m))))
    return lost_m


def stream_length_m(cells: Field, grid: Grid, tuning: IncisionTuning) -> Field:
    """Flint's law: a stream's slope falls as its length, the root of its catchment, grows.

    One that is longer than `gorge_m` keeps more of its slope, which gives a range one crest and
    not a heap of equal peaks. One that is longer than `alluvial_m` runs on its own gravel, and
    keeps less.
    """
    root_m = np.sqrt(cells) * grid.spacing_m
    length_m: Field = root_m / np.sqrt(np.sqrt(1 + root_m * (1 / tuning.gorge_m)))
    length_m *= 1 + np.square(root_m * (1 / tuning.alluvial_m))
    return length_m


def bent(ground_m: Field, grid: Grid, noise: Noise, tuning: IncisionTuning) -> Field:
    """Push each cell a little aside, or valleys would follow the grid's directions."""
    x, y = coordinates(grid.side)
    push, unit = tuning.bend_cells * 2 / grid.side, grid._replace(cells=grid.side - 1, step=1)
    east, south = (
        noise.fractal(f"bend {name} {grid.step}", unit, tuning.bends) * push
        for name in ("east", "south")
    )
    return look_up(ground_m, x + east, y + south)


def resistance_of(
    relief: Relief, noise: Noise, conditions: Conditions, tuning: IncisionTuning
) -> Resistance:
    """Rock that stands high has risen fast, so its streams and its sides are steep."""
    grid, sea_m, relief_m = relief.grid, conditions.kind.sea_rise_m, conditions.scale.relief_m
    uncut_m = relief.uncut_m + sea_m
    raised_m = uncut_m.clip(0)
    raised_m -= planed_m(raised_m - sea_m, conditions.kind.plains_m)
    uplift_m = soften(raised_m, 2) + (0.5 * sea_m + 1)
    is_mountain, is_summit = (
        ramp(uplift_m * (1 / relief_m), *shares)
        for shares in (tuning.mountain_shares, tuning.summit_shares)
    )
    hardness = 1 + tuning.scatter * noise.patch(f"hardness {grid.step}", grid.side).clip(-2, 2)
    sides = tuning.lowland_sides + (1 - tuning.lowland_sides) * is_mountain
    sides += conditions.kind.summit_steepening * is_summit
    # Only the uplands feel the Erosion setting, so that it does not move the shore.
    is_upland = ramp(uplift_m, 2 * sea_m + 5, 6 * sea_m + 40)
    wear = 1 + is_upland * (tuning.erosion_wear * (0.5 - conditions.erosion))
    sides *= 1 - tuning.gentle_sides * max(1 - 2 * conditions.ruggedness, 0)
    sides *= 1 + tuning.side_wear * (wear - 1).clip(None, 0)
    steepness = 1 + tuning.summit_steepness * is_summit
    return Resistance(
        outlets=(uncut_m <= 0) | (relief.crater_level_m > 0),
        uncut_m=uncut_m,
        ceiling_m=uncut_m + (conditions.kind.headroom - 1) * relief.uncut_m.clip(0),
        raised_m=raised_m,
        rain=tuning.even_rain + (1 - tuning.even_rain) * relief.rain,
        steepness_m=uplift_m * steepness * hardness * (tuning.steepness * conditions.kind.hardness),
        hillside_run_squared=1 / np.square(threshold_slope(conditions) * hardness * sides),
        wear=wear,
    )


def _steady_state(
    start_m: Field,
    fit: Field,
    relief: Relief,
    rounds: int,
    noise: Noise,
    conditions: Conditions,
    tuning: IncisionTuning,
) -> tuple[Field, Field]:
    """The rock on one grid, and the fit so far."""
    grid, sea_m = relief.grid, conditions.kind.sea_rise_m
    rock = resistance_of(relief, noise, conditions, tuning)
    region_cells = conditions.scale.cells // tuning.fit_regions // grid.step
    goal_m = _regional(rock.raised_m, region_cells) * tuning.fitted_share + 1
    routing_noise_m = noise.patch(f"routing {grid.step}", grid.side) * slope_of(start_m, 1)
    sill_m = tuning.sill_share * conditions.scale.relief_m

    ground_m = np.where(rock.outlets, rock.uncut_m, start_m + sea_m)
    routed_m = ground_m + tuning.first_routing_noise * routing_noise_m
    for _ in range(rounds):
        drainage = drainage_to(rock.outlets, routed_m)
        steepness_m = rock.steepness_m * rock.wear * _everywhere(fit, grid.side)
        steady_m = _graded(drainage, steepness_m, rock, sill_m, grid, tuning)
        shortfall = goal_m / (_regional(steady_m.clip(0) / rock.wear, region_cells) + 1)
        fit = (fit * (1 + tuning.fit_pace * (shortfall.clip(0.4, 2) - 1))).clip(*tuning.fit_range)
        ground_m += tuning.relaxation * (steady_m - ground_m)
        routed_m = ground_m + tuning.later_routing_noise * routing_noise_m
    return np.minimum(ground_m, rock.ceiling_m) - sea_m, fit


def _graded(
    drainage: Drainage,
    steepness_m: Field,
    rock: Resistance,
    sill_m: float,
    grid: Grid,
    tuning: IncisionTuning,
) -> Field:
    """The ground that these streams would leave: each cell's slope, added up from the sea."""
    cells = drainage.total_upstream(drainage.gather(rock.rain, 0)).clip(0.1)
    run = run_per_rise(
        stream_length_m(cells, grid, tuning),
        drainage.gather(steepness_m, 1),
        drainage.gather(rock.hillside_run_squared, 1),
    )
    rise_m = drainage.lengths() * grid.spacing_m / run
    mouths = np.flatnonzero(drainage.receivers[:-1] == drainage.sea)
    rise_m[mouths] += rock.uncut_m.ravel()[drainage.targets[mouths]].clip(0)  # a crater's lake
    highest_m = drainage.gather(rock.ceiling_m, NO_CEILING_M)
    # A river cuts a gap through whatever lies between it and the sea.
    highest_m = np.minimum(highest_m, drainage.lowest_upstream(highest_m + sill_m))
    return drainage.scatter(graded_m(drainage, rise_m, highest_m), rock.uncut_m)


def _regional(field: Field, cells: int) -> Field:
    """The mean around every so many cells."""
    while cells > 1:
        field, cells = soften(field)[::2, ::2], cells // 2
    return soften(field)


def _everywhere(regional: Field, side: int) -> Field:
    while regional.ndim and len(regional) < side:
        regional = double_linear(regional)
    return regional
