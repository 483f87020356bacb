"""The colours that a tartan is woven in: a palette's name, or the user's own as `102030-ffeecc`."""

import re
from collections.abc import Iterable

from skerry.errors import RecipeError, short_repr
from skerry.settings.setting import SPELLINGS

# Each cloth's yarns, from the lowest height to the highest. Each is lighter than the one before,
# so that height can be read from brightness alone. Most are dark, since the logarithmic scale
# puts most cells above half height.
CLOTHS = {
    "heather": ("100f22", "1e1e4e", "263272", "1d5249", "70448a", "c283ab", "fbf1d8"),
    "moss": ("09120f", "122142", "193460", "1b5236", "4a7838", "cba63c", "f8f2d8"),
    "ember": ("120c0e", "171f38", "14352c", "921f22", "c0302a", "e08f36", "fdf0cf"),
    "sea": ("07101b", "0e2044", "143a68", "175c78", "35908e", "d6a866", "f8f6ea"),
    "peat": ("130e0b", "2c2018", "3a3a26", "7a3420", "84683f", "c4a36c", "f7eedb"),
    "grey": ("000000", "ffffff"),
}
MIN_YARNS, MAX_YARNS = 2, 8

COLOUR = re.compile(r"(?:0x)?([0-9a-f]{6}|[0-9a-f]{3})")
EIGHT_DIGITS = re.compile(r"(?:0x)?([0-9a-f]{8})")
ADDRESS = re.compile(r"(?:https?://)?[\w.-]+\.[a-z]+/(?:[\w-]+/)*([\w-]+)/?(?:[?#].*)?")
BETWEEN_COLOURS = re.compile(r"""[-–\s,;#'"\[\]]+""")  # as in CSS, a list, or a palette site's link


def yarns(cloth: str) -> tuple[str, ...]:
    """A checked cloth's colours as six hex digits each, from the lowest height to the highest."""
    return CLOTHS.get(cloth) or tuple(cloth.split("-"))


def written(colours: Iterable[str]) -> str:
    return "-".join(colours)


def checked(text: str) -> str:
    name = text.strip().lower()
    if (name := SPELLINGS.get(name, name)) in CLOTHS:
        return name
    if address := ADDRESS.fullmatch(name):  # a palette site's, which ends in the colours
        name = re.sub("[0-9a-f]{6}(?=(?:[0-9a-f]{6})+$)", r"\g<0>-", address[1])
    words = list(filter(None, BETWEEN_COLOURS.split(name)))
    advice = f"{MIN_YARNS} to {MAX_YARNS} colours from low to high, such as 14213d,fca311,ffffff"
    if len(words) < MIN_YARNS:
        raise RecipeError(f"choose {', '.join(CLOTHS)}, or {advice}")
    if len(words) > MAX_YARNS:
        raise RecipeError(f"it has {len(words)} colours; the limit is {MAX_YARNS}")
    colours = []
    for word in _without_opacity(words):
        if not (match := COLOUR.fullmatch(word)):
            raise RecipeError(f"{short_repr(word)} is not 3, 6 or 8 hex digits; give {advice}")
        colours.append(match[1] if len(match[1]) == 6 else re.sub(".", r"\g<0>\g<0>", match[1]))
    return written(colours)


def _without_opacity(words: list[str]) -> list[str]:
    """CSS puts it last. Android and Paint.NET put it first, which shows when all are opaque."""
    long = {word: match[1] for word in words if (match := EIGHT_DIGITS.fullmatch(word))}
    is_first = all(digits.startswith("ff") for digits in long.values()) and not all(
        digits.endswith("ff") for digits in long.values()
    )
    colour = slice(2, 8) if is_first else slice(6)
    return [long[word][colour] if word in long else word for word in words]
