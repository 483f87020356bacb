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
    shelf: float  # the breadth of the shallows


CHARACTERS = {
    "highland": Character(1.0, 0.08, 0.115, 0.22, 1.0, 0.9, 1.0, 4, 0.3),
    "archipelago": Character(0.66, 0.07, 0.1, 0.4, 1.0, 0.68, 1.0, 1, 0.4),
    "volcano": Character(0.9, 0.03, 0.028, 1.0, 0.12, 0.85, 0.4, 0, 0.3),
    "atoll": Character(0.3, 0.04, 0.03, 1.0, 0.6, 0.5, 0.7, 0, 0.6),
}
