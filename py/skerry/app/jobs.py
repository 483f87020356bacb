"""Work that takes a while, on a worker with one thread."""

import asyncio
import gc
import time
from collections.abc import Callable, Coroutine, Hashable
from functools import lru_cache
from typing import Any

from skerry.app.boot import bridge
from skerry.app.boot.background import IS_IN_BROWSER
from skerry.pieces import Pieces, Result

SECONDS_BETWEEN_PAUSES = 0.02
HEAD_START = 0.004  # seconds that long work leaves to whatever the user's input has started

Work = Callable[[], Coroutine[Any, Any, None]]


async def pause(seconds: float = 0) -> None:
    """Let the user's input in. A job that it has overtaken ends here."""
    if seconds:
        await asyncio.sleep(seconds)
    await bridge.catch_up()
    await asyncio.sleep(0)  # a task learns that it was cancelled only when it next waits


async def work_through(
    pieces: Pieces[Result], on_progress: Callable[[float], object] = lambda share: None
) -> Result:
    """Do long work, pausing often enough for the controls to answer."""
    resumed = time.monotonic()
    try:
        while True:
            share = next(pieces)
            if time.monotonic() - resumed > SECONDS_BETWEEN_PAUSES:
                on_progress(share)
                await give_way()
                resumed = time.monotonic()
    except StopIteration as end:
        result: Result = end.value
        return result
    finally:
        pieces.close()  # cancelled work lets go of its memory at once


async def give_way() -> None:
    """`pause`, for long jobs. They queue here, so that input comes between any two pieces."""
    async with _queue_of(asyncio.get_running_loop()):
        handled = bridge.events_handled()
        await pause()
        if bridge.events_handled() > handled:
            await pause(HEAD_START)


@lru_cache(maxsize=1)
def _queue_of(loop: asyncio.AbstractEventLoop) -> asyncio.Lock:
    """A lock serves only one loop."""
    return asyncio.Lock()


def free_old_worlds() -> None:
    """Their parts refer to each other, and hundreds of megabytes would otherwise pile up."""
    if IS_IN_BROWSER:  # where it is quick, as all that the page started with is frozen
        gc.collect()


class Jobs:
    """Tasks by name. Starting one cancels the last of that name, so the newest request wins.

    None runs before `begin`, since a snapshot of Python cannot hold a running task.
    """

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._tasks: dict[Hashable, asyncio.Task[None]] = {}
        self._waiting: dict[Hashable, Work] | None = {}

    def __len__(self) -> int:
        return len(self._tasks)

    def begin(self) -> None:
        waiting, self._waiting = self._waiting or {}, None
        for name, work in waiting.items():
            self.start(name, work)

    def start(self, name: Hashable, work: Work) -> None:
        if self._waiting is not None:
            self._waiting[name] = work
            return
        self.cancel(name)
        task = self._tasks[name] = asyncio.ensure_future(work())
        task.add_done_callback(lambda _: self._forget(name, task))
        self._on_change()

    def cancel(self, name: Hashable) -> None:
        if task := self._tasks.get(name):
            task.cancel()

    async def finish(self, name: Hashable) -> None:
        """Wait for the job of this name, and for any that overtakes it."""
        while (task := self._tasks.get(name)) and not task.done():
            await asyncio.wait([task])

    def _forget(self, name: Hashable, task: asyncio.Task[None]) -> None:
        if self._tasks.get(name) is task:
            del self._tasks[name]
            self._on_change()
