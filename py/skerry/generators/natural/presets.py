"""The natural presets, and the settings that the user adds to them."""

from dataclasses import dataclass

from skerry.generators.family import Preset
from skerry.generators.natural import landforms

COAST = 0.25  # the height of every shore at the standard sea level


@dataclass(frozen=True)
class Controls:
    """The user's settings, each from 0 to 1."""

    land: float
    ruggedness: float
    erosion: float
    rivers: float
    sea_level: float

    @property
    def mouths(self) -> float:
        """Where rivers end. A flood only covers them, but a fall in the sea lengthens them."""
        return min(self.sea_level, COAST)


@dataclass(frozen=True)
class PresetParameters:
    """The defaults are the highland's."""

    layout: landforms.Layout
    land: float = 1.0  # the share of `Controls.land` that is dry
    warp: float = 0.08  # how far the tartan pushes the landform about, in half-widths of the map
    bays: float = 0.115  # coarse tartan that is added to P(1), and so moves the coast
    chop: float = 0.063  # fine tartan, likewise
    dome: float = 0.2  # height that follows the landform itself
    sweep: float = 0.6  # its profile, from straight at 0 to a flat foot at 1
    ranges: float = 1.0  # height of the ridges that the tartan raises
    peak: float = 0.94  # the summit's share of the range above the coast
    cliffs: float = 0.03  # height of the step at the coast
    carving: float = 1.0  # how readily water cuts the rock
    lakes: int = 3  # valleys that are deepened into lakes
    shelf: float = 0.45  # the breadth of the shallows
    skerries: float = 1.0  # how many rocks stand in them


PRESETS = {
    "highland": Preset(
        "Highland", "Ranges, glens and lochs, on land shaped by a qubit.",
        PresetParameters(landforms.highland),
    ),
    "archipelago": Preset(
        "Archipelago", "A scatter of islands and skerries in a shallow sea.",
        PresetParameters(
            landforms.archipelago, land=0.66, chop=0.07, dome=0.35, peak=0.74, cliffs=0.045,
            lakes=2, shelf=0.6, skerries=1.15,
        ),
    ),
    "volcano": Preset(
        "Volcano", "One great cone, with gullies down its sides.",
        PresetParameters(
            landforms.volcano, land=0.9, warp=0.03, bays=0.026, chop=0.014, dome=1.0, ranges=0.16,
            peak=0.8, sweep=0.3, carving=0.6, lakes=0, shelf=0.35, skerries=0.8,
        ),
    ),
    "atoll": Preset(
        "Atoll", "A low ring of land around a lagoon.",
        PresetParameters(
            landforms.atoll, land=0.32, warp=0.04, bays=0.011, chop=0.026, dome=1.0, ranges=0.6,
            peak=0.48, cliffs=0.01, sweep=0.75, carving=0.8, lakes=0, shelf=1.5, skerries=0.6,
        ),
    ),
}  # fmt: skip
