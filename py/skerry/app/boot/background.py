"""Long work that cannot be cut into pieces, done by a second Python while the page answers.

The function, its arguments and its result travel as pickles. site/ui/background.js carries them.
"""

import io
import itertools
import pickle
import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

from skerry.app.boot import bridge

Result = TypeVar("Result")

CHUNK = 2**22  # bytes of a result that are taken between two looks at the user's input
_job_ids = itertools.count()


async def call(function: Callable[..., Result], *arguments: object) -> Result:
    """What `function` returns. Cancelling this ends the work at once.

    If the second worker cannot start or fails, this one does the work, and raises any error.
    """
    if sys.platform == "emscripten":
        job = next(_job_ids)
        try:
            sizes = await _ask("run", job, to_parts((function, arguments)))
            parts = [await _fetch(job, index, size) for index, size in enumerate(sizes)]
            result: Result = from_parts(parts)
            return result
        except bridge.BrowserError:
            pass
        finally:
            bridge.call("use", "background.js", "end", job)
    return function(*arguments)


def work(parts: Sequence[bytes | bytearray]) -> list[bytes]:
    """The second worker's side of `call`."""
    function, arguments = from_parts(parts)
    return to_parts(function(*arguments))


def to_parts(value: object) -> list[bytes]:
    """A pickle, and then the contents of its arrays, which unpickling need not copy."""
    file, arrays = io.BytesIO(), list[pickle.PickleBuffer]()
    _Pickler(file, 5, buffer_callback=arrays.append).dump(value)
    return [file.getvalue(), *(bytes(array.raw()) for array in arrays)]


def from_parts(parts: Sequence[bytes | bytearray]) -> Any:
    return pickle.loads(parts[0], buffers=parts[1:])


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        # numpy would put a cropped array's contents inside the pickle.
        if isinstance(value, np.ndarray) and not value.flags.forc:
            return value.copy().__reduce_ex__(5)
        return NotImplemented


async def _fetch(job: int, index: int, size: int) -> bytearray:
    part = bytearray(size)
    for start in range(0, size, CHUNK):
        part[start : start + CHUNK] = await _ask("read", job, index, start, start + CHUNK)
    return part


async def _ask(function: str, *arguments: object) -> Any:
    return await bridge.ask("use", "background.js", function, *arguments)
