"""The steps that Back, Forward, Undo and Redo all move through.

Python owns them, and site/ui/history.js keeps the browser's entries the same. Step 0 is where the
page started. After a reload the browser also has steps that are not known here until they are
visited.
"""

from typing import NamedTuple

from skerry.app import browser
from skerry.app.titles import page_title
from skerry.recipe import Recipe

UNDO_DEPTH = 45  # browsers keep 50 entries


class Step(NamedTuple):
    link: str
    recipe: Recipe | None  # None for a link that cannot be opened


class History:
    def __init__(self, start: Step) -> None:
        self._steps: dict[int, Step] = {}
        self._position = 0
        self._last: int | None = None  # unknown until a step is added
        self._gesture = ""
        self._show(start)

    def record(self, recipe: Recipe, gesture: str = "") -> None:
        """Make a change one step. Changes in a row that name the same `gesture` share theirs."""
        if recipe == self._steps[self._position].recipe:
            return
        step = Step(recipe.to_link(), recipe)
        if gesture and gesture == self._gesture:
            self._show(step)
        else:
            self.add(step)
        self._gesture = gesture

    def amend(self, recipe: Recipe) -> None:
        """Change the present step, and keep those after it."""
        self._show(Step(recipe.to_link(), recipe))

    def add(self, step: Step) -> None:
        kept = range(self._position - 2 * UNDO_DEPTH, self._position + 1)
        self._steps = {number: old for number, old in self._steps.items() if number in kept}
        self._last = self._position = self._position + 1
        self._show(step, is_new=True)

    def travel(self, by: int, found: Step) -> Step:
        """Move by some steps, and return the one reached.

        `found` is what the browser has there. It may be out of date, so it counts only where
        nothing else is known, or where the user has replaced the present step (`by` is 0).
        """
        self._position += by
        if self._last is not None:
            self._position = min(self._position, self._last)
        step = self._steps.get(self._position, found) if by else found
        self._show(step)
        return step

    def neighbour(self, by: int) -> Step | None:
        """The step that Undo (-1) or Redo (1) leads to, unless that would leave the tab."""
        here, there = self._steps[self._position].recipe, self._steps.get(self._position + by)
        if max(self._steps) - (self._position + by) > UNDO_DEPTH:
            return None
        return there if here and there and there.recipe and there.recipe.mode == here.mode else None

    def _show(self, step: Step, is_new: bool = False) -> None:
        self._steps[self._position], self._gesture = step, ""
        browser.show_step(self._position, step.link, page_title(step.recipe), is_new)
