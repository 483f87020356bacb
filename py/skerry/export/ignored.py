"""Notes on settings that a user gave and that their world does not read."""

import re
from collections.abc import Collection, Iterator

from skerry.circuits import preset_of, uses_tartan
from skerry.link import read as read_link
from skerry.recipe import Recipe
from skerry.terrain import natural
from skerry.terrain.overlays import OVERLAYS

_NATURAL_SETTINGS = ("land", "ruggedness", "erosion", "rivers", "stage")
_TARTAN_SETTINGS = ("motif", "cells", "angle", "axis", "decode", "shuffle")
_CHECK = re.compile(r"check(=|%(25)*3D)", re.IGNORECASE)


def ignored_settings(recipe: Recipe, given: Collection[str]) -> list[str]:
    """A line for each group of the `given` settings that has no effect, with what it needs."""
    lines = []
    for unread, need in _unread(recipe):
        if names := [name for name in unread if name in given]:
            verb, needs = ("is", "it needs") if len(names) == 1 else ("are", "they need")
            lines.append(f"{_listed(names, 'and')} {verb} ignored here: {needs} {need}.")
    return lines


def ignored_in_link(link: str) -> list[str]:
    """`ignored_settings` for a link that can be read."""
    return ignored_settings(Recipe.from_link(link), typed_settings(link))


def typed_settings(link: str) -> set[str]:
    """The names that a typed link sets.

    One that skerry wrote gives none, since it keeps the settings of other presets on purpose.
    """
    return set() if _CHECK.search(re.sub(r"[\s>]", "", link)) else set(read_link(link))


def _unread(recipe: Recipe) -> Iterator[tuple[tuple[str, ...], str]]:
    is_island = recipe.mode not in ("tartan", "explore")
    preset = preset_of(recipe) if is_island else None
    an_island = "preset" if is_island else "mode=island with preset"
    if not is_island:
        yield ("preset",), "mode=island"
    if preset not in natural.PRESETS:
        yield _NATURAL_SETTINGS, f"{an_island} {_listed(natural.PRESETS, 'or')}"
    if preset != "custom":
        yield ("gates", "extent"), f"{an_island}=custom"
    if recipe.mode != "explore":
        yield ("walk",), "mode=explore"
    if not uses_tartan(recipe):
        presets = _listed([*natural.PRESETS, *OVERLAYS], "or")
        yield _TARTAN_SETTINGS, f"a tartan, or {an_island} {presets}"
    elif recipe.motif != "random":
        yield ("cells",), "motif=random"
    if recipe.mode == "tartan":
        yield ("view", "light"), "mode=island"
    else:
        yield ("cloth",), "mode=tartan"
        if recipe.view == "grey":
            yield ("light",), "a view other than grey"


def _listed(words: Collection[str], joiner: str) -> str:
    *others, last = words
    return f"{', '.join(others)} {joiner} {last}" if others else last
