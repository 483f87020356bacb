"""Marks the position of an error in typed gates."""

import re

from skerry.errors import RecipeError
from skerry.settings.mistakes import excerpt, position_of

REACH = 18  # characters on each side: more would wrap on a phone, away from the mark


def mark_error(text: str, error: RecipeError) -> str:
    """The faulty line with a ^ below the error, or "" if the error has no position."""
    if (position := position_of(error)) is None:
        return ""
    before, after = excerpt(text, position, REACH)
    return re.sub(r"\s", " ", before + after) + "\n" + " " * len(before) + "^"
