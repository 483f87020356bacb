"""Going to another step of history: by a link, by Back or Forward, or by Undo or Redo."""

from skerry.app.changes import viewed_as
from skerry.app.files import Files
from skerry.app.history import Step, step_at
from skerry.app.state import State
from skerry.app.world_cache import within_limit
from skerry.errors import SkerryError
from skerry.recipe import Recipe
from skerry.recipe.ignored import ignored_in_link

HEIGHTMAP_PUT_ASIDE = "A link holds no heightmap, so yours is put aside. Back brings it back."


def open_link(state: State, link: str, *news: str) -> None:
    """Follow a link that the user has given, as a new step."""
    step = step_at(link, state.files)
    if step.recipe and state.files.heightmap:
        step = step._replace(files=state.files._replace(heightmap=None))
        news += (HEIGHTMAP_PUT_ASIDE,)
    state.history.add(step)
    _follow(state, step, *news)


def paste(state: State, text: str) -> None:
    """Open a link to this or any other skerry site."""
    recipe = within_limit(Recipe.from_link(text))
    news = ["Opened the pasted link.", *ignored_in_link(text)]
    if recipe == state.history.present.recipe and not state.files.heightmap:
        state.history.amend(recipe, state.files)  # a second step would make Back do nothing
        _follow(state, state.history.present, *news)
    else:
        open_link(state, recipe.to_link(), *news)


def travel(state: State, by: int, link: str, files: str = "") -> None:
    """Follow Back or Forward, which moved the browser `by` steps to `link` and `files`."""
    _follow(state, state.history.travel(by, step_at(link, Files.read(files))))


def undo(state: State, by: int = -1) -> None:
    """Take back the last edit on this tab, or make it again if `by` is 1. The view stays."""
    if state.live:  # the edit that is under way is the last one
        state.stop_playing()
    state.travelled = True
    if (step := state.history.to_edit(by)) and step.recipe:
        recipe = viewed_as(step.recipe, state.recipe)
        state.history.amend(recipe, step.files)
        state.adopt(recipe, step.files)


def _follow(state: State, step: Step, *news: str) -> None:
    try:
        state.adopt(within_limit(Recipe.from_link(step.link)), step.files)
    except SkerryError as error:
        state.fail(error)
        return
    state.travelled = True
    if notes := [*news, *ignored_in_link(step.link)]:
        state.tell("\n".join(notes))
