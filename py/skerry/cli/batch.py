"""Many islands at once, on every core."""

import math
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from multiprocessing import get_context, parent_process
from pathlib import Path
from typing import Any, TypeVar

from skerry import render
from skerry.cli.progress import with_progress
from skerry.cli.saving import Saved, Target, target_for, write
from skerry.errors import ExportError
from skerry.export import png
from skerry.export.files import write_files
from skerry.export.replacing import replacement_notes
from skerry.export.stamps import Stamp
from skerry.generation import generate
from skerry.portable.arithmetic import Floats
from skerry.recipe import Recipe
from skerry.render.sheet import sheet
from skerry.world import window_of

Result = TypeVar("Result")

MAX_COUNT = 10_000
MAX_SHEET_SIDE = 8192

_WRITING = threading.Lock()  # a worker that ended in mid-write would leave its drafts behind


def numbered_targets(recipe: Recipe, target: Target, count: int) -> list[Target]:
    """A file for each seed: `-o isle.png` gives isle-1.png, isle-2.png and so on."""
    path, format = target
    paths = [path.with_stem(f"{path.stem}-{number}") for number in range(1, count + 1)]
    return [target_for(recipe, each, format) for each in paths]


def write_batch(recipe: Recipe, base: Floats | None, targets: list[Target]) -> list[Saved]:
    return _on_all_cores(partial(_write_one, base), _numbered(recipe, len(targets)), targets)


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
    first, *others = (saved for _, saved in drawn)
    files = {path: png.encode(pixels, first.link, extra=[png.fingerprint_chunk(first.fingerprint)])}
    replaced = replacement_notes(files, Stamp(first.link, first.fingerprint))
    write_files(files)
    return [first._replace(replaced=replaced), *others]


def _numbered(recipe: Recipe, count: int) -> list[Recipe]:
    return [replace(recipe, seed=f"{recipe.seed}-{number}") for number in range(1, count + 1)]


def _write_one(base: Floats | None, recipe: Recipe, target: Target) -> Saved:
    world = generate(recipe, base)
    with _WRITING:
        return write(world, target)


def _draw_one(base: Floats | None, path: Path, recipe: Recipe) -> tuple[Any, Saved]:
    world = generate(recipe, base)
    saved = Saved(recipe.to_link(), world.fingerprint, world.source, [str(path)], [])
    return render.picture(window_of(world)), saved


def _on_all_cores(job: Callable[..., Result], *arguments: Sequence[Any]) -> list[Result]:
    # Workers ignore Ctrl-C, so each finishes the file that it has begun. Here it is only noted,
    # since a second one that broke into the pool's shutdown would hang it.
    pool = ProcessPoolExecutor(mp_context=get_context("spawn"), initializer=_start_worker)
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


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, so each one watches it."""
    if parent := parent_process():
        parent.join()
        with _WRITING:
            os._exit(1)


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
