"""A realm's title, its colour on a map, and its tartan."""

from colorsys import hls_to_rgb
from typing import NamedTuple

from skerry.portable.streams import draws
from skerry.settings import cloths

TITLES = {8: "Kingdom", 4: "Duchy", 2: "County", 1: "Lordship"}  # by the fewest parishes
HUES = (358, 24, 45, 92, 150, 186, 214, 262, 312)  # in degrees; each is easily told from the next
HUE_SPREAD = 12
MAP_COLOUR = (0.52, 0.62)  # lightness and saturation
# From the lowest height to the highest: whether a yarn has the realm's own hue or its second, its
# lightness and its saturation. Most of a tartan lies in the middle yarns.
YARNS = (
    (True, 0.07, 0.4),
    (False, 0.14, 0.5),
    (False, 0.23, 0.5),
    (True, 0.32, 0.62),
    (True, 0.45, 0.62),
    (False, 0.72, 0.55),
    (True, 0.93, 0.6),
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
    _, shade, contrast, *_ = draws(seed, f"arms {capital}")
    own = HUES[hue] + HUE_SPREAD * (shade - 0.5)
    second = own + 90 + 180 * contrast
    yarns = (_hex(own if is_own else second, *tone) for is_own, *tone in YARNS)
    return Arms(f"#{_hex(own, *MAP_COLOUR)}", cloths.written(yarns), capital + 1)


def _hex(hue_degrees: float, lightness: float, saturation: float) -> str:
    channels = hls_to_rgb(hue_degrees / 360, lightness, saturation)
    return bytes(round(255 * channel) for channel in channels).hex()
