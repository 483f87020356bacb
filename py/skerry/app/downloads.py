"""Saving the world on the screen as a file."""

from collections.abc import Callable

from skerry.app import browser
from skerry.app.boot import background
from skerry.app.jobs import pause
from skerry.app.state import State
from skerry.app.titles import file_stem
from skerry.app.world_cache import LARGE
from skerry.export import FORMATS, export
from skerry.portable.arithmetic import Floats
from skerry.recipe import Recipe
from skerry.world import World, window_of

OnSaved = Callable[[str, list[str]], object]  # the file's name, and its notes
# At the usual size these take longer than a second worker takes to start.
SLOW_FORMATS, SLOW_ABOVE = ("glb", "glb-light"), 257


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
    if recipe.size > (SLOW_ABOVE if format in SLOW_FORMATS else LARGE):
        name, data, notes = await background.call(_packed, world, format)
    else:
        name, data, notes = _packed(world, format)
    browser.download(name, data)
    if recipe.stage in world.stages and format != "picture":
        notes.insert(0, "This is the finished land, not the stage that the map shows.")
    on_saved(name, notes)


def _packed(world: World, format: str) -> tuple[str, bytes, list[str]]:
    """One file's name and contents, and its notes. Several files make a zip."""
    stem = file_stem(world)
    # These share an ending with another format, and must not take its name.
    role = f"-{format}" if format in ("heightmap", "normals", "glb-light") else ""
    name = f"{stem}{role}{FORMATS[format].ending}"
    result = export(window_of(world), format, name)
    if len(result.files) == 1:
        return name, result.files[name], result.notes
    return f"{stem}-{format}.zip", result.zipped(), result.notes
