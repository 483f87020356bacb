"""Saying where a mistake lies in typed gates: its line, and the words around it."""

import re

from skerry.errors import GatesError, RecipeError, SettingError

REACH = 24  # characters on each side, so that a message quotes an excerpt whole
ELLIPSIS = "…"


def mistake(position: int, problem: str) -> GatesError:
    return GatesError(f"{at_character(position)}: {problem}", position)


def at_character(position: int) -> str:
    return f"at character {position + 1}"


def excerpt(text: str, position: int, reach: int = REACH) -> tuple[str, str]:
    """The line of a position, in whole words before it and from it on.

    >>> excerpt("h\\nrx(1 + nothing) ry(angle)", 9, reach=4)
    ('…1 + ', 'nothing…')
    """
    before, after = text[:position].rpartition("\n")[2], text[position:].partition("\n")[0]
    if len(before) + len(after) <= 2 * reach:
        return before, after
    return _first_words(before[::-1], reach)[::-1], _first_words(after, reach)


def located(text: str, error: RecipeError) -> str:
    """The error's message. In a text of several lines, it counts lines and their characters."""
    if (position := position_of(error)) is None or "\n" not in text.strip():
        return str(error)
    *above, line = text[:position].split("\n")
    place = f"in line {len(above) + 1}, {at_character(len(line))}"
    return place + str(error).removeprefix(at_character(position))


def position_of(error: RecipeError) -> int | None:
    return error.position if isinstance(error, GatesError) else None


def refusal(name: str, value: object, error: RecipeError) -> SettingError:
    """An error as a setting's own. Of long gates, it quotes the part with the mistake."""
    if not isinstance(value, str) or (position := position_of(error)) is None:
        return SettingError(name, value, str(error))
    return SettingError(name, "".join(excerpt(value, position)), located(value, error))


def _first_words(text: str, reach: int) -> str:
    """As many as are within reach, but at least one."""
    ends = [word.end() for word in re.finditer(r"\w+|\W", text)] or [0]
    end = max((end for end in ends if end <= reach), default=ends[0])
    return text[:end] + ELLIPSIS * (end < len(text))
