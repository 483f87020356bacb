"""Many islands at once, on every core."""

import math
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeVar

from skerry import render
from skerry.cli.progress import with_progress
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


def write_batch(recipe: Recipe, base: Floats | None, count: int, target: Target) -> list[Saved]:
    """A file for each seed: `-o isle.png` gives isle-1.png, isle-2.png and so on."""
    path, format = target
    paths = [path.with_stem(f"{path.stem}-{number}") for number in range(1, count + 1)]
    targets = [target_for(recipe, each, format) for each in paths]
    return _on_all_cores(partial(_write_one, base), _numbered(recipe, count), targets)


def write_sheet(recipe: Recipe, base: Floats | None, count: int, target: Target) -> list[Saved]:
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
    drawn = _on_all_cores(partial(_draw_one, base, path), _numbered(recipe, count))
    pixels = sheet([picture for picture, _ in drawn], columns)
    batch = [saved for _, saved in drawn]
    write_files({path: png.encode(pixels, batch[0].link)})
    return batch


def _numbered(recipe: Recipe, count: int) -> list[Recipe]:
    return [replace(recipe, seed=f"{recipe.seed}-{number}") for number in range(1, count + 1)]


def _write_one(base: Floats | None, recipe: Recipe, target: Target) -> Saved:
    return write(generate(recipe, base), target)


def _draw_one(base: Floats | None, path: Path, recipe: Recipe) -> tuple[Any, Saved]:
    world = generate(recipe, base)
    saved = Saved(recipe.to_link(), world.fingerprint, world.source, [str(path)], [])
    return render.picture(world), saved


def _on_all_cores(job: Callable[..., Result], *arguments: Sequence[Any]) -> list[Result]:
    # Workers ignore Ctrl-C, so each finishes the file that it has begun. Here it is only noted,
    # since a second one that broke into the pool's shutdown would hang it.
    pool = ProcessPoolExecutor(
        mp_context=get_context("spawn"),
        initializer=partial(signal.signal, signal.SIGINT, signal.SIG_IGN),
    )
    presses: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: presses.append(number))
    try:
        with _ctrl_c_held():
            coming = pool.map(job, *arguments)
        results = []
        for result in with_progress(coming, "Islands", len(arguments[0])):
            if presses:
                raise KeyboardInterrupt
            results.append(result)
        return results
    except BrokenExecutor:
        raise MemoryError from None  # the system ends a worker when memory runs out
    finally:
        pool.shutdown(cancel_futures=True)
        signal.signal(signal.SIGINT, usual)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Put off Ctrl-C. Workers that start meanwhile inherit this, and so load undisturbed."""
    if sys.platform == "win32":
        yield
        return
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)
