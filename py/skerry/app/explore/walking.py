"""Writes each step to the recipe, and records a whole walk as one entry of the history."""

import time

from skerry.app.explore import rules
from skerry.app.jobs import pause
from skerry.app.state import State

IDLE_SECONDS = 0.5  # without a step, after which the draft is replaced by the finished land
LINK_INTERVAL = 0.4  # seconds; Safari refuses a page that rewrites its address at every key repeat


class Walker:
    def __init__(self, state: State) -> None:
        self._state = state
        self._link_written_at = -LINK_INTERVAL

    def step(self, move: str) -> None:
        state = self._state
        if state.recipe.mode != "explore":  # the key was pressed as the tab was closing
            return
        path = rules.stepped(state.recipe.walk, move)
        if path == state.recipe.walk:
            return
        state.change(walk=path, live=True)
        if time.monotonic() - self._link_written_at >= LINK_INTERVAL:
            self._write_link()
        state.run(self._finish_when_idle, name="walk")

    def step_towards(self, x: float, y: float) -> None:
        self.step(rules.move_towards(self._state.recipe.walk, x, y))

    def _write_link(self) -> None:
        self._link_written_at = time.monotonic()
        self._state.history.record(self._state.recipe, gesture="walk")

    async def _finish_when_idle(self) -> None:
        await pause(IDLE_SECONDS)
        if self._state.live:  # or some other change has written the link
            self._write_link()
            self._state.change()
