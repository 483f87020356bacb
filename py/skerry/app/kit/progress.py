"""Bars for long work, each with a button that cancels it."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any

import param
from panel.custom import JSComponent

from skerry.app.boot.component import script

SECONDS_BETWEEN_UPDATES = 0.15


@dataclass
class _Bar:
    label: str
    cancel: Callable[[], object]
    share: float = 0


class Progress(JSComponent):
    """Lies over the top of a workspace's picture. Work that ends quickly is never seen."""

    _esm = script("progress.js")

    bars = param.List(doc="The number, label and share done of each.")

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self._bars: dict[int, _Bar] = {}
        self._numbers, self._updated = count(), 0.0

    @contextmanager
    def bar(
        self, label: str, cancel: Callable[[], object] | None = None
    ) -> Iterator[Callable[[float], None]]:
        """Gives a function that moves the bar. Cancel ends the running task, or calls `cancel`."""

        def move(share: float) -> None:
            self._bars[number].share = share
            if time.monotonic() - self._updated > SECONDS_BETWEEN_UPDATES:
                self._update()

        number, task = next(self._numbers), asyncio.current_task()
        self._bars[number] = _Bar(label, cancel or (lambda: task and task.cancel()))
        self._update()
        try:
            yield move
        finally:
            del self._bars[number]
            self._update()

    def _update(self) -> None:
        self._updated = time.monotonic()
        self.bars = [[number, bar.label, bar.share] for number, bar in self._bars.items()]

    def _handle_msg(self, data: Any) -> None:
        if bar := self._bars.get(data):
            bar.cancel()
