"""The kinds of island, and what sets each apart."""

from dataclasses import dataclass, replace

from skerry.generators.landscape.grids import Span
from skerry.generators.landscape.layouts import Layout, first, second

Profile = tuple[tuple[float, float], ...]  # the qubit's elevation, and the metres that it gives

SHELF: Profile = ((-1, -146), (-0.8, -126), (-0.55, -78), (-0.3, -24), (-0.1, -6), (0, 0))


@dataclass(frozen=True)
class IslandKind:
    """The defaults are the isle's. A number with no unit multiplies the strength of its process."""

    layout: Layout
    footprint: float = 0.7  # the share of the `land` setting that lies above `edge`
    edge: float = 0.0  # a value of the outline's `inland`
    most_shore_shift: float = 0.8  # how far the shore may move out to reach that share
    growth: float = 0.0  # and how far it moves with the setting, where the layout fills its frame
    profile: Profile = (*SHELF, (0.1, 14), (0.28, 58), (0.5, 165), (1, 425))
    warp_m: float = 70  # by which noise pushes the landform about
    bays: float = 0.08  # noise added to the elevation, which moves the coast
    ridges: float = 0.26  # the share of a mountain's height that noise decides
    rocks: float = 0.0  # small, steep ones that stand in the shallows
    knolls: float = 1.0  # low hills, drawn out along the grain of the rock
    threshold_slope: float = 0.585  # at which hillsides slide, in metres a metre
    hardness: float = 1.85  # how steeply streams can fall without cutting down
    drowning: float = 1.0  # how far the sea has come up the valleys
    ice: float = 0.5  # how deeply glaciers have scooped them
    lowlands: float = 1.0  # terraces and drumlins
    crags: float = 1.0  # ledges of hard rock
    cliffs: float = 1.0  # how far the waves cut headlands back
    sand: float = 1.0  # the supply for beaches and deltas
    is_coral: bool = False  # its shores are sand, and not rock
    has_craters: bool = False  # deep hollows keep their rims
    # From edition 2
    coast_grain: float = 0.36  # the elevation between the softest rock's shore and the hardest's
    relief_grain: float = 2.2  # the logarithm of how much higher the hardest rock stands
    headroom: float = 1.35  # how far erosion may leave a ridge above the uncut land
    sea_rise_m: float = 6  # since the valleys were cut
    plains_m: float = 1  # lower land wears down to a plain
    cover: float = 0.0  # the share of their height that lowlands lose under young, soft beds
    summit_steepening: float = 0.0  # the share by which its summits' sides pass the threshold
    fresh_lava: float = 0.0  # the share of its valleys' depth that a volcano has filled again
    caprock_chance: float = 0.0  # that a level bed of hard rock tops its mountains,
    caprock_m: Span = (0, 0)  # somewhere between these heights


# fmt: off
FIRST_KINDS = {
    "isle": IslandKind(first.isle),
    "fjords": IslandKind(
        first.fjords, footprint=0.74, most_shore_shift=0.8, growth=0.8,
        profile=((-1, -146), (-0.4, -50), (-0.1, -8), (0, 0), (0.1, 16), (0.25, 60), (0.65, 225),
                 (1.2, 350)),
        warp_m=50, bays=0.085, rocks=0.45, ridges=0.16, threshold_slope=1.05, hardness=4.5,
        drowning=0.6, ice=1.0, crags=1.3, cliffs=0.5, sand=0.4,
    ),
    "skerries": IslandKind(
        first.skerries, footprint=1.05, edge=-0.25, most_shore_shift=0, growth=0.4,
        profile=(*SHELF, (0.1, 15), (0.3, 48), (0.6, 110), (1, 300)),
        bays=0.06, knolls=1.6, rocks=1, hardness=6, drowning=0.3, ice=0.6, crags=2.2, cliffs=0.25,
        sand=0.1,
    ),
    "caldera": IslandKind(
        first.caldera, footprint=0.6, most_shore_shift=0.4,
        profile=(*SHELF, (0.2, 24), (0.4, 90), (1, 370)),
        warp_m=44, bays=0.03, ridges=0.05, knolls=0.35, threshold_slope=1.05, hardness=3.2,
        drowning=0.3, ice=0, cliffs=1.3, has_craters=True,
    ),
    "reef": IslandKind(
        first.reef, footprint=1.15, edge=-0.45, most_shore_shift=0, growth=0.3,
        profile=((-1, -146), (-0.6, -50), (-0.45, -17), (-0.3, -7), (-0.2, -1.6), (0, -0.4),
                 (0.03, 2.4), (0.24, 5.5), (0.38, 60), (1, 280)),
        warp_m=48, bays=0.04, knolls=0.2, rocks=0.25, threshold_slope=1.0, hardness=3,
        drowning=0.4, ice=0, sand=0.3, is_coral=True,
    ),
}
SECOND_KINDS = {
    "isle": IslandKind(
        second.isle, footprint=0.76, bays=0.05, ridges=0, threshold_slope=0.535, ice=0.35,
        profile=(*SHELF, (0.1, 16), (0.28, 66), (0.5, 108), (1, 370)), crags=0.85,
        cliffs=0.6, sand=1.35,
        coast_grain=0.6, relief_grain=3.7, headroom=1.55, sea_rise_m=9, cover=0.55,
        plains_m=84, summit_steepening=0.5, caprock_chance=0.16, caprock_m=(90, 115),
    ),
    "fjords": replace(
        FIRST_KINDS["fjords"], layout=second.fjords, footprint=0.85, bays=0.06, coast_grain=0.6,
        relief_grain=1.3, headroom=1.05, sea_rise_m=26, hardness=3.6, lowlands=0.6, crags=0.8,
        threshold_slope=0.95, plains_m=30, cover=0.5,
        caprock_chance=0.7, caprock_m=(140, 185),
    ),
    "skerries": replace(
        FIRST_KINDS["skerries"], layout=second.skerries, edge=-0.31,
        coast_grain=0.44, relief_grain=1.6, headroom=1.1, sea_rise_m=2,
        lowlands=0.15, hardness=9, knolls=1.3,
    ),
    "caldera": replace(
        FIRST_KINDS["caldera"], coast_grain=0.28, relief_grain=0.45, headroom=1, sea_rise_m=3,
        hardness=2.6, threshold_slope=0.95, plains_m=30, fresh_lava=0.5,
    ),
    "reef": replace(
        FIRST_KINDS["reef"], coast_grain=0.12, relief_grain=1.2, headroom=1, sea_rise_m=0,
        lowlands=0, hardness=6,
    ),
    "mainland": IslandKind(
        second.mainland, footprint=1.25, most_shore_shift=0.5, growth=1.2,
        warp_m=55, bays=0.05, ridges=0.08,
        knolls=0.6, threshold_slope=0.6, coast_grain=0.55, relief_grain=4.2, sea_rise_m=10,
        profile=((-1, -730), (-0.8, -560), (-0.5, -170), (-0.25, -60), (0, 0), (0.12, 70),
                 (0.3, 250), (0.55, 385), (1, 570)),
        plains_m=140, headroom=1.6, cover=0.25, crags=0, caprock_chance=0.25, caprock_m=(900, 1200),
    ),
}
# fmt: on
