"""Runs what the user asked for, so that any error becomes a notice."""

import inspect
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from skerry.app.jobs import Jobs
from skerry.app.problems import explained


class Runner:
    """`dismiss` is called when the work whose error is showing is tried again."""

    def __init__(
        self, jobs: Jobs, fail: Callable[[Exception | str], None], dismiss: Callable[[], None]
    ) -> None:
        self._jobs, self._fail, self._dismiss = jobs, fail, dismiss
        self.failed: object = None  # that work

    def run(self, work: Callable[..., object], *arguments: object, name: Hashable = None) -> bool:
        """Call `work`, and show any error that it raises. False says that it failed at once.

        Async work keeps the page busy until it ends, or until other work of that `name` starts.
        """
        if not inspect.iscoroutinefunction(work):
            return self._attempt(work, *arguments)
        self._jobs.start(name or object(), partial(self._attempt_async, work, *arguments))
        return True

    def action(self, work: Callable[..., object], name: Hashable = None) -> Callable[..., bool]:
        """`work` as a widget's callback: see `run`."""
        return partial(self.run, work, name=name)

    def _attempt(self, work: Callable[..., object], *arguments: object) -> bool:
        if work == self.failed:
            self._dismiss()
        try:
            return work(*arguments) is not False
        except Exception as error:
            self._fail(explained(error))
            self.failed = work
            return False

    async def _attempt_async(self, work: Callable[..., Any], *arguments: object) -> None:
        try:
            await work(*arguments)
        except Exception as error:
            self._fail(explained(error))
