"""Long work that cannot be cut into pieces, done by a second Python while the page answers.

The function, its arguments and its result travel as pickles. site/ui/background.js carries them.
"""

import io
import itertools
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

import numpy as np

from skerry.app.boot import bridge
from skerry.app.boot.deferred_modules import DownloadError
from skerry.errors import SkerryError

Result = TypeVar("Result")
Part = bytes | bytearray | memoryview
Slice = tuple[int, int, int]  # a part's index, and a start and an end in it

CHUNK = 2**21  # bytes that are sent or taken between two looks at the user's input
IS_IN_BROWSER = sys.platform == "emscripten"
WAIT_FOR_WORKER = 4  # seconds of patience, for work that itself takes about one
_job_ids = itertools.count()


class Resident:
    """It never travels. Each worker has its own, in which to keep things from job to job."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _resident, (type(self),)


@cache
def _resident(kind: type[Resident]) -> Resident:
    return kind()


class NoWorkerError(Exception):
    """No second worker did the work."""


def wake() -> None:
    """Start a second worker, if there is none, for work that will soon come."""
    bridge.call("use", "background.js", "wake")


async def call(
    function: Callable[..., Result], *arguments: object, patience: float | None = None
) -> Result:
    """Like `call_elsewhere`, but this worker does the work if no other has."""
    with suppress(NoWorkerError):
        return await call_elsewhere(function, *arguments, patience=patience)
    return function(*arguments)


async def call_elsewhere(
    function: Callable[..., Result], *arguments: object, patience: float | None = None
) -> Result:
    """What `function` returns, or the `SkerryError` that it raises. Cancelling this ends the work.

    It waits at most `patience` seconds for a worker to wake.
    """
    if not IS_IN_BROWSER:
        raise NoWorkerError
    job = next(_job_ids)
    try:
        await _send(job, to_parts((function, arguments)))
        result: Result = from_parts(await _fetch(job, await _ask("run", job, patience)))
    except bridge.BrowserError as error:
        raise NoWorkerError from error
    finally:
        bridge.call("use", "background.js", "end", job)
    if isinstance(result, SkerryError):
        raise result
    return result


def work(parts: Sequence[Part]) -> list[Part]:
    """The second worker's side of `call`. With no parts, it has only been woken."""
    if not parts:
        return []
    function, arguments = from_parts(parts)
    try:
        return to_parts(function(*arguments))
    except DownloadError:
        raise  # the page's own worker may have those modules
    except SkerryError as error:
        return to_parts(error)


def to_parts(value: object) -> list[Part]:
    """A pickle, and then the contents of its arrays, which are not copied."""
    file, arrays = io.BytesIO(), list[pickle.PickleBuffer]()
    _Pickler(file, 5, buffer_callback=arrays.append).dump(value)
    return [file.getvalue(), *(array.raw() for array in arrays)]


def from_parts(parts: Sequence[Part]) -> Any:
    return pickle.loads(parts[0], buffers=parts[1:])


def chunks_of(sizes: Sequence[int], most: int = CHUNK) -> Iterator[list[Slice]]:
    """Parts of these sizes, in messages of at most so many bytes.

    >>> list(chunks_of([1, 6, 0, 1], 4))
    [[(0, 0, 1), (1, 0, 3)], [(1, 3, 6), (3, 0, 1)]]
    """
    chunk, room = list[Slice](), most
    for index, size in enumerate(sizes):
        start = 0
        while start < size:
            end = min(start + room, size)
            chunk.append((index, start, end))
            start, room = end, room - (end - start)
            if not room:
                yield chunk
                chunk, room = [], most
    if chunk:
        yield chunk


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        # numpy would put a cropped array's contents inside the pickle.
        if isinstance(value, np.ndarray) and not value.flags.forc:
            return value.copy().__reduce_ex__(5)
        return NotImplemented


async def _send(job: int, parts: list[Part]) -> None:
    await _ask("begin", job, sizes := [len(part) for part in parts])
    for chunk in chunks_of(sizes):
        await _ask("write", job, [(at, start, parts[at][start:end]) for at, start, end in chunk])


async def _fetch(job: int, sizes: list[int]) -> list[memoryview]:
    parts = [np.empty(size, np.uint8).data for size in sizes]  # a bytearray would be cleared first
    for chunk in chunks_of(sizes):
        for (at, start, end), data in zip(chunk, await _ask("read", job, chunk), strict=True):
            parts[at][start:end] = data
    return parts


async def _ask(function: str, *arguments: object) -> Any:
    return await bridge.ask("use", "background.js", function, *arguments)
