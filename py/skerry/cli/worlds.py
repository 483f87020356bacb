"""`skerry island` and `skerry tartan`."""

from pathlib import Path
from typing import Annotated

import typer

from skerry.cli.batch import MAX_COUNT, numbered_targets, write_batch, write_sheet
from skerry.cli.links import GivenLink, given_link, heightmap_notes
from skerry.cli.options import (
    Format,
    Json,
    Link,
    Output,
    as_island,
    recipe_from,
    settings_of,
    with_settings,
)
from skerry.cli.saving import protect, report, report_batch, target_for, write
from skerry.cli.tiles import tile_recipes, tile_targets, write_tiles
from skerry.errors import RecipeError
from skerry.files.stamps import Stamp
from skerry.generation import generate
from skerry.generators import settings_read, with_choice
from skerry.photo.rasters import read_heightmap_file, read_sketch_file
from skerry.recipe import Recipe
from skerry.recipe.ignored import ignored_settings, typed_settings, view_notes
from skerry.running.sources import describe_source
from skerry.settings.tiles import DEEPEST

SHEET_COUNT = 12
OF_LANDFORM = ("landform", "land")
NEWER_EDITION = "This is edition 1 of the landscapes. Add --edition 2 for land shaped by the cloth."


@with_settings(*settings_of("island"))
def island(
    output: Output = None,
    format: Format = None,
    link: Link = None,
    as_json: Json = False,
    base: Annotated[
        Path | None,
        typer.Option(
            help="Your own heightmap, to weather as a landscape or to lie under woven. "
            "With --edition 2, an elevation file keeps its shore and its metres."
        ),
    ] = None,
    sketch: Annotated[
        Path | None,
        typer.Option(help="A doodle or a grey heightmap, which becomes a landscape's paint."),
    ] = None,
    count: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_COUNT, help="Make a batch, with seeds SEED-1, SEED-2 and on."),
    ] = None,
    sheet: Annotated[
        bool, typer.Option("--sheet", help="Put the batch on one contact sheet.")
    ] = False,
    tiles: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=DEEPEST,
            metavar="ZOOM",
            help="Write every tile of this zoom that lies within --tile, on all cores.",
        ),
    ] = None,
    **settings: str | None,
) -> None:
    """Make an island."""
    notes = []
    if sketch:
        drawn = read_sketch_file(sketch)
        settings["paint"] = f"{drawn.paint}; {settings.get('paint') or ''}"
        notes.append(f"{sketch} {drawn.note}")
    if tiles is not None and (count or sheet):
        raise RecipeError(f"--tiles splits one island; leave out --{'count' if count else 'sheet'}")
    if (tiles is not None or settings["tile"]) and link is None:
        settings["preset"] = settings["preset"] or "isle"  # the default preset has no tiles
    given, recipe = _start(link, settings)
    recipe = as_island(recipe, settings, has_base=base is not None)
    if parts := [] if tiles is None else tile_recipes(recipe, tiles):
        targets = tile_targets(parts, output, format)
    else:
        target = target_for(recipe, output, format)
        targets = numbered_targets(recipe, target, count) if count and not sheet else [target]

    if sketch:
        protect(sketch, targets)
    heights = None
    replaced = [name for name in OF_LANDFORM if base and settings[name] is not None]
    notes += _ignored(recipe, given, settings | dict.fromkeys(replaced))
    notes += [f"{name} is ignored here: --base shapes the land." for name in replaced]
    notes += view_notes(recipe, targets[0].format)
    if base:
        protect(base, targets)
        heightmap = read_heightmap_file(base)
        heights, reading = heightmap.base_for(recipe), heightmap.notes_for(recipe, str(base))
        notes += [*reading, f"{base} is not in the link: keep it to make this world again."]
    notes += heightmap_notes(given, recipe, heights)
    if parts:
        batch = write_tiles(parts, heights, targets)
    elif sheet:
        batch = write_sheet(recipe, heights, count or SHEET_COUNT, target)
    elif count:
        batch = write_batch(recipe, heights, targets)
    else:
        batch = [write(generate(recipe, heights), target)]
    if recipe.measured:
        notes.append(f"{describe_source(recipe, base is not None)}.")
    if not parts and len(batch) > 1 and len({saved.fingerprint for saved in batch}) == 1:
        notes.append("These islands are all alike: the seed is ignored with these settings.")
    for saved in batch:
        saved.notes.extend(notes)
    if parts or sheet or count:
        report_batch(batch, as_json)
    else:
        report(batch[0], as_json)
    chose_edition = settings["edition"] is not None
    if (
        "edition" in settings_read(recipe)
        and recipe.edition == 1
        and not (chose_edition or as_json)
    ):
        typer.echo(NEWER_EDITION, err=True)


@with_settings(*settings_of("tartan"))
def tartan(
    output: Output = None,
    format: Format = None,
    link: Link = None,
    as_json: Json = False,
    **settings: str | None,
) -> None:
    """Make a quantum tartan. Its picture is a seamless texture."""
    given, recipe = _start(link, settings)
    recipe = with_choice(recipe, "tartan")
    target = target_for(recipe, output, format)
    saved = write(generate(recipe), target)
    saved.notes.extend(_ignored(recipe, given, settings))
    report(saved, as_json)


def _start(link: str | None, settings: dict[str, str | None]) -> tuple[GivenLink, Recipe]:
    """What `--link` gave, and the recipe after the other options."""
    if link is None:
        return GivenLink(Stamp("")), recipe_from(None, settings)
    given = given_link(link)
    return given, recipe_from(given.stamp.link, settings)


def _ignored(recipe: Recipe, given: GivenLink, settings: dict[str, str | None]) -> list[str]:
    options = {name for name, value in settings.items() if value is not None}
    return ignored_settings(recipe, options | typed_settings(given.stamp.link))
