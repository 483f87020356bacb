"""What tells the natural presets apart, once the qubit has given each its landform."""

from dataclasses import dataclass

COAST = 0.25  # the height of every shore at the standard sea level


@dataclass(frozen=True)
class Controls:
    """The user's settings, each from 0 to 1."""

    land: float = 0.35
    ruggedness: float = 0.5
    erosion: float = 0.5
    rivers: float = 0.5
    sea_level: float = COAST


@dataclass(frozen=True)
class Character:
    land: float  # the share of `Controls.land` that is dry
    warp: float  # how far the tartan pushes the landform about, in half-widths of the map
    ragged: float  # how much tartan is added to P(1) to break up the coast
    dome: float  # height that follows the landform itself
    ranges: float  # height of the ridges that the tartan raises
    peak: float  # the summit's share of the range above the coast
    carving: float  # how readily water cuts the rock
    lakes: int  # hollows that are scooped out for lakes
    shelf: float  # the fall in P(1) over which the sea gets deep


CHARACTERS = {
    "highland": Character(1.0, 0.075, 0.085, 0.3, 1.0, 0.9, 1.0, 5, 0.3),
    "archipelago": Character(0.68, 0.06, 0.11, 0.4, 1.0, 0.68, 1.0, 2, 0.3),
    "volcano": Character(0.9, 0.03, 0.016, 1.0, 0.08, 0.95, 0.3, 0, 0.1),
    "atoll": Character(0.27, 0.035, 0.03, 1.0, 0.3, 0.45, 0.7, 0, 0.4),
}
