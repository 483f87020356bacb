"""Long work as a generator, so that its caller can show progress, take input or stop.

The generator yields the share that is done, from 0 to 1, every few milliseconds. It returns the
result.
"""

from collections.abc import Callable, Generator, Hashable
from typing import TypeAlias, TypeVar

from skerry.cache import Cache

Result = TypeVar("Result")
Pieces: TypeAlias = Generator[float, None, Result]


def finish(
    pieces: Pieces[Result], on_progress: Callable[[float], object] = lambda share: None
) -> Result:
    """Do all the work at once."""
    try:
        while True:
            on_progress(next(pieces))
    except StopIteration as end:
        result: Result = end.value
        return result


def at_once(result: Result) -> Pieces[Result]:
    """Work that is done already."""
    yield from ()
    return result


def kept(cache: Cache, step: Hashable, inputs: object, work: Pieces[Result]) -> Pieces[Result]:
    """Like `Cache.get`. Work that was given up half done leaves nothing in the cache."""
    done: list[Result] = cache.get(step, inputs, list)
    if not done:
        done.append((yield from work))
    return done[0]


def between(start: float, end: float, pieces: Pieces[Result]) -> Pieces[Result]:
    """The work as one part of a larger one, whose progress it takes from `start` to `end`."""
    try:
        while True:
            yield start + (end - start) * next(pieces)
    except StopIteration as stop:
        result: Result = stop.value
        return result


def part(index: int, count: int, pieces: Pieces[Result]) -> Pieces[Result]:
    """The work as one of `count` equal parts."""
    return between(index / count, (index + 1) / count, pieces)
