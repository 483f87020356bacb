"""Renamed places, as text: `Old name=New name; Another=Its new name`.

A place is known by the name that the seed gave it. A backslash goes before a `;` in a name.
"""

import re
import unicodedata
from collections.abc import Mapping

from skerry.errors import RecipeError, short_repr

MAX_LENGTH = 60  # of one name
MAX_ENCODED = 4000  # bytes in all, so that the link has room for them

_ENTRY = re.compile(r"(?:\\[\\;]|[^;\r\n])+")


def read(text: str) -> dict[str, str]:
    r"""
    >>> read(r" Ardvey = Port  Ellen;Ben Tor=Up\; down;")
    {'Ardvey': 'Port Ellen', 'Ben Tor': 'Up; down'}
    """
    if (size := len(text.encode())) > MAX_ENCODED:
        raise RecipeError(f"the names take {size} bytes; the limit is {MAX_ENCODED}")
    renames: dict[str, str] = {}
    for entry in filter(str.strip, _ENTRY.findall(text)):
        old, _, new = (_name(part) for part in re.sub(r"\\([\\;])", r"\1", entry).partition("="))
        if not (old and new):
            raise RecipeError(f"write {short_repr(entry.strip())} as Old name=New name")
        if renames.setdefault(old, new) != new:
            raise RecipeError(f"{short_repr(old)} is renamed twice; keep one")
    return renames


def written(renames: Mapping[str, str]) -> str:
    entries = (f"{old}={new}" for old, new in sorted(renames.items()) if old != new)
    return "; ".join(re.sub(r"[\\;]", r"\\\g<0>", entry) for entry in entries)


def tidied(text: str) -> str:
    tidy = written(read(text))
    read(tidy)  # it may have grown past the limit
    return tidy


def with_name(text: str, old: str, new: str) -> str:
    """The renames with one more. An empty name gives the place its own again.

    >>> with_name("Ardvey=Ellen", "Tor", "Top"), with_name("Ardvey=Ellen", "Ardvey", " ")
    ('Ardvey=Ellen; Tor=Top', '')
    """
    return written({**read(text), old: _name(new) or old})


def _name(text: str) -> str:
    name = " ".join(text.split())
    if len(name) > MAX_LENGTH:
        raise RecipeError(f"a name has {len(name)} characters; the limit is {MAX_LENGTH}")
    for letter in name:
        if unicodedata.category(letter) == "Cc" or letter in "\ufffe\uffff":  # no SVG can hold them
            raise RecipeError(f"a name holds the control character U+{ord(letter):04X}; delete it")
    return name
