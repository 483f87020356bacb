"""The steps that Back, Forward, Undo and Redo all move through.

Python owns them, and site/ui/history.js keeps the browser's entries the same. Step 0 is where the
page started. After a reload the browser also has steps that are not known here until they are
visited.
"""

from typing import NamedTuple

from skerry.app import browser
from skerry.app.changes import differs_in_view_alone
from skerry.app.files import NO_FILES, Files
from skerry.app.titles import page_title
from skerry.app.world_cache import within_limit
from skerry.errors import SkerryError
from skerry.recipe import Recipe

UNDO_DEPTH = 45  # browsers keep 50 entries


class Step(NamedTuple):
    link: str
    recipe: Recipe | None  # None for a link that cannot be opened
    files: Files = NO_FILES


def step_at(link: str, files: Files) -> Step:
    try:
        return Step(link, within_limit(Recipe.from_link(link)), files)
    except SkerryError:
        return Step(link, None, files)


class History:
    def __init__(self, start: Step) -> None:
        self._steps: dict[int, Step] = {}
        self._position = 0
        self._last: int | None = None  # unknown until a step is added
        self.gesture = ""  # that made the present step, and may go on changing it
        self._show(start)

    @property
    def present(self) -> Step:
        return self._steps[self._position]

    def record(self, recipe: Recipe, gesture: str = "", files: Files | None = None) -> None:
        """Make a change one step. Changes in a row that name the same `gesture` share theirs."""
        files = files or self.present.files
        if (recipe, files) == (self.present.recipe, self.present.files):
            return
        step = Step(recipe.to_link(), recipe, files)
        if gesture and gesture == self.gesture:
            self._show(step)
        else:
            self.add(step)
        self.gesture = gesture

    def amend(self, recipe: Recipe, files: Files) -> None:
        """Change the present step, and keep those after it."""
        self._show(Step(recipe.to_link(), recipe, files))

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

    def steps_to_edit(self, by: int) -> int:
        """How far Undo (-1) or Redo (1) moves, past steps that only changed the view or the tab.

        It is 0 if the nearest edit is out of reach, or was made on another tab.
        """
        here = near = self.present
        there = self._position + by
        while (far := self._steps.get(there)) and max(self._steps) - there <= UNDO_DEPTH:
            if not (here.recipe and near.recipe and far.recipe):
                break
            if near.files != far.files or not differs_in_view_alone(near.recipe, far.recipe):
                is_on_this_tab = here.recipe.mode == near.recipe.mode == far.recipe.mode
                return there - self._position if is_on_this_tab else 0
            near, there = far, there + by
        return 0

    def to_edit(self, by: int) -> Step | None:
        """Move as Undo or Redo does, and return the step reached."""
        steps = self.steps_to_edit(by)
        return self.travel(steps, self._steps[self._position + steps]) if steps else None

    def _show(self, step: Step, is_new: bool = False) -> None:
        self._steps[self._position], self.gesture = step, ""
        title = page_title(step.recipe)
        browser.show_step(self._position, step.link, step.files.written(), title, is_new)
