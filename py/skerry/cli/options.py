"""Options that commands share, and those that are made from the recipe's settings."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, TypeAlias, TypeVar

import typer

from skerry.cli.links import given_link
from skerry.errors import RecipeError
from skerry.export import FORMATS
from skerry.files.disk import as_path
from skerry.generators import (
    BASE_PRESETS,
    FAMILIES,
    MODES,
    PRESETS,
    choice_of,
    family_of,
    readers_of,
    with_choice,
)
from skerry.recipe import SETTINGS, Recipe
from skerry.recipe.link import read as read_link
from skerry.settings import DEFAULTS
from skerry.settings.setting import Setting

Command = TypeVar("Command", bound=Callable[..., None])

Link: TypeAlias = Annotated[
    str | None,
    typer.Option(
        "--link",
        metavar="URL|FILE",
        help="Start from a link, or from a file that holds one. Other options change it.",
    ),
]
Output: TypeAlias = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="PATH",
        parser=as_path,
        help="The file to write. In a folder, it is named by its seed.",
    ),
]
Format: TypeAlias = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="FORMAT",
        help=f"{', '.join(FORMATS)}, or an ending. By default the file's ending decides.",
    ),
]
Json: TypeAlias = Annotated[
    bool, typer.Option("--json", help="Print the link, fingerprint and files as JSON.")
]


def with_settings(*names: str) -> Callable[[Command], Command]:
    """Give a command an option for each of these settings. It takes them as `**settings`."""

    def add_options(command: Command) -> Command:
        signature = inspect.signature(command)
        *own, _settings = signature.parameters.values()
        vars(command)["__signature__"] = signature.replace(parameters=[*own, *map(_option, names)])
        return command

    return add_options


def settings_of(command: str) -> list[str]:
    """All that the families of a command read."""
    families = [family for family in FAMILIES.values() if family.command == command]
    return [name for name in SETTINGS if any(name in each.every_setting for each in families)]


LANDSCAPE = {"climate", "tile", "paint", "edition", "grain", "strike", "wind", "landform"}
OWN_GATES = {"gates", "extent"}


def as_island(recipe: Recipe, options: Mapping[str, Any], has_base: bool = False) -> Recipe:
    """Choose the preset or mode that an option needs, so that none is ignored in silence."""
    given = [name for name, value in options.items() if value is not None]
    if OWN_GATES & {*given} and recipe.edition > 1 and recipe.preset != "custom":
        given = [name for name in given if name not in OWN_GATES]  # they are its landform's
        if "landform" not in given:
            recipe, given = replace(recipe, landform="custom"), [*given, "landform"]
    needs = {readers[0]: name for name in given if len(readers := readers_of(name)) == 1}
    if "preset" in given:
        needs.setdefault(recipe.preset, "preset")
    if len(needs) > 1:
        (choice, option), (_, other), *_ = needs.items()
        need = "makes land of its own" if choice in MODES else f"needs --preset {choice}"
        raise RecipeError(f"--{option} {need}; leave out --{other}")
    if needs:
        return with_choice(recipe, *needs)
    if (
        "preset" not in given
        and recipe.preset not in readers_of("climate")
        and LANDSCAPE & {*given}
    ):
        return with_choice(recipe, "isle")
    if has_base and choice_of(recipe) not in BASE_PRESETS:
        preset = recipe.preset if recipe.preset in BASE_PRESETS else "woven"
        return with_choice(recipe, preset)
    return recipe if family_of(recipe).command == "island" else with_choice(recipe, recipe.preset)


def recipe_from(link: str | None, settings: Mapping[str, Any]) -> Recipe:
    """The linked recipe, or else the default one, changed by the options that were given."""
    given = {name: value for name, value in settings.items() if value is not None}
    return replace(Recipe() if link is None else _linked(link), **given)


def _linked(text: str) -> Recipe:
    link = given_link(text).stamp.link
    recipe = Recipe.from_link(link)
    if not read_link(link):
        advice = "Put it in quotes: a shell ends it at an &." if link.strip() else "It is empty."
        typer.echo(f"The link sets nothing, so it is ignored. {advice}", err=True)
    return recipe


def _option(name: str) -> inspect.Parameter:
    setting = SETTINGS[name]
    allowed = "" if setting.kind == "text" else f"{setting.allowed}{_other_forms(setting)}; "
    defaults = [setting.written(DEFAULTS[name]) or "none"]
    for preset, family in PRESETS.items():
        if name in (own := family.presets[preset].defaults):
            defaults.append(f"{setting.written(own[name])} for {preset}")
    default = f"default: {'seed' if setting.is_optional else ', or '.join(defaults)}"
    option = typer.Option(
        f"--{name.replace('_', '-')}",
        metavar="NUMBER" if setting.kind == "whole" else setting.kind.upper(),
        help=f"{setting.help}  [{allowed}{default}]",
    )
    annotation = Annotated[str | None, option]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def _other_forms(setting: Setting) -> str:
    return ", or as NW" if setting.names else ", or as 8km" if "km" in setting.units else ""
