"""A realm's title, its colour on a map, and its tartan."""

from colorsys import hls_to_rgb
from typing import NamedTuple

from skerry.portable.streams import draws
from skerry.settings import cloths

TITLES = {8: "Kingdom", 4: "Duchy", 2: "County", 1: "Lordship"}  # by the fewest parishes
HUES = (358, 24, 45, 92, 150, 186, 214, 262, 312)  # in degrees; each is easily told from the next
HUE_SPREAD = 12
MAP_COLOUR = (0.5, 0.55)  # lightness and saturation
GROUND_HUES, GOLD = (155, 190, 222, 255), 42  # a tartan's dark ground is green or blue
# From the lowest height to the highest: each yarn's hue, lightness and saturation. Most of a tartan
# lies in the middle ones.
YARNS = (
    ("ground", 0.08, 0.4),
    ("ground", 0.15, 0.5),
    ("ground", 0.2, 0.45),
    ("own", 0.27, 0.55),
    ("own", 0.39, 0.55),
    ("gold", 0.6, 0.6),
    ("gold", 0.92, 0.65),
)


class Arms(NamedTuple):
    colour: str  # as #rrggbb
    cloth: str  # the settings of its tartan
    shuffle: int


def title(parishes: int) -> str:
    return next(word for fewest, word in TITLES.items() if parishes >= fewest)


def hue_for(seed: str, capital: int, neighbours: list[int], everyone: list[int]) -> int:
    """Which of the `HUES`: one that is unlike those next door, and little used elsewhere."""
    favourite = int(draws(seed, f"arms {capital}")[0] * len(HUES))
    in_turn = [(favourite + step) % len(HUES) for step in range(len(HUES))]

    def clashes(hue: int) -> tuple[bool, int]:
        alike = {(hue + step) % len(HUES) for step in (-1, 1)}.intersection(neighbours)
        return hue in neighbours, len(alike) + everyone.count(hue)

    return min(in_turn, key=clashes)


def arms_of(seed: str, capital: int, hue: int) -> Arms:
    """`capital` is the number of its town, so a realm keeps its pattern as it grows."""
    _, shade, ground, *_ = draws(seed, f"arms {capital}")
    own = HUES[hue] + HUE_SPREAD * (shade - 0.5)
    hues = {"own": own, "ground": GROUND_HUES[int(ground * len(GROUND_HUES))], "gold": GOLD}
    yarns = (_hex(hues[hue], *tone) for hue, *tone in YARNS)
    return Arms(f"#{_hex(own, *MAP_COLOUR)}", cloths.written(yarns), capital + 1)


def _hex(hue_degrees: float, lightness: float, saturation: float) -> str:
    channels = hls_to_rgb(hue_degrees / 360, lightness, saturation)
    return bytes(round(255 * channel) for channel in channels).hex()
