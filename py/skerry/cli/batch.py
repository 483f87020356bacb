"""Many islands at once, on every core."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from skerry import render
from skerry.cli.saving import Saved, Target, target_for, write
from skerry.cli.workers import WRITING, WorkerKilledError, on_all_cores
from skerry.errors import ExportError
from skerry.files import png
from skerry.files.disk import NOTHING_CHANGED, clear_drafts, write_files
from skerry.files.replacing import replacement_notes
from skerry.files.stamps import Stamp
from skerry.generation import generate
from skerry.ground.elevations import Base
from skerry.recipe import Recipe
from skerry.render.sheet import sheet
from skerry.world import window_of

MAX_COUNT = 10_000
MAX_SHEET_SIDE = 8192
LARGE_SIZE = 1025  # above this, a world on every core may fill a small computer's memory


def numbered_targets(recipe: Recipe, target: Target, count: int) -> list[Target]:
    """A file for each seed: `-o isle.png` gives isle-1.png, isle-2.png and so on."""
    path, format = target
    paths = [path.with_stem(f"{path.stem}-{number}") for number in range(1, count + 1)]
    return [target_for(recipe, each, format) for each in paths]


def write_batch(recipe: Recipe, base: Base | None, targets: list[Target]) -> list[Saved]:
    recipes = _numbered(recipe, len(targets))
    return write_on_all_cores("Islands", partial(_write_one, base), recipes, targets)


def write_on_all_cores(
    label: str, job: Callable[[Recipe, Target], Saved], recipes: list[Recipe], targets: list[Target]
) -> list[Saved]:
    """If it stops half-way, the error says how many were written. It leaves no drafts."""
    paths = [target.path for target in targets]
    clear_drafts(paths)
    before = list(map(_version_of, paths))
    try:
        return on_all_cores(label, job, recipes, targets)
    except (ExportError, WorkerKilledError, MemoryError) as error:
        # The disk is asked, as other workers finish their files after the first one fails.
        done = sum(_version_of(path) != old for path, old in zip(paths, before, strict=True))
        raise ExportError(
            f"{_cause(error, recipes[0].size)}; "
            f"{done:,} of {len(paths):,} {label.lower()} were written, each of them whole"
        ) from None
    finally:
        clear_drafts(paths)


def write_sheet(recipe: Recipe, base: Base | None, count: int, target: Target) -> list[Saved]:
    """One picture of the whole batch, in reading order. It carries the first island's link."""
    path, format = target
    if format != "picture":
        raise ExportError(f"format is {format}; a sheet is a picture, so name a .png file")
    columns = math.ceil(math.sqrt(count))
    if columns * recipe.size > MAX_SHEET_SIDE:
        raise ExportError(
            f"the sheet would be {columns * recipe.size} pixels wide and the limit is "
            f"{MAX_SHEET_SIDE}; choose a smaller --size or --count"
        )
    drawn = on_all_cores("Islands", partial(_draw_one, base, path), _numbered(recipe, count))
    pixels = sheet([picture for picture, _ in drawn], columns)
    first, *others = (saved for _, saved in drawn)
    files = {path: png.encode(pixels, first.link, extra=[png.fingerprint_chunk(first.fingerprint)])}
    replaced = replacement_notes(files, Stamp(first.link, first.fingerprint))
    write_files(files)
    return [first._replace(replaced=replaced), *others]


def _version_of(path: Path) -> tuple[int, int] | None:
    """Something that changes whenever a file is replaced."""
    return (path.stat().st_ino, path.stat().st_mtime_ns) if path.exists() else None


def _cause(error: Exception, size: int) -> str:
    if isinstance(error, MemoryError):
        return "there is not enough memory for this size"
    if isinstance(error, WorkerKilledError) and size > LARGE_SIZE:
        return f"{error}, as happens when memory runs out at a large size"
    return str(error).removesuffix(NOTHING_CHANGED)


def _numbered(recipe: Recipe, count: int) -> list[Recipe]:
    return [replace(recipe, seed=f"{recipe.seed}-{number}") for number in range(1, count + 1)]


def _write_one(base: Base | None, recipe: Recipe, target: Target) -> Saved:
    world = generate(recipe, base)
    with WRITING:
        return write(world, target)


def _draw_one(base: Base | None, path: Path, recipe: Recipe) -> tuple[Any, Saved]:
    world = generate(recipe, base)
    saved = Saved(world.recipe.to_link(), world.fingerprint, world.source, [str(path)], [])
    return render.picture(window_of(world)), saved
