"""Saving the world on the screen as a file."""

from collections.abc import Callable

from skerry.app import browser
from skerry.app.jobs import pause
from skerry.app.state import State
from skerry.app.titles import file_stem
from skerry.export import FORMATS, export
from skerry.portable.arithmetic import Floats
from skerry.recipe import Recipe
from skerry.world import window_of

OnSaved = Callable[[str, list[str]], object]  # the file's name, and its notes


def download(state: State, format: str = "picture", on_saved: OnSaved | None = None) -> None:
    """Save the world as it is set now. Every download arrives, however many are waiting."""

    def tell(name: str, notes: list[str]) -> None:
        if notes:
            state.tell(f"Saved {name}.", "\n".join(notes))

    recipe = state.world.recipe if state.unmakeable and state.world else state.recipe
    state.run(_save, state, recipe, state.base_in_use, format, on_saved or tell)


async def _save(
    state: State, recipe: Recipe, base: Floats | None, format: str, on_saved: OnSaved
) -> None:
    world = await state.world_of(recipe, base)
    await pause()
    stem, is_staged = file_stem(world), recipe.stage in world.stages
    # These share an ending with another format, and must not take its name.
    role = f"-{format}" if format in ("heightmap", "normals", "glb-light") else ""
    name = f"{stem}{role}{FORMATS[format].ending}"
    result = export(window_of(world), format, name)
    if len(result.files) == 1:
        browser.download(name, result.files[name])
    else:
        browser.download(name := f"{stem}-{format}.zip", result.zipped())
    if is_staged and format != "picture":
        result.notes.insert(0, "This is the finished land, not the stage that the map shows.")
    on_saved(name, result.notes)
