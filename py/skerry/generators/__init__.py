"""The families of worlds. Each has a folder, and gives one `Family` record.

Released worlds depend on everything here: better land comes as a new preset.
"""

from dataclasses import replace
from importlib import import_module
from typing import Any, TypeVar

from skerry.generators.family import Family, Preset
from skerry.settings import TABLE, Settings, measurement

Chosen = TypeVar("Chosen", bound=Settings)

FOLDERS = ("landscape", "natural", "one_qubit", "overlay", "tartan", "explore")
FAMILIES: dict[str, Family] = {name: import_module(f"{__name__}.{name}").FAMILY for name in FOLDERS}

# What a user can choose, with its family: each preset, and each family that has no presets.
PRESETS = {preset: family for family in FAMILIES.values() for preset in family.presets}
MODES = {name: family for name, family in FAMILIES.items() if not family.presets}
CHOICES = PRESETS | MODES
BASE_PRESETS = [
    preset
    for preset, family in PRESETS.items()
    if family.assemble_on_base and preset not in family.endless
]


def choice_of(settings: Settings) -> str:
    """Which world the settings ask for. Nothing else in the core reads `mode`."""
    return settings.mode if settings.mode in MODES else settings.preset


def with_choice(settings: Chosen, choice: str) -> Chosen:
    """The settings, changed to ask for a preset or for a family that has none."""
    if choice in MODES:
        return replace(settings, mode=choice)
    return replace(settings, mode="island", preset=choice)


def family_of(settings: Settings) -> Family:
    return CHOICES[choice_of(settings)]


def preset_of(settings: Settings) -> Preset[Any]:
    return PRESETS[settings.preset].presets[settings.preset]


def settings_read(settings: Settings) -> tuple[str, ...]:
    family = family_of(settings)
    return family.narrowed(settings, family.settings_of(settings.preset))


def reads_metres(settings: Settings) -> bool:
    """Whether an elevation file keeps its metres under this world."""
    return choice_of(settings) in BASE_PRESETS and family_of(settings).reads_metres(settings)


def has_tiles(settings: Settings) -> bool:
    return "tile" in settings_read(settings)


def has_setting(settings: Settings, name: str) -> bool:
    """Whether the world reads a setting, and is of an edition that has it."""
    return name in settings_read(settings) and TABLE[name].edition <= settings.edition


def has_bedrock(settings: Settings) -> bool:
    return has_setting(settings, "grain")


def is_endless(settings: Settings) -> bool:
    """Whether the preset has tiles beyond the map."""
    return settings.preset in PRESETS[settings.preset].endless


def readers_of(setting: str) -> list[str]:
    """The choices that read a setting."""
    return [choice for choice, family in CHOICES.items() if setting in family.settings_of(choice)]


def shaping(settings: Settings) -> dict[str, Any]:
    """The values that decide the heights."""
    shapers = [name for name in settings_read(settings) if not TABLE[name].is_view]
    shapers += ["width"] * bool(preset_of(settings).true_widths_m)
    measured = measurement.without(settings.measured, ["realms"])  # which draw only borders
    return {name: getattr(settings, name) for name in shapers} | {"measured": measured}
