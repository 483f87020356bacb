"""The recipe that a change of settings, or an Undo, leads to."""

from dataclasses import replace
from typing import Any

from skerry.app.first_visit import NEWEST_EDITION
from skerry.app.world_cache import LARGE
from skerry.errors import SettingError
from skerry.generators import PRESETS, family_of, preset_of, settings_read
from skerry.generators.family import IslandCircuit
from skerry.portable.strips import strips
from skerry.recipe import Recipe
from skerry.settings import DEFAULTS
from skerry.settings.standpoint import AT_SPAWN
from skerry.settings.weaves import WEAVES

# These say how the user looks at the work. Undo passes over them, and leaves them as they are.
VIEWING = ("mode", "view", "stage", "light", "camera", "standpoint")
PLACE = ("preset", "tile")  # a camera means something only within one
LAND = (*PLACE, "seed")  # and a standpoint within one of these
COUNTRY_CELLS = 32
GATE_INPUTS = {"preset", "landform", "gates", "extent", "seed", "size"}


def changed(recipe: Recipe, settings: dict[str, Any]) -> Recipe:
    """A new preset that cannot have the old one's tile shows its whole map.

    A new preset or tile also takes the map's view home. Those and a new seed take someone on foot
    to the spawn, as the spot where they stood may now be open sea.
    """
    moved = {name for name in LAND if name in settings and settings[name] != getattr(recipe, name)}
    if not moved.isdisjoint(PLACE):
        settings = {"camera": "", **settings}
    if moved:
        settings = {"standpoint": AT_SPAWN if is_walking(recipe) else "", **settings}
    if settings.get("preset") in PRESETS:
        settings = {**_fresh_start(recipe, settings["preset"]), **settings}
    try:
        return replace(recipe, **settings)
    except SettingError as error:
        if error.name != "tile" or "tile" in settings or "preset" not in settings:
            raise
        return replace(recipe, tile=DEFAULTS["tile"], **settings)


def is_walking(recipe: Recipe) -> bool:
    return recipe.view == "3d" and bool(recipe.standpoint)


def _fresh_start(recipe: Recipe, preset: str) -> dict[str, Any]:
    """What a move to this preset resets.

    A width or relief suits only presets of the same scale, even if the user chose it. And a
    landscape that follows another kind of world is a new one, so it has the newest edition.
    """
    family = PRESETS[preset]
    old, new = preset_of(recipe).defaults, family.presets[preset].defaults
    fresh = {name: DEFAULTS[name] for name in {*old, *new} if old.get(name) != new.get(name)}
    if "edition" in family.settings and family is not PRESETS[recipe.preset]:
        fresh["edition"] = NEWEST_EDITION
    # The user's own gates may name qubits that another size of motif lacks.
    usual, wanted = (_cells_for(each) for each in (recipe.preset, preset))
    if recipe.motif == "random" and recipe.cells == usual and recipe.weave in WEAVES:
        fresh["cells"] = wanted
    return fresh


def _cells_for(preset: str) -> int:
    """A country has room for a finer cloth, whose threads then show as ranges."""
    is_country = PRESETS[preset].presets[preset].true_widths_m
    return COUNTRY_CELLS if is_country else int(DEFAULTS["cells"])


def check_gates(recipe: Recipe, settings: dict[str, Any]) -> None:
    """Refuse a change after which the user's own gates would fail."""
    if "gates" in settings_read(recipe) and not GATE_INPUTS.isdisjoint(settings):
        for circuit in family_of(recipe).circuits(recipe).values():
            if isinstance(circuit, IslandCircuit):
                check_angles(circuit)


def check_angles(circuit: IslandCircuit) -> None:
    """Work out its angles, which may fail at a few cells alone. The page waits for this.

    Of a large world only the top and middle rows are tried, which between them have every x and
    every d. The rest is tried when that world is made, in the background.
    """
    side, middle = circuit.side, circuit.side // 2
    for rows in strips(side) if side <= LARGE else (slice(1), slice(middle, middle + 1)):
        circuit.build(side, rows)


def differs_in_view_alone(one: Recipe, other: Recipe) -> bool:
    return all(getattr(one, name) == getattr(other, name) for name in DEFAULTS.keys() - VIEWING)


def viewed_as(recipe: Recipe, present: Recipe) -> Recipe:
    """An earlier or later recipe, in the present view."""
    view = {name: getattr(present, name) for name in VIEWING}
    if any(getattr(recipe, name) != getattr(present, name) for name in PLACE):
        del view["camera"]
    if any(getattr(recipe, name) != getattr(present, name) for name in LAND):
        view["standpoint"] = (recipe.standpoint or AT_SPAWN) if is_walking(present) else ""
    return replace(recipe, **view)
