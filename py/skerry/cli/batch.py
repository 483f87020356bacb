"""Many islands at once, on every core."""

import json
import math
import signal
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeVar

import typer

from skerry import render
from skerry.cli.saving import Saved, Target, target_for, write
from skerry.errors import ExportError
from skerry.export import png
from skerry.export.files import write_files
from skerry.generation import generate
from skerry.quantum.portable import Floats
from skerry.recipe import Recipe
from skerry.render.sheet import sheet

Result = TypeVar("Result")

MAX_COUNT = 10_000
MAX_SHEET_SIDE = 8192


def write_batch(
    recipe: Recipe,
    base: Floats | None,
    count: int,
    output: Path | None,
    format: str | None,
    as_json: bool,
) -> None:
    """A file for each seed: `-o isle.png` gives isle-1.png, isle-2.png and so on."""
    recipes = _numbered(recipe, count)
    first = target_for(recipe, output, format)
    stem = first.path.stem
    paths = [first.path.with_stem(f"{stem}-{number}") for number in range(1, count + 1)]
    targets = [target_for(recipe, path, first.format) for path in paths]
    _report(_on_all_cores(partial(_write_one, base), recipes, targets), as_json)


def write_sheet(
    recipe: Recipe,
    base: Floats | None,
    count: int,
    output: Path | None,
    format: str | None,
    as_json: bool,
) -> None:
    """One picture of the whole batch, in reading order. It carries the first island's link."""
    path, format = target_for(recipe, output, format)
    if format != "picture":
        raise ExportError(f"format is {format}; a sheet is a picture, so name a .png file")
    columns = math.ceil(math.sqrt(count))
    if columns * recipe.size > MAX_SHEET_SIDE:
        raise ExportError(
            f"the sheet would be {columns * recipe.size} pixels wide and the limit is "
            f"{MAX_SHEET_SIDE}; choose a smaller --size or --count"
        )
    drawn = _on_all_cores(partial(_draw_one, base, path), _numbered(recipe, count))
    pixels = sheet([picture for picture, _ in drawn], columns)
    batch = [saved for _, saved in drawn]
    write_files({path: png.encode(pixels, batch[0].link)})
    _report(batch, as_json)


def _numbered(recipe: Recipe, count: int) -> list[Recipe]:
    return [replace(recipe, seed=f"{recipe.seed}-{number}") for number in range(1, count + 1)]


def _write_one(base: Floats | None, recipe: Recipe, target: Target) -> Saved:
    return write(generate(recipe, base), target)


def _draw_one(base: Floats | None, path: Path, recipe: Recipe) -> tuple[Any, Saved]:
    world = generate(recipe, base)
    saved = Saved(recipe.to_link(), world.fingerprint, world.source, [str(path)], [])
    return render.picture(world), saved


def _on_all_cores(job: Callable[..., Result], *arguments: Sequence[Any]) -> list[Result]:
    from rich.console import Console
    from rich.progress import track

    # Workers ignore Ctrl-C, so each finishes the file that it has begun.
    pool = ProcessPoolExecutor(
        mp_context=get_context("spawn"),
        initializer=partial(signal.signal, signal.SIGINT, signal.SIG_IGN),
    )
    console = Console(stderr=True)
    try:
        results, total = pool.map(job, *arguments), len(arguments[0])
        return list(track(results, "Islands", total, console=console, transient=True))
    except BrokenExecutor:
        raise MemoryError from None  # the system ends a worker when memory runs out
    finally:
        pool.shutdown(cancel_futures=True)


def _report(batch: list[Saved], as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps([saved._asdict() for saved in batch]))
        return
    for saved in batch:
        typer.echo(f"{saved.files[0]}  {saved.fingerprint}  {saved.link}")
    for note in batch[0].notes:
        typer.echo(note)
