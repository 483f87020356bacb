"""What keeps a group of tools from working on this world, and the one step that mends it."""

from typing import Any

from skerry.app.first_visit import NEWEST_EDITION
from skerry.app.island import labels
from skerry.app.island.strokes import NEAREST_LANDSCAPE
from skerry.app.state import State
from skerry.generators import PRESETS, settings_read
from skerry.recipe import Recipe

VIEWS_WITHOUT_MAP = ("atlas", "3d")
SETTING_OF = {"paint": "paint", "sculpt": "paint", "places": "pins"}  # by the group that edits it
OF_EDITION_2 = ("sculpt", "places")


def obstacle_to(state: State, group: str) -> tuple[str, str]:
    """The reason and the label of a button, or two empty texts."""
    recipe, setting = state.recipe, SETTING_OF.get(group)
    if not setting:
        return "", ""
    if (preset := preset_with(recipe, setting)) != recipe.preset:
        here, there = (PRESETS[each].presets[each].label for each in (recipe.preset, preset))
        reason = labels.NOT_FOR_THIS_PRESET.format(here=here, there=there, setting=setting)
        return reason, f"{'Paint' if setting == 'paint' else 'Pin'} on {there}"
    if setting == "paint" and state.files.heightmap:
        return labels.NO_PAINT_ON_HEIGHTMAP, "Remove it"
    if group in OF_EDITION_2 and recipe.edition == 1:
        return labels.NEEDS_EDITION_2, "Use edition 2"
    if recipe.view in VIEWS_WITHOUT_MAP:
        return "These tools work on the map, and not in this view.", "Go to the map"
    return "", ""


def clear_the_way(state: State, group: str) -> None:
    recipe, files, setting = state.recipe, state.files, SETTING_OF[group]
    settings: dict[str, Any] = {"preset": preset_with(recipe, setting)}
    if group in OF_EDITION_2 and recipe.edition == 1:
        settings["edition"] = NEWEST_EDITION
    if recipe.view in VIEWS_WITHOUT_MAP:
        settings["view"] = "colour"
    state.use_files(files._replace(heightmap=None) if setting == "paint" else files, **settings)


def preset_with(recipe: Recipe, setting: str) -> str:
    """The recipe's preset if it reads the setting, and otherwise the nearest that does."""
    if setting in settings_read(recipe):
        return recipe.preset
    return NEAREST_LANDSCAPE.get(recipe.preset, "isle")
