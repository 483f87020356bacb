"""Renamed places, as text: `town 0.62,0.31=New name; Old name=Its new name`.

The key before the `=` is the place's address, or the name that the seed gave it. A backslash goes
before a `;` in a name.
"""

import re
import unicodedata
from collections.abc import Collection, Mapping

from skerry.errors import RecipeError, short_repr
from skerry.settings.addresses import address_in

MAX_LENGTH = 60  # of one name
MAX_ENCODED = 4000  # bytes in all, so that the link has room for them

_ENTRY = re.compile(r"(?:\\[\\;]|[^;\r\n])+")


def read(text: str) -> dict[str, str]:
    r"""
    >>> read(r" Ardvey = Port  Ellen;Ben Tor=Up\; down;Lake .50, .25=Mere")
    {'Ardvey': 'Port Ellen', 'Ben Tor': 'Up; down', 'lake 0.5,0.25': 'Mere'}
    """
    if (size := len(text.encode())) > MAX_ENCODED:
        raise RecipeError(f"the names take {size} bytes; the limit is {MAX_ENCODED}")
    renames: dict[str, str] = {}
    for entry in entries(text):
        before, _, after = entry.partition("=")
        key, new = str(address_in(before) or checked_name(before)), checked_name(after)
        if not (key and new):
            raise RecipeError(
                f"write {short_repr(entry.strip())} as town 0.62,0.31=New name, "
                "or as Old name=New name"
            )
        if renames.setdefault(key, new) != new:
            raise RecipeError(f"{short_repr(key)} is renamed twice; keep one")
    return renames


def written(renames: Mapping[str, str]) -> str:
    return "; ".join(escaped(f"{old}={new}") for old, new in sorted(renames.items()) if old != new)


def entries(text: str) -> list[str]:
    """What lies between the semicolons or on the lines of a text, without its escapes."""
    return [re.sub(r"\\([\\;])", r"\1", entry) for entry in _ENTRY.findall(text) if entry.strip()]


def escaped(entry: str) -> str:
    return re.sub(r"[\\;]", r"\\\g<0>", entry)


def tidied(text: str) -> str:
    tidy = written(read(text))
    read(tidy)  # it may have grown past the limit
    return tidy


def with_name(text: str, key: str, new: str) -> str:
    """The renames with one more. An empty name gives the place its own again.

    >>> with_name("Ardvey=Ellen", "Tor", "Top"), with_name("Ardvey=Ellen", "Ardvey", " ")
    ('Ardvey=Ellen; Tor=Top', '')
    """
    return written({**read(text), key: checked_name(new) or key})


def without(text: str, keys: Collection[str]) -> str:
    return written({key: new for key, new in read(text).items() if key not in keys})


def checked_name(text: str) -> str:
    name = " ".join(text.split())
    if len(name) > MAX_LENGTH:
        raise RecipeError(f"a name has {len(name)} characters; the limit is {MAX_LENGTH}")
    for letter in name:
        if unicodedata.category(letter) == "Cc" or letter in "\ufffe\uffff":  # no SVG can hold them
            raise RecipeError(f"a name holds the control character U+{ord(letter):04X}; delete it")
    return name
