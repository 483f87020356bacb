"""Saving the world on the screen as a file."""

from collections.abc import Awaitable, Callable
from pickle import PickleBuffer

from skerry.app import browser
from skerry.app.atlas_files import ATLAS_FORMATS, save_atlas
from skerry.app.boot import background
from skerry.app.jobs import pause, work_through
from skerry.app.kit import Button
from skerry.app.state import State
from skerry.app.titles import file_stem
from skerry.app.world_cache import LARGE, SMALL
from skerry.circuit_kinds.realms import why_no_realms
from skerry.export import FORMATS, export
from skerry.export.engines import is_place_note
from skerry.export.picture import pixels_in_pieces
from skerry.files import png
from skerry.ground.elevations import Base
from skerry.recipe import Recipe
from skerry.window import Window
from skerry.world import World, window_of

OnSaved = Callable[[str, list[str]], object]  # the file's name, and its notes
Cut = Callable[[World, Base | None], Awaitable[Window]]  # a part, from a world and its heightmap
File = tuple[str, bytes | PickleBuffer, list[str]]  # its name, its contents and its notes
ALWAYS_SLOW = ("godot-project",)  # at any size
WITH_REALMS = ("geojson", "tiled", "unity", "unreal", "godot")
REFUSAL = "Nothing was downloaded"


def download_button(state: State, label: str) -> Button:
    """It saves the world's picture."""
    button: Button = Button(label, lambda: download(state, button), icon="download", kind="primary")
    return button


def download(
    state: State,
    button: Button,
    format: str = "picture",
    on_saved: OnSaved | None = None,
    cut: Cut | None = None,
) -> None:
    """Save the world as it is set now. Every download arrives, however many are waiting.

    `button` shows the wait. With `cut`, a picture or an atlas is of that part.
    """

    def tell(name: str, notes: list[str]) -> None:
        notes = [note for note in notes if not is_place_note(note)]  # which is for an engine
        what = ", the square in the middle of the view" if cut else ""
        if notes or what:
            state.tell("\n".join([f"Saved {name}{what}.", *notes]))

    async def save(recipe: Recipe, base: Base | None) -> None:
        try:
            (on_saved or tell)(*await _save(state, recipe, base, format, cut))
        finally:
            button.waiting -= 1

    if not is_refused(state):
        button.waiting += 1
        recipe = state.world.recipe if state.unmakeable and state.world else state.recipe
        state.run(save, recipe, state.base_in_use)


def heading_for(name: str) -> str:
    """Over a file's notes. One that the browser prints has no name."""
    return f"Saved {name}" if name else "Sent to print"


def is_refused(state: State) -> bool:
    """Whether the page shows something that a download would not have. If so, the user is told."""
    if state.is_fetching_heightmap:
        state.tell(f"{REFUSAL}, because your heightmap is still opening. Try again in a moment.")
        return True
    if not (label := state.red_box()):
        return False
    refusal, notice = f"{REFUSAL}, because the {label} box is red.", state.notice
    if not notice.is_error:
        state.fail(f"{refusal} Correct it first.")
    elif not notice.text.startswith(REFUSAL):  # it says what is wrong, and may hold a command
        state.notice = notice._replace(text=f"{refusal}\n{notice.text}")
    return True


async def _save(
    state: State, recipe: Recipe, base: Base | None, format: str, cut: Cut | None
) -> tuple[str, list[str]]:
    await pause()
    world = await state.world_of(recipe, base)
    window, stem = window_of(world), file_stem(world)
    if cut:
        window, stem = await cut(world, base), f"{stem}-view"
    await pause()
    if format in ATLAS_FORMATS:
        name, notes = await save_atlas(window, format, stem, world.fingerprint)
    else:
        async with state.exporting:
            name, data, notes = await _file_of(window, format, stem, world.fingerprint)
            await browser.download(name, data)
    if recipe.stage in world.stages and format != "picture":
        notes.insert(0, "This is the finished land, not the stage that the map shows.")
    return name, notes


async def _file_of(window: Window, format: str, stem: str, stamp: str) -> File:
    """A picture is stamped with the fingerprint of the world that its link opens."""
    if format == "picture":  # it can be made in pieces, and so need not wait for a second worker
        pixels = await work_through(pixels_in_pieces(window))
        extra = [png.fingerprint_chunk(stamp)]
        data = await work_through(
            png.encode_in_pieces(pixels, window.recipe.to_link(), extra=extra)
        )
        return f"{stem}{FORMATS[format].ending}", data, []
    if window.side > SMALL or format in ALWAYS_SLOW:
        is_long = window.side > LARGE or format in ALWAYS_SLOW
        patience = None if is_long else background.WAIT_FOR_WORKER
        return await background.call(_packed, window, format, stem, patience=patience)
    if format in WITH_REALMS and not why_no_realms(window.recipe):
        from skerry.places.realms.politics import politics_of

        await work_through(politics_of(window))  # which the export then finds ready
    return _packed(window, format, stem)


def _packed(window: Window, format: str, stem: str) -> File:
    """Several files make a zip. As a buffer, it travels between workers outside the pickle."""
    # These share an ending with another format, and must not take its name.
    role = f"-{format}" if format in ("heightmap", "normals", "glb-light", "godot-project") else ""
    name = f"{stem}{role}{FORMATS[format].ending}"
    result = export(window, format, name)
    if len(result.files) > 1:
        return f"{stem}-{format}.zip", PickleBuffer(result.zipped()), result.notes
    return name, PickleBuffer(result.files[name]), result.notes
