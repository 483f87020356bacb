"""Steps into the recipe, and a whole walk into one entry of the browser's history."""

from skerry.app import browser
from skerry.app.explore import rules
from skerry.app.jobs import pause
from skerry.app.state import State

REST = 0.5  # seconds without a step, after which the link is written


class Walker:
    def __init__(self, state: State) -> None:
        self._state = state
        self._link = ""  # the last one that a walk wrote
        self._continues = False

    def step(self, move: str) -> None:
        state = self._state
        if state.recipe.mode != "explore":  # the key was pressed as the tab was closing
            return
        path = rules.stepped(state.recipe.walk, move)
        if path == state.recipe.walk:
            return
        if not state.live:
            self._continues = state.recipe.to_link() == self._link
        state.change(walk=path, live=True)
        state.run(self._rest, name="walk")

    def step_towards(self, x: float, y: float) -> None:
        self.step(rules.heading(self._state.recipe.walk, x, y))

    async def _rest(self) -> None:
        await pause(REST)
        if not self._state.live:  # some other change has written the link
            return
        self._link = self._state.recipe.to_link()
        if self._continues:
            browser.replace_link(self._link)
        self._state.change()
