"""Showing where a mistake lies in typed gates."""

import re

from skerry.errors import GatesError, RecipeError

CONTEXT = 18  # characters on each side: more would wrap on a phone, away from the mark


def pointed_out(text: str, error: RecipeError) -> str:
    """The line that an error speaks of, with a mark below the place, if it has one."""
    if not isinstance(error, GatesError) or (index := error.position) is None:
        return ""
    before = text[:index].rpartition("\n")[2][-CONTEXT:]
    after = text[index:].partition("\n")[0][:CONTEXT]
    return re.sub(r"\s", " ", before + after) + "\n" + " " * len(before) + "^"
