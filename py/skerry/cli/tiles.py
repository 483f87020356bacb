"""`skerry island --tiles`: every tile of a zoom."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from skerry.cache import Cache
from skerry.cli.batch import write_on_all_cores
from skerry.cli.saving import Saved, Target, target_for, write_window
from skerry.cli.workers import WRITING
from skerry.errors import RecipeError
from skerry.files.names import tile_suffix
from skerry.generation import make_world
from skerry.generators import choice_of, readers_of
from skerry.generators.family import Quality
from skerry.ground.elevations import Base
from skerry.recipe import Recipe
from skerry.settings.tiles import WHOLE_MAP, Tile, check_tile
from skerry.world import window_of

MOST_LEVELS = 7  # below the tile that is split
MAX_TILES = 4**MOST_LEVELS


def tile_recipes(recipe: Recipe, zoom: int) -> list[Recipe]:
    """The tiles of a zoom that lie within the recipe's own, in reading order."""
    whole, choice = Tile.read(recipe.tile), choice_of(recipe)
    if choice not in (tiled := readers_of("tile")):
        raise RecipeError(f"{choice} has no tiles; choose {', '.join(tiled)}")
    if zoom < whole.zoom:
        raise RecipeError(f"--tiles is {zoom}; within tile {whole}, choose {whole.zoom} or more")
    try:
        check_tile(f"{zoom}/0/0", recipe.size, is_endless=False)
    except RecipeError as error:
        raise RecipeError(f"--tiles is {zoom}; {error}") from None
    if zoom - whole.zoom > MOST_LEVELS:
        raise RecipeError(
            f"that is {4 ** (zoom - whole.zoom):,} tiles and the limit is {MAX_TILES:,}; choose "
            f"--tiles {whole.zoom + MOST_LEVELS} or less, or a --tile of zoom {zoom - MOST_LEVELS}"
        )
    return [replace(recipe, tile=str(tile)) for tile in whole.parts(zoom)]


def tile_targets(recipes: list[Recipe], output: Path | None, format: str | None) -> list[Target]:
    """A file for each tile: `-o isle.png` gives isle_2_0_0.png, isle_2_1_0.png and so on."""
    path, format = target_for(replace(recipes[0], tile=WHOLE_MAP), output, format)
    return [
        target_for(recipe, path.with_stem(path.stem + tile_suffix(recipe.tile)), format)
        for recipe in recipes
    ]


def write_tiles(recipes: list[Recipe], base: Base | None, targets: list[Target]) -> list[Saved]:
    """Each worker keeps its copy of the cache, and so settles an island only once."""
    return write_on_all_cores("Tiles", partial(write_tile, base, Cache()), recipes, targets)


def write_tile(base: Base | None, cache: Cache, recipe: Recipe, target: Target) -> Saved:
    world = make_world(recipe, base, Quality.FINAL, cache)
    window, source = window_of(world), world.source
    del world  # the window has its own copy of the heights, which at 4097² take 134 MB
    with WRITING:
        return write_window(window, source, target)
