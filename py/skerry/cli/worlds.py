"""`skerry island` and `skerry tartan`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from skerry.cli.batch import MAX_COUNT, write_batch, write_sheet
from skerry.cli.options import Format, Json, Link, Output, read_file, recipe_from, with_settings
from skerry.cli.saving import report, report_batch, target_for, write
from skerry.errors import RecipeError
from skerry.generation import generate
from skerry.photo.heightmap import read_heightmap
from skerry.photo.reading import png_pixels
from skerry.recipe import Recipe
from skerry.terrain.overlays import OVERLAYS

SHARED = ("seed", "size", "shots", "noise", "motif", "cells", "angle", "axis", "decode", "shuffle")
LAND = ("land", "ruggedness", "erosion", "rivers", "sea_level", "gates", "extent", "walk")
SCALE = ("width", "relief")
SHEET_COUNT = 12


@with_settings("preset", *SHARED, *LAND, "view", "stage", "light", *SCALE)
def island(
    output: Output = None,
    format: Format = None,
    link: Link = None,
    as_json: Json = False,
    base: Annotated[
        Path | None,
        typer.Option(help="Your own heightmap (PNG or .npy), to lie under woven or scattered."),
    ] = None,
    count: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_COUNT, help="Make a batch, with seeds SEED-1, SEED-2 and on."),
    ] = None,
    sheet: Annotated[
        bool, typer.Option("--sheet", help="Put the batch on one contact sheet.")
    ] = False,
    **settings: str | None,
) -> None:
    """Make an island."""
    recipe = _as_island(recipe_from(link, settings), settings, has_base=base is not None)
    target = target_for(recipe, output, format)
    heights = read_heightmap(read_file(base), str(base), png_pixels) if base else None
    if sheet:
        batch = write_sheet(recipe, heights, count or SHEET_COUNT, target)
    elif count:
        batch = write_batch(recipe, heights, count, target)
    else:
        batch = [write(generate(recipe, heights), target)]
    if base:
        for saved in batch:
            saved.notes.append(f"{base} is not in the link: keep it to make this world again.")
    if sheet or count:
        report_batch(batch, as_json)
    else:
        report(batch[0], as_json)


@with_settings(*SHARED, "cloth", *SCALE)
def tartan(
    output: Output = None,
    format: Format = None,
    link: Link = None,
    as_json: Json = False,
    **settings: str | None,
) -> None:
    """Make a quantum tartan. Its picture is a seamless texture."""
    recipe = replace(recipe_from(link, settings), mode="tartan")
    target = target_for(recipe, output, format)
    report(write(generate(recipe), target), as_json)


def _as_island(recipe: Recipe, settings: dict[str, str | None], has_base: bool) -> Recipe:
    """Choose the preset or mode that an option needs, so that none is ignored in silence."""
    given = {name for name, value in settings.items() if value is not None}
    if "walk" in given:
        if given & {"preset", "gates", "extent"}:
            raise RecipeError("--walk makes land of its own; leave out --preset, --gates, --extent")
        return replace(recipe, mode="explore")
    if given & {"gates", "extent"}:
        if "preset" in given and recipe.preset != "custom":
            raise RecipeError(f"preset is {recipe.preset}; --gates and --extent need custom")
        return replace(recipe, mode="island", preset="custom")
    if has_base and "preset" not in given and recipe.preset not in OVERLAYS:
        return replace(recipe, mode="island", preset="woven")
    return (
        replace(recipe, mode="island") if recipe.mode == "tartan" or "preset" in given else recipe
    )
