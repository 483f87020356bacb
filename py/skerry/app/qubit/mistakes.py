"""Showing where a mistake lies in typed gates."""

import re

CONTEXT = 18  # characters on each side: more would wrap on a phone, away from the mark


def pointed_out(text: str, message: str) -> str:
    """The line that an error message speaks of, with a mark below the place, if it names one."""
    place = re.match(r"at character (\d+)", message)
    if not place:
        return ""
    index = int(place[1]) - 1
    before = text[:index].rpartition("\n")[2][-CONTEXT:]
    after = text[index:].partition("\n")[0][:CONTEXT]
    return re.sub(r"\s", " ", before + after) + "\n" + " " * len(before) + "^"
