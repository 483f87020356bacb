"""Steps into the recipe, and a whole walk into one entry of the browser's history."""

import time

from skerry.app.explore import rules
from skerry.app.jobs import pause
from skerry.app.state import State

REST = 0.5  # seconds without a step, after which the land is finished
LINK_EVERY = 0.4  # seconds; Safari refuses a page that rewrites its address at every key repeat


class Walker:
    def __init__(self, state: State) -> None:
        self._state = state
        self._written = -LINK_EVERY

    def step(self, move: str) -> None:
        state = self._state
        if state.recipe.mode != "explore":  # the key was pressed as the tab was closing
            return
        path = rules.stepped(state.recipe.walk, move)
        if path == state.recipe.walk:
            return
        state.change(walk=path, live=True)
        if time.monotonic() - self._written >= LINK_EVERY:
            self._write_link()
        state.run(self._rest, name="walk")

    def step_towards(self, x: float, y: float) -> None:
        self.step(rules.heading(self._state.recipe.walk, x, y))

    def _write_link(self) -> None:
        self._written = time.monotonic()
        self._state.history.record(self._state.recipe, gesture="walk")

    async def _rest(self) -> None:
        await pause(REST)
        if self._state.live:  # or some other change has written the link
            self._write_link()
            self._state.change()
