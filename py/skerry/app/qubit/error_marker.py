"""Marks the position of an error in typed gates."""

import re

from skerry.errors import GatesError, RecipeError

CONTEXT = 18  # characters on each side: more would wrap on a phone, away from the mark


def mark_error(text: str, error: RecipeError) -> str:
    """The faulty line with a ^ below the error, or "" if the error has no position."""
    if not isinstance(error, GatesError) or (index := error.position) is None:
        return ""
    before = text[:index].rpartition("\n")[2][-CONTEXT:]
    after = text[index:].partition("\n")[0][:CONTEXT]
    return re.sub(r"\s", " ", before + after) + "\n" + " " * len(before) + "^"
