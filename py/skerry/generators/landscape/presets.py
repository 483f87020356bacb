"""The kinds of island, and what sets each apart."""

from dataclasses import dataclass

from skerry.generators.family import Preset
from skerry.generators.landscape import layouts

Profile = tuple[tuple[float, float], ...]  # the qubit's elevation, and the metres that it gives

SHELF: Profile = ((-1, -146), (-0.8, -126), (-0.55, -78), (-0.3, -24), (-0.1, -6), (0, 0))


@dataclass(frozen=True)
class IslandKind:
    """The defaults are the isle's. A number with no unit multiplies the strength of its process."""

    layout: layouts.Layout
    footprint: float = 0.7  # the share of the `land` setting that lies above `edge`
    edge: float = 0.0  # a value of the outline's `inland`
    most_shore_shift: float = 0.8  # how far the shore may move out to reach that share
    growth: float = 0.0  # and how far it moves with the setting, where the layout fills its frame
    profile: Profile = (*SHELF, (0.1, 14), (0.28, 58), (0.5, 165), (1, 425))
    warp_m: float = 70  # by which the tartan pushes the landform about
    bays: float = 0.08  # tartan added to the elevation, which moves the coast
    ridges: float = 0.26  # the share of a mountain's height that the tartan decides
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


# fmt: off
KINDS = {
    "isle": IslandKind(layouts.isle),
    "fjords": IslandKind(
        layouts.fjords, footprint=0.74, most_shore_shift=0.8, growth=0.8,
        profile=((-1, -146), (-0.4, -50), (-0.1, -8), (0, 0), (0.1, 16), (0.25, 60), (0.65, 225),
                 (1.2, 350)),
        warp_m=50, bays=0.085, rocks=0.45, ridges=0.16, threshold_slope=1.05, hardness=4.5,
        drowning=0.6, ice=1.0, crags=1.3, cliffs=0.5, sand=0.4,
    ),
    "skerries": IslandKind(
        layouts.skerries, footprint=1.05, edge=-0.25, most_shore_shift=0, growth=0.4,
        profile=(*SHELF, (0.1, 15), (0.3, 48), (0.6, 110), (1, 300)),
        bays=0.06, knolls=1.6, rocks=1, hardness=6, drowning=0.3, ice=0.6, crags=2.2, cliffs=0.25,
        sand=0.1,
    ),
    "caldera": IslandKind(
        layouts.caldera, footprint=0.6, most_shore_shift=0.4,
        profile=(*SHELF, (0.2, 24), (0.4, 90), (1, 370)),
        warp_m=44, bays=0.03, ridges=0.05, knolls=0.35, threshold_slope=1.05, hardness=3.2,
        drowning=0.3, ice=0, cliffs=1.3, has_craters=True,
    ),
    "reef": IslandKind(
        layouts.reef, footprint=1.15, edge=-0.45, most_shore_shift=0, growth=0.3,
        profile=((-1, -146), (-0.6, -50), (-0.45, -17), (-0.3, -7), (-0.2, -1.6), (0, -0.4),
                 (0.03, 2.4), (0.24, 5.5), (0.38, 60), (1, 280)),
        warp_m=48, bays=0.04, knolls=0.2, rocks=0.25, threshold_slope=1.0, hardness=3,
        drowning=0.4, ice=0, sand=0.3, is_coral=True,
    ),
}
# fmt: on

NOTES = {
    "isle": "Mountains, river plains and beaches that you can walk.",
    "fjords": "High fells, split by long arms of the sea.",
    "skerries": "A swarm of rocks and low islands, scoured by ice.",
    "caldera": "A fallen volcano that holds a lake, a cone or the sea.",
    "reef": "A ring of coral round a lagoon, with or without its volcano.",
    "ocean": "Islands of every kind, in a sea that has no edge.",
}
PRESETS = {
    name: Preset(name.title(), note, KINDS.get(name), ("paint",) if name in KINDS else ())
    for name, note in NOTES.items()
}
