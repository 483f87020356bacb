"""Notes on settings that a user gave and that their world does not read."""

from collections import defaultdict
from collections.abc import Collection

from skerry.generators import MODES, PRESETS, choice_of, has_bedrock, readers_of, settings_read
from skerry.recipe import SETTINGS, Recipe
from skerry.recipe.link import is_typed, read
from skerry.settings import DEFAULTS, weaves

FILES_OF_VIEWS = {
    "atlas": "the atlas, write a .svg file (the format atlas)",
    "3d": "the 3D scene, write a .glb file (the format glb)",
}
BY_LANDFORM = {"land": "preset", "gates": "custom", "extent": "custom"}  # the one that reads each


def ignored_settings(recipe: Recipe, given: Collection[str]) -> list[str]:
    """A line for each group of the `given` settings that has no effect, with what it needs."""
    groups = defaultdict(list)
    for name in SETTINGS:
        if name in given and (need := _need(recipe, name)):
            groups[need].append(name)
    lines = []
    for need, names in groups.items():
        verb, needs = ("is", "it needs") if len(names) == 1 else ("are", "they need")
        lines.append(f"{listed(names, 'and')} {verb} ignored here: {needs} {need}.")
    return lines


def view_notes(recipe: Recipe, format: str) -> list[str]:
    """Two of the page's views are files of other formats, so a picture cannot show them."""
    if format != "picture" or recipe.view not in FILES_OF_VIEWS or recipe.mode == "tartan":
        return []
    return [f"This picture is the colour map. For {FILES_OF_VIEWS[recipe.view]}."]


def is_ignored(recipe: Recipe, name: str) -> bool:
    return bool(_need(recipe, name))


def ignored_in_link(link: str) -> list[str]:
    """`ignored_settings` for a link that can be read."""
    return ignored_settings(Recipe.from_link(link), typed_settings(link))


def ignored_in_recipe(recipe: Recipe) -> list[str]:
    """`ignored_settings` for all that differ from their defaults, unless skerry's link set them."""
    if getattr(recipe, "_keeps_leftovers", False):
        return []
    changed = {name for name in SETTINGS if getattr(recipe, name) != DEFAULTS[name]}
    return ignored_settings(recipe, changed)


def typed_settings(link: str) -> set[str]:
    """The names that a typed link sets.

    One that skerry wrote gives none, since it keeps the settings of other presets on purpose.
    """
    return set(read(link)) if is_typed(link) else set()


def _need(recipe: Recipe, name: str) -> str:
    """What must change before a setting is read, or "" if nothing must."""
    read = settings_read(recipe)
    if name not in read and "landform" in read and recipe.edition > 1 and name in BY_LANDFORM:
        return f"landform={BY_LANDFORM[name]}"
    if name not in read and (readers := readers_of(name)):
        presets = [reader for reader in readers if reader in PRESETS]
        if len(presets) == len(PRESETS):
            return "mode=island"
        ways = [f"mode={reader}" for reader in readers if reader in MODES]
        if presets:
            way = f"preset {listed(presets, 'or')}" if presets[1:] else f"preset={presets[0]}"
            ways.append(f"mode=island with {way}" if choice_of(recipe) in MODES else way)
        return ", or ".join(ways)
    if name == "view" and recipe.view == "bedrock" and not has_bedrock(recipe):
        return "a landscape with edition=2"
    if name == "standpoint" and recipe.standpoint and recipe.view != "3d":
        return "view=3d"
    if name == "cells" and recipe.motif != "random":
        return "motif=random"
    if name == "hexes" and recipe.hexes and recipe.hex_size:
        return "hex_size to be left out"
    if name == "axis" and recipe.weave not in weaves.WEAVES:
        return "a named weave"
    if name == "angle" and not weaves.uses_angle(recipe.weave):
        return "a weave that uses it, such as ry(angle)"
    return "a view other than grey" if name == "light" and recipe.view == "grey" else ""


def listed(words: Collection[str], joiner: str) -> str:
    *others, last = words
    return f"{', '.join(others)} {joiner} {last}" if others else last
