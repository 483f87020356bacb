"""How likely a tree or a boulder is at a spot, and how large."""

from typing import NamedTuple

from skerry.places.cover_rules import Ramp
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field, ramp


class ScatterRules(NamedTuple):
    chances: dict[str, float]  # for a cell that is all of one biome
    holding_slope: Ramp
    least_size: float  # a boulder's in true metres, and a tree's as a share of the tallest
    size_range: float


class ClearanceRules(NamedTuple):
    lowest_m: float = 0.3
    round_town_cells: int = 4
    road_probe_m: float = 2.0  # between the points at which a road clears its cell


TREES = ScatterRules(
    {"forest": 0.5, "grass": 0.006, "heath": 0.002}, (1.0, 0.6), least_size=0.55, size_range=0.45
)
BOULDERS = ScatterRules(
    {"rock": 0.05, "heath": 0.012, "snow": 0.004, "sand": 0.002, "grass": 0.001},
    (1.4, 0.8),
    least_size=0.8,
    size_range=3.2,
)
CLEARANCE = ClearanceRules()


class Sowing(NamedTuple):
    """One pass over the land. Each has its own draws, so a second one falls between the first."""

    name: str
    trees: ScatterRules
    boulders: ScatterRules


WILD = Sowing("scatter", TREES, BOULDERS)


class Scatter(NamedTuple):
    """Rows of x, y, z and size, in true metres: a tree's height, a boulder's width."""

    trees: Floats
    boulders: Floats


def chance(rules: ScatterRules, cover: dict[str, Field], slope: Field) -> Field:
    """That a cell holds one. It follows the biomes, and falls to nothing on a cliff."""
    on_level_ground = sum(cover[name] * each for name, each in rules.chances.items())
    return on_level_ground * ramp(slope, *rules.holding_slope)


def tree_height_m(size_draw: Floats, tallest_m: float) -> Floats:
    """All heights in the range are equally common."""
    return tallest_m * (TREES.least_size + TREES.size_range * size_draw)


def boulder_width_m(size_draw: Floats) -> Floats:
    """Most boulders are small: the width follows the cube of an even draw."""
    return BOULDERS.least_size + BOULDERS.size_range * size_draw * size_draw * size_draw
